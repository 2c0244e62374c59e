//! `--to mpc` and `--to tgc`

use super::*;

fn counts(sandbox: &Sandbox, folder: &str) -> String {
    String::from_utf8(sandbox.read(&format!("output/g/{folder}/counts.csv"))).unwrap()
}

#[test]
fn a_card_is_bled_to_the_shops_size_and_not_stretched() {
    let sandbox = game(DECK);
    for (shop, size, bleed) in [("mpc", (822, 1122), 36), ("tgc", (825, 1125), 37)] {
        sandbox.ok(&["export", "g", "--to", shop]);
        let names = [
            "back.png",
            "counts.csv",
            "fronts/001-rusty-key-front.png",
            "fronts/002-map-front.png",
        ];
        let all = names
            .into_iter()
            .chain((shop == "mpc").then_some("order.xml"));
        assert_eq!(
            files(&sandbox, shop),
            all.map(|name| format!("goods/{name}")).collect::<Vec<_>>()
        );
        for (name, color) in [(names[0], BLUE), (names[2], RED), (names[3], GREEN)] {
            let face = picture(&sandbox, &format!("{shop}/goods/{name}"));
            assert_eq!(
                (face.dimensions(), mark(&face)),
                (size, [59, 59, 177, 177].map(|edge| edge + bleed))
            );
            assert_eq!(
                [face[(0, 0)].0, face[(size.0 - 1, size.1 - 1)].0],
                [color; 2]
            );
        }
        assert_eq!(
            counts(&sandbox, &format!("{shop}/goods")),
            "\u{feff}name,count,front,back\nRusty Key,2,fronts/001-rusty-key-front.png,back.png\n\
             Map,1,fronts/002-map-front.png,back.png\n"
        );
    }
}

#[test]
fn own_backs_pair_with_their_fronts_and_names_are_never_formulas() {
    let more = "[[deck.card]]\nid = 'x'\nname = '=1+1;@A1, \"b\"'\ncolor = '#f00'\nback = 'none'";
    let sandbox = game(&format!("{DECK}{more}"));
    sandbox.ok(&["export", "g", "--to", "mpc"]);
    let list = counts(&sandbox, "mpc/goods");
    assert!(
        list.ends_with(
            "\n\"'=1+1;'@A1, \"\"b\"\"\",1,fronts/003-x-front.png,backs/003-x-back.png\n"
        ),
        "{list}"
    );
    for (name, color) in [("001-rusty-key", BLUE), ("002-map", BLUE), ("003-x", WHITE)] {
        assert_eq!(
            picture(&sandbox, &format!("mpc/goods/backs/{name}-back.png"))[(400, 600)].0,
            color
        );
    }
}

#[test]
fn a_landscape_card_is_turned_so_that_both_tops_meet() {
    let sandbox = game(&DECK.replace(
        "template = \"poker.svg\"",
        "template = 'wide.svg'\nsize = 'poker landscape'",
    ));
    sandbox.ok(&["export", "g", "--to", "mpc"]);
    let [front, back] = ["fronts/002-map-front", "back"]
        .map(|name| picture(&sandbox, &format!("mpc/goods/{name}.png")));
    assert_eq!(
        (front.dimensions(), mark(&front)),
        ((822, 1122), [609, 95, 727, 213])
    );
    assert_eq!(
        (back.dimensions(), mark(&back)),
        ((822, 1122), [95, 909, 213, 1027])
    );
}

#[test]
fn what_a_shop_cannot_make_is_left_out_with_the_reason() {
    let others = "[[deck]]\nid = 'euro'\nsize = 'euro'\n[[deck.card]]\nname = 'A'\n\
        [[tokens]]\nid = 'coins'\nsize = '25 mm'\n[[tokens.token]]\nname = 'B'\n\
        [[dice]]\nid = 'dice'\n[[dice.die]]\nname = 'C'\n";
    let sandbox = game(&format!("{DECK}{others}"));
    let said = ["mpc", "tgc"]
        .map(|shop| sandbox.ok(&["export", "g", "--to", shop]))
        .map(|ran| ran.stderr + &ran.stdout);
    insta::assert_snapshot!(said.join("\n").replace('\\', "/"));
    assert_eq!(
        picture(&sandbox, "tgc/coins/fronts/001-b-front.png").dimensions(),
        (375, 375)
    );
    sandbox.refused(&[
        "export", "g", "--to", "mpc", "--set", "euro", "--set", "goods",
    ]);
    sandbox.refused(&["export", "g", "--to", "mpc", "--strict"]);
}

#[test]
fn every_size_in_the_manual_gives_the_pixels_that_it_says() {
    let manual = include_str!("../../../docs/exports.md");
    let rows: Vec<Vec<&str>> = manual
        .lines()
        .map(|line| line.split('|').map(str::trim).collect::<Vec<_>>())
        .filter(|cells| cells.len() == 7 && ["square", "round", "hex"].contains(&cells[2]))
        .collect();
    assert!(rows.len() > 20);
    let set = |(number, row): (usize, &Vec<&str>)| {
        let keys = format!(
            "id = 's{number}'\nshape = '{}'\nsize = '{}'",
            row[2], row[3]
        );
        format!(
            "[[tiles]]\n\
             {keys}\n\
             template = 'square.svg'\n\
             [[tiles.tile]]\n\
             name = 'A'\n\
             color = 'red'\n"
        )
    };
    let sandbox = game(&rows.iter().enumerate().map(set).collect::<String>());
    for (shop, column) in [("mpc", 4), ("tgc", 5)] {
        sandbox.ok(&["export", "g", "--to", shop]);
        for (number, row) in rows
            .iter()
            .enumerate()
            .filter(|(_, row)| !row[column].is_empty())
        {
            let path = sandbox.path(&format!("output/g/{shop}/s{number}/back.png"));
            let (width, height) = image::image_dimensions(path).unwrap();
            assert_eq!(format!("{width} x {height}"), row[column], "{row:?}");
        }
    }
}

