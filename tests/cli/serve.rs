//! `cardpress serve`, asked as its page asks. The page itself is tested in `tests/browser`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::seen;
use crate::served::{Served, fronts};

pub const GAME: &str = r#"
[[deck]]
id = "goods"
template = "card.svg"

[[deck.card]]
name = "Axe"
text = "Chops."
art = "axe.svg"
cost = 1

[[deck.card]]
name = "Bow"
text = "Shoots."
art = "bow.svg"
cost = 2
count = 2
"#;

pub const CARD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <defs><rect id="rules" x="5" y="60" width="53" height="12"/></defs>
  <rect x="-3" y="-3" width="70" height="95" fill="#eee"/>
  <rect x="5" y="15" width="53" height="40" data-image="art"/>
  <text x="5" y="10" font-size="5">{{ name }} {{ cost + 1 }}</text>
  <text style="font-size:3px;shape-inside:url(#rules)">{{ text }}</text>
</svg>"##;

pub fn art(color: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><rect width="4" height="3" fill="{color}"/></svg>"#
    )
}

pub fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("market/game.toml", GAME)
        .write("market/card.svg", CARD);
    sandbox
        .write("market/art/axe.svg", art("red"))
        .write("market/art/bow.svg", art("red"));
    sandbox
}

pub fn serve(sandbox: &Sandbox) -> Served {
    Served::start(sandbox.command(), &["market"])
}

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

pub fn edit(set: &str, piece: &str, key: &str, text: &str) -> Value {
    let form = if matches!(key, "count" | "cost") {
        "number"
    } else {
        "text"
    };
    json!({
        "set": set,
        "piece": piece,
        "fields": [{ "key": key, "form": form, "text": text, "saved": null }],
    })
}

pub fn pixels(png: &[u8]) -> image::RgbImage {
    image::load_from_memory(png).unwrap().into_rgb8()
}

#[test]
fn only_its_own_page_is_answered() {
    let sandbox = game();
    let served = serve(&sandbox);
    let host = &served.host;
    let port = served.host.split(':').nth(1).unwrap();
    assert!(host.starts_with("127.0.0.1:"));
    let status = |path: &str, headers: &str| {
        served
            .send(&format!("GET {path} HTTP/1.1\r\n{headers}"), b"")
            .status
    };
    assert_eq!(
        status(
            "/api",
            &format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}")
        ),
        200
    );
    assert_eq!(
        status(
            "/",
            &format!("Host: {host}\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document")
        ),
        200
    );
    for headers in [
        "Accept: */*".into(),
        format!("Host: example.test:{port}"),
        format!("Host: localhost.example.test:{port}"),
        "Host: 127.0.0.1:1".into(),
        format!("Host: {host}\r\nOrigin: http://example.test"),
        format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"),
        format!("Host: {host}\r\nOrigin: null"),
        format!("Host: {host}\r\nSec-Fetch-Site: same-site"),
    ] {
        assert_eq!(
            [status("/", &headers), status("/api", &headers)],
            [403, 403],
            "{headers}"
        );
    }
    let as_a_form = format!(
        "POST {}/save HTTP/1.1\r\nHost: {host}\r\nContent-Type: text/plain",
        served.api
    );
    assert_eq!(
        served
            .send(
                &as_a_form,
                edit("goods", "axe", "text", "New").to_string().as_bytes()
            )
            .status,
        403
    );
    assert!(!sandbox.path("market/overrides.toml").exists());
    assert!(
        served
            .get("/")
            .head
            .contains("Content-Security-Policy: default-src 'none'; script-src 'self';")
    );
}

#[test]
fn no_file_is_served_and_bad_requests_do_no_harm() {
    let sandbox = game();
    let served = serve(&sandbox);
    let picture = format!("{}/picture/../../market/card.svg?width=9", served.api);
    for path in [
        "/market/game.toml",
        "/game.toml",
        "/page/../market/game.toml",
        "/page/tsconfig.json",
        &picture,
    ] {
        assert_eq!(served.get(path).status, 404, "{path}");
    }
    assert_eq!(
        served.post("save", &json!("a".repeat(5_000_000))).status,
        413
    );
    assert_eq!(served.post("save", &json!([])).status, 400);
    assert_eq!(served.send("not a request", b"").status, 400);
    assert_eq!(
        served
            .post("save", &edit("goods", "nobody", "text", "New"))
            .status,
        409
    );
    assert_eq!(
        served.post("pdf", &json!({ "paper": "papyrus" })).status,
        409
    );
    let outside = served
        .post("piece", &edit("goods", "axe", "art", "../secret.svg"))
        .json();
    assert!(
        outside["problems"][0]["message"]
            .as_str()
            .unwrap()
            .contains("not inside the game's folder")
    );
    let front = &fronts(&served.gallery)[0];
    assert!(pixels(&served.picture(front, u32::MAX)).height() < 4500);
    assert_eq!(pixels(&served.picture(front, 0)).width(), 1);
}

