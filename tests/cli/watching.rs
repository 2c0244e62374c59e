//! The preview follows a game's files, and shows nothing stale for all that it keeps.

use serde_json::{Value, json};

use crate::serve::{CARD, GAME, art, edit, game, pixels, serve};
use crate::served::{Served, fronts};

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
    let steps: [(&str, &dyn Fn()); 16] = [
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
        // The game is not loaded again for this one, and must still be watched.
        ("that is drawn anew", &|| write("art/new.svg", &art("teal"))),
        ("a row is changed", &|| {
            write("goods.csv", "Name,Text,Art\nAxe,Hews.,new.svg\n")
        }),
        ("the picture is drawn once more", &|| {
            write("art/new.svg", &art("plum"))
        }),
        ("an override is written", &|| {
            write("overrides.toml", "goods.axe.cost = 3\n")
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
fn a_template_is_found_in_a_shared_folder_that_is_made_later() {
    let sandbox = crate::sandbox::Sandbox::new();
    let game = "[[deck]]\nid = 'goods'\ntemplate = 'card.svg'\ncard = [{ name = 'Axe' }]";
    sandbox.write("cards/market/game.toml", game);
    sandbox.write("cards/market/notes.txt", "");
    let mut served = Served::start(sandbox.command(), &["cards/market"]);
    assert_eq!(served.gallery["errors"], 1);
    sandbox.write("templates/card.svg", art("red"));
    // Saved by way of another name, which changes the folder but none of its names.
    sandbox.write("cards/market/.new", "Done.");
    let [from, to] = [".new", "notes.txt"].map(|name| sandbox.path("cards/market").join(name));
    std::fs::rename(from, to).unwrap();
    served.until(|gallery| gallery["errors"] == 0);
}

#[test]
fn a_picture_beside_the_overrides_may_go_and_leave_the_games_own() {
    let sandbox = game();
    sandbox.write("mine/edits.toml", "goods.axe.art = 'axe.svg'");
    sandbox.write("mine/art/axe.svg", art("blue"));
    let mut served = Served::start(sandbox.command(), &["market", "--with", "mine/edits.toml"]);
    std::fs::remove_file(sandbox.path("mine/art/axe.svg")).unwrap();
    let own = fronts(&serve(&sandbox).gallery);
    served.until(|gallery| gallery["errors"] == 0 && fronts(gallery) == own);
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
