//! `--to tts`

use std::collections::HashMap;

use serde_json::Value;

use super::*;

fn objects(sandbox: &Sandbox, options: &[&str]) -> Vec<Value> {
    sandbox.ok(&[&["export", "g", "--to", "tts", "--dpi", "50"], options].concat());
    saved(sandbox)
}

fn saved(sandbox: &Sandbox) -> Vec<Value> {
    let save: Value = serde_json::from_slice(&sandbox.read("output/g/tts/g.json")).unwrap();
    save["ObjectStates"].as_array().unwrap().clone()
}

fn fetched(sandbox: &Sandbox, url: &Value) -> image::RgbaImage {
    let name = url.as_str().unwrap().rsplit('/').next().unwrap();
    let picture = image::open(sandbox.path(&format!("output/g/tts/{name}"))).unwrap();
    assert!(
        picture.color() == image::ColorType::Rgb8 && picture.width().max(picture.height()) <= 4096
    );
    picture.into_rgba8()
}

/// The name of each card, and the colours that the program would show on its front and back.
fn dealt(sandbox: &Sandbox, deck: &Value) -> Vec<(String, [[u8; 4]; 2])> {
    let cards = deck["ContainedObjects"].as_array().unwrap();
    let mut pictures = HashMap::new();
    assert_eq!(
        deck["DeckIDs"],
        cards
            .iter()
            .map(|card| card["CardID"].clone())
            .collect::<Value>()
    );
    let shown = |card: &Value| {
        let id = card["CardID"].as_u64().unwrap() as u32;
        let sheet = &deck["CustomDeck"][(id / 100).to_string()];
        assert_eq!(
            (sheet, &sheet["BackIsHidden"]),
            (&card["CustomDeck"][(id / 100).to_string()], &true.into())
        );
        let [columns, rows] =
            ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as u32);
        assert!(columns <= 10 && rows <= 7);
        let colors =
            [("FaceURL", true), ("BackURL", sheet["UniqueBack"] == true)].map(|(key, is_sheet)| {
                let picture = pictures
                    .entry(sheet[key].to_string())
                    .or_insert_with(|| fetched(sandbox, &sheet[key]));
                let (columns, rows, slot) = if is_sheet {
                    (columns, rows, id % 100)
                } else {
                    (1, 1, 0)
                };
                let width = picture.width() / columns;
                let height = picture.height() / rows;
                picture[(
                    slot % columns * width + width / 2,
                    slot / columns * height + height / 2,
                )]
                    .0
            });
        (card["Nickname"].as_str().unwrap().to_owned(), colors)
    };
    cards.iter().map(shown).collect()
}

#[test]
fn a_deck_has_its_names_counts_and_one_back() {
    let sandbox = game(DECK);
    let [deck] = &objects(&sandbox, &[])[..] else {
        panic!("one deck is one object")
    };
    let key = ("Rusty Key".to_owned(), [RED, BLUE]);
    let map = ("Map".to_owned(), [GREEN, BLUE]);
    assert_eq!(dealt(&sandbox, deck), [key.clone(), key, map]);
    let sheet = &deck["CustomDeck"]["1"];
    assert_eq!(
        (&deck["Name"], &sheet["UniqueBack"]),
        (&"DeckCustom".into(), &false.into())
    );
    let url = sheet["FaceURL"].as_str().unwrap();
    assert!(
        url.starts_with("file:///") && url.contains("/output/g/tts/goods-fronts-1."),
        "{url}"
    );
}

