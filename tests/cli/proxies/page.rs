//! What the Proxies view asks of the engine.

use serde_json::{Value, json};

use super::folders::{CARDS, printed};
use crate::sandbox::Sandbox;
use crate::served::{Answer, Served};

fn serve(settings: &str, cards: &str) -> (Sandbox, Served) {
    let sandbox = Sandbox::new();
    sandbox.write("mine/cards.csv", cards);
    sandbox.write("mine/proxies.toml", settings);
    let served = Served::start(sandbox.command(), &["mine"]);
    (sandbox, served)
}

/// With a PDF of twelve cards, built with those options.
fn serve_pdf(options: &[&str]) -> (Sandbox, Served) {
    let sandbox = crate::sheets::deck(crate::sheets::POKER, &[1; 12]);
    let build = ["build", "game", "--paper", "a4", "--dpi", "40"];
    sandbox.ok(&[&build[..], options].concat());
    let pdf = std::fs::read_dir(sandbox.path("output/game"))
        .unwrap()
        .flatten();
    let pdf = pdf
        .map(|file| file.path())
        .find(|path| path.extension().unwrap() == "pdf");
    sandbox.write("mine/game.pdf", std::fs::read(pdf.unwrap()).unwrap());
    sandbox.write("mine/proxies.toml", "from = 'game.pdf'");
    let served = Served::start(sandbox.command(), &["mine"]);
    (sandbox, served)
}

fn save(served: &Served, choice: Value) -> Value {
    let answer = served.post("proxy/save", &choice);
    assert_eq!(answer.status, 200, "{}", answer.json());
    answer.json()
}

fn refusal(answer: Answer) -> String {
    assert_eq!(answer.status, 409);
    answer.json()["problems"][0]["message"].to_string()
}

fn upload(served: &Served, purpose: &str, files: &[(&str, &[u8])]) -> Answer {
    let lengths = Vec::from_iter(files.iter().map(|(name, bytes)| (name, bytes.len())));
    let listing = json!({ "header": { "purpose": purpose }, "files": lengths });
    let mut body = format!("{listing}\n").into_bytes();
    body.extend(files.iter().flat_map(|(_, bytes)| *bytes));
    let head = format!(
        "POST {}/proxy/files HTTP/1.1\r\nHost: {}\r\nContent-Type: application/octet-stream",
        served.api, served.host
    );
    served.send(&head, &body)
}

fn tick(served: &Served, list: &str, card: usize, name: &str, count: u32) -> Value {
    let cards = [json!({ "card": card, "name": name, "count": count })];
    save(
        served,
        json!({ "kind": "counts", "list": list, "cards": cards }),
    )
}

fn settings(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("mine/proxies.toml")).unwrap()
}

#[test]
fn a_tick_changes_only_its_own_lines() {
    let list =
        "# mine\nOld Map x2 # two\n1 Spark Bolt\n\nSideboard:\n  2 spark bolt\n1 Nothing Such\n";
    let text = format!("# For Friday.\nfrom = 'cards.csv'\nlist = '''\n{list}'''\n");
    let (sandbox, served) = serve(&text, CARDS);
    let state = tick(&served, "list", 1, "Spark Bolt", 4);
    assert_eq!(
        state["list"]["text"],
        "# mine\nOld Map x2 # two\n4 Spark Bolt\n\nSideboard:\n1 Nothing Such\n"
    );
    // The sources have changed since this card was given its number.
    let state = tick(&served, "list", 2, "Ember Drake", 1);
    assert_eq!(state["list"]["counts"], json!([1, 4, 2]));
    let state = tick(&served, "except", 1, "Spark Bolt", 3);
    assert_eq!(state["printed"], json!([1, 1, 2]));
    assert!(settings(&sandbox).starts_with("# For Friday.\nfrom = 'cards.csv'\n"));
}