#[test]
fn a_port_in_use_is_explained() {
    let sandbox = game();
    let served = serve(&sandbox);
    let port = served.host.split(':').nth(1).unwrap();
    let said = sandbox.refused(&["serve", "market", "--port", port]);
    assert!(
        said.contains(&format!(
            "cannot use port {port}: another program is using it"
        )),
        "{said}"
    );
}

#[test]
fn typing_is_drawn_and_checked_but_not_saved() {
    let sandbox = game();
    let mut served = serve(&sandbox);
    for (key, text) in [
        ("text", "Far too long. ".repeat(60)),
        ("count", "many".into()),
    ] {
        let problem = &served
            .post("piece", &edit("goods", "axe", key, &text))
            .json()["problems"][0];
        assert_eq!(
            (&problem["severity"], &problem["pieces"][0]["field"]),
            (&json!("error"), &json!(key))
        );
    }
    let change = edit("goods", "axe", "cost", "7");
    let draft = served.post("piece", &change).json();
    assert_eq!(draft["problems"], json!([]));
    assert!(!sandbox.path("market/overrides.toml").exists());

    assert_eq!(served.post("save", &change).status, 200);
    assert_eq!(
        text_of(&sandbox, "market/overrides.toml"),
        "[goods.axe]\ncost = 7\n"
    );
    assert_eq!(served.redrawn(), [0]);
    assert_eq!(fronts(&served.gallery)[0], draft["faces"][0]["picture"]);
    assert_eq!(served.post("undo", &json!({})).status, 200);
    assert!(!sandbox.path("market/overrides.toml").exists());
}

#[test]
fn a_piece_with_no_copies_can_still_be_seen() {
    let sandbox = game();
    let mut served = serve(&sandbox);
    let before = fronts(&served.gallery);
    let change = edit("goods", "axe", "count", "0");
    assert_eq!(
        served.post("piece", &change).json()["faces"][0]["picture"],
        before[0]
    );
    served.post("save", &change);
    assert_eq!(
        fronts(served.until(|gallery| gallery["sets"][0]["pieces"][0]["count"] == 0)),
        before
    );
}

#[test]
fn an_edit_made_elsewhere_is_never_replaced_unseen() {
    let sandbox = game();
    let served = serve(&sandbox);
    let theirs = "# Mine\n[goods.axe]\ntext = \"Theirs\" # keep\n";
    sandbox.write("market/overrides.toml", theirs);
    let mut change = edit("goods", "axe", "text", "Mine");
    assert_eq!(served.post("save", &change).status, 409);
    assert_eq!(text_of(&sandbox, "market/overrides.toml"), theirs);
    assert_eq!(
        served
            .post("save", &edit("goods", "axe", "cost", "3"))
            .status,
        200
    );
    change["fields"][0]["saved"] = "Theirs".into();
    assert_eq!(served.post("save", &change).status, 200);
    assert_eq!(
        text_of(&sandbox, "market/overrides.toml"),
        theirs.replace("Theirs", "Mine") + "cost = 3\n"
    );
}

#[test]
fn a_change_can_go_in_every_version_of_a_deck() {
    let sandbox = game();
    sandbox.write(
        "market/game.toml",
        format!("{GAME}[[deck.version]]\nid = 'red'\n[[deck.version]]\nid = 'blue'\n"),
    );
    let served = serve(&sandbox);
    let mut change = edit("red", "axe", "cost", "3");
    change["inAllVersions"] = true.into();
    served.post("save", &change);
    assert_eq!(
        text_of(&sandbox, "market/overrides.toml"),
        "[red.axe]\ncost = 3\n\n[blue.axe]\ncost = 3\n"
    );
}

#[test]
fn a_spreadsheet_is_left_alone_and_the_command_builds_what_the_page_does() {
    let sandbox = Sandbox::new();
    let table = "Card Name,Qty,Rules\nAxe,2,Chops.\nBow,1,Shoots.\n";
    sandbox.write("cards.csv", table);
    let mut served = Served::start(sandbox.command(), &["cards.csv"]);
    let draft = served
        .post("piece", &json!({ "set": "cards", "piece": "axe" }))
        .json();
    let keys: Vec<&Value> = draft["fields"]
        .as_array()
        .unwrap()
        .iter()
        .map(|field| &field["key"])
        .collect();
    assert_eq!(keys, ["name", "count", "rules"]);
    served.post("save", &edit("cards", "axe", "rules", "Hews."));
    assert_eq!(served.redrawn(), [0]);
    assert_eq!(text_of(&sandbox, "cards.csv"), table);
    sandbox.write("cards.csv", table.replace("Shoots", "Twangs loudly"));
    served.until(|gallery| {
        gallery["sets"][0]["pieces"][1]["words"]
            .to_string()
            .contains("Twangs")
    });

    let command = served.gallery["overrides"]["command"].as_str().unwrap();
    assert_eq!(
        command,
        "cardpress build cards.csv --with cards-overrides.toml"
    );
    sandbox.ok(&command.split(' ').skip(1).collect::<Vec<_>>());
    assert!(served.post("pdf", &json!({})).body == sandbox.read("output/cards/cards.pdf"));
}

