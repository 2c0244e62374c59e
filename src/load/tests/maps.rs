use super::{catalogue, sound, with_game};

const CROSS: &str = "..|.. ..|.. --A-- ..|.. ..|..";

/// A map of 50 mm sections, whose plans have spaces between their rows.
fn map(keys: &str, plans: &[&str]) -> String {
    let section = |plan: &&str| {
        format!(
            "[[map.section]]\nplan = '''\n  {}\n'''\n",
            plan.replace(' ', "\n  ")
        )
    };
    format!(
        "[[map]]\nsize = '50 mm'\n{keys}\n{}",
        plans.iter().map(section).collect::<String>()
    )
}

fn joined(size: &str, plan: &str) -> String {
    format!(
        "{}[[map]]\nid = 'homes'\njoins = 'map'\nsize = '{size}'\nsection = [{{ plan = {plan} }}]",
        map("", &[CROSS])
    )
}

#[test]
fn exits_that_meet_are_accepted() {
    sound(&map("", &[CROSS, "..|.. .A+.. -A+-- ..|.. ..|.."]));
    sound(&map(
        "deal = 'upright'",
        &[
            ".|... -A--- .|... .|... .|...",
            ".|... -+B-- .|... .|... .|...",
        ],
    ));
    sound(&map("deal = 'none'", &[CROSS, "AA--"]));
    sound(&joined("30 x 20 mm", "['.|.', 'AAA']"));
    sound(&format!("{}count = 0", map("", &[CROSS, "A.B"])));
}

#[test]
fn mistakes_in_maps() {
    let cases = [
        (
            "odd characters and lengths",
            map("", &["..|.. ..#.. --A- ..|.. ..|.."]),
        ),
        ("an empty plan", map("", &[""])),
        ("a huge plan", map("", &[&".".repeat(101)])),
        ("no plan", "[[map.section]]\nname = 'Cave'".into()),
        ("a sealed room", map("", &["..|.B ..|.. --A-- ..|.. ..|.."])),
        ("rooms that only touch", map("deal = 'none'", &["-AB"])),
        ("a split room", map("deal = 'none'", &["A-A"])),
        (
            "a cut off exit",
            map("", &["..|.. ..|.. --|-- ..A.. ..|.."]),
        ),
        ("a stray corridor", map("deal = 'none'", &["-A... ...-."])),
        (
            "a moved exit",
            map("", &[CROSS, ".|... .++.. --A-- ..|.. ..|.."]),
        ),
        (
            "a missing exit",
            map("", &[CROSS, "..... ..... --A-- ..|.. ..|.."]),
        ),
        (
            "exits that fail when turned",
            map("", &[".|.. .AA- -AA. ..|."]),
        ),
        (
            "upright exits",
            map(
                "deal = 'upright'",
                &[CROSS, "..|.. ..+-- --A.. ..|.. ..|.."],
            ),
        ),
        ("no exits", map("", &["A", "B"])),
        ("a join off centre", joined("30 x 20 mm", "['|..', 'AAA']")),
        ("a join with no exit", joined("30 mm", "'A'")),
        (
            "a join to nothing",
            map("joins = 'caves'\ndeal = 'random'", &[CROSS]),
        ),
        (
            "rooms",
            format!(
                "{}rooms = {{ A = {{ hold = 'flag' }}, Z = {{}} }}",
                map("", &[CROSS])
            ),
        ),
        (
            "rooms of the wrong kind",
            format!(
                "{}rooms = ['Den']\n[[map.section]]\nplan = '-B-'\nrooms.B = 3",
                map("deal = 'none'", &[CROSS])
            ),
        ),
        (
            "a plan made by a formula",
            "[[map]]\ndeal = 'none'\nsection = [{ gap = '.', plan = 'AA{{ gap }}B' }]".into(),
        ),
    ];
    insta::assert_snapshot!(catalogue(
        cases.map(|(title, toml)| (title, with_game(&toml).game()))
    ));
}
