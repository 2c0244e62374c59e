//! `cardpress serve`, asked as its page asks. The page itself is tested in `tests/browser`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::seen;
use crate::served::{Served, fronts};

const GAME: &str = r#"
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

const CARD: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <defs><rect id="rules" x="5" y="60" width="53" height="12"/></defs>
  <rect x="-3" y="-3" width="70" height="95" fill="#eee"/>
  <rect x="5" y="15" width="53" height="40" data-image="art"/>
  <text x="5" y="10" font-size="5">{{ name }} {{ cost + 1 }}</text>
  <text style="font-size:3px;shape-inside:url(#rules)">{{ text }}</text>
</svg>"##;

fn art(color: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><rect width="4" height="3" fill="{color}"/></svg>"#
    )
}

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("market/game.toml", GAME)
        .write("market/card.svg", CARD);
    sandbox
        .write("market/art/axe.svg", art("red"))
        .write("market/art/bow.svg", art("red"));
    sandbox
}

fn serve(sandbox: &Sandbox) -> Served {
    Served::start(sandbox.command(), &["market"])
}

fn text_of(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn edit(set: &str, piece: &str, key: &str, text: &str) -> Value {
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

fn pixels(png: &[u8]) -> image::RgbImage {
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
fn each_kind_of_file_redraws_only_what_it_touches() {
    let sandbox = game();
    let mut served = serve(&sandbox);
    sandbox.write("market/game.toml", GAME.replace("Shoots.", "Shoots far."));
    assert_eq!(served.redrawn(), [1]);
    // The two pictures were alike, and neither has been read since the start.
    sandbox.write("market/art/axe.svg", art("blue"));
    assert_eq!(served.redrawn(), [0]);
    assert_eq!(
        pixels(&served.picture(&fronts(&served.gallery)[0], 127))
            .get_pixel(69, 76)
            .0,
        [0, 0, 255]
    );
    // A picture beside game.toml comes before one in art/.
    sandbox.write("market/bow.svg", art("green"));
    assert_eq!(served.redrawn(), [1]);
    sandbox.write("market/overrides.toml", "[goods.axe]\ncost = 5\n");
    assert_eq!(served.redrawn(), [0]);
    sandbox.write(
        "market/card.svg",
        CARD.replace("{{ name }}", "{{ piece.number }} of {{ piece.of }}"),
    );
    assert_eq!(served.redrawn(), [0, 1]);
    sandbox.write(
        "market/overrides.toml",
        "[goods.axe]\ncost = 5\n[goods.cup]\nadd = true\ncost = 1\ntext = ''\nart = ''\n",
    );
    assert_eq!(served.redrawn(), [0, 1, 2]);
    assert_eq!(fronts(&served.gallery), fronts(&serve(&sandbox).gallery));
}

#[test]
fn a_photograph_is_watched_although_it_is_not_read_again() {
    let sandbox = game();
    let save = |size: u32, color| {
        image::RgbImage::from_pixel(size, size, image::Rgb(color))
            .save(sandbox.path("market/art/bow.png"))
    };
    save(700, [255, 0, 0]).unwrap();
    sandbox.write("market/game.toml", GAME.replace("bow.svg", "bow.png"));
    let mut served = serve(&sandbox);
    sandbox.write("market/overrides.toml", "[goods.axe]\ncost = 5\n");
    assert_eq!(served.redrawn(), [0]);
    save(800, [0, 255, 0]).unwrap();
    let old = fronts(&served.gallery);
    served.until(|gallery| gallery["errors"] == 0 && fronts(gallery) != old);
    assert_eq!(
        pixels(&served.picture(&fronts(&served.gallery)[1], 127))
            .get_pixel(69, 76)
            .0,
        [0, 255, 0]
    );
}

#[test]
fn what_is_broken_keeps_its_last_good_picture() {
    let sandbox = game();
    sandbox.write("market/game.toml", "title = oops\n");
    let mut served = serve(&sandbox);
    assert_eq!(
        served.gallery["problems"][0]["quote"],
        json!(["title = ", "oops", ""])
    );
    sandbox.write("market/game.toml", GAME);
    let good = fronts(served.until(|gallery| gallery["errors"] == 0));
    for (file, broken, whole) in [
        ("game.toml", "[[deck", GAME),
        ("card.svg", "<svg", CARD),
        ("overrides.toml", "[", ""),
    ] {
        sandbox.write(&format!("market/{file}"), broken);
        let gallery =
            served.until(|gallery| gallery["problems"][0]["place"].to_string().contains(file));
        assert_eq!(fronts(gallery), good, "{file}");
        assert!(gallery["isOld"] == true || gallery["sets"][0]["pieces"][0]["isOld"] == true);
        served.picture(&good[0], 100);
        assert_eq!(served.post("pdf", &json!({})).status, 409);
        sandbox.write(&format!("market/{file}"), whole);
        assert_eq!(
            served.until(|gallery| gallery["errors"] == 0)["isOld"],
            false
        );
    }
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

#[test]
fn a_page_may_ask_for_only_the_pieces_that_changed() {
    let sandbox = game();
    let mut served = serve(&sandbox);
    let known = served.gallery["version"].as_u64().unwrap();
    let cup = "[[deck.card]]\nname = 'Cup'\ntext = ''\nart = ''\ncost = 0\n[[deck.card]]";
    let changed = GAME.replacen("[[deck.card]]", cup, 1);
    sandbox.write("market/.new", changed.replace("count = 2", "count = 3"));
    std::fs::rename(
        sandbox.path("market/.new"),
        sandbox.path("market/game.toml"),
    )
    .unwrap();
    let pieces = |query: String| {
        let gallery = served.get(&format!("{}/gallery?{query}", served.api));
        gallery.json()["sets"][0]["pieces"].take()
    };
    let short = pieces(format!("after={known}&pieces=changed"));
    let whole = pieces(format!("after={known}"));
    assert_eq!(whole[1]["name"], "Axe");
    assert_eq!(short, json!([whole[0], 0, whole[2]]));
    // This page has missed a version.
    assert_eq!(pieces(format!("after={}&pieces=changed", known - 1)), whole);
    assert_eq!(served.until(|_| true)["sets"][0]["pieces"], whole);
}

#[test]
fn a_file_that_is_written_in_parts_or_twice_at_one_time_is_shown_as_it_ends() {
    use std::io::Write;
    use std::time::{Duration, UNIX_EPOCH};

    let sandbox = game();
    let mut served = serve(&sandbox);
    let path = sandbox.path("market/art/axe.svg");
    let wait_for = |served: &mut Served, color: [u8; 3]| loop {
        let front = fronts(served.until(|_| true)).remove(0);
        let is_shown = pixels(&served.picture(&front, 127)).get_pixel(69, 76).0 == color;
        if is_shown && served.gallery["errors"] == 0 {
            break;
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut file = std::fs::File::create(&path).unwrap();
            for part in art("blue").as_bytes().chunks(10) {
                std::thread::sleep(Duration::from_millis(5));
                file.write_all(part).unwrap();
            }
        });
        wait_for(&mut served, [0, 0, 255]);
    });

    // A memory stick gives both of these writes the same time, and they have the same size.
    let stamp = UNIX_EPOCH + Duration::from_secs(UNIX_EPOCH.elapsed().unwrap().as_secs() + 2);
    for (name, color) in [("#0f0", [0, 255, 0]), ("#f0f", [255, 0, 255])] {
        let mut file = std::fs::File::options().write(true).open(&path).unwrap();
        file.write_all(art(name).as_bytes()).unwrap();
        file.set_modified(stamp).unwrap();
        wait_for(&mut served, color);
    }
}

#[test]
fn a_draft_follows_every_file_that_changes_between_two_keys() {
    let sandbox = game();
    let served = serve(&sandbox);
    let draft = |served: &Served, in_game: bool| {
        let mut change = edit("goods", "axe", "text", "Splits.");
        change["inGame"] = in_game.into();
        served.post("piece", &change).json()
    };
    let from_table = "[[deck]]\nid = 'goods'\ntemplate = 'card.svg'\ndata = 'goods.csv'\n";
    let table = |cost: u32| format!("Name,Text,Art,Cost\nAxe,Chops.,axe.svg,{cost}\n");
    sandbox.write("market/goods.csv", table(20));
    let mut seen = vec![draft(&served, true)["faces"].take()];
    for (step, (file, text)) in [
        ("game.toml", GAME.replace("cost = 1", "cost = 10")),
        ("card.svg", CARD.replace("#eee", "#dddddd")),
        ("art/axe.svg", art("blue")),
        ("axe.svg", art("green")),
        ("game.toml", from_table.into()),
        ("goods.csv", table(300)),
        ("overrides.toml", "[goods.axe]\ncost = 5\n".into()),
    ]
    .into_iter()
    .enumerate()
    {
        let in_game = step != 4;
        draft(&served, in_game);
        sandbox.write(&format!("market/{file}"), text);
        let now = draft(&served, in_game);
        assert_eq!(now, draft(&serve(&sandbox), in_game), "{file}");
        assert!(!seen.contains(&now["faces"]), "{file}");
        seen.push(now["faces"].clone());
    }
}

#[test]
fn after_files_are_added_renamed_and_removed_the_page_shows_what_a_new_server_would() {
    let sandbox = game();
    let path = |name: &str| sandbox.path(&format!("market/{name}"));
    let write = |name: &str, text: &str| std::fs::write(path(name), text).unwrap();
    let rename = |from: &str, to: &str| std::fs::rename(path(from), path(to)).unwrap();
    let remove = |name: &str| std::fs::remove_file(path(name)).unwrap();
    let add_font = || {
        std::fs::create_dir(path("fonts")).unwrap();
        write("fonts/own.ttf", "no font");
    };
    let from_table = "[[deck]]\nid = 'goods'\ndata = 'goods.csv'\n";
    write("goods.csv", "Name,Text,Art\nAxe,Chops.,new.svg\n");
    write("art/bow.svg", &art("tan"));
    let steps: [(&str, &dyn Fn()); 12] = [
        ("a picture replaces another", &|| {
            rename("art/bow.svg", "art/axe.svg")
        }),
        ("the lost one is back", &|| {
            write("art/bow.svg", &art("blue"))
        }),
        ("one is found first", &|| write("axe.svg", &art("green"))),
        ("that is removed", &|| remove("axe.svg")),
        ("the folder is renamed", &|| rename("art", "old")),
        ("it has its name again", &|| rename("old", "art")),
        ("the template is removed", &|| remove("card.svg")),
        ("there is another", &|| {
            write("card.svg", &CARD.replace("#eee", "#ddd"))
        }),
        ("a damaged font is added", &add_font),
        ("the font is removed", &|| remove("fonts/own.ttf")),
        ("a spreadsheet is used", &|| write("game.toml", from_table)),
        ("its picture is drawn", &|| {
            write("art/new.svg", &art("red"))
        }),
    ];
    // What is broken keeps its last good picture, which a new server does not have.
    let shown = |gallery: &Value| match gallery["errors"].as_u64() {
        Some(0) => json!([gallery["problems"], gallery["sets"]]),
        _ => gallery["problems"].clone(),
    };
    let mut untouched = edit("goods", "axe", "text", "");
    untouched["fields"] = json!([]);
    let typed = edit("goods", "axe", "text", "Splits.");
    // The second is asked for when the typing has been discarded.
    let drafts = |served: &Served| [&typed, &untouched].map(|own| served.post("piece", own).json());

    let mut served = serve(&sandbox);
    drafts(&served);
    for (what, step) in steps {
        let before = shown(&served.gallery);
        step();
        let afresh = serve(&sandbox);
        assert_ne!(shown(&afresh.gallery), before, "{what}");
        assert_eq!(drafts(&served), drafts(&afresh), "{what}");
        served.until(|gallery| shown(gallery) == shown(&afresh.gallery));
    }
}

#[test]
fn an_unchanged_template_follows_the_font_that_it_declares() {
    let sandbox = game();
    let rule = "<style>@font-face { font-family: Own; src: url(type/own.ttf) } \
                text { font-family: Own }</style><defs>";
    sandbox.write("market/card.svg", CARD.replace("<defs>", rule));
    let fonts = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fonts");
    let font = |name: &str| std::fs::read(fonts.join(name)).unwrap();
    let typed = edit("goods", "axe", "text", "Splits.");
    let draft = |served: &Served| served.post("piece", &typed).json();
    sandbox.write("market/type/own.ttf", font("Alegreya-Regular.ttf"));
    let mut served = serve(&sandbox);
    let before = draft(&served);
    sandbox.write("market/type/own.ttf", font("SourceCodePro-Regular.ttf"));
    let afresh = serve(&sandbox);
    assert_ne!(draft(&served)["faces"], before["faces"]);
    assert_eq!(draft(&served), draft(&afresh));
    served.until(|gallery| gallery["sets"] == afresh.gallery["sets"]);
}

#[test]
fn a_picture_is_the_same_whatever_was_drawn_before_it() {
    let sandbox = game();
    let served = serve(&sandbox);
    sandbox.write("market/art/bow.svg", art("blue"));
    let picture = |served: &Served, art: &str| {
        let draft = served.post("piece", &edit("goods", "axe", "art", art));
        pixels(&served.picture(&draft.json()["faces"][0]["picture"], 127))
    };
    for art in ["axe.svg", "bow.svg", "bow.svg", "coin", "axe.svg"] {
        let [now, afresh] = [picture(&served, art), picture(&serve(&sandbox), art)];
        // On an edge, one of a pixel's 16 samples may fall on the other side.
        let is_near = |(one, other): (&u8, &u8)| one.abs_diff(*other) <= 16;
        assert!(now.iter().zip(afresh.iter()).all(is_near), "{art}");
    }
}
