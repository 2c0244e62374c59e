//! `proxies.toml`, the sources that it names, and the lists that the page rewrites.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::mutation::{mutated, one_of, perhaps_mutated, pieced_from};
use super::{assert_well_formed, is_finite, loaded, located, report_of, seeded};
use crate::load::OpenOptions;
use crate::load::proxy::{Copies, ListKind, ProxyFolder, refuse_new_mistakes};
use crate::model::game::Game;

const SETTINGS: &str = r#"
format = 1
title = "Mine"
from = ["cards.csv", "cards.json"]
list = "2 Rusty Key\n1 Fire // Ice\n3x Old Map (ABC) 12"
except = "Rusty Key"
fields = ["text"]
back = "plain"
size = "63 x 88 mm"
bleed = "0mm"
slips = true
theme = "minimal"
[pdf]
pages = "2-9,12"
grid = "3x3"
margin = "10mm,15mm"
backs = "last"
[print]
dpi = 300
"#;
const SETTING_WORDS: &str = "cards.csv¦cards.json¦.¦../cards.csv¦list_file¦except_file¦set¦sheet¦\
                             name_column¦header_row¦template¦lang¦cards¦gap¦5-¦tarot¦proxies.toml";

const NAMES: [&str; 5] = ["Rusty Key", "7 Samurai", "Samurai", "Old Map", "Old Map"];
const CARDS: &str = "Name,Code,Set,Text\n\
                     Rusty Key,01001,ABC,Open.\n\
                     7 Samurai,01002,ABC,Fight.\n\
                     Samurai,89631139,ABC,Wait.\n\
                     Old Map,01004,ABC,Look.\n\
                     Old Map,02004,XYZ,Look again.\n";
const DATABASE: &str = r#"{ "meta": { "year": 1999 }, "data": [
{ "name": "Fire // Ice", "faceName": "Fire", "text": "Deal 2.", "set": { "code": "ABC" } },
{ "name": "Fire // Ice", "faceName": "Ice", "text": "Tap 1.", "side": "b" },
{ "name": { "en": "Newt" }, "type_code": "ally", "attacks": [{ "name": "Nip", "cost": [1] }] },
{ "name": "Eel", "quantity": 2, "back_text": "Zap", "id": "e-1" }
] }"#;
const DATABASE_WORDS: &str =
    "cards¦data¦card_faces¦faceName¦aliases¦back¦template¦art¦id¦null¦[]¦{}";

/// The same few cards in each form that a list may have.
const LISTS: [&str; 9] = [
    "# Mine\nMain deck\n2 Rusty Key\n3x Samurai\n\nSideboard:\n1 Old Map (XYZ) 4\n7 Samurai\n",
    "1. Rusty Key\r\n2. Samurai\r\n3. [Old Map](https://example.com/map)",
    "- [x] Rusty Key x2\n- [ ] Samurai\n",
    "Name,Qty,Set,Owned\nRusty Key,2,ABC,1\nOld Map,1,XYZ,no\n",
    "#created by me\n#main\n89631139\n89631139\n!side\n1001\n",
    "{ \"hero_code\": \"01002\",\n\"slots\": { \"01001\": 2,\n\"02004\": 1 } }",
    "{ \"ObjectStates\": [{ \"Name\": \"Deck\", \"ContainedObjects\": [\n\
     { \"Name\": \"Card\", \"Nickname\": \"Samurai\" },\n\
     { \"Name\": \"Card\", \"Nickname\": \"Old Map\\nItem\" }\n] }] }",
    "<?xml version=\"1.0\"?>\n<cockatrice_deck>\n<zone name=\"main\">\n\
     <card number=\"2\" name=\"Rusty Key\"/>\n\
     <card number=\"1\" name=\"Old Map\" setShortName=\"XYZ\"/>\n</zone>\n</cockatrice_deck>",
    "<deck>\n<superzone name=\"Deck\">\n\
     <card><name id=\"a\">Old Map</name><set>XYZ</set></card>\n</superzone>\n</deck>",
];
const LIST_WORDS: &str =
    "Samurai¦Old Map¦Rusty Key¦01004¦x¦2. ¦Name¦Count¦Deck¦card¦slots¦&amp;¦\r";

const DRAWING: &str = r#"<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg"
width="69mm"
height="94mm"
viewBox="0 0 690 940"
><rect width="9" height="9"/></svg>"#;
const DRAWING_WORDS: &str = "px¦in¦100%¦750px¦1e30mm¦0 0 1e39 1¦0 0 1e-30 9¦auto";

fn list() -> impl Strategy<Value = String> {
    prop::sample::select(&LISTS[..]).prop_flat_map(|list| perhaps_mutated(list, LIST_WORDS))
}

fn scan_name() -> impl Strategy<Value = String> {
    let folder = one_of("¦¦backs/¦fronts/¦Red/¦Card Back/");
    let card = one_of("Orc¦Elf¦12¦card¦İ¦¦Fall");
    let side = pieced_from("_¦ ¦back¦Back¦front¦rear¦a¦b¦red¦2¦(¦é", 3);
    (folder, card, side)
        .prop_map(|(folder, card, side)| format!("mine/scans/{folder}{card}{side}.png"))
}

