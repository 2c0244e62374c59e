//! A cell means the same in every place where an expression can stand.

use cardpress::{BuildOptions, MemoryFiles, OpenOptions, Project};

/// A card whose `x` is that cell, with that in its template and that among its deck's defaults.
fn card(cell: &str, body: &str, defaults: &str) -> Project {
    let game = format!(
        "[[deck]]\nid = 'd'\ntemplate = 't.svg'\ndata = 'c.csv'\n[deck.defaults]\n{defaults}"
    );
    let template = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 63.5 88.9' font-size='4'>{body}</svg>"
    );
    let rows = format!("name,x,two,text\nAxe,\"{cell}\",+2,Cut it.\n");
    let files = MemoryFiles::from_iter([("game.toml", game), ("t.svg", template), ("c.csv", rows)]);
    Project::from_files(files, "", &OpenOptions::default()).unwrap()
}

/// The words in brackets on the card, or the code of its first error.
fn printed(project: &Project) -> String {
    let mut options = BuildOptions::default();
    options.print.vector = Some(true);
    let mut pdf = Vec::new();
    if let Err(report) = project.write_pdf(&options, &mut pdf) {
        return report.problems()[0].code().into();
    }
    let text = lopdf::Document::load_mem(&pdf)
        .unwrap()
        .extract_text(&[1])
        .unwrap();
    let words = text.split(['[', ']']).nth(1).unwrap();
    words.split_whitespace().collect()
}

fn as_text(words: &str) -> String {
    format!("<text x='6' y='20'>[{}]</text>", words.replace('<', "&lt;"))
}

/// What `words` come to in a template, which must be what they come to in `game.toml`.
fn filled(cell: &str, words: &str) -> String {
    let in_template = printed(&card(cell, &as_text(words), ""));
    let formula = format!("out = \"{words}\"");
    let in_game_file = printed(&card(cell, &as_text("{{ out }}"), &formula));
    assert_eq!(in_template, in_game_file, "`{words}` with `{cell}`");
    in_template
}

#[test]
fn a_comparison_has_one_answer_everywhere() {
    for (cell, test, answer) in [
        ("3", "x >= 3", "yes"),
        ("+2", "x >= 3", "no"),
        ("+4", "x >= 3", "yes"),
        ("−1", "x < 0", "yes"),
        ("007", "x == 7", "yes"),
        ("1,5", "x < 2", "yes"),
        ("10", "x > two", "yes"),
        ("2", "x == two", "yes"),
        ("+2", "x == '+2'", "yes"),
        ("+2", "x in [1, 2]", "yes"),
        ("+2", "x not in [1, 2]", "no"),
        ("+2", "1 < x < 3", "yes"),
        ("+4", "1 < x < 3", "no"),
        ("+2", "x is lt(3)", "yes"),
        ("+2", "not (x * 2 > 3 and x - 1 < 2)", "no"),
        ("", "x >= 3", "no"),
        ("", "x < 3", "no"),
        ("3", "lost < 3", "no"),
        ("X", "x >= 3", "yes"),
        ("FALSE", "x", "no"),
        ("1,500", "x > 1", "yes"),
        ("1,500", "x > 10", "not-a-number"),
    ] {
        let statement = format!("{{% if {test} %}}yes{{% else %}}no{{% endif %}}");
        let inline = format!("{{{{ 'yes' if {test} else 'no' }}}}");
        let test = test.replace('<', "&lt;");
        let directives = format!(
            "<g data-if=\"{test}\">{}</g><g data-if=\"not ({test})\">{}</g>",
            as_text("yes"),
            as_text("no")
        );
        let answers = [
            filled(cell, &statement),
            filled(cell, &inline),
            printed(&card(cell, &directives, "")),
        ];
        assert_eq!(answers, [answer; 3], "`{test}` with `{cell}`");
    }
}

#[test]
fn a_cell_prints_as_typed_and_adds_up_as_a_number() {
    for (cell, expression, answer) in [
        ("+2", "x", "+2"),
        ("007", "x", "007"),
        ("+2", "x * 2", "4"),
        ("+2", "2 * x", "4"),
        ("+2", "x + 1", "3"),
        ("+3", "x + two", "5"),
        ("+2", "-x", "-2"),
        ("1,5", "x * 3", "4.5"),
        ("+2", "x ~ x", "+2+2"),
        ("+2", "'ab' * x", "abab"),
        ("★", "x * 2", "★★"),
        ("Big", "x + name", "BigAxe"),
        ("X", "x * 2", "not-a-number"),
        ("X", "x + 1", "not-a-number"),
        ("", "x + 1", "not-a-number"),
        ("1,500", "x + 1", "not-a-number"),
    ] {
        let words = format!("{{{{ {expression} }}}}");
        assert_eq!(filled(cell, &words), answer, "`{expression}` with `{cell}`");
    }
}
