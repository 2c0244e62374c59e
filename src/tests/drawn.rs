//! What is read only as a face or a booklet is composed: CSS, layout, framing and Markdown.

use proptest::prelude::*;

use super::mutation::{mutated, one_of, perhaps_mutated, pieced_from};
use super::{assert_helpful, in_memory, seeded};
use crate::base::limits;
use crate::base::problem::{Place, Source};
use crate::base::report::Report;
use crate::compose::svg;
use crate::model::fields::Field;
use crate::model::framing;
use crate::{BuildOptions, OpenOptions, Project};

const GAME: &str = r#"
references = true
fields = { players = "2 to 4" }
symbols = { "{R}" = { icon = "dot", reminder = "One fire." } }
keyword = [{ name = "Ward", reminder = "Prevent {{ n }}." }]
[[deck]]
id = "cards"
size = "30 x 40 mm"
template = "card.svg"
[[deck.card]]
name = "Moth"
tint = "teal"
reminders = true
art = "dot.svg"
"#;
const ROW: &str = r#"
text = "Ward 2: <font color='red'>pay</font> {R}, \\Ward [[this]]."
art_focus = "30% 20%"
art_zoom = 1.5
"#;
const BOOKLET: &str = "[[rules]]\nsize = '90 x 60 mm'\ncolumns = 2\ntemplate = 'page.svg'";
const PAGE: &str = "<rect data-flow='text' x='4' y='4' width='82' height='52' font-size='2.5'/>";

const CSS: &str = r#"
@import url("other.css");
@font-face { font-family: "Own"; src: local("Alegreya"); font-weight: 400 700 }
:root { --ink: #123456; --gap: 2px }
/* The name. */
g > text.name, #none { fill: #123 !important; font: italic 700 4px/1.2 "Own", serif }
rect[x="2"]:first-child { fill: {{ tint }}; stroke: rgba(10, 20, 30, 0.5); stroke-width: 0.5mm }
@media print { .name { transform: rotate(5deg) translateX(1px); letter-spacing: 0.1em } }
* { text-transform: uppercase; opacity: 90% }
"#;
const CSS_WORDS: &str = "\
    var(--gap)¦var(--ink)¦--ink¦calc(1px + 2px)¦url(#a)¦inherit¦currentColor¦\
    font¦font-size¦display¦transform¦style¦href¦/*¦*/¦\\e9 ¦@layer¦:not(g)¦em¦vw";
const STYLED: &str = "<g><rect x='2' y='2' width='9' height='9'/>\
                      <text class='name' x='4' y='20'>{{ name }}</text></g>";

const LAID_OUT: &str = r##"
<rect id="room" x="3" y="3" width="24" height="34" fill="none"/>
<circle id="badge" cx="25" cy="25" r="3" fill="none"/>
<g data-stack="down" data-gap="1" data-limit="url(#room)" data-align="start" data-justify="spread">
<g data-repeat="2" data-optional="a line">
<rect data-hug="0.5 1" x="3" y="3" width="9" height="4" fill="#eee"/>
<text x="4" y="6" font-size="2.5" data-max-width="20" data-share-size="a">{{ name }}</text>
</g>
<rect x="3" y="9" width="24" height="6" data-grow="1" data-image="art" data-fit="cover"/>
<text x="3" y="20" font-size="2.5" data-min-size="2" xml:lang="en"
style="inline-size:24;hyphens:auto;shape-subtract:url(#badge);shape-margin:1">{{ text }}</text>
</g>
"##;
const LAYOUT_WORDS: &str = "up¦right¦left¦center¦stretch¦auto¦wrap¦grow¦hug¦inside¦url(#badge)¦\
                            contain¦2mm¦-3¦0¦50%¦1 2 3 4¦bottom left¦Ward X¦{R}{R}¦[[Moth.text]]";

const MARKDOWN: &str = r#"{{ contents(2) }}

# Setup

![Dot](dot.svg "8 mm right") {{ players }} take a [[Moth]], see {{ page_of("End") }}.[^1]

[^1]: Or `{{ two }}`.

1. <span style="color:red">Ward 2</span>
   - **Pay** {R}

> ![](piece:cards/moth "20%")

| A | B |
| :-: | --: |
| 1 | ~~2~~ |

---

## End

{{ glossary }}

{{ parts.cards }}
"#;
const MARKDOWN_WORDS: &str = "\
    parts¦contents¦glossary¦left¦90 mm¦100%¦\n\n¦# ¦> ¦    ¦---¦<br>¦```¦\
    piece:rules/rules¦piece:cards/moth/back¦{% if players %}¦![](dot.svg)";

fn drawing(width: u32, height: u32, inside: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}'>{inside}</svg>")
}

