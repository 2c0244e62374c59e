//! The start screen's requests, uploads, and games as ZIPs.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::sandbox::Sandbox;
use crate::served::{Answer, Served};

const GAME: &str = "title = \"Fair\"\n[[deck]]\nid = \"goods\"\n[[deck.card]]\nname = \"Axe\"\n";

fn serve(folder: &Sandbox, arguments: &[&str]) -> Served {
    Served::start(folder.command(), arguments)
}

fn send(served: &Served, path: &str, headers: &str, body: &[u8]) -> Answer {
    let host = &served.host;
    served.send(
        &format!("POST {path} HTTP/1.1\r\nHost: {host}\r\n{headers}"),
        body,
    )
}

fn bundle(files: &[(&str, &[u8])]) -> Vec<u8> {
    let listed: Value = files
        .iter()
        .map(|(name, bytes)| json!([name, bytes.len()]))
        .collect();
    let mut body = format!("{}\n", json!({ "files": listed })).into_bytes();
    body.extend(files.iter().flat_map(|(_, bytes)| *bytes));
    body
}

fn drop_in(served: &Served, files: &[(&str, &[u8])]) -> Answer {
    let kind = "Content-Type: application/octet-stream";
    send(served, "/api/start/import", kind, &bundle(files))
}

fn begin(served: &Served, wish: Value) -> Answer {
    let kind = "Content-Type: application/json";
    send(served, "/api/start/new", kind, wish.to_string().as_bytes())
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive
            .start_file(*name, SimpleFileOptions::DEFAULT)
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Turns `served` to the game that `made` describes, and returns its gallery.
fn open(served: &mut Served, made: &Answer) -> Value {
    assert_eq!(made.status, 200, "{}", String::from_utf8_lossy(&made.body));
    served.api = made.json()["address"].as_str().unwrap().into();
    served.gallery = Value::Null;
    served.until(|_| true).clone()
}

fn why(answer: &Answer) -> String {
    assert_eq!(answer.status, 409);
    answer.json()["problems"][0]["message"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn the_start_screen_has_own_and_built_in_games_by_title_and_picture() {
    let folder = Sandbox::new();
    folder.write("cards/fair/game.toml", GAME);
    let served = serve(&folder, &[]);
    let shelf = served.get("/api/start/games").json();
    let games = shelf["games"].as_array().unwrap();
    let titles = Vec::from_iter(games.iter().map(|game| game["title"].as_str().unwrap()));
    let built_in = [
        "Serberia 2177",
        "Sewers of Luna",
        "System Shock: The Card Game",
    ];
    assert_eq!((titles[0], &titles[1..]), ("Fair", &built_in[..]));
    for game in games {
        let picture = served.get(&format!("{}/thumbnail", game["address"].as_str().unwrap()));
        assert!(image::load_from_memory(&picture.body).unwrap().height() > 400);
    }
    assert_eq!(served.get("/api").json().as_array().unwrap().len(), 1);
}

#[test]
fn a_new_game_gets_a_folder_that_is_free_and_its_title_stays_text() {
    let folder = Sandbox::new();
    let mut served = serve(&folder, &[]);
    for (title, id) in [
        ("../My \"Game\"", "my-game"),
        ("My Game", "my-game-2"),
        ("System Shock", "system-shock-2"),
        ("CON", "con-cards"),
        ("!!!", "game"),
    ] {
        let made = begin(&served, json!({ "kind": "game", "title": title }));
        assert_eq!(made.json()["id"], id);
        assert_eq!(open(&mut served, &made)["title"], title);
    }
    folder.ok(&["check", "cards/my-game", "--strict"]);
}

#[test]
fn a_dropped_spreadsheet_prints_as_it_does_alone() {
    let folder = Sandbox::new();
    let rows = b"\xef\xbb\xbfName;Qty;Image\r\nAxe;2;gone.png\r\nBow;1;\r\n";
    let mut served = serve(&folder, &[]);
    let made = drop_in(&served, &[("my_goods.csv", rows), (".DS_Store", b"")]);
    let gallery = open(&mut served, &made);
    assert_eq!(gallery["title"], "My goods");
    assert_eq!(gallery["errors"], 0, "{}", gallery["problems"]);
    assert_eq!(gallery["sets"][0]["summary"], "3 cards · 63.5 x 88.9 mm");
    assert_eq!(folder.read("cards/my-goods/my_goods.csv"), rows);
}

#[test]
fn what_cannot_be_used_is_refused_and_leaves_nothing() {
    let folder = Sandbox::new();
    let served = serve(&folder, &[]);
    let game = GAME.as_bytes();
    let names = Vec::from_iter((0..2001).map(|number| format!("{number}.png")));
    let many = Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])));
    let escaping = zip(&[("game.toml", game), ("../../out.txt", b"")]);
    let refusals = [
        drop_in(&served, &[("notes.docx", b"")]),
        drop_in(&served, &[("../game.toml", game)]),
        drop_in(&served, &[("a.png", b""), ("A.PNG", b"")]),
        drop_in(&served, &[("a/game.toml", game), ("b/game.toml", game)]),
        drop_in(&served, &many),
        drop_in(&served, &[("many.zip", &zip(&many))]),
        drop_in(&served, &[("game.zip", &escaping)]),
        drop_in(&served, &[("cut.zip", &escaping[..40])]),
    ];
    insta::assert_snapshot!(refusals.map(|answer| why(&answer)).join("\n"));
    assert!(!folder.path("cards").exists());
}

