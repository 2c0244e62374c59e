//! Each option gives the file that `build` writes, and the sheets say where they are in it.

use serde_json::{Value, json};

use super::{GAME, assert_same, body, refusal, serve, unzipped};
use crate::paper::words;
use crate::seen;

#[test]
fn every_option_gives_the_file_that_build_writes() {
    let (sandbox, served) = serve(GAME);
    for (flags, file, order) in [
        (
            "--combine --paper 300x200mm --backs fold --gap 0.1in --margin 8mm --vector",
            "market",
            json!({
                "paper": "300 x 200 mm", "backs": "fold", "gap": "0.1 in",
                "margin": "8", "vector": true,
            }),
        ),
        (
            "--set goods --marks rounded --corner-radius 4.5mm --dpi 40 --lossless --low-ink",
            "goods",
            json!({
                "sets": ["goods"], "marks": "rounded", "cornerRadius": "4,5",
                "dpi": "40", "lossless": true, "lowInk": true,
            }),
        ),
        (
            "--set goods --skip 1,3,4,5 --fill cup --lang de --vector",
            "goods-de",
            json!({
                "sets": ["goods"], "skip": "1, 3 - 5", "fill": "cup",
                "language": "de", "vector": true,
            }),
        ),
        (
            "--pack --vector",
            "market",
            json!({ "pack": true, "vector": true, "gap": " " }),
        ),
    ] {
        sandbox.ok(&[&["build", "market"], &words(flags)[..]].concat());
        let built = sandbox.read(&format!("output/market/{file}.pdf"));
        assert!(body(served.post("pdf", &order)) == built, "{flags}");
    }
}

#[test]
fn a_pdf_for_each_set_and_the_cut_files_come_as_a_zip() {
    let (sandbox, served) = serve(GAME);
    sandbox.ok(&words("build market --cutter silhouette --vector"));
    let order = json!({ "cutter": "silhouette", "vector": true, "apart": true });
    assert_same(
        &body(served.post("pdfs", &order)),
        &sandbox.path("output/market"),
    );

    sandbox.ok(&words(
        "build market --cutter cricut --vector --combine --out one",
    ));
    std::fs::remove_file(sandbox.path("one/market/market.pdf")).unwrap();
    let order = json!({ "cutter": "cricut" });
    let zip = body(served.post("cut-files", &order));
    assert_same(&zip, &sandbox.path("one/market"));
    let sheets = served.post("sheets", &order).json();
    assert_eq!(sheets["cutFiles"], unzipped(&zip).len());
    assert_eq!(sheets["sets"][1]["pages"][0]["cutFile"], 2);
    assert_eq!(
        refusal(served.post("cut-files", &json!({})))["code"],
        "nothing-to-print"
    );
}

#[test]
fn a_refusal_names_the_control_that_was_typed_in() {
    let (_sandbox, served) = serve(GAME);
    for (control, typed) in [
        ("paper", "10 x 10 mm"),
        ("gap", "wide"),
        ("gap", "101"),
        ("margin", "-1"),
        ("cornerRadius", "9 in"),
        ("dpi", "5000"),
        ("dpi", "1.5"),
        ("skip", "0"),
        ("skip", "1-4000000000"),
        ("skip", "first"),
    ] {
        let problem = refusal(served.post("sheets", &json!({ control: typed })));
        assert_eq!(problem["control"], control, "{typed}");
    }
}

#[test]
fn copies_replace_the_counts_within_the_limit() {
    let (sandbox, served) = serve(GAME);
    sandbox.write(
        "more.toml",
        "[goods.axe]\ncount = 8\n[goods.cup]\ncount = 1\n",
    );
    sandbox.ok(&words("build market --with more.toml --set goods --vector"));
    let mut order = json!({ "sets": ["goods"], "vector": true });
    order["copies"] = json!({ "goods": { "axe": 8, "cup": 1 } });
    let sheets = served.post("sheets", &order).json();
    assert_eq!(sheets["sets"][0]["summary"], "11 cards on 2 sheets");
    assert!(body(served.post("pdf", &order)) == sandbox.read("output/market/goods.pdf"));
    order["copies"]["goods"]["axe"] = 10_001.into();
    assert_eq!(refusal(served.post("sheets", &order))["code"], "past-limit");
}

#[test]
fn each_sheet_has_the_number_of_its_page_in_the_pdf() {
    let board = "[[board]]\nid = 'board'\nsize = '300 x 200 mm'\nback = { color = 'navy' }\n";
    let (_sandbox, served) = serve(&format!("{GAME}{board}"));
    let numbers = |set: &Value| -> Value {
        let pages = set["pages"].as_array().unwrap().iter();
        pages.map(|page| page["number"].clone()).collect()
    };
    let apart = served.post("sheets", &json!({ "apart": true })).json();
    assert_eq!(numbers(&apart["sets"][1]), json!([1]));
    assert_eq!(apart["sets"][1]["file"], "coins.pdf");

    // Here every back comes after every front.
    let order = json!({ "pack": true, "backs": "separate", "vector": true });
    let sheets = served.post("sheets", &order).json();
    let sets = sheets["sets"].as_array().unwrap();
    assert_eq!(
        Value::from_iter(sets.iter().map(numbers)),
        json!([[1, 4], [2, 3, 5, 6]])
    );
    assert_eq!(sets[1]["pageRuns"], json!([[2, 3], [5, 6]]));
    let pdf = seen::pages(body(served.post("pdf", &order)), 72.0);
    for page in sets.iter().flat_map(|set| set["pages"].as_array().unwrap()) {
        let expected = &pdf[page["number"].as_u64().unwrap() as usize - 1];
        let png = served.picture(&page["picture"], expected.width());
        let shown = image::load_from_memory(&png).unwrap().into_rgb8();
        seen::assert_alike("sheet", &shown, expected, 12, 32);
    }
}

#[test]
fn a_second_tab_leaves_the_sheets_of_the_first() {
    let (_sandbox, served) = serve(GAME);
    let first = served.post("sheets", &json!({ "tab": "first" })).json();
    for gap in 1..=20 {
        body(served.post(
            "sheets",
            &json!({ "tab": "second", "gap": gap.to_string() }),
        ));
    }
    assert!(
        served
            .picture(&first["sets"][0]["pages"][0]["picture"], 60)
            .starts_with(b"\x89PNG")
    );
}
