use super::{catalogue, column, ids, sound, with_game};
use crate::model::game::{Kind, Role};

const SETS: &str = r#"
[[deck]]
id = "cards"
defaults = { back_color = "teal", back_icon = "moon" }
card = [{ name = "Moth", type = "Beast", count = 30 }, { name = "Wick", type = "Item", count = 24 }]

[[deck]]
id = "army"
size = "tarot"
version = [{ id = "red" }, { id = "blue" }]
card = [{ name = "Scout", count = 20 }]

[[tokens]]
id = "coins"
token = [{ name = "Coin", count = 12 }]

[[rules]]
id = "leaflet"
size = "poker"

[[rules]]
id = "manual"
size = "a5"

[[dividers]]
id = "tabs"
for = "cards"
by = "type"

[[box]]
id = "inner"
holds = "cards"
"#;

#[test]
fn a_box_is_as_large_as_what_it_holds() {
    for (keys, expected) in [
        ("holds = 'cards'", "tuck 65 x 90.4 x 19 mm"),
        ("holds = ['cards', 'Cards']", "tuck 65 x 90.4 x 19 mm"),
        (
            "holds = 'cards'\nstock = '250 gsm'",
            "tuck 65 x 90.4 x 18 mm",
        ),
        (
            "holds = 'cards'\nstock = '0.02 in'",
            "tuck 65 x 90.4 x 29 mm",
        ),
        (
            "holds = 'cards'\nsleeves = 'thin'",
            "tuck 69 x 93.9 x 24 mm",
        ),
        ("holds = 'cards'\nsleeves = true", "tuck 69 x 93.9 x 30 mm"),
        ("holds = 'cards'\nsleeves = false", "tuck 65 x 90.4 x 19 mm"),
        ("holds = 'cards'\ndepth = '25 mm'", "tuck 65 x 90.4 x 27 mm"),
        ("holds = 'red'", "tuck 71.35 x 122.15 x 8 mm"),
        ("holds = 'army'", "tuck 71.35 x 122.15 x 15 mm"),
        (
            "holds = ['cards', 'red']\nstock = { red = '1 mm' }",
            "tuck 71.35 x 122.15 x 39 mm",
        ),
        ("holds = ['cards', 'tabs']", "tuck 65 x 98.4 x 20 mm"),
        // Four piles of three.
        ("holds = 'coins'", "tray 52.5 x 52.5 x 10 mm"),
        ("holds = ['inner', 'coins']", "tray 67.5 x 92.9 x 27 mm"),
        // There is room for the coins beside the box.
        (
            "holds = ['inner', 'coins']\nsize = '120 x 150 mm'",
            "tray 122.5 x 152.5 x 22 mm",
        ),
        // The coins lie six to a layer behind the cards.
        (
            "holds = ['cards', 'coins']\nstyle = 'tuck'",
            "tuck 65 x 90.4 x 25 mm",
        ),
        (
            "holds = 'coins'\nstyle = 'tuck'",
            "tuck 51.5 x 51.5 x 10 mm",
        ),
        ("holds = ['cards', 'leaflet']", "tuck 65 x 90.4 x 21 mm"),
        // The deck is not dealt out in thin piles.
        ("holds = ['cards', 'manual']", "tray 150.5 x 212.5 x 21 mm"),
        // A wider tray would be no shallower.
        (
            "holds = 'deep'\n[[box]]\nid = 'deep'\nsize = 'poker'\ndepth = '5 cm'",
            "tray 67.5 x 92.9 x 55 mm",
        ),
        (
            "holds = 'cards'\nstyle = 'tray'\nsize = '200 mm'",
            "tray 202.5 x 202.5 x 19 mm",
        ),
        // With dividers the cards stand on edge, with the coins behind them and the manual on top.
        (
            "holds = ['cards', 'tabs']\nstyle = 'tray'",
            "tray 66 x 22.5 x 99 mm",
        ),
        (
            "holds = ['cards', 'tabs', 'coins']",
            "tray 66 x 28.5 x 99 mm",
        ),
        (
            "holds = ['cards', 'tabs', 'manual']",
            "tray 212.5 x 150.5 x 101 mm",
        ),
        (
            "holds = ['cards', 'tabs']\nstyle = 'tray'\nsize = '64 x 25 mm'",
            "tray 66.5 x 27.5 x 99 mm",
        ),
        // In two rows.
        (
            "holds = ['cards', 'tabs']\nstyle = 'tray'\nsize = '130 x 65 mm'\nstock = '2 mm'",
            "tray 132.5 x 67.5 x 99 mm",
        ),
        ("size = 'mini'\ndepth = '1 cm'", "tuck 42.5 x 64.5 x 12 mm"),
        (
            "size = '100 x 80 mm'\ndepth = '3 cm'\nstyle = 'tray'",
            "tray 102.5 x 82.5 x 32 mm",
        ),
    ] {
        // It comes before what it holds.
        let game = sound(&format!("[[box]]\n{keys}\n{SETS}"));
        let set = game.sets.iter().find(|set| set.id == "box").unwrap();
        let Kind::Box(carton) = set.kind else {
            panic!("{keys} made no box");
        };
        assert_eq!(
            format!("{} {carton}", carton.style.name()),
            expected,
            "{keys}"
        );
    }
}