#[test]
fn a_deck_is_only_ever_ordered_as_a_deck() {
    for (size, product) in [
        ("70 mm", "Euro Square Deck"),
        ("1.75 x 3.5 in", "Domino Deck"),
        ("3 x 3.5 in", "Divider Deck"),
        ("67.5 x 119.5 mm", "Card Crafting Deck"),
        ("2.5 in", "Small Square Deck"),
        ("2 in", ""),
        ("4 in", ""),
        ("4 x 6 in", ""),
    ] {
        let sandbox = game(&format!(
            "[[deck]]\nsize = '{size}'\n[[deck.card]]\nname = 'A'"
        ));
        let ran = sandbox.run(&["export", "g", "--to", "tgc"]);
        let ordered = ran.stdout.split("to order as ").nth(1).unwrap_or_default();
        assert_eq!(ordered.split(" (").next(), Some(product), "{}", ran.stderr);
        assert_eq!(ran.stderr.contains("is left out"), product.is_empty());
        let names_chipboard = ["Tile", "Chit", "Board"].map(|word| ran.stderr.contains(word));
        assert_eq!(names_chipboard, [false; 3], "{}", ran.stderr);
    }
}

#[test]
fn tiles_are_ordered_thick_and_hexagons_can_be_cards_too() {
    for (keys, product) in [
        ("size = '2.5 in'", "Medium Square Tile (63.5 x 63.5 mm)\n"),
        (
            "shape = 'hex'\nsize = '3.75 x 3.25 in'",
            "Large Hex Tile (95.25 x 82.55 mm), or on card as Hex Deck\n",
        ),
    ] {
        let sandbox = game(&format!("[[tiles]]\n{keys}\n[[tiles.tile]]\nname = 'A'"));
        let said = sandbox.ok(&["export", "g", "--to", "tgc"]).stdout;
        assert!(said.contains(product), "{said}");
    }
}

#[test]
fn more_cards_than_a_shop_takes_in_one_deck_get_a_warning() {
    let export = ["export", "g", "--to", "mpc"];
    let of = |keys: u32| game(&DECK.replace("count = 2", &format!("count = {keys}")));
    assert_eq!(of(611).ok(&export).stderr, "");
    let sandbox = of(612);
    assert!(sandbox.ok(&export).stderr.starts_with(
        "warning: `goods` has 613 cards, and MakePlayingCards takes at most 612 in one deck"
    ));
    sandbox.refused(&[&export[..], &["--strict"]].concat());
    assert_eq!(sandbox.ok(&["export", "g", "--to", "tgc"]).stderr, "");
}

/// The quantity, each card's slots and picture, and the usual back.
fn autofill(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let text = String::from_utf8(sandbox.read(&format!("output/g/mpc/goods/{name}"))).unwrap();
    let order = roxmltree::Document::parse(&text).unwrap();
    let said = order.descendants().filter_map(|node| {
        let text = node.text()?.to_owned();
        match node.tag_name().name() {
            "quantity" | "slots" | "query" => Some(text),
            "id" | "cardback" => {
                assert!(
                    sandbox
                        .path(&format!("output/g/mpc/goods/{text}"))
                        .is_file()
                );
                Some(text)
            }
            _ => None,
        }
    });
    said.collect()
}

#[test]
fn the_order_file_gives_every_copy_a_slot_and_its_back() {
    let more = "[[deck.card]]\nid = 'x'\nname = 'A & \"B\" < C'\ncolor = '#f00'\nback = 'none'";
    let sandbox = game(&format!("{DECK}{more}"));
    sandbox.ok(&["export", "g", "--to", "mpc"]);
    assert_eq!(
        autofill(&sandbox, "order.xml").join(" | "),
        "4 | fronts/001-rusty-key-front.png | 0,1 | Rusty Key | fronts/002-map-front.png | 2 | Map \
         | fronts/003-x-front.png | 3 | A & \"B\" < C \
         | backs/002-map-back.png | 2 | Map | backs/003-x-back.png | 3 | A & \"B\" < C \
         | backs/001-rusty-key-back.png"
    );

    sandbox.write("g/game.toml", DECK.replace("count = 2", "count = 613"));
    sandbox.ok(&["export", "g", "--to", "mpc"]);
    assert_eq!(autofill(&sandbox, "order-1.xml")[0], "612");
    assert_eq!(
        autofill(&sandbox, "order-2.xml").join(" | "),
        "2 | fronts/001-rusty-key-front.png | 0 | Rusty Key | fronts/002-map-front.png | 1 | Map \
         | back.png"
    );
    assert!(!sandbox.path("output/g/mpc/goods/order.xml").exists());
}
