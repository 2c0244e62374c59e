//! What stands between `{{` and `}}`, and the questions that are put to a deck.

use proptest::prelude::*;

use super::mutation::{mutated, one_of, perhaps_mutated};
use super::{assert_sound, in_memory, loaded, seeded};
use crate::model::expression::{Program, from_field};
use crate::{BuildOptions, OpenOptions, Project, StatsOptions};

/// Cells as people type them, and what each counts as.
const CELLS: [(&str, &str, i64); 3] = [("a", "+2", 2), ("b", "−3", -3), ("c", "007", 7)];

fn printed(expression: &str) -> String {
    let cells = CELLS.map(|(name, typed, _)| (name, from_field(&typed.into())));
    let program = Program::of_text(&format!("{{{{ {expression} }}}}")).unwrap();
    program
        .run(minijinja::Value::from_pairs(cells))
        .unwrap()
        .to_string()
}

/// An expression on those cells, and what it comes to.
fn sum() -> impl Strategy<Value = (String, i64)> {
    let leaf = prop_oneof![
        (0..9i64).prop_map(|number| (number.to_string(), number)),
        prop::sample::select(&CELLS[..]).prop_map(|(name, _, number)| (name.into(), number)),
    ];
    leaf.prop_recursive(2, 12, 3, |inner| {
        (prop::array::uniform3(inner), 0..8).prop_map(|([(a, x), (b, y), (c, z)], form)| {
            let choice = |test: String, holds| {
                let number = if holds { x } else { z };
                (format!("({a} if {test} else {c})"), number)
            };
            match form {
                0 => (format!("({a} + {b} * {c})"), x + y * z),
                1 => (format!("({a} - {b} - {c})"), x - y - z),
                2 => (format!("(-{a})"), -x),
                3 => choice(format!("{a} < {b} <= {c}"), x < y && y <= z),
                4 => choice(format!("{a} > {b} or {b} == {c}"), x > y || y == z),
                5 => choice(format!("{a} >= {b} and not {b} != {c}"), x >= y && y == z),
                6 => choice(format!("{a} == {b} != {c}"), x == y && y != z),
                _ => choice(format!("{a} in [{b}, {c}]"), x == y || x == z),
            }
        })
    })
}

/// Any expression that can be read, whether or not it makes sense.
fn expression() -> impl Strategy<Value = String> {
    let leaf = one_of(
        "n¦word¦empty¦comma¦list¦table¦gone¦count¦name¦made¦0¦1¦-2¦0.5¦1e308¦4294967296¦\
         9223372036854775807¦'é'¦''¦'red'¦'%9s'¦true¦none¦[]",
    );
    let signs = one_of("+¦-¦*¦/¦//¦%¦**¦~¦<¦>=¦==¦in¦and¦or");
    let filters = one_of(
        "abs¦batch¦capitalize¦chain¦default¦dictsort¦first¦float¦format¦groupby¦indent¦int¦items¦\
         join¦last¦length¦lines¦list¦lower¦map¦max¦min¦pprint¦reject¦reverse¦round¦select¦slice¦\
         sort¦split¦string¦sum¦title¦translate¦trim¦unique¦upper¦zip",
    );
    let functions = one_of("range¦sin¦sqrt¦noise¦contrast¦dict");
    leaf.prop_map(String::from)
        .prop_recursive(3, 8, 2, move |inner| {
            let words = (signs.clone(), filters.clone(), functions.clone());
            let parts = (prop::array::uniform3(inner), words, 0..12);
            parts.prop_map(|([a, b, c], (sign, filter, function), form)| match form {
                0..=2 => format!("({a} {sign} {b})"),
                3 | 4 => format!("({a} | {filter})"),
                5 | 6 => format!("({a} | {filter}({b}))"),
                7 => format!("{function}({a})"),
                8 => format!("mix({a}, {b}, {c})"),
                9 => format!("({a})[{b}:{c}]"),
                10 => format!("({a} | replace({b}, {c}))"),
                _ => format!("[{a}, {b}][{c}]"),
            })
        })
}

/// What may stand round an expression, which is at the `@`.
const FORMULAS: &str =
    "{{ @ }}¦a {{ @ }}¦{% if @ %}a{% endif %}¦{% for x in @ %}{{ x }}{% endfor %}";

const DECK: &str = "Name,Count,Type,Cost,Traits\n\
                    Scout,3,Ally,{2}{R},\"Elf, Ranger\"\n\
                    Bolt,4,Spell,2 :fire: or 3,Fire. Fast.\n\
                    Hoard,1,Item,X,Elf\n\
                    Map,2,Item,\"1,200\",\n";
const QUESTIONS: &str =
    "cost + 1 > 2¦type=Ally,Spell and cost <= 2 or traits!=Elf or \"fire\" in cost";
const STATS_WORDS: &str = "cost¦type¦Scout¦Ally¦{X}¦{2/W}¦1-3¦free¦or¦and¦not¦==¦!=¦<¦cost * 2";

#[test]
fn a_cell_is_its_number_in_each_link_of_a_chain() {
    for chain in ["a == 2 == a", "not 7 != c != 0", "b in [-3] != []"] {
        assert_eq!(printed(&format!("1 if {chain} else 0")), "1", "{chain}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cells_add_up_and_compare_as_their_numbers_do((source, number) in sum()) {
        prop_assert_eq!(printed(&format!("0 + {source}")), number.to_string());
    }

    #[test]
    fn a_formula_is_worked_out_or_is_an_error_at_its_line(
        source in expression(),
        form in one_of(FORMULAS),
    ) {
        let formula = form.replace('@', &source);
        let toml = format!(
            "[[deck.card]]\nname = 'A'\nn = 3\nword = 'X'\nempty = ''\ncomma = '1,500'\n\
             list = [1, '+2']\ntable = {{ a = 1 }}\nmade = \"{formula}\""
        );
        let game = loaded(&[("game/game.toml", toml)], &OpenOptions::default());
        assert_sound(&game);
        let set = &game.sets[0];
        let is_as_typed = set.pieces[0].fields.get("made").unwrap().text() == formula;
        let errors = set.problems.iter().filter(|problem| problem.is_error());
        let lines = Vec::from_iter(errors.map(|error| error.line()));
        prop_assert_eq!(lines, Vec::from_iter(is_as_typed.then_some(Some(9))));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_question_about_a_deck_has_odds_or_an_error(
        deck in perhaps_mutated(DECK, STATS_WORDS),
        question in one_of(QUESTIONS).prop_flat_map(|it| mutated(it, STATS_WORDS)),
        hand in 0..12usize,
        at_least in 0..4usize,
    ) {
        let files = in_memory(&[("cards.csv", deck)]);
        let project = Project::from_files(files, "cards.csv", &OpenOptions::default()).unwrap();
        let asked = StatsOptions {
            draw: vec![question],
            hand,
            at_least,
            ..StatsOptions::default()
        };
        let (sets, report) = project.stats(&asked, &BuildOptions::default());
        prop_assert!(!sets.is_empty() || report.has_errors());
        for set in sets {
            prop_assert!(set.draws.iter().all(|draw| (0.0..=1.0).contains(&draw.chance)));
        }
    }
}