#[test]
fn a_tray_has_room_for_a_folded_booklet_that_is_not_trimmed() {
    for (size, expected) in [
        ("139.5 x 210 mm", "151 x 218.4 x 10 mm"),
        ("100 x 150 mm", "102.5 x 152.5 x 10 mm"),
    ] {
        let game = sound(&format!(
            "[[box]]\nholds = 'rules'\n\
             [[rules]]\nid = 'rules'\nbinding = 'saddle'\nsize = '{size}'"
        ));
        let carton = game.sets.iter().find_map(|set| match set.kind {
            Kind::Box(carton) => Some(carton.to_string()),
            _ => None,
        });
        assert_eq!(carton.as_deref(), Some(expected));
    }
}

#[test]
fn a_box_takes_after_what_it_holds_unless_told() {
    let own = "[[box]]\nholds = ['cards', 'coins']\ndefaults = { color = 'red' }";
    let game = sound(&format!("{SETS}{own}"));
    let looks = |id: &str| {
        let set = game.sets.iter().find(|set| set.id == id).unwrap();
        let fields = ["color", "icon", "subtitle", "contents"].map(|key| column(set, key).concat());
        fields.join("|").replace('\u{a0}', " ")
    };
    assert_eq!(looks("inner"), "teal|moon|Cards|**54** Cards");
    assert_eq!(looks("box"), "red|moon|(none)|**54** Cards · **12** Coins");
}

#[test]
fn dividers_are_made_for_sets_or_for_values_and_their_tabs_take_turns() {
    let own = "[[dividers]]\nfor = ['army', 'cards']\nback = {}\ndivider = [{ name = 'Spares' }]";
    let game = sound(&format!("{SETS}{own}"));
    let set = |id: &str| game.sets.iter().find(|set| set.id == id).unwrap();
    assert_eq!(column(set("tabs"), "name"), ["Beast", "Item"]);
    assert_eq!(column(set("tabs"), "pieces"), ["30", "24"]);
    let dividers = set("dividers");
    assert_eq!(ids(dividers), ["red", "blue", "cards", "spares"]);
    assert_eq!(dividers.size.to_string(), "69.85 x 128.65 mm");
    let tabs = |role| {
        let faces = dividers.pieces.iter().filter_map(|piece| piece.face(role));
        let places = faces.map(|face| face.changes.get("tab_x").unwrap().value.as_f64().unwrap());
        Vec::from_iter(places.map(f64::round))
    };
    assert_eq!(tabs(Role::Front), [0.0, 35.0, 0.0, 35.0]);
    assert_eq!(tabs(Role::Back), [35.0, 0.0, 35.0, 0.0]);
}

#[test]
fn mistakes_in_boxes_and_dividers() {
    let cases = [
        "[[box]]",
        "[[box]]\nholds = 'crads'",
        "[[box]]\nholds = 'box'",
        "[[box]]\nholds = 7",
        "[[box]]\nhold = 'cards'",
        "[[box]]\nholds = 'inner'\n[[box]]\nid = 'crate'\nholds = 'box'",
        "[[box]]\nsize = 'poker'",
        "[[box]]\nsize = '63 x 88 x 20 mm'",
        "[[box]]\nsize = 'poker'\ndepth = 20",
        "[[box]]\nsize = 'poker'\ndepth = '900 cm'",
        "[[box]]\nholds = 'cards'\ndepth = '10 mm'",
        "[[box]]\nholds = 'cards'\nsize = 'mini'",
        "[[box]]\nholds = ['cards', 'tabs']\nstyle = 'tray'\nsize = '90 x 15 mm'",
        "[[box]]\nholds = 'cards'\nwidth = 60",
        "[[box]]\nholds = 'cards'\nstyle = 'tuk'",
        "[[box]]\nholds = 'cards'\nsleeves = 'double'",
        "[[box]]\nholds = 'cards'\nstock = 300",
        "[[box]]\nholds = 'cards'\nstock = 'NaN gsm'",
        "[[box]]\nholds = 'cards'\nstock = { coins = 'board' }",
        "[[box]]\nholds = 'cards'\nsides = 3",
        "[[box]]\nholds = 'deck'\n[[deck]]\ncard = [{ name = 'A', count = 10000 }]",
        "[[box]]\nholds = 'deck'\n[[deck]]\ncard = [{ name = 'A', count = 'lots' }]",
        "[[box]]\nholds = 'deck'\n[[deck]]\ncard = [{ name = 'A', text = '{{ lost }}' }]",
        "[[dividers]]",
        "[[dividers]]\nfor = 'crads'",
        "[[dividers]]\nby = 'type'",
        "[[dividers]]\nfor = 'cards'\nby = 'tpye'",
        "[[dividers]]\nfor = 'cards'\ntabs = 0\ntab = '1 mm'",
    ];
    let game = |case| with_game(&format!("{case}\n{SETS}")).game();
    insta::assert_snapshot!(catalogue(cases.map(|case| (case, game(case)))));
}
