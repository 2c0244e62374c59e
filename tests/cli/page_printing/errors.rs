//! What stops a download, and what the page is told to do about it.

use serde_json::json;

use super::{BOOKLET, GAME, body, refusal, serve};

/// Too large for A5.
const MATS: &str = "[[tiles]]\nid = 'mats'\nsize = '160 x 200 mm'\ntile = [{ name = 'Mat' }]\n";

fn with_faulty_axe(game: &str) -> String {
    game.replace("Chops.", &"Far too much to say. ".repeat(120))
}

#[test]
fn a_draft_is_offered_only_if_it_makes_a_pdf_with_every_edit() {
    let (sandbox, served) = serve(&format!("{GAME}{MATS}"));
    let can_draft = |mut order: serde_json::Value| {
        let sheets = served.post("sheets", &order).json();
        assert_ne!(sheets["problems"], json!([]));
        order["vector"] = true.into();
        assert_eq!(served.post("pdf", &order).status, 409);
        order["draft"] = true.into();
        assert_eq!(sheets["canDraft"], served.post("pdf", &order).status == 200);
        sheets["canDraft"] == true
    };
    assert!(!can_draft(json!({ "paper": "a5" })));
    assert!(!can_draft(json!({ "cutter": "cricut", "backs": "fold" })));
    assert!(!can_draft(json!({ "skip": "10" })));
    for slip in [
        "[goods.axe]\ntext = 'Hews.'\n[goods.bow\n",
        "[goods.axx]\ntext = 'Hews.'\n",
        "[godos.axe]\ntext = 'Hews.'\n",
        "text = 'Hews.'\n",
    ] {
        sandbox.write("market/overrides.toml", slip);
        assert!(!can_draft(json!({})), "{slip}");
    }
    sandbox.write("market/overrides.toml", "");
    sandbox.write(
        "market/game.toml",
        format!("{GAME}[[deck]]\nid = 'more'\ndata = 'gone.csv'\n"),
    );
    assert!(!can_draft(json!({})));
    sandbox.write("market/game.toml", "title = oops");
    assert!(!can_draft(json!({})));
    sandbox.write("market/game.toml", with_faulty_axe(GAME));
    assert!(can_draft(json!({})));
}

#[test]
fn a_faulty_card_that_is_left_out_does_not_stop_the_booklet_that_pictures_it() {
    let (sandbox, served) = serve(&with_faulty_axe(&format!("{GAME}{BOOKLET}")));
    let whole = served.post("sheets", &json!({})).json();
    assert_eq!(
        whole["faulty"],
        json!([{ "set": "goods", "pieces": ["axe"] }])
    );
    for mut order in [
        json!({ "pieces": { "goods": ["bow"] } }),
        json!({ "sets": ["rules"] }),
    ] {
        order["vector"] = true.into();
        let sheets = served.post("sheets", &order).json();
        assert_eq!(sheets["problems"], json!([]));
        let warning = &sheets["warnings"][0];
        assert_eq!(warning["pieces"][0]["name"], "Axe");
        assert!(warning["hint"].to_string().contains("empty frame"));
        sandbox.write("output/market/page.pdf", body(served.post("pdf", &order)));
        let pdf = lopdf::Document::load(sandbox.path("output/market/page.pdf")).unwrap();
        let text = pdf
            .extract_text(&Vec::from_iter(pdf.get_pages().into_keys()))
            .unwrap();
        let text = text.replace(char::is_whitespace, "");
        assert!(
            text.contains("Swapgoods") && !text.contains("Fartoomuch"),
            "{text}"
        );
    }
    // The command prints no booklet with a hole in it.
    let said = sandbox.refused(&["build", "market", "--set", "rules"]);
    assert!(
        said.contains("`goods/axe` cannot be shown: it has errors"),
        "{said}"
    );
}

#[test]
fn advice_names_the_controls_and_offers_their_values() {
    let (_sandbox, served) = serve(&format!("{GAME}{MATS}"));
    let small = &served.post("sheets", &json!({ "paper": "a5" })).json()["problems"][0];
    assert_eq!(small["hint"], "print on A4, or leave this set out");
    assert_eq!(
        small["remedies"],
        json!([{ "option": "paper", "value": "A4", "label": "Use A4" }])
    );
    assert_eq!(small["sets"], json!(["mats"]));
    for order in [
        json!({ "paper": "60 x 60 mm", "cutter": "silhouette" }),
        json!({ "cutter": "cricut", "backs": "fold" }),
        json!({ "cutter": "cricut", "paper": "legal" }),
        json!({ "skip": "10" }),
    ] {
        let problem = refusal(served.post("pdf", &order));
        let hint = problem["hint"].as_str().unwrap();
        assert!(!hint.contains(['`', '[']) && !hint.contains("--"), "{hint}");
        assert_ne!(problem["remedies"], json!([]), "{hint}");
    }
}