fn styled(css: &str) -> String {
    format!("<style><![CDATA[{css}]]></style>{STYLED}")
}

/// `more` ends `game.toml`, and `card` is what is in the card's template.
fn checked(more: &str, card: &str, markdown: &str) -> Report {
    let dot = drawing(4, 2, "<circle cx='2' cy='1' r='1'/>");
    let files = in_memory(&[
        ("game/game.toml", format!("{GAME}{more}")),
        ("game/card.svg", drawing(30, 40, card)),
        ("game/page.svg", drawing(90, 60, PAGE)),
        ("game/icons/dot.svg", dot),
        ("game/rules.md", markdown.to_owned()),
    ]);
    let project = Project::from_files(files, "game", &OpenOptions::default()).unwrap();
    project.check(&BuildOptions::default())
}

#[test]
fn the_samples_are_sound() {
    for report in [
        checked("", &styled(CSS), ""),
        checked(ROW, LAID_OUT, ""),
        checked(BOOKLET, "", MARKDOWN),
    ] {
        assert!(!report.has_errors(), "{report}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_style_sheet_keeps_a_template_from_being_read(css in mutated(CSS, CSS_WORDS)) {
        let source = Source::new("card.svg", drawing(30, 40, &styled(&css.replace("]]>", ""))));
        let mut warnings = Vec::new();
        let (root, sheet) = svg::parse(&source, &mut warnings).unwrap();
        prop_assert_eq!(sheet.apply(&root).children.len(), root.children.len());
        prop_assert!(warnings.iter().all(|it| it.file() == Some("card.svg")));
    }

    #[test]
    fn a_focus_is_in_the_picture_and_a_zoom_within_its_limits(
        text in pieced_from("1¦5¦0¦.¦,¦%¦% ¦ ¦-¦x¦e¦top¦Left¦centre¦NaN¦inf¦İ", 6),
    ) {
        if let Ok((x, y)) = framing::focus(&text) {
            prop_assert!((0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y));
        }
        if let Ok(zoom) = framing::zoom(&Field::new("art_zoom", text, Place::Nowhere)) {
            prop_assert!(limits::ZOOM.contains(&zoom));
        }
    }

    #[test]
    fn a_focus_comes_back_however_it_is_written(
        (x, y) in (0..=100u8, 0..=100u8),
        between in one_of("% ¦%, ¦%,¦ %  "),
    ) {
        let focus = framing::focus(&format!("{x}{between}{y}%")).unwrap();
        prop_assert_eq!(focus, (f32::from(x) / 100.0, f32::from(y) / 100.0));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_styles_are_drawn_or_reported(css in mutated(CSS, CSS_WORDS)) {
        assert_helpful(&checked("", &styled(&css), ""));
    }

    #[test]
    fn any_layout_and_words_are_drawn_or_reported(
        row in perhaps_mutated(ROW, LAYOUT_WORDS),
        card in mutated(LAID_OUT, LAYOUT_WORDS),
    ) {
        assert_helpful(&checked(&row, &card, ""));
    }

    #[test]
    fn any_markdown_is_flowed_or_reported(markdown in mutated(MARKDOWN, MARKDOWN_WORDS)) {
        assert_helpful(&checked(BOOKLET, "", &markdown));
    }
}
