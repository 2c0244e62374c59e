use proptest::prelude::*;

use super::*;
use crate::load::proxy::index::Names;

const CARDS: &[&str] = &[
    "Rusty Key",
    "Épée brisée",
    "King's Ransom",
    "7 Samurai",
    "Samurai",
    "X-Ray",
    "X Wing",
    "Agent X2",
    "Fire // Ice",
    "Old Map",
    "Old Map (Torn)",
    "Salt & Pepper",
    "#1 Fan",
    "Power",
    "1-1",
    "11",
    "1",
    "+1",
    "-1",
    "???",
    "火の玉",
    "Ash, the Bold",
];

fn index() -> CardIndex {
    let card = |name: &&str| Names {
        name: (*name).into(),
        kind: "Relic".into(),
        ..Names::default()
    };
    let mut cards: Vec<Names> = CARDS.iter().map(card).collect();
    cards[0].aliases.push("Skeleton Key".into());
    cards.push(Names {
        codes: vec!["ABC".into()],
        ..card(&"Power")
    });
    CardIndex::new(cards)
}

fn read_as(text: &str, kind: ListKind) -> (Vec<(u32, &'static str)>, Vec<Problem>) {
    let mut problems = Vec::new();
    let entries = read(
        &Source::new("list.txt", text),
        &index(),
        kind,
        &mut problems,
    );
    let name = |entry: &ListEntry| CARDS.get(entry.cards[0]).copied().unwrap_or("Power of ABC");
    (
        entries
            .iter()
            .map(|entry| (entry.count, name(entry)))
            .collect(),
        problems,
    )
}

fn cards_of(text: &str) -> Vec<(u32, &'static str)> {
    let (cards, problems) = read_as(text, ListKind::Wanted);
    assert!(problems.is_empty(), "{text}: {problems:?}");
    cards
}

#[test]
fn names_that_look_like_counts_or_comments_are_still_names() {
    for (line, count, name) in [
        ("7 Samurai", 1, "7 Samurai"),
        ("7x Samurai", 7, "Samurai"),
        ("2 7 samurai", 2, "7 Samurai"),
        ("3 X-Ray", 3, "X-Ray"),
        ("3 x wing", 3, "X Wing"),
        ("agent x2", 1, "Agent X2"),
        ("Agent X2 x3", 3, "Agent X2"),
        ("#1 Fan", 1, "#1 Fan"),
        ("Power # it was x2", 1, "Power"),
        ("#1 Fan x2", 2, "#1 Fan"),
        ("1 1", 1, "1"),
        ("2 1-1", 2, "1-1"),
        ("2 -1", 2, "-1"),
        ("2 ???", 2, "???"),
        ("old map torn", 1, "Old Map (Torn)"),
        ("2 Old Map (Torn) (ABC) 4", 2, "Old Map (Torn)"),
        ("2 Old Map (3)", 2, "Old Map"),
        ("Old Map (123)", 1, "Old Map"),
    ] {
        assert_eq!(cards_of(line), [(count, name)], "{line}");
    }
}

#[test]
fn names_match_loosely_and_by_alias_half_or_set() {
    let list = "EPEE BRISEE\n\
                kings  ransom\n\
                skeleton-key\n\
                ice\n\
                Fire/Ice\n\
                salt and pepper\n\
                Power (abc) 7\n\
                Power (XYZ)";
    let names: Vec<_> = cards_of(list).into_iter().map(|(_, name)| name).collect();
    let fire = "Fire // Ice";
    assert_eq!(
        names,
        [
            CARDS[1],
            CARDS[2],
            CARDS[0],
            fire,
            fire,
            "Salt & Pepper",
            "Power of ABC",
            "Power"
        ]
    );
}

#[test]
fn headings_and_comments_name_no_card() {
    let list = "Main Deck\r# Rusty Key\r// Power\r[Power]\rPower:\r**Spells \
                (3)**\rRelics\rCount,Name\r,,\r-----\rTotal Cards: \
                60\rhttps://example.org/deck\r0 Power";
    assert_eq!(cards_of(list), [(0, "Power")]);
    let (cards, problems) = read_as("Barriers (4)\n24 Lands", ListKind::Wanted);
    assert_eq!(
        (cards.len(), problems[0].message()),
        (
            0,
            "taken as headings, not cards: `Barriers (4)`, `24 Lands`"
        )
    );
}

#[test]
fn every_unknown_name_is_reported_with_its_line() {
    let (_, problems) = read_as(
        "2 Rusty Kye (ABC) 1\nPower\n\nRansom x2\nOld Mpa (2)\nPower 3\nDragon",
        ListKind::Wanted,
    );
    let found: Vec<_> = problems
        .iter()
        .map(|problem| (problem.line().unwrap(), problem.hint().unwrap()))
        .collect();
    let meant =
        ["Rusty Key", "King's Ransom", "Old Map"].map(|name| format!("did you mean `{name}`?"));
    assert_eq!(
        found[..3],
        [(1, &*meant[0]), (4, &meant[1]), (5, &meant[2])]
    );
    assert_eq!(found[3], (6, "if the number is the count, write `3 Power`"));
    assert_eq!(
        (problems.len(), problems[4].message()),
        (5, "there is no card called `Dragon`")
    );
}

#[test]
fn what_deck_builders_add_round_the_cards_is_passed_over_and_named() {
    let list = "Goblin Rush\n\
                Name: Rush\n\n\
                Leader: Samurai\n\n\
                Ramp\n\
                2x Power\n\
                2x X-Ray\n\
                1x Old Map\n\n\
                45 cards (min 45)\n\
                Built on https://example.org";
    let (cards, problems) = read_as(list, ListKind::Wanted);
    assert_eq!(
        cards,
        [(1, "Samurai"), (2, "Power"), (2, "X-Ray"), (1, "Old Map")]
    );
    let passed_over =
        "`Goblin Rush`, `Name: Rush`, `Ramp`, `45 cards (min 45)`, `Built on https://example.org`";
    assert_eq!(problems.len(), 1);
    assert_eq!(
        problems[0].message(),
        format!("taken as headings, not cards: {passed_over}")
    );
    assert_eq!(problems[0].severity(), crate::Severity::Warning);
}

#[test]
fn a_line_that_is_written_like_the_cards_is_never_a_heading() {
    for list in [
        "Power (2)\nDragon (3)",
        "2 Power\n2 X-Ray\n2 Samurai\nDragon",
        "2 Power\n2 X-Ray\n2 Samurai\n\n1 Dragon",
    ] {
        let (_, problems) = read_as(list, ListKind::Wanted);
        assert_eq!(
            problems[0].message(),
            "there is no card called `Dragon`",
            "{list}"
        );
    }
}

#[test]
fn a_table_is_read_by_its_headers_or_refused() {
    let collection =
        "Tradelist Count,Name,Edition,Price,Count\n0,\"Ash, the Bold\",xyz,4,2\n1,Power,abc,9,3";
    assert_eq!(
        cards_of(collection),
        [(2, "Ash, the Bold"), (3, "Power of ABC")]
    );
    assert_eq!(cards_of("Name\tQty\tCost\nPower\t2\t5"), [(2, "Power")]);
    assert_eq!(
        cards_of("4 Power|ABC|1\n2 [ABC#7] Power"),
        [(4, "Power of ABC"), (2, "Power of ABC")]
    );
    for list in ["Power\t2\t5", "Name,Qty\nPower,lots", "Name,Qty\nEnergy,2"] {
        let (cards, problems) = read_as(list, ListKind::Wanted);
        assert!(cards.is_empty() && problems[0].is_error(), "{list}");
    }
}

#[test]
fn a_collection_may_hold_other_cards_but_not_slips_of_the_pen() {
    let (_, problems) = read_as("Dragon\nRusty Kye", ListKind::Owned);
    let found: Vec<_> = problems
        .iter()
        .map(|problem| (problem.line().unwrap(), problem.is_error()))
        .collect();
    assert_eq!(found, [(2, true), (1, false)]);
}

#[test]
fn a_card_with_a_link_is_never_a_heading() {
    for line in [
        "2x Dragon https://example.org/1",
        "[Dragon](https://example.org/1)",
    ] {
        let (_, problems) = read_as(&format!("2 Power\n{line}"), ListKind::Wanted);
        assert_eq!(
            problems[0].message(),
            "there is no card called `Dragon`",
            "{line}"
        );
    }
}

#[test]
fn numbers_that_do_not_count_the_lines_count_the_copies() {
    let counts = |list| {
        cards_of(list)
            .into_iter()
            .map(|(count, _)| count)
            .collect::<Vec<_>>()
    };
    assert_eq!(counts("4. Power\n10. X-Ray"), [4, 10]);
    assert_eq!(counts("1. Power\n2. X-Ray\n1. Samurai"), [1, 2, 1]);
    assert_eq!(
        counts("1. Power\n2. X-Ray\nSideboard\n1) Samurai\n2) Old Map"),
        [1; 4]
    );
    assert_eq!(counts("7. Power x2\n9. X-Ray"), [2, 1]);
    let (_, problems) = read_as("1. Power\n2. X-Ray\n4. Samurai", ListKind::Wanted);
    assert_eq!(problems[0].severity(), crate::Severity::Warning);
}

#[test]
fn what_is_not_ticked_is_not_owned() {
    for list in [
        "[x] Power\n[ ] X-Ray\n[ ] Dragon",
        "- [X] Power\n- [ ] 2 X-Ray",
        "☑ Power\n☐ X-Ray",
        "Name,Owned\nPower,TRUE\nX-Ray,FALSE\nSamurai,",
    ] {
        let (mut cards, problems) = read_as(list, ListKind::Owned);
        cards.retain(|(count, _)| *count > 0);
        assert_eq!((cards, problems.len()), (vec![(1, "Power")], 0), "{list}");
    }
    assert_eq!(cards_of("[ ] 2 X-Ray"), [(2, "X-Ray")]);
}

#[test]
fn a_table_needs_no_counts_and_its_names_may_have_additions() {
    assert_eq!(
        cards_of("Name,Set\nPower,ABC\nX-Ray,"),
        [(1, "Power of ABC"), (1, "X-Ray")]
    );
    assert_eq!(
        cards_of("Qty,Name\n4,X-Ray (Borderless) (2)"),
        [(4, "X-Ray")]
    );
    let (_, problems) = read_as("Name,Need\nPower,3", ListKind::Wanted);
    assert!(problems[0].message().contains("`Need` is ignored"));
}

#[test]
fn absurd_counts_and_documents_are_refused() {
    for text in [
        "99999999999999999999999 Power",
        "Power x10001",
        "{\\rtf1\\ansi Power}",
    ] {
        let (cards, problems) = read_as(text, ListKind::Wanted);
        assert!(cards.is_empty() && problems[0].is_error(), "{text}");
    }
}

/// `N` is the count and `@` the name.
const FORMS: &[&str] = &[
    "N @",
    "Nx @",
    "N x @",
    "N× @",
    "xN @",
    "@ xN",
    "@ X N",
    "@ Nx",
    "@ (N)",
    "@ (xN)",
    "@×N",
    "N\t@",
    "@\tN",
    "N,@",
    "\"N\",\"@\"",
    "@;N",
    "- N @",
    "12. @ xN",
    "SB: N @",
    "N @ (M21) 123a",
    "N @ (M21) 12 *F*",
    "Nx @ (c21) 7 [Ramp] ^Have^",
    "N [M10] @",
    "N @ [M10:12]",
    "N @ # for now",
    "@ xN // maybe",
    "@ (ABC) xN",
    "@ xN (ABC)",
    "Nx @ ●●",
    "N\t@\tRare",
    "@ - N",
    "N @|M10|1",
    "N | @",
    "N @ (M21) 12 PH",
    "N @ BT1-010",
    "@ (N copies)",
    "@ - N cards",
    "@ [N]",
    "N copies of @",
    "- [x] N @",
    "Nx @ https://example.org/1",
    "* Nx [@](https://example.org/a_(b)) _(Core Set)_",
];

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn any_form_of_a_line_gives_its_card(
        lines in prop::collection::vec((1..100u32, prop::sample::select(&[0, 1, 2, 3, 5, 7, 8, 9, 11, 20, 21][..]), prop::sample::select(FORMS), any::<bool>()), 1..12),
        end in prop::sample::select(&["\n", "\r\n", " \n\n", "\r"][..]),
    ) {
        let written = lines.iter().map(|(count, card, form, shout)| {
            let name = if *shout {
                CARDS[*card].to_uppercase()
            } else {
                CARDS[*card].into()
            };
            form.replace('N', &count.to_string()).replace('@', &name)
        });
        let wanted: Vec<_> = lines
            .iter()
            .map(|(count, card, ..)| (*count, CARDS[*card]))
            .collect();
        prop_assert_eq!(cards_of(&written.collect::<Vec<_>>().join(end)), wanted);
    }

    #[test]
    fn any_text_is_read_with_problems_that_point_into_it(
        text in r#"(Power|[0-9xX×é火 \t\n()\[\]#/*^<>:,;"•.|-]){0,40}"#,
    ) {
        let (cards, problems) = read_as(&text, ListKind::Wanted);
        let lines = text.split('\n').count();
        prop_assert!(cards.len() + problems.len() <= lines);
        prop_assert!(
            problems
                .iter()
                .all(|problem| problem.line().is_some_and(|line| line <= lines))
        );
    }
}
