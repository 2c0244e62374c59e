//! The order file of MPC Autofill, a program that uploads a deck to MakePlayingCards.

use std::ops::Range;

use quick_xml::escape::escape;

/// The shop's usual card.
const STOCK: &str = "(S30) Standard Smooth";

/// A card, with the paths of its pictures from the order file's folder.
pub(super) struct OrderedCard {
    pub name: String,
    pub count: usize,
    pub front: String,
    pub back: String,
}

/// The name and text of each file: one, or one for each `most` cards.
pub(super) fn files(cards: &[OrderedCard], most: usize) -> Vec<(String, String)> {
    let copies: usize = cards.iter().map(|card| card.count).sum();
    let file = |(index, first): (usize, usize)| {
        let name = if copies > most {
            format!("order-{}.xml", index + 1)
        } else {
            "order.xml".into()
        };
        (name, order(cards, first..copies.min(first + most)))
    };
    (0..copies).step_by(most).enumerate().map(file).collect()
}

/// The order for those of the deck's copies. Its slots count from 0.
fn order(cards: &[OrderedCard], copies: Range<usize>) -> String {
    let mut fronts = String::new();
    let mut backs = String::new();
    let mut usual_back = None;
    let mut start = 0;
    for card in cards {
        let own = start.max(copies.start)..(start + card.count).min(copies.end);
        start += card.count;
        if own.is_empty() {
            continue;
        }
        let slots: Vec<String> = own.map(|copy| (copy - copies.start).to_string()).collect();
        let slots = slots.join(",");
        fronts += &entry(&card.front, &slots, &card.name);
        if *usual_back.get_or_insert(&card.back) != &card.back {
            backs += &entry(&card.back, &slots, &card.name);
        }
    }
    if !backs.is_empty() {
        backs = format!("  <backs>\n{backs}  </backs>\n");
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<order>
  <details>
    <quantity>{}</quantity>
    <stock>{STOCK}</stock>
    <foil>false</foil>
  </details>
  <fronts>
{fronts}  </fronts>
{backs}  <cardback>{}</cardback>
</order>
"#,
        copies.len(),
        escape(usual_back.map_or("", String::as_str))
    )
}

fn entry(path: &str, slots: &str, name: &str) -> String {
    // XML has no way to write these.
    let name = name.replace(
        |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    format!(
        "    <card>
      <id>{}</id>
      <sourceType>Local File</sourceType>
      <slots>{slots}</slots>
      <name>{}</name>
      <query>{}</query>
    </card>
",
        escape(path),
        escape(path.rsplit('/').next().unwrap_or(path)),
        escape(name.trim())
    )
}
