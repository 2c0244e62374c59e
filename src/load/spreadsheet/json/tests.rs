use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::assets::files::{MemoryFiles, Store};
use crate::tests::mutation::perhaps_mutated;
use crate::tests::seeded;

/// Each shape of database, with a card `C` that is not the first.
const SHAPES: [&str; 6] = [
    "[{'name':'A'},\n{'name':'B','n':1.5e3},\n{'name':'C','text':'\\u00e9\\\\'},\n{'name':'D'}]",
    "{'n':2,\n'data':[{'name':'A'},\n{'name':'B'},\n{'name':'C','hp':[1,null]}]}",
    "{'A':{'hp':1},\n'B':{'hp':2},\n'C':{'hp':3}}",
    "{'data':{'A':[{'name':'A'}],\n'B':[{'name':'B'}],\n'C':[{'name':'C','hp':2}]}}",
    "[{'size':2,'cards':[{'name':'A'},\n{'name':'B'}],'year':1},\n{'cards':[{'name':'C'}],'n':2}]",
    "{'name':'A'}\n{'name':'B'}\n{'name':'D'}\n{'name':'C','hp':true}\n",
];
const WORDS: &str = "C¦C¦A¦cards¦data¦name¦title¦null¦[]¦{}¦[¦{";

fn is_json(text: &str) -> bool {
    let values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    values
        .collect::<Result<Vec<_>, _>>()
        .is_ok_and(|all| !all.is_empty())
}

/// The line and the values of each card that is called `C`. `None` if the text gives no cards, or
/// leaves a doubt of which list holds them.
fn cards_called_c(text: &str) -> Option<Vec<(Option<usize>, BTreeSet<String>)>> {
    let mut problems = Vec::new();
    let file = "cards.json".into();
    let table = read(text.into(), &file, &Choices::default(), &mut problems).ok()?;
    let is_c = |row: &&TableRow| row.fields.get("name").is_some_and(|name| name.value == "C");
    let card = |row: &TableRow| {
        let line = row.place.position().map(|(line, _)| line);
        // Not the keys: `hp` is `hp_2` if a card above has an `HP`.
        (line, row.fields.iter().map(|it| it.text()).collect())
    };
    let cards = table.records.iter().filter(is_c).map(card);
    (problems.is_empty() && !table.is_grid).then(|| cards.collect())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_sifted_database_gives_the_card_that_the_whole_one_does(
        text in prop::sample::select(&SHAPES[..])
            .prop_flat_map(|shape| perhaps_mutated(&shape.replace('\'', "\""), WORDS)),
    ) {
        let files = MemoryFiles::from_iter([("cards.json", &*text)]);
        let sieve = Sieve {
            is_wanted: &|name| name == "C",
            name_key: None,
        };
        match sieve.sift(&Store::Memory(files.into()).entry("cards.json"), true) {
            Ok((extract, _)) => {
                let left = String::from_utf8(extract.bytes).unwrap();
                prop_assert_eq!(is_json(&left), is_json(&text), "{}", left);
                prop_assert_eq!(left.matches('\n').count(), text.matches('\n').count());
                if let Some(cards) = cards_called_c(&text).filter(|cards| !cards.is_empty()) {
                    prop_assert_eq!(cards_called_c(&left), Some(cards), "{}", left);
                }
            }
            Err(problem) => {
                prop_assert!(cards_called_c(&text).is_none_or(|cards| cards.is_empty()));
                prop_assert_eq!(problem.file(), Some("cards.json"));
            }
        }
    }
}
