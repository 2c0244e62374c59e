use proptest::prelude::*;
use quick_xml::escape::escape;

use super::*;

/// Each card's count, and its code or else its name.
fn cards(text: &str) -> Vec<(u32, String)> {
    let deck = read(&Source::new("deck", text)).unwrap().unwrap();
    assert!(deck.problems.is_empty(), "{:?}", deck.problems);
    let card = |slot: Slot| match slot.code {
        Some(CardCode::Text(code) | CardCode::Number(code)) => (slot.count, code),
        None => (slot.count, slot.name),
    };
    deck.slots.into_iter().map(card).collect()
}

fn shown(text: &str) -> String {
    let cards = cards(text).into_iter();
    let cards = cards.map(|(count, card)| format!("{count} {card}"));
    cards.collect::<Vec<_>>().join(", ")
}

/// The deck in each format that has names.
fn written(deck: &[(u32, String)]) -> [String; 5] {
    let each = |card: &dyn Fn(u32, &str) -> String| -> String {
        let cards = deck.iter();
        cards.map(|(count, name)| card(*count, name)).collect()
    };
    let copies = |count, card: String| card.repeat(count as usize);
    [
        format!(
            "<?xml version='1.0'?>\n<cockatrice_deck version='1'><zone name='main'>{}</zone>\
             </cockatrice_deck>",
            each(&|n, name| format!("<card number='{n}' name='{}'/>\n", escape(name)))
        ),
        format!(
            "<deck game='0'><section name='Main'>{}</section><notes>x</notes></deck>",
            each(&|n, name| format!("<card qty='{n}' id='1'>{}</card>\r\n", escape(name)))
        ),
        format!(
            "\u{feff}<Deck xmlns:xsd='x'><NetDeckID>0</NetDeckID>{}</Deck>",
            each(&|n, name| format!("<Cards CatID='1' Quantity='{n}' Name='{}'/>", escape(name)))
        ),
        format!(
            "\n<deck version='0.8'><superzone name='Deck'>{}</superzone></deck>",
            each(&|n, name| copies(
                n,
                format!(
                    "<card><name id='a'>{}</name><set>B</set></card>",
                    escape(name)
                )
            ))
        ),
        format!(
            r#"{{"ObjectStates": [{{"Name": "Deck", "ContainedObjects": [{}{{}}]}}]}}"#,
            each(&|n, name| copies(
                n,
                format!(
                    "{},\n",
                    serde_json::json!({"Name": "Card", "Nickname": name})
                )
            ))
        ),
    ]
}

#[test]
fn only_cards_are_taken_from_each_format() {
    let decks = [
        (
            "<cockatrice_deck><bannerCard providerId='1'>Oak</bannerCard>\
             <zone name='main'><card number='2' name='Otter'/></zone>\
             <zone name='side'><card number='1' name='Otter'/></zone>\
             <sideboard_plan><name>p</name><move_card_to_zone><card_name>Oak</card_name>\
             </move_card_to_zone></sideboard_plan></cockatrice_deck>",
            "3 Otter",
        ),
        (
            "<deck><superzone><card><name>Salt & Pepper</name></card></superzone></deck>",
            "1 Salt & Pepper",
        ),
        (
            r#"{"investigator_code": "01001", "slots": {"01006": 1, "01016": 2},
                "sideSlots": {"01016": 1}, "ignoreDeckLimitSlots": {"01006": 1}}"#,
            "1 01001, 1 01006, 3 01016",
        ),
        (
            r#"{"hero_code": "01001a", "slots": {"01002": "3"}, "sideSlots": []}"#,
            "1 01001a, 3 01002",
        ),
        (
            r#"{"heroes": {"01001": 1}, "slots": {"01001": 1, "01013": 3}}"#,
            "1 01001, 3 01013",
        ),
        (
            r#"{"data": [{"cards": {"04081": 2}}], "total": 1}"#,
            "2 04081",
        ),
        (
            "#created by me\r\n#main\r\n483\r\n00000483 --Otter\r\n#extra\r\n!side\r\n77\r\n",
            "2 483, 1 77",
        ),
    ];
    for (text, wanted) in decks {
        assert_eq!(shown(text), wanted);
    }
}

#[test]
fn ordinary_lists_are_left_alone() {
    for text in [
        "#main\n3 Otter\n!side\n1 Oak",
        "[Main]\n1 Oak",
        "{T} Oak",
        "<3 Oak",
        "11\n11",
    ] {
        assert!(read(&Source::new("deck", text)).is_none(), "{text}");
    }
}

#[test]
fn a_deck_past_a_limit_is_refused() {
    let code = |text: String| match read(&Source::new("deck", text)).unwrap() {
        Ok(deck) => deck.problems[0].code(),
        Err(problem) => problem.code(),
    };
    let lines = (0..=limits::ROWS).map(|number| format!("{number}\n"));
    assert_eq!(
        code(format!("#main\n{}", lines.collect::<String>())),
        "past-limit"
    );
    assert_eq!(
        code(format!("#main\n{}", "7\n".repeat(10_001))),
        "past-limit"
    );
    assert_eq!(
        code(format!("<deck>{}", " ".repeat(limits::DECK_FILE_BYTES))),
        "past-limit"
    );
    assert_eq!(code("<deck>".repeat(200_000)), "not-a-list");
    assert_eq!(code("{\"data\":".repeat(200_000)), "not-a-list");
}

fn decks() -> impl Strategy<Value = Vec<(u32, String)>> {
    let name = r#"[A-Zé火&<>'"\\/,0-9]{1,6}( [a-z&;#]{1,4})?"#;
    let cards = prop::collection::btree_map(name, 1..5u32, 1..8);
    cards.prop_map(|cards| cards.into_iter().map(|(name, n)| (n, name)).collect())
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn every_format_gives_back_the_deck_that_was_written(deck in decks()) {
        for text in written(&deck) {
            prop_assert_eq!(&cards(&text), &deck, "{}", text);
        }
    }

    #[test]
    fn a_file_that_is_cut_short_never_gives_a_smaller_deck(deck in decks(), share in 0.0..1.0) {
        for text in written(&deck) {
            let end = text.floor_char_boundary((text.len() as f64 * share) as usize);
            let outcome = read(&Source::new("deck", &text[..end]));
            prop_assert!(outcome.is_none_or(|deck| deck.is_err_and(|it| it.file().is_some())));
        }
    }

    #[test]
    fn a_damaged_file_is_read_with_problems_that_point_into_it(
        deck in decks(),
        share in 0.0..1.0,
        slip in r#"[<>&"'/{}\[\]:,\\é\n-]{1,3}"#,
    ) {
        for mut text in written(&deck) {
            text.insert_str(text.floor_char_boundary((text.len() as f64 * share) as usize), &slip);
            let problems = match read(&Source::new("deck", &*text)) {
                Some(Ok(deck)) => deck.problems,
                Some(Err(problem)) => vec![problem],
                None => Vec::new(),
            };
            for problem in problems {
                prop_assert!(problem.line().unwrap_or(1) <= text.split('\n').count());
                prop_assert_eq!(problem.file(), Some("deck"));
            }
        }
    }
}
