//! Rows are added, changed and removed, however the file writes them.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::app::edits::{Document, Part};
use crate::tests::mutation::pieced_from;
use crate::tests::seeded;

/// Ways to write a deck with the cards `a` and `b`.
const DECKS: [&str; 5] = [
    "# Mine\n[[deck]]\nid = 'x'\n\n# First\n[[deck.card]]\nname = 'a'\n\n[[deck.card]]\nname = 'b'",
    "[[deck]] # Mine\ncard = [{ name = 'a' }, { name = 'b' }]\n",
    "[[deck]]\r\ncard = [\r\n  # Mine\r\n  { name = 'a' },\r\n  { name = 'b' }, # Last\r\n]\r\n",
    "deck = [{ card = [{ name = 'a' }, { name = 'b' }] }] # Mine\n",
    "# Mine\n[[deck]]\n[[deck.card]]\nname = 'a'\n[deck.card.back]\nicon = 'i'\n[deck.defaults]\n\
     n = 1\n[[tokens]]\n[[deck.card]]\nname = 'b'\nback.icon = 'j'\n[[deck]]\nid = 'y'\n# End",
];

#[derive(Clone, Copy, Debug)]
enum Edit {
    Add,
    Copy,
    Delete,
    Set(&'static str),
    Unset(&'static str),
}

fn edit() -> impl Strategy<Value = Edit> {
    let key = || prop::sample::select(&["name", "back", "a b"][..]);
    prop_oneof![
        Just(Edit::Add),
        Just(Edit::Copy),
        Just(Edit::Delete),
        key().prop_map(Edit::Set),
        key().prop_map(Edit::Unset),
    ]
}

/// The first deck's cards, and all the rest.
fn parted(text: &str) -> (Vec<toml::Table>, toml::Table) {
    let mut rest: toml::Table = text
        .parse()
        .unwrap_or_else(|why| panic!("{why} in\n{text}"));
    let cards = rest["deck"][0].as_table_mut().unwrap().remove("card");
    let cards = cards.map(|cards| cards.try_into().unwrap());
    (cards.unwrap_or_default(), rest)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_file_reads_back_with_just_the_rows_that_were_changed(
        sample in prop::sample::select(&DECKS[..]),
        edits in prop::collection::vec(
            (edit(), any::<[Index; 2]>(), pieced_from("a¦'¦\"¦\\¦\n¦#¦]¦é", 4)),
            1..6,
        ),
    ) {
        let mut text = sample.to_owned();
        let (mut cards, rest) = parted(&text);
        let deck = ["deck".into(), Part::Index(0)];
        for (edit, [which, place], words) in edits {
            let mut document = Document::parse(&text).unwrap();
            let rows = document.rows(&deck, "card");
            let at = which.index(rows.len().max(1));
            let place = place.index(rows.len() + 1);
            match (edit, rows.get(at)) {
                (Edit::Add, _) | (_, None) => {
                    let row = toml_edit::Table::from_iter([("name", &*words)]);
                    document.insert_row(&deck, "card", place, row).unwrap();
                    cards.insert(place, toml::Table::from_iter([("name".into(), words.into())]));
                }
                (Edit::Copy, Some(row)) => {
                    let copy = document.copy_of(row).unwrap();
                    document.insert_row(&deck, "card", place, copy).unwrap();
                    cards.insert(place, cards[at].clone());
                }
                (Edit::Delete, Some(row)) => {
                    document.remove_table(row);
                    cards.remove(at);
                }
                (Edit::Set(key), Some(row)) => {
                    document.set(row, key, (&*words).into()).unwrap();
                    cards[at].insert(key.into(), words.into());
                }
                (Edit::Unset(key), Some(row)) => {
                    document.remove(row, key);
                    cards[at].remove(key);
                }
            }
            text = document.to_string();
            prop_assert_eq!(parted(&text), (cards.clone(), rest.clone()), "{}", text);
        }
    }
}