#[test]
fn edits_go_in_the_last_with_file_even_if_it_is_new() {
    let sandbox = game();
    sandbox.write("first.toml", "[goods.bow]\ncost = 9\n");
    let mut served = Served::start(
        sandbox.command(),
        &["market", "--with", "first.toml", "--with", "new/mine.toml"],
    );
    assert_eq!(served.gallery["errors"], 0);
    served.post("save", &edit("goods", "axe", "cost", "3"));
    assert_eq!(served.redrawn(), [0]);
    assert_eq!(
        text_of(&sandbox, "new/mine.toml"),
        "[goods.axe]\ncost = 3\n"
    );
    assert!(
        sandbox
            .refused(&["serve", "--with", "first.toml"])
            .contains("several games")
    );
}

#[test]
fn the_download_is_the_file_that_build_writes() {
    let sandbox = game();
    let tokens = "[[tokens]]\nid = 'coins'\n[[tokens.token]]\nname = 'Axe'\nback = {}\n";
    sandbox.write("market/game.toml", format!("{GAME}{tokens}"));
    let served = serve(&sandbox);
    sandbox.ok(&[
        "build",
        "market",
        "--combine",
        "--paper",
        "a4",
        "--backs",
        "short-edge",
        "--low-ink",
    ]);
    let order = json!({ "paper": "A4", "backs": "short-edge", "lowInk": true });
    assert!(served.post("pdf", &order).body == sandbox.read("output/market/market.pdf"));
    sandbox.ok(&["build", "market", "--only", "bow"]);
    let order = json!({ "sets": ["goods"], "pieces": { "goods": ["bow"] } });
    assert!(served.post("pdf", &order).body == sandbox.read("output/market/goods.pdf"));
    let sheets = served
        .post("sheets", &json!({ "pieces": { "goods": ["bow"] } }))
        .json();
    assert_eq!(
        [&sheets["sets"][0]["summary"], &sheets["sets"][1]["summary"]],
        ["2 cards on 1 sheet", "1 token on 1 sheet"]
    );
}

#[test]
fn the_sheets_look_like_the_pages_of_the_pdf() {
    let sandbox = game();
    let tokens = "[[tokens]]\n\
                  id = 'coins'\n\
                  [[tokens.token]]\n\
                  name = 'Coin'\n\
                  count = 5\n\
                  back = { color = 'navy' }\n";
    let standees =
        "[[standees]]\nid = 'folk'\n[[standees.standee]]\nname = 'Ann'\nicon = 'crown'\n";
    sandbox.write("market/game.toml", format!("{GAME}{tokens}{standees}"));
    let served = Served::start(sandbox.command(), &["market", "--offset", "2mm,-3mm"]);
    let order = json!({ "backs": "short-edge" });
    let sheets = served.post("sheets", &order).json();
    let pdf = seen::pages(served.post("pdf", &order).body, 144.0);
    let pages: Vec<&Value> = sheets["sets"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|set| set["pages"].as_array().unwrap())
        .collect();
    assert_eq!((pages.len(), pdf.len()), (6, 6));
    for (page, expected) in pages.into_iter().zip(&pdf) {
        seen::assert_alike(
            "sheet",
            &pixels(&served.picture(&page["picture"], expected.width())),
            expected,
            12,
            32,
        );
    }
}

#[test]
fn saved_changes_can_be_given_to_the_other_versions_later() {
    let sandbox = game();
    sandbox.write(
        "market/game.toml",
        format!("{GAME}[[deck.version]]\nid = 'red'\n[[deck.version]]\nid = 'blue'\n"),
    );
    sandbox.write("market/overrides.toml", "[red.axe]\ncost = 7\n");
    assert_eq!(
        serve(&sandbox)
            .post(
                "save",
                &json!({ "set": "red", "piece": "axe", "inAllVersions": true })
            )
            .status,
        200
    );
    assert_eq!(
        text_of(&sandbox, "market/overrides.toml"),
        "[red.axe]\ncost = 7\n\n[blue.axe]\ncost = 7\n"
    );
}

#[test]
fn the_editor_leads_with_the_text_and_has_the_rooms_of_a_map() {
    let sandbox = Sandbox::new();
    let keys = |game: &str, set: &str, piece: &str| -> Vec<String> {
        let view = Served::start(sandbox.command(), &[game])
            .post("piece", &json!({ "set": set, "piece": piece }))
            .json();
        view["fields"]
            .as_array()
            .unwrap()
            .iter()
            .map(|field| field["key"].as_str().unwrap().into())
            .collect()
    };
    assert_eq!(
        keys("system-shock", "shodan", "security-camera")[..3],
        ["name", "count", "text"]
    );
    sandbox.write(
        "cave/game.toml",
        "[[map]]\n\
         id = 'm'\n\
         deal = 'none'\n\
         section = [{ name = 'S', plan = '-A-', rooms.A.name = 'Den' }]",
    );
    assert_eq!(keys("cave", "m", "s"), ["name", "count", "plan", "rooms"]);
}

#[test]
fn an_empty_count_is_not_saved() {
    let sandbox = game();
    assert_eq!(
        serve(&sandbox)
            .post("save", &edit("goods", "bow", "count", " "))
            .status,
        409
    );
    assert!(!sandbox.path("market/overrides.toml").exists());
}