#[test]
fn other_sites_and_endless_uploads_are_refused() {
    let folder = Sandbox::new();
    let served = serve(&folder, &[]);
    let body = bundle(&[("game.toml", GAME.as_bytes())]);
    for path in ["/api/start/import", "/api/start/new", "/jobs/any"] {
        for headers in [
            "Content-Type: application/octet-stream\r\nOrigin: http://other.example",
            "Content-Type: application/octet-stream\r\nSec-Fetch-Site: cross-site",
            "Content-Type: text/plain",
        ] {
            assert_eq!(send(&served, path, headers, &body).status, 403);
        }
    }
    let kind = "Content-Type: application/octet-stream";
    let cut = send(&served, "/api/start/import", kind, &body[..body.len() - 1]);
    assert_eq!(why(&cut), "the files did not arrive whole");

    let mut stream = std::net::TcpStream::connect(&served.host).unwrap();
    let head = format!(
        "Host: {}\r\n{kind}\r\nContent-Length: 900000000",
        served.host
    );
    write!(stream, "POST /api/start/import HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
    let answer = std::io::read_to_string(stream).unwrap();
    assert!(answer.starts_with("HTTP/1.1 413"), "{answer}");
    assert!(!folder.path("cards").exists());
}

#[test]
fn a_page_for_one_game_makes_no_other_and_deletes_nothing() {
    let folder = Sandbox::new();
    folder.write("fair/game.toml", GAME);
    let served = serve(&folder, &["fair"]);
    let made = begin(&served, json!({ "kind": "game", "title": "Other" }));
    assert_eq!(why(&made), "this page was started for one game");
    let removed = served.post("remove", &json!({}));
    assert_eq!(why(&removed), "the page deletes no folder from your disk");
    assert!(folder.path("fair/game.toml").exists() && !folder.path("cards").exists());
}

#[test]
fn a_page_left_open_cannot_save_into_another_game_of_the_same_folder_name() {
    let folder = Sandbox::new();
    folder
        .write("one/fair/game.toml", GAME)
        .write("two/fair/game.toml", GAME);
    let first = serve(&folder, &["one/fair"]).api.clone();
    assert_eq!(serve(&folder, &["./two/../one/fair/"]).api, first);
    let mut second = serve(&folder, &["two/fair"]);
    second.api = first;
    let fields = json!([{ "key": "name", "form": "text", "text": "Saw", "saved": null }]);
    let edit = json!({ "set": "goods", "piece": "axe", "fields": fields });
    assert_eq!(second.post("save", &edit).status, 404);
    assert!(!folder.path("two/fair/overrides.toml").exists());
}

#[test]
fn a_built_in_game_goes_into_a_zip_with_its_edits_and_comes_out_again() {
    let folder = Sandbox::new();
    let picture = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"/>"#;
    let edits = "[shodan.hopper]\nname = \"Leaper\"\nart = \"mine/leaper.svg\"\n";
    folder
        .write("system-shock-overrides.toml", edits)
        .write("mine/leaper.svg", picture);
    let mut served = serve(&folder, &[]);
    let games = served.get("/api").json();
    served.api = games[2]["address"].as_str().unwrap().into();
    let zip = served.post("zip", &json!({})).body;

    let elsewhere = Sandbox::new();
    elsewhere.write("saved (1).zip", &zip);
    let only = ["--set", "shodan", "--only", "Leaper", "--dpi", "40"];
    elsewhere.ok(&[&["build", "saved (1).zip"], &only[..]].concat());
    assert!(elsewhere.path("output/system-shock/shodan.pdf").exists());

    let made = drop_in(&served, &[("saved.zip", &zip)]);
    assert_eq!(made.json()["id"], "system-shock-2");
    assert_eq!(
        folder.read("cards/system-shock-2/overrides.toml"),
        edits.as_bytes()
    );
}

#[test]
fn a_zip_takes_overrides_from_the_disk_but_cannot_be_served() {
    let folder = Sandbox::new();
    let files: [(&str, &[u8]); 2] = [("game.toml", GAME.as_bytes()), ("__MACOSX/._a", b"")];
    folder
        .write("fair.zip", zip(&files))
        .write("mine.toml", "[goods.axe]\nname = \"Saw\"\n");
    let listed = folder.ok(&["list", "fair.zip", "--with", "mine.toml"]);
    assert!(listed.stdout.contains("Saw"), "{}", listed.stdout);
    let refusal = folder.refused(&["serve", "fair.zip"]);
    assert!(
        refusal.contains("edits cannot be saved inside a ZIP"),
        "{refusal}"
    );
}

#[test]
fn a_zip_of_proxies_builds_from_the_files_inside_it() {
    let settings = "format = 1\nfrom = [\"cards.csv\"]\nlist_file = \"deck.txt\"\n";
    let files: [(&str, &[u8]); 3] = [
        ("mine/proxies.toml", settings.as_bytes()),
        ("mine/cards.csv", b"Name,Text\nAxe,Chops.\nBow,Shoots.\n"),
        ("mine/deck.txt", b"3 Bow\n"),
    ];
    let folder = Sandbox::new();
    folder
        .write("saved.zip", zip(&files))
        .write("mine/deck.txt", "1 Axe\n");
    let built = folder.ok(&["build", "saved.zip", "--dpi", "40"]);
    assert!(built.stdout.contains("3 cards"), "{}", built.stdout);
}

#[test]
fn pictures_inside_a_workbook_are_said_to_be_left_out() {
    let plain = include_bytes!("../workbooks/cards.xlsx");
    let mut archive = zip::ZipWriter::new_append(Cursor::new(plain.to_vec())).unwrap();
    archive
        .start_file("xl/media/image1.png", SimpleFileOptions::DEFAULT)
        .unwrap();
    let pictured = archive.finish().unwrap().into_inner();
    let folder = Sandbox::new();
    let mut served = serve(&folder, &[]);
    for (bytes, is_said) in [(&plain[..], false), (&pictured, true)] {
        let made = drop_in(&served, &[("cards.xlsx", bytes)]);
        let problems = open(&mut served, &made)["problems"].to_string();
        assert_eq!(problems.contains("pictures inside"), is_said, "{problems}");
    }
}

#[test]
fn the_page_does_not_send_anyone_to_a_built_in_template() {
    let folder = Sandbox::new();
    let mut served = serve(&folder, &[]);
    let game = format!("{GAME}text = \"{}\"\n", "Chops much wood. ".repeat(200));
    let made = drop_in(&served, &[("game.toml", game.as_bytes())]);
    let problem = &open(&mut served, &made)["problems"][0];
    assert_eq!(problem["hint"], "shorten the text");
    assert_eq!(problem["related"], Value::Null);
}

#[test]
fn each_sheet_of_cards_in_a_dropped_workbook_is_a_deck() {
    let folder = Sandbox::new();
    let mut served = serve(&folder, &[]);
    let workbook = include_bytes!("../workbooks/two-decks.xlsx");
    let made = drop_in(&served, &[("Quest.xlsx", workbook)]);
    let game = open(&mut served, &made);
    let sets = game["sets"].as_array().unwrap().iter();
    let decks: Value = sets
        .map(|set| json!([set["title"], set["pieces"][0]["name"]]))
        .collect();
    assert_eq!(decks, json!([["Heroes", "Ann"], ["Items", "Axe"]]));
    assert_eq!(game["problems"], json!([]));
}