#[test]
fn every_card_can_be_ticked_by_itself_whatever_its_name() {
    let names = [
        "Samurai",
        "7 Samurai",
        "2 Samurai",
        "Twin",
        "Twin",
        "# One",
        "Fire // Ice",
        "Sideboard",
        "X Wing",
        "Wing",
        "Map (2)",
        "Map",
        "+1",
        "-1",
        "Gold:",
    ];
    let rows = names.map(|name| format!("\"{name}\",Words.\n")).concat();
    let start = "from = 'cards.csv'\nliteral = true\nlist = ''";
    let (_sandbox, served) = serve(start, &format!("Name,Text\n{rows}"));
    for count in [2, 7, 0] {
        for (card, name) in names.iter().enumerate() {
            let state = tick(&served, "list", card, name, count);
            assert_eq!(state["printed"][card], count, "{}", state["list"]);
        }
        let state = served.get(&format!("{}/proxy", served.api)).json();
        assert_eq!(state["printed"], json!(vec![count; names.len()]));
    }
}

#[test]
fn unticking_keeps_the_other_counts_in_a_list_of_any_form() {
    for list in [
        None,
        Some("1. Ember Drake\n2. Spark Bolt\n3. Old Map"),
        Some("Name,Count\nEmber Drake,1\nSpark Bolt,1\nOld Map,1"),
        Some(
            "<cockatrice_deck><zone name='main'><card number='1' name='Ember Drake'/>\
             <card number='1' name='Spark Bolt'/><card number='1' name='Old Map'/></zone>\
             </cockatrice_deck>",
        ),
    ] {
        let named = list.map_or("", |_| "list_file = 'list.txt'");
        let (sandbox, served) = serve(&format!("from = 'cards.csv'\n{named}"), CARDS);
        sandbox.write("mine/list.txt", list.unwrap_or_default());
        tick(&served, "list", 1, "Spark Bolt", 0);
        assert_eq!(printed(&sandbox), ["1 Ember Drake", "1 Old Map"]);
        assert_eq!(
            sandbox.read("mine/list.txt"),
            list.unwrap_or_default().as_bytes()
        );
    }
}

#[test]
fn an_uploaded_table_is_mended_by_its_suggestions() {
    let (sandbox, served) = serve("from = 'cards.csv'", CARDS);
    let table = "\u{feff}Name\tCount\r\nSpark Blot\t3\r\nZyzzyva\t1\r\nOld Map\t2\r\n";
    let bytes: Vec<u8> = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let state = upload(&served, "list", &[("deck.tsv", &bytes)]).json();
    assert_eq!(
        state["list"]["unknown"],
        json!([
            { "name": "Spark Blot", "line": 2, "suggestion": "Spark Bolt" },
            { "name": "Zyzzyva", "line": 3, "suggestion": null },
        ])
    );
    let names = json!({ "Spark Blot": "Spark Bolt", "Zyzzyva": null });
    save(
        &served,
        json!({ "kind": "mend", "list": "list", "names": names }),
    );
    assert_eq!(printed(&sandbox), ["3 Spark Bolt", "2 Old Map"]);

    let state = upload(&served, "list", &[("deck.txt", b"Old Map 3")]).json();
    let names = json!({ "Old Map 3": state["list"]["unknown"][0]["suggestion"] });
    save(
        &served,
        json!({ "kind": "mend", "list": "list", "names": names }),
    );
    assert_eq!(printed(&sandbox), ["3 Old Map"]);
}

#[test]
fn what_cannot_be_saved_leaves_the_file_as_it_was() {
    let start = "from = 'cards.csv'\nlist = 'Old Map'\n";
    let (sandbox, served) = serve(start, CARDS);
    let set = |values: Value| {
        let choice = json!({ "kind": "settings", "values": values });
        refusal(served.post("proxy/save", &choice))
    };
    assert!(set(json!({ "size": "huge" })).contains("huge"));
    assert!(set(json!({ "bleed": "90 mm" })).contains("cannot be 90 mm"));
    assert!(set(json!({ "pdf.grid": "0x3" })).contains("columns by rows"));
    assert!(set(json!({ "slips": "yes" })).contains("true or false"));
    assert!(set(json!({ "format": "2" })).contains("cannot change"));
    let stale = json!({ "kind": "text", "list": "list", "text": "A", "seen": "Spark Bolt" });
    assert!(refusal(served.post("proxy/save", &stale)).contains("newer save"));
    let give = |purpose, name| refusal(upload(&served, purpose, &[(name, b"%PDF-1.4")]));
    assert!(give("list", "deck.pdf").contains("not plain text"));
    assert!(give("back", "back.pdf").contains("not a picture"));
    assert!(give("source", "proxies.toml").contains("no cards to be read"));
    give("source", "../cards.pdf");
    assert_eq!(settings(&sandbox), start);
    assert!(!sandbox.path("mine/added").exists());

    sandbox.write("mine/proxies.toml", "format = 2\n");
    assert!(set(json!({ "slips": true })).contains("format 2"));
    assert_eq!(settings(&sandbox), "format = 2\n");
}

