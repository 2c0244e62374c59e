//! `cardpress stats`

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// 60 cards.
const CARDS: &str = "\
Name,Qty,Type,Cost,Traits,Hit Points
Otter,4,Ally,1,\"Beast, Swimmer\",1
Heron,8,ally,2 :fire: :fire:,Beast,3
Spark,12,Spell,{2}{R},,
Flood,2,Spell,X,Swimmer,
Oak,10,Relic,6,,5
River,24,Land,,,
Cut,0,Ghost,9,,
";

fn deck() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", CARDS);
    sandbox
}

fn sets(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    let ran = sandbox.ok(&[&["stats", "--json"], arguments].concat());
    serde_json::from_str::<Value>(&ran.stdout).unwrap()["sets"].take()
}

fn counts(tally: &Value) -> Value {
    let rows = tally["rows"].as_array().unwrap().iter();
    rows.map(|row| json!([row["value"], row["copies"]]))
        .collect()
}

#[test]
fn with_no_options_it_shows_the_types_and_the_curve() {
    insta::assert_snapshot!(deck().ok(&["stats", "cards.csv"]).stdout);
}

#[test]
fn copies_are_counted_by_any_column_and_by_each_item_of_a_list() {
    let sandbox = deck();
    let set = &sets(
        &sandbox,
        &["cards.csv", "--by", "traits", "--by", "Hit Points"],
    )[0];
    assert_eq!(
        counts(&set["columns"][0]),
        json!([["Beast", 12], ["Swimmer", 6], ["", 46]])
    );
    assert_eq!(
        counts(&set["columns"][1]),
        json!([["1", 4], ["3", 8], ["5", 10], ["", 38]])
    );
    let set = &sets(&sandbox, &["cards.csv", "--count-column", "none"])[0];
    assert_eq!(set["copies"], 7);
}

#[test]
fn a_game_gives_its_decks_or_the_set_that_is_chosen() {
    let sandbox = Sandbox::new();
    let game = "[[deck]]\nid = 'd'\n\
        [[deck.card]]\nname = 'A'\ncount = 3\ntags = ['x', 'y', 'x']\nby = 'Ash, the Bold'\n\
        price = '3 :coin:'\n\
        [[deck.card]]\nname = 'B'\ntags = ['y']\nby = 'Elm'\nprice = '1 :coin:'\n\
        [[tokens]]\nid = 't'\n[[tokens.token]]\nname = 'Gold'\ncount = 2";
    sandbox.write("game.toml", game);
    let all = sets(&sandbox, &["--by", "tags", "--by", "by", "--cost", "price"]);
    assert_eq!(all.as_array().unwrap().len(), 1);
    assert_eq!(counts(&all[0]["columns"][0]), json!([["y", 4], ["x", 3]]));
    assert_eq!(
        counts(&all[0]["columns"][1]),
        json!([["Ash, the Bold", 3], ["Elm", 1]])
    );
    assert_eq!(
        counts(&all[0]["curve"]),
        json!([["1", 1], ["2", 0], ["3", 3]])
    );
    assert_eq!(all[0]["average_cost"], 2.5);

    let tokens = &sets(&sandbox, &["--set", "t"])[0];
    assert_eq!(counts(&tokens["columns"][0]), json!([["Gold", 2]]));
    assert_eq!(tokens["hand"], 2);
}

#[test]
fn a_kind_is_a_name_a_value_or_an_expression() {
    let sandbox = deck();
    let kinds = [
        ("otter", 4),
        ("Spell", 14),
        ("type=ALLY", 12),
        ("Type = 'Ally'", 12),
        ("type!=Land", 36),
        ("type=Ally,Relic", 22),
        ("traits=Swimmer", 6),
        ("traits=", 46),
        ("cost=4", 8),
        ("cost=X", 2),
        ("hit points=3", 8),
        ("type=Ally and cost<2", 4),
        ("type=Land or name=Oak", 34),
        ("cost >= 3", 30),
        ("cost <= 3", 16),
        ("'fire' in cost", 8),
        ("type == 'Spell' or hit_points > 4", 24),
        ("'Beast' in traits", 12),
    ];
    for (kind, copies) in kinds {
        let all = sets(&sandbox, &["cards.csv", "--draw", kind]);
        assert_eq!(all[0]["draws"][0]["copies"], copies, "{kind}");
    }
}

#[test]
fn chances_are_exact() {
    let sandbox = deck();
    // Of the 386,206,920 hands of 7 from 60, so many have enough of 4 copies.
    for (at_least, hands) in [("1", 154_289_520.0), ("2", 24_415_776.0), ("5", 0.0)] {
        let arguments = [
            "cards.csv",
            "--draw",
            "Otter",
            "--hand",
            "7",
            "--at-least",
            at_least,
        ];
        let chance = sets(&sandbox, &arguments)[0]["draws"][0]["chance"].as_f64();
        assert!((chance.unwrap() - hands / 386_206_920.0).abs() < 1e-12);
    }
    let ran = sandbox.ok(&["stats", "cards.csv", "--draw", "Land", "--hand", "36"]);
    assert!(ran.stdout.contains(">99.9%"), "{}", ran.stdout);
}

#[test]
fn mistakes_get_suggestions() {
    let sandbox = deck();
    let said = |arguments: &[&str], status| {
        let ran = sandbox.run(&[&["stats", "cards.csv"], arguments].concat());
        assert_eq!(ran.status, status, "{arguments:?}");
        let told = ran.stderr.split_inclusive("\n\n");
        told.filter(|it| !it.starts_with("note"))
            .collect::<String>()
    };
    let all = [
        said(&["--by", "tpye"], 1),
        said(&["--cost", "mana"], 1),
        said(&["--draw", "Otetr"], 1),
        said(&["--draw", "typ=Ally"], 1),
        said(&["--draw", "type=Aly"], 0),
        said(&["--draw", "type == Ally"], 1),
        said(&["--draw", "cost <"], 1),
        said(&["--hand", "0"], 1),
        said(&["--at-least", "6"], 1),
    ];
    insta::assert_snapshot!(all.concat());
}
