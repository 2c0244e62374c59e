//! A booklet's columns, contents, covers, and text beside pictures.

use crate::booklet_pages::*;
use crate::sandbox::Sandbox;
use crate::seen;

/// A booklet whose pages are the whole of the paper, with margins of 8 mm.
fn built(keys: &str, markdown: &str) -> Sandbox {
    let sandbox = game(&format!("size = \"100 x 140 mm\"\n{keys}"), markdown);
    build(&sandbox);
    sandbox
}

fn build(sandbox: &Sandbox) {
    sandbox.ok(&["build", "g", "--strict", "--paper", "100 x 140 mm"]);
}

fn sentences(count: usize) -> String {
    "Take a coin and pass the ferry on. ".repeat(count)
}

#[test]
fn a_picture_with_a_caption_still_shows_in_a_very_low_frame() {
    let sandbox = game(
        "size = '100 x 60 mm'\ntemplate = 'page.svg'",
        "![Moss](green.svg)",
    );
    let frame = r#"<rect data-flow="text" x="5" y="5" width="90" height="14" font-size="4"/>"#;
    sandbox.write("g/page.svg", svg("100 60", frame));
    sandbox.ok(&["build", "g", "--vector"]);
    let [_, top, _, bottom] = bounds(&pictures(&sandbox)[0], GREEN).unwrap();
    assert!((bottom - top - 2.0).abs() < 0.5, "{top} to {bottom}");
    assert_eq!(texts(&sandbox, "rules"), ["Moss"]);
}

#[test]
fn paragraphs_of_html_stay_in_their_cell_or_heading() {
    let read = |markdown: &str| {
        let sandbox = game("", markdown);
        sandbox.ok(&["build", "g", "--vector"]);
        pictures(&sandbox)
    };
    let tagged = "# <div>Title</div>\n\n| a | b |\n|-|-|\n| <p>one</p><p>two</p> | three |";
    let plain = "# Title\n\n| a | b |\n|-|-|\n| one<br>two | three |";
    assert!(read(tagged) == read(plain));
}

#[test]
fn an_empty_item_keeps_its_number_to_itself() {
    let sandbox = game("", "1. Ann\n2.\n3. Bo\n4.\n\nThen play.");
    sandbox.ok(&["build", "g", "--vector"]);
    let text = &texts(&sandbox, "rules")[0];
    // A number is drawn after the first line of its item.
    assert!(text.contains("Ann1.2.Bo3.4.Thenplay."), "{text}");
}

#[test]
fn columns_keep_every_word_in_order() {
    let words = numbered_words(900)
        .replace("w222x", "# Wide\n\nw222x")
        .replace("w370x", "![](green.svg \"70 mm\")\n\nw370x")
        .replace("w555x", "![](green.svg \"30% left\") w555x")
        .replace("w740x", "> w740x");
    for columns in 1..=3 {
        let pages = texts(&built(&format!("columns = {columns}"), &words), "rules");
        assert_eq!(word_numbers(&pages.concat()), Vec::from_iter(0..900));
    }
}

#[test]
fn columns_are_evened_out_above_what_spans_them() {
    let [first, second] = ["#f00", "#00f"].map(|color| in_color(color, &sentences(5)));
    let markdown = format!("{first}\n\n{second}\n\n![](green.svg \"60 mm\")");
    let page = &pictures(&built("columns = 2", &markdown))[0];
    let [left, right, wide] = [RED, BLUE, GREEN].map(|color| bounds(page, color).unwrap());
    assert!(left[2] < 50.0 && right[0] > 50.0, "{left:?} {right:?}");
    assert!((left[3] - right[3]).abs() < 0.5);
    assert!(wide[1] > left[3] && (wide[2] - wide[0] - 60.0).abs() < 0.5);
}

#[test]
fn a_pictures_side_may_follow_a_no_break_space() {
    let markdown = format!("![](green.svg \"20\u{a0}mm\u{a0}right\") {}", sentences(3));
    let [left, _, right, _] = bounds(&pictures(&built("", &markdown))[0], GREEN).unwrap();
    assert!((left - 72.0).abs() < 0.5 && (right - 92.0).abs() < 0.5);
}

#[test]
fn a_heading_that_spans_is_never_last_on_its_page() {
    let part = |n: usize| format!("# Head{n}\n\nBody{n}. {}\n\n", sentences(n % 7 * 3));
    let markdown: String = (0..25).map(part).collect();
    for page in texts(&built("columns = 2", &markdown), "rules") {
        assert_eq!(page.matches("Head").count(), page.matches("Body").count());
    }
}