#[test]
fn added_files_replace_none_and_become_the_source() {
    let (sandbox, served) = serve("from = ['cards.csv']\nfields = ['cost']\n", CARDS);
    for name in ["Ant", "Bee"] {
        let rows = format!("Name,Text\n{name},Words.");
        assert_eq!(
            upload(&served, "source", &[("cards.csv", rows.as_bytes())]).status,
            200
        );
        assert_eq!(printed(&sandbox), [format!("1 {name}")]);
    }
    assert_eq!(sandbox.read("mine/cards.csv"), CARDS.as_bytes());
    assert_eq!(
        sandbox.read("mine/added/cards.csv"),
        b"Name,Text\nAnt,Words."
    );
    let more: [(&str, &[u8]); 2] = [("b.csv", CARDS.as_bytes()), ("deck.txt", b"2 Bee\nOld Map")];
    assert_eq!(upload(&served, "moreSources", &more).status, 200);
    assert_eq!(printed(&sandbox), ["2 Bee", "1 Old Map"]);
}

#[test]
fn a_large_database_is_searched_and_ticked_by_name() {
    let (sandbox, served) = serve("from = []", "");
    let card = |number| json!({ "name": format!("Relic {number}"), "text": "Long. ".repeat(60) });
    let database = Value::from_iter((0..3000).map(card)).to_string();
    let state = upload(&served, "source", &[("all.json", database.as_bytes())]).json();
    assert_eq!(state["list"]["text"], "");
    let search = |words: &str| {
        served
            .post("proxy/cards", &json!({ "words": words }))
            .json()
    };
    assert_eq!(search("")["found"], 3000);
    assert!(search("relic 2999")["cards"][0]["front"].is_null());
    let cards = [json!({ "card": null, "name": "Relic 2999", "count": 2 })];
    save(
        &served,
        json!({ "kind": "counts", "list": "list", "cards": cards }),
    );
    assert_eq!(printed(&sandbox), ["2 Relic 2999"]);
    let found = search("relic 2999");
    assert_eq!(found["found"], 1);
    assert!(
        served
            .picture(&found["cards"][0]["front"], 40)
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn the_grid_that_is_found_gives_the_same_cuts_when_it_is_stated() {
    let (_sandbox, served) = serve_pdf(&["--gap", "4mm", "--backs", "none"]);
    let found = served.get(&format!("{}/proxy", served.api)).json()["pdf"]["pages"][0].take();
    let pair = |part: &str, between: &str, unit: &str| {
        let both = &found["grid"][part];
        format!("{}{unit}{between}{}{unit}", both[0], both[1])
    };
    let values = json!({
        "pdf.grid": pair("count", "x", ""),
        "pdf.size": pair("size", " x ", " mm"),
        "pdf.margin": pair("margin", ",", "mm"),
        "pdf.gap": pair("gap", ",", "mm"),
    });
    let mut state = save(&served, json!({ "kind": "settings", "values": values }));
    let stated = state["pdf"]["pages"][0].take();
    let lengths = |page: &Value| -> Vec<f64> {
        let boxes = page["cuts"].as_array().unwrap().iter();
        let all = boxes.flat_map(|cut| cut["box"].as_array().unwrap());
        all.map(|length| length.as_f64().unwrap()).collect()
    };
    let (found, again) = (lengths(&found), lengths(&stated));
    assert!(found.len() >= 16 && found.len() == again.len());
    let mut pairs = found.iter().zip(&again);
    assert!(
        pairs.all(|(one, other)| (one - other).abs() < 0.1),
        "{found:?} {again:?}"
    );
    assert!(
        served
            .picture(&stated["picture"], 60)
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn a_proxy_is_edited_like_any_piece() {
    let (sandbox, mut served) = serve("from = 'cards.csv'\nlist = 'Old Map'", CARDS);
    let field = |key, form, text| json!({ "key": key, "form": form, "text": text, "saved": null });
    let fields = [
        field("text", "text", "Dig twice."),
        field("count", "number", "3"),
    ];
    let edit = json!({ "set": "proxy", "piece": "old-map", "fields": fields });
    assert_eq!(served.post("save", &edit).status, 200);
    assert_eq!(served.redrawn(), [0]);
    assert_eq!(served.gallery["sets"][0]["pieces"][0]["isEdited"], true);
    assert_eq!(printed(&sandbox), ["3 Old Map"]);
    // The sources are watched too.
    sandbox.write("mine/cards.csv", CARDS.replace("Old Map,2", "Old Map,77"));
    assert_eq!(served.redrawn(), [0]);
}

#[test]
fn ticks_follow_their_cards_when_a_pdf_is_cut_in_another_way() {
    let (sandbox, served) = serve_pdf(&[]);
    let set = |values: Value| save(&served, json!({ "kind": "settings", "values": values }));
    save(
        &served,
        json!({ "kind": "text", "list": "list", "text": "# Mine\n", "seen": null }),
    );
    // The first card of the second sheet, after nine fronts and nine backs, and one of those.
    tick(&served, "list", 18, "Card 19", 3);
    tick(&served, "list", 9, "Card 10", 2);
    let state = set(json!({ "pdf.backs": "long-edge" }));
    assert_eq!(state["list"]["text"], "# Mine\n3 Card 10\n");
    let state = set(json!({ "pdf.pages": "3-4" }));
    assert_eq!(printed(&sandbox), ["3 Card 1"]);
    let pages = state["pdf"]["pages"].as_array().unwrap();
    assert!(
        pages
            .iter()
            .map(|page| &page["isRead"])
            .eq(&[false, false, true, true])
    );
    assert!(
        served
            .picture(&pages[0]["picture"], 60)
            .starts_with(b"\x89PNG")
    );
    let state = set(json!({ "pdf.pages": null }));
    assert_eq!(
        state["printed"],
        json!([1, 1, 1, 1, 1, 1, 1, 1, 1, 3, 0, 0])
    );
}

#[test]
fn advice_names_a_key_in_a_terminal_and_a_control_on_the_page() {
    let (sandbox, mut served) = serve("from = '.'", "");
    for name in ["Ant", "Bee", "more/Old back of it"] {
        super::scan(
            &sandbox,
            &format!("mine/{name}.png"),
            (630, 880),
            [0, 0, 200],
        );
    }
    let said = sandbox.run(&["check", "mine"]).stderr;
    assert!(
        said.contains("`back = \"more/Old back of it.png\"`"),
        "{said}"
    );
    let is_offered = |gallery: &Value| gallery["problems"].to_string().contains("behind every");
    let problem = &served.until(is_offered)["problems"][0];
    assert!(problem["hint"].as_str().unwrap().contains("under “Backs”"));
    assert_eq!(problem["remedies"][0]["value"], "more/Old back of it.png");
}

#[test]
fn choices_are_undone_to_the_byte_and_keep_the_file_s_form() {
    let start = "\u{feff}from = 'cards.csv' # all\r\nsize = 'mini' # small\r\n\r\n\
                 [print]\r\npaper = 'a5'\r\n";
    let (sandbox, served) = serve(start, CARDS);
    tick(&served, "except", 0, "Ember Drake", 1);
    let values = json!({ "size": "euro", "pdf.grid": "2x2" });
    save(&served, json!({ "kind": "settings", "values": values }));
    assert_eq!(printed(&sandbox), ["1 Spark Bolt", "1 Old Map"]);
    let text = settings(&sandbox);
    assert!(text.starts_with("\u{feff}from = 'cards.csv' # all\r\nsize = \"euro\" # small\r\n"));
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    let undo = || served.post("undo", &json!({})).json()["label"].take();
    assert_eq!([undo(), undo()], ["the size", "the cards that you own"]);
    assert_eq!(settings(&sandbox), start);
}
