//! Tables that hold more than cards: totals, a second row of headers, remarks and backs.

use super::spreadsheets::{bare, bare_with, cards, csv};
use super::{column, messages, problems};
use crate::base::problem::Severity;
use crate::model::game::{Game, Role};

fn warnings(game: &Game) -> usize {
    problems(game)
        .filter(|problem| problem.severity() != Severity::Note)
        .count()
}

#[test]
fn totals_are_left_out_wherever_they_stand() {
    let units = "Orc,2,Unit\nElf,1,Unit\n";
    let spells = "Zap,4,Spell\n";
    for rows in [
        format!("{units}Total Units,3,\n{spells}Total Spells,4,\nDeck total,7,"),
        format!("Total,7,\n{units}{spells}"),
        format!("Units (total),3,\n{units}\nSpells (total),4,\n{spells},7,Cards in total"),
        format!("{units}{spells}Total Units,3,\nTotal Spells,4,"),
        format!("{units}{spells}Summe der Karten,9,"),
    ] {
        let game = csv(format!("Name,Qty,Type\n{rows}"));
        assert_eq!(
            (cards(&game).join(", "), warnings(&game)),
            ("2 Orc, 1 Elf, 4 Zap".into(), 0),
            "{rows}"
        );
    }
}

#[test]
fn a_card_may_be_called_total_and_any_doubt_is_a_warning() {
    for (table, wanted, doubts) in [
        (
            "Name,Qty,Text\nOrc,2,a\nElf,1,b\nTotal War,3,All attack.",
            "2 Orc, 1 Elf, 3 Total War",
            0,
        ),
        (
            "Name,Qty\nOrc,2\nElf,1\nTotal War,1",
            "2 Orc, 1 Elf, 1 Total War",
            0,
        ),
        (
            "Name,Qty,Text\nOrc,2,a\nTotal War,2,\nElf,1,b",
            "2 Orc, 2 Total War, 1 Elf",
            1,
        ),
        ("Apple\nName\nChair", "1 Chair", 1),
        ("Name\nApple\nTotal", "1 Apple, 1 Total", 0),
        (
            "Name,Qty,Text\nOrc,2,a\nElf,1,b\nTotal War,5,",
            "2 Orc, 1 Elf, 5 Total War",
            1,
        ),
        ("Name,Qty\nOrc,2\nElf,1\nTotal War,3", "2 Orc, 1 Elf", 1),
    ] {
        let game = csv(table);
        assert_eq!(
            (cards(&game).join(", "), warnings(&game)),
            (wanted.into(), doubts),
            "{table}"
        );
    }
}

#[test]
fn headers_may_take_two_rows() {
    let rows = "Hut,2,1,0,A hut.\nTower,1,1,3,A tower.";
    for (headers, key) in [
        ("Name,Qty,Cost,,Text\n,,Wood,Gold,", "cost_gold"),
        ("Name,Qty,Cost,Cost,Text\n,,Wood,Gold,", "cost_gold"),
        ("Name,Qty,Stats,,\n,,Attack,Health,Text", "health"),
    ] {
        let game = csv(format!("{headers}\n{rows}"));
        assert_eq!(
            (cards(&game).join(", "), warnings(&game)),
            ("2 Hut, 1 Tower".into(), 0),
            "{headers}"
        );
        assert_eq!(column(&game.sets[0], key), ["0", "3"], "{headers}");
    }
    // Complete headers need no row above them, so it is left out.
    let game = csv(format!(",,Cost,,\nName,Qty,Wood,Gold,Text\n{rows}"));
    assert_eq!(column(&game.sets[0], "gold"), ["0", "3"]);
    assert_eq!(warnings(&game), 1);
    let table = format!("Name,Qty,Cost,,Text\n,,Wood,Gold,\n{rows}");
    assert!(messages(&csv(&table)).contains("`--header-row 1`"));
    assert_eq!(
        cards(&bare_with("a.csv", &table, |options| options.header_row = Some(1))).len(),
        3
    );
}

#[test]
fn words_in_a_back_column_go_on_the_back() {
    for headers in ["Front,Back", "Vorderseite,Rückseite", "Name,Back text"] {
        let game = csv(format!("{headers}\nHund,dog\nSchlüssel,key\nvier,4"));
        let backs = game.sets[0]
            .pieces
            .iter()
            .map(|piece| piece.face(Role::Back).unwrap());
        let words: Vec<String> = backs
            .map(|back| back.changes.get("back_words").unwrap().text())
            .collect();
        assert_eq!(
            (words.join(" "), warnings(&game)),
            ("dog key 4".into(), 0),
            "{headers}"
        );
    }
}

#[test]
fn one_bad_count_among_few_is_an_error() {
    let game = bare(
        "a.json",
        r#"[{"name": "A", "count": "n/a"}, {"name": "B", "count": 3}]"#,
    );
    assert!(messages(&game).contains("the count `n/a` is not a number of copies"));
    assert_eq!(cards(&game)[1], "3 B");
}