#[test]
fn a_large_deck_takes_several_sheets_with_shared_or_own_backs() {
    let sandbox = game(
        "[[deck]]\n\
         id = 'd'\n\
         template = 'poker.svg'\n\
         back = { color = '#00f' }\n\
         [[deck.card]]\n\
         each = { n = '1..140' }\n\
         name = 'a{{ n }}'\n\
         color = 'rgb({{ n }},0,0)'\n\
         [[deck.card]]\n\
         each = { n = '1..5' }\n\
         name = 'b{{ n }}'\n\
         color = 'red'\n\
         back = { color = 'rgb(0,{{ n }},0)' }",
    );
    sandbox.ok(&["export", "g", "--to", "tts"]);
    let deck = &saved(&sandbox)[0];
    let shared = (1..=140).map(|n| (format!("a{n}"), [[n, 0, 0, 255], BLUE]));
    let own = (1..=5).map(|n| (format!("b{n}"), [RED, [0, n, 0, 255]]));
    assert_eq!(dealt(&sandbox, deck), shared.chain(own).collect::<Vec<_>>());
    let sheets = deck["CustomDeck"].as_object().unwrap().values();
    assert_eq!(
        sheets
            .map(|sheet| sheet["UniqueBack"] == true)
            .collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn one_card_is_no_deck_and_a_new_look_has_a_new_address() {
    let sandbox = game(DECK);
    let options = ["--only", "Map", "--url", "https://example.com/my game/"];
    let before = objects(&sandbox, &options).remove(0);
    assert_eq!(
        (&before["Name"], &before["CardID"]),
        (&"CardCustom".into(), &100.into())
    );
    let url = &before["CustomDeck"]["1"]["FaceURL"];
    assert!(
        url.as_str()
            .unwrap()
            .starts_with("https://example.com/my%20game/goods-fronts-1."),
        "{url}"
    );
    assert_eq!(fetched(&sandbox, url)[(60, 90)].0, GREEN);

    sandbox.write("mine.toml", "[goods.map]\ncolor = '#f00'");
    let after = objects(&sandbox, &[&options[..], &["--with", "mine.toml"]].concat()).remove(0);
    assert_ne!(&after["CustomDeck"]["1"]["FaceURL"], url);
    assert_eq!(
        after["CustomDeck"]["1"]["BackURL"],
        before["CustomDeck"]["1"]["BackURL"]
    );
    assert_eq!(files(&sandbox, "tts").len(), 4);
}

#[test]
fn every_kind_of_piece_becomes_its_own_kind_of_object() {
    let keys = "template = 'square.svg'\ndefaults = { color = '#f00' }";
    let sides = (1..=6)
        .map(|n| format!("{{ color = 'rgb({n},200,0)' }}"))
        .collect::<Vec<_>>()
        .join(", ");
    let sandbox = game(&format!(
        "[[tokens]]\nid = 'tokens'\nsize = '29 mm'\n{keys}\nback = {{ color = '#00f' }}\n\
         [[tokens.token]]\nname = 'Few'\ncount = 2\n[[tokens.token]]\nname = 'Many'\ncount = 11\n\
         [[tiles]]\nid = 'tiles'\nshape = 'hex'\n{keys}\n[[tiles.tile]]\nname = 'Hex'\ncount = 3\n\
         [[board]]\nid = 'board'\nsize = '580 mm'\n{keys}\n\
         [[standees]]\nid = 'standees'\n{keys}\n[[standees.standee]]\nname = 'Hero'\n\
         [[dice]]\nid = 'dice'\n{keys}\n[[dice.die]]\nname = 'Die'\nfaces = [{sides}]\n\
         [[rules]]\nid = 'rules'\nfile = 'rules.md'\n"
    ));
    sandbox.write("g/rules.md", "Take a turn.\n\n".repeat(120));
    let all = objects(&sandbox, &[]);
    let named = |name: &str| {
        all.iter()
            .find(|object| object["Nickname"] == name)
            .unwrap_or_else(|| panic!("{name}"))
    };
    let types = ["Few", "Many", "Tiles", "Board", "Hero", "Die", "Rules"]
        .map(|name| named(name)["Name"].as_str().unwrap());
    assert_eq!(
        types,
        [
            "Custom_Tile",
            "Bag",
            "Bag",
            "Custom_Tile",
            "Figurine_Custom",
            "Custom_Dice",
            "Custom_Tile"
        ]
    );
    let held = |name| named(name)["ContainedObjects"].as_array().unwrap();
    assert_eq!(
        (all.len(), held("Many").len(), held("Tiles").len()),
        (8, 11, 3)
    );
    assert_eq!(held("Tiles")[0]["CustomImage"]["CustomTile"]["Type"], 1);
    assert_eq!(named("Rules")["States"]["2"]["Name"], "Custom_Tile");
    assert_eq!(
        ["Few", "Board"].map(|name| named(name)["Transform"]["scaleX"].as_f64().unwrap()),
        [0.5, 10.0]
    );

    let token = &named("Few")["CustomImage"];
    let shown =
        ["ImageURL", "ImageSecondaryURL"].map(|key| fetched(&sandbox, &token[key])[(400, 400)].0);
    assert_eq!(
        (shown, &token["CustomTile"]["Type"]),
        ([RED, BLUE], &2.into())
    );
    let die = fetched(&sandbox, &named("Die")["CustomImage"]["ImageURL"]);
    let side = |slot: u32| die[(slot % 3 * 512 + 450, slot / 3 * 512 + 450)][0];
    assert_eq!([3, 4, 5, 6, 7, 8].map(side), [2, 4, 5, 1, 3, 6]);
    assert_eq!(
        [die[(150, 512 + 150)].0, die[(362, 1024 + 362)].0],
        [BLACK; 2],
        "the first side is upside down"
    );

    let place =
        |object: &Value| ["posX", "posZ"].map(|key| object["Transform"][key].as_f64().unwrap());
    let [x, z] = place(named("Board"));
    let is_on_board = |object: &&Value| {
        (place(object)[0] - x).abs() < 10.0 && (place(object)[1] - z).abs() < 10.0
    };
    assert_eq!(all.iter().filter(is_on_board).count(), 1);
}

#[test]
fn a_die_has_its_values_and_a_gutter_round_each_side() {
    let sandbox = game(
        "[[dice]]\n\
         template = 'square.svg'\n\
         defaults = { color = '#f00' }\n\
         [[dice.die]]\n\
         name = 'Die'\n\
         faces = [10, 'sword', '', { hits = ['axe', 'bow'], color = '#f00' }, \
                  { color = '#0f0' }, { hits = 2, misses = 1 }]",
    );
    sandbox.write(
        "g/square.svg",
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">
        <desc>{{ face | default }}{{ hits | default }}{{ misses | default }}</desc>
        <rect x="-3" y="-3" width="26" height="26" data-fill="color"/>
        <rect width="20" height="20"/></svg>"##,
    );
    let die = objects(&sandbox, &[]).remove(0);
    let side = |value: Value, [x, y, z]: [f64; 3]| {
        let rotation = serde_json::json!({ "x": x, "y": y, "z": z });
        serde_json::json!({ "Value": value, "Rotation": rotation })
    };
    let sides = [
        side(10.into(), [-90.0, 0.0, 0.0]),
        side("sword".into(), [0.0, 0.0, 0.0]),
        side("blank".into(), [0.0, 0.0, -90.0]),
        side("axe, bow".into(), [0.0, 0.0, 90.0]),
        side(5.into(), [0.0, 0.0, -180.0]),
        side("hits 2, misses 1".into(), [90.0, 0.0, 0.0]),
    ];
    assert_eq!(die["RotationValues"], Value::from(sides.to_vec()));

    let picture = fetched(&sandbox, &die["CustomImage"]["ImageURL"]);
    let edges = |line: Vec<bool>| -> Vec<u32> {
        let changes = (1..line.len()).filter(|at| line[*at] != line[at - 1]);
        let percent = |at| (100.0 * at as f32 / line.len() as f32).round() as u32;
        changes.map(percent).collect()
    };
    let across = (0..picture.width()).map(|x| picture[(x, 768)] == BLACK.into());
    let down = (0..picture.height()).map(|y| picture[(768, y)] == BLACK.into());
    assert_eq!(edges(across.collect()), [1, 32, 34, 66, 68, 99]);
    assert_eq!(edges(down.collect()), [34, 66, 68, 99]);
    assert_eq!(picture[(5, 768)].0, RED);
}