fn proxies(settings: &str, database: &str) -> Game {
    let files = [
        ("mine/proxies.toml", settings),
        ("mine/cards.csv", CARDS),
        ("mine/cards.json", database),
    ];
    loaded(&files, &OpenOptions::default())
}

fn with_lists(wanted: &str, owned: &str) -> ProxyFolder {
    let settings = "from = 'cards.csv'\nlist_file = 'list.txt'\nexcept_file = 'owned.txt'";
    let files = [
        ("mine/proxies.toml", settings),
        ("mine/cards.csv", CARDS),
        ("mine/list.txt", wanted),
        ("mine/owned.txt", owned),
    ];
    ProxyFolder::open(&located(&files), &OpenOptions::default(), None)
}

/// Some errors are about the choice as a whole, and so name a key in place of a file.
#[track_caller]
fn assert_usable(game: &Game) {
    let report = report_of(game);
    assert_eq!(
        report.to_text(false).is_empty(),
        report.problems().is_empty()
    );
    assert_well_formed(game, &report);
}

#[test]
fn the_samples_are_sound() {
    let listed = LISTS.map(|list| with_lists(list, "").game().0);
    for game in listed.into_iter().chain([proxies(SETTINGS, DATABASE)]) {
        let report = report_of(&game);
        assert!(!report.has_errors(), "{report}");
    }
}

#[test]
fn a_list_is_not_rewritten_without_a_card_whose_count_cannot_be_read() {
    let table = "Name,Qty\nRusty Key,two\nSamurai,1\n";
    for list in [table, "{ \"slots\": { \"01001\": \"two\", \"01002\": 1 } }"] {
        let refusal = with_lists(list, "").list_with(ListKind::Wanted, &[]);
        assert_eq!(refusal.unwrap_err().code(), "bad-count");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_settings_give_proxies_or_an_error(settings in mutated(SETTINGS, SETTING_WORDS)) {
        assert_usable(&proxies(&settings, DATABASE));
        // This reads the keys of `[pdf]` too.
        let refusal = refuse_new_mistakes(SETTINGS, &settings).err();
        prop_assert!(refusal.is_none_or(|problem| problem.is_error()));
    }

    #[test]
    fn any_database_gives_proxies_or_an_error(database in mutated(DATABASE, DATABASE_WORDS)) {
        assert_usable(&proxies("from = 'cards.json'", &database));
    }

    #[test]
    fn what_is_printed_is_what_is_wanted_less_what_is_owned(wanted in list(), owned in list()) {
        let folder = with_lists(&wanted, &owned);
        let choices = folder.choices();
        // An owned copy stands for either Old Map.
        for card in 0..3 {
            let lacking = choices.wanted.counts[card].saturating_sub(choices.owned.counts[card]);
            prop_assert_eq!(choices.printed[card], lacking);
        }
        assert_usable(&folder.game().0);
    }

    #[test]
    fn a_new_count_changes_no_other_card_of_a_list(
        list in list(),
        is_owned: bool,
        card in 0..NAMES.len(),
        count in 0..9u32,
    ) {
        let counts = |text: &str| {
            let choices = with_lists(text, text).choices();
            if is_owned { choices.owned.counts } else { choices.wanted.counts }
        };
        let kind = if is_owned { ListKind::Owned } else { ListKind::Wanted };
        let wish = Copies { card: Some(card), name: NAMES[card].into(), count };
        match with_lists(&list, &list).list_with(kind, &[wish]) {
            // A mistyped code is unknown in a deck file, but on a line it may pass for the card's.
            Ok(_) if list.contains("slots") && !LISTS.contains(&&*list) => {}
            Ok(text) => {
                let mut expected = counts(&list);
                expected[card] = count;
                prop_assert_eq!(counts(&text), expected, "{}", text);
            }
            Err(problem) => prop_assert!(problem.file().is_some(), "{}", problem),
        }
    }

    #[test]
    fn a_drawing_of_any_size_is_fitted_to_a_card(drawing in mutated(DRAWING, DRAWING_WORDS)) {
        let files = [("mine/proxies.toml", "from = 'scans'"), ("mine/scans/Orc.svg", &drawing)];
        let game = loaded(&files, &OpenOptions::default());
        assert_usable(&game);
        for field in game.sets[0].pieces[0].faces[0].changes.iter() {
            prop_assert!(is_finite(&field.value), "{:?}", field);
        }
    }

    #[test]
    fn each_scan_is_printed_or_spoken_of(names in prop::collection::btree_set(scan_name(), 1..6)) {
        let mut files = vec![("mine/proxies.toml", "from = 'scans'")];
        files.extend(names.iter().map(|name| (&**name, "")));
        let game = loaded(&files, &OpenOptions::default());
        assert_usable(&game);
        let faces = game.sets.iter().flat_map(|set| &set.pieces).flat_map(|it| &it.faces);
        let printed = BTreeSet::from_iter(faces.map(|it| it.changes.get("scan").unwrap().text()));
        let report = report_of(&game);
        // Nobody misses a `back.png` where every card has a back of its own.
        let is_spare = |name: &str| name.to_lowercase().contains("back");
        for name in names.iter().filter(|name| !name.ends_with("/.png") && !is_spare(name)) {
            let is_spoken_of = report.problems().iter().any(|it| it.file() == Some(name));
            prop_assert!(printed.contains(name) || is_spoken_of, "{}", name);
        }
    }
}