#[test]
fn text_runs_through_a_templates_frames_in_order() {
    let frame = |x| format!(r#"<rect data-flow="text" x="{x}" y="8" width="38" height="30"/>"#);
    let [first, last] = [in_color("#f00", "First"), in_color("#00f", "Last")];
    let sandbox = game(
        "size = \"100 x 140 mm\"\ntemplate = \"page.svg\"",
        &format!("{first} {} {last}", sentences(7)),
    );
    let frames = format!(r#"<g font-size="3">{}{}</g>"#, frame(54), frame(8));
    sandbox.write("g/page.svg", svg("100 140", &frames));
    build(&sandbox);
    let page = &pictures(&sandbox)[0];
    assert!(bounds(page, RED).unwrap()[0] >= 54.0);
    assert!(bounds(page, BLUE).unwrap()[2] <= 46.0);
}

#[test]
fn contents_and_references_give_the_pages_of_headings() {
    let markdown = format!(
        "# Title\n\n{{{{ contents }}}}\n\nSee page {{{{ page_of(\"it's over\") }}}}.\n\n---\n\n\
         # Start\n\n## Deal\n\n### Small\n\n{}\n\n# It's over\n\nFinis",
        numbered_words(700)
    );
    let pages = texts(&built("cover = true", &markdown), "rules");
    let last = 1 + pages.iter().position(|it| it.contains("Finis")).unwrap();
    assert!(last > 3);
    let expected = format!("TitleStartDealIt’soverSeepage{last}.33{last}");
    assert!(pages[1].ends_with(&expected), "{}", pages[1]);
}

#[test]
fn a_field_called_contents_prints_as_before() {
    let sandbox = built(
        "defaults = { contents = \"52 cards\" }",
        "{{ contents }}\n\n# Play",
    );
    assert!(texts(&sandbox, "rules")[0].ends_with("52cardsPlay"));
}

#[test]
fn text_runs_beside_a_picture_and_then_below_it() {
    for side in ["left", "right"] {
        let near = in_color("#f00", &sentences(3));
        let far = in_color("#00f", &sentences(5));
        let markdown = format!(
            "{near} {} {far} ![](green.svg \"30 mm {side}\")",
            sentences(14)
        );
        let page = &pictures(&built("", &markdown))[0];
        let [near, far, picture] = [RED, BLUE, GREEN].map(|color| bounds(page, color).unwrap());
        assert!((near[1] - picture[1]).abs() < 1.0);
        match side {
            "left" => assert!(picture[0] < 8.5 && near[0] > picture[2] + 1.0),
            _ => assert!(picture[2] > 91.5 && near[2] < picture[0] - 1.0),
        }
        assert!(far[1] > picture[3] && far[2] - far[0] > 75.0);
    }
}

#[test]
fn a_heading_clears_a_picture_and_so_does_text_with_no_room() {
    for (title, next) in [("30 mm left", "Short.\n\n## "), ("75 mm right", "")] {
        let markdown = format!(
            "![](green.svg \"{title}\")\n\n{next}{}",
            in_color("#f00", "Next")
        );
        let page = &pictures(&built("", &markdown))[0];
        assert!(bounds(page, RED).unwrap()[1] > bounds(page, GREEN).unwrap()[3]);
    }
}

#[test]
fn a_title_with_no_width_moves_nothing() {
    let [plain, titled] = ["", " \"turn left\""]
        .map(|title| pictures(&built("", &format!("Words ![](green.svg{title})"))));
    assert!(plain == titled);
}

#[test]
fn bullets_are_on_the_side_where_the_text_starts() {
    // The mark makes a paragraph read from the right, with no need for a Hebrew font.
    for (mark, list) in [("", "-"), ("\u{200f}", "-"), ("\u{200f}", "1.")] {
        let markdown = format!("{list} {mark}{}", in_color("#f00", "Draw a card"));
        let keys = "size = \"100 x 140 mm\"\ntemplate = \"p.svg\"\ndefaults = { color = \"#00f\" }";
        let sandbox = game(keys, &markdown);
        let frame = r#"<rect data-flow="text" x="8" y="8" width="84" height="99" font-size="4"/>"#;
        sandbox.write("g/p.svg", svg("100 140", frame));
        build(&sandbox);
        let page = &pictures(&sandbox)[0];
        let [words, bullet] = [RED, BLUE].map(|color| bounds(page, color).unwrap());
        let gap = match mark {
            "" => words[0] - bullet[2],
            _ => bullet[0] - words[2],
        };
        assert!((1.5..3.5).contains(&gap) && bullet[0] > 8.0 && bullet[2] < 92.0);
    }
}

#[test]
fn a_cover_may_be_the_games_own() {
    let sandbox = game(
        "size = \"100 x 140 mm\"\ncover = \"c.svg\"\nback_cover = \"c.svg\"",
        "Words",
    );
    let words = r#"<text x="20" y="50" font-size="8">Cover {{ page }}/{{ pages }}</text>"#;
    sandbox.write("g/c.svg", svg("100 140", words));
    build(&sandbox);
    assert_eq!(
        texts(&sandbox, "rules"),
        [
            "Cover1/4",
            "NIGHTFERRY2/4Words",
            "NIGHTFERRY3/4",
            "Cover4/4"
        ]
    );
}

#[test]
fn mistakes_in_the_layout_say_where_they_are() {
    let keys = "binding = \"sadle\"\ncolumns = 0\ncover = 3\nback_cover = \"gone.svg\"";
    let markdown = "# Combat\n\nSee {{ page_of(\"Combats\") }}.\n\n\
                    ![](green.svg \"30 mm rihgt\")\n\n{{ contents }}\n\nYou need:\n{{ parts }}\n";
    insta::assert_snapshot!(
        game(keys, markdown)
            .refused(&["check", "g"])
            .replace('\\', "/")
    );
}

#[test]
fn covers_and_columns_match_their_reference_picture() {
    let keys = "columns = 2\ncover = true\nback_cover = true\n[rules.defaults]\n\
                color = \"#7a1f1f\"\nicon = \"coin\"\nsubtitle = \"For 2 to 4 players\"\n\
                credit = \"First edition\"\nblurb = \"Cross the river before dawn.\"";
    let markdown = format!(
        "{{{{ contents }}}}\n\n# Setting up\n\n## Coins\n\n![A tile](green.svg \"25% left\") {}\n\n\
         ## Boats\n\n- {}\n- Row.\n\n> {}\n\n# A turn\n\n| Roll | Effect |\n|--|--|\n| 1 | {} |\n",
        sentences(5),
        sentences(2),
        sentences(2),
        sentences(3)
    );
    let pages = pictures(&built(keys, &markdown));
    let mut all = image::RgbImage::new(1500, 700);
    for (place, page) in [0, 1, 3].into_iter().enumerate() {
        image::imageops::replace(&mut all, &pages[page], 500 * place as i64, 0);
    }
    seen::assert_reference("booklet-covers-and-columns", &all);
}
