use proptest::prelude::*;

use super::lines::{self, widths};
use super::markup::{self, Emphasis, Marked};
use super::place::lay_out;
use super::*;
use crate::assets::files::Files;
use crate::assets::fonts::{FontBook, FontRequest};
use crate::base::geometry::Point;
use crate::model::glyphs::GlyphRun;

fn shaped(text: &str) -> Shaped {
    static FONTS: std::sync::LazyLock<FontBook> =
        std::sync::LazyLock::new(|| FontBook::new(&Files::built_ins_only()));
    let span = |(part, emphasis): (Marked, Emphasis)| Span {
        content: match part {
            Marked::Text(text) => Inline::Text(text),
            Marked::Icon(_) => Inline::Icon {
                number: 0,
                aspect: 1.0,
            },
        },
        style: emphasis.apply(&Style::new(FontRequest::default(), 10.0)),
    };
    Shaped::new(
        &markup::parse(text)
            .into_iter()
            .map(span)
            .collect::<Vec<_>>(),
        None,
        &FONTS,
    )
}

fn boxed(width: f32, height: f32) -> Frame {
    Frame {
        wraps: true,
        from_baseline: false,
        width,
        height,
        align: Align::Start,
        ..Frame::at(Point::zero())
    }
}

/// What each line shows, from left to right.
fn lines(layout: &TextLayout) -> Vec<String> {
    let letters = |(run, _): &(GlyphRun, usize)| -> String {
        run.glyphs
            .iter()
            .map(|glyph| &run.text[glyph.text()])
            .collect()
    };
    layout
        .bands
        .iter()
        .map(|band| layout.runs[band.runs.clone()].iter().map(letters).collect())
        .collect()
}

fn width(text: &str) -> f32 {
    widths(&shaped(text)).1
}

/// The parts of `source`, as `[bi text]` where they have emphasis.
fn parsed(source: &str) -> String {
    let part = |(part, emphasis): (Marked, Emphasis)| {
        let Emphasis {
            bold,
            italic,
            strike,
            underline,
            raised,
            lowered,
            ..
        } = emphasis;
        let flags = [bold, italic, strike, underline, raised, lowered];
        let flags: String = "bisu^v"
            .chars()
            .zip(flags)
            .filter(|(_, on)| *on)
            .map(|(letter, _)| letter)
            .collect();
        let text = match part {
            Marked::Text(text) => text,
            Marked::Icon(name) => format!("({name})"),
        };
        if flags.is_empty() {
            text
        } else {
            format!("[{flags} {text}]")
        }
    };
    markup::parse(source).into_iter().map(part).collect()
}

#[test]
fn emoji_need_no_installed_font() {
    let shaped = shaped("Gain 💎, 🔥\u{fe0f} and 👍🏽.");
    assert!(shaped.problems.is_empty() && shaped.glyphs.iter().all(|glyph| glyph.id != 0));
}

#[test]
fn thai_breaks_between_syllables() {
    let words = |text: &str| lines::words(&shaped(text), true).len();
    assert_eq!([words("ไปโรงเรียน"), words("จะมา"), words("โรง")], [3, 2, 1]);
}

#[test]
fn markup_gives_emphasis_and_icons() {
    for (source, expected) in [
        (
            "**Spend** 2 :coin: to *open*",
            "[b Spend] 2 (coin) to [i open]",
        ),
        (
            "***both*** __bold__ _slant_ ~~gone~~",
            "[bi both] [b bold] [i slant] [s gone]",
        ),
        ("**a *b* c**", "[b a ][bi b][b  c]"),
        (
            "<B>x</b><br/>y<sup>2</sup> &amp; &#x2665;",
            "[b x]\ny[^ 2] & ♥",
        ),
        ("one\r\ntwo\rthree", "one\ntwo\nthree"),
        (r"caf&eacute;\n&Omega; \\n", "café\nΩ \\n"),
        (
            "*Deal 2*X* **B**old 火*の*玉",
            "[i Deal 2*X] [b B]old 火[i の]玉",
        ),
        (":coin::coin:", "(coin)(coin)"),
        (r"\*not\* \:coin:", "*not* :coin:"),
    ] {
        assert_eq!(parsed(source), expected);
    }
}

#[test]
fn what_only_looks_like_markup_prints_as_typed() {
    let typed = [
        "2*3*4",
        "*/*",
        "Power * 2",
        "snake_case_name",
        "12:30:45",
        "Type:Beast:Cat",
        "Name: ______",
        "a < b > c",
    ];
    for source in typed.into_iter().chain([
        "<script>x</script>",
        "R&D; &bogus;",
        "**open",
        "~5 or ~6",
        "1. # [x](y)",
    ]) {
        assert_eq!(parsed(source), source);
    }
    for sum in ["Deal 2*X damage and heal 3*Y", "(A+B)*2 or 3*(C+D) or X*Y"] {
        assert_eq!(parsed(sum), sum);
    }
}

#[test]
fn pairs_are_kerned() {
    assert!(width("AV") < width("A") + width("V") - 0.05);
}

#[test]
fn lines_break_where_unicode_allows() {
    let broken = |text: &str, like: &str| {
        lines(&lay_out(
            &shaped(text),
            &boxed(width(like) + 0.1, f32::INFINITY),
        ))
    };
    assert_eq!(broken("draw two cards", "draw two"), ["draw two", "cards"]);
    assert_eq!(
        broken("draw two\u{a0}cards", "draw two ca"),
        ["draw", "two\u{a0}cards"]
    );
    assert_eq!(broken("hand-picked", "hand-pic"), ["hand-", "picked"]);
    assert_eq!(broken("one\n\ntwo", "one two three"), ["one", "", "two"]);
    // Whichever font has them, these break between any two, but never before the full stop.
    assert_eq!(broken("山山山山。山", "山山山山"), ["山山山", "山。山"]);
}

#[test]
fn a_number_stays_with_its_icon() {
    let layout = lay_out(
        &shaped("gain 2 :coin:"),
        &boxed(width("gain 2") + 1.0, f32::INFINITY),
    );
    assert_eq!(lines(&layout), ["gain", "2 "]);
    assert_eq!(layout.bands[1].icons, 0..1);
}

#[test]
fn right_to_left_text_is_turned_and_numbers_in_it_are_not() {
    let layout = lay_out(&shaped("אבג 12 דה"), &boxed(200.0, 50.0));
    assert_eq!(lines(&layout), ["הד 12 גבא"]);
    assert!((layout.lines[0].right() - 200.0).abs() < 0.01);
    assert_eq!(
        lines(&lay_out(&shaped("ab אבג cd"), &boxed(200.0, 50.0))),
        ["ab גבא cd"]
    );
}

#[test]
fn text_is_aligned_both_ways() {
    let placed = |align, sink| {
        lay_out(
            &shaped("word"),
            &Frame {
                align,
                sink,
                ..boxed(100.0, 50.0)
            },
        )
    };
    let near = |a: f32, b: f32| assert!((a - b).abs() < 0.01, "{a} is not {b}");
    near(placed(Align::Start, 0.0).lines[0].left(), 0.0);
    near(
        placed(Align::Centre, 0.0).lines[0].left(),
        50.0 - width("word") / 2.0,
    );
    near(placed(Align::Right, 0.0).lines[0].right(), 100.0);
    near(placed(Align::Start, 0.5).bands[0].top, 19.0);
    near(placed(Align::Start, 1.0).bands[0].bottom, 50.0);
    let justified = lay_out(
        &shaped("one two three four five six"),
        &Frame {
            align: Align::Justify,
            ..boxed(70.0, 50.0)
        },
    );
    near(justified.lines[0].right(), 70.0);
    assert!(justified.lines[1].right() < 69.0);
}

#[test]
fn text_shrinks_to_its_floor_and_no_further() {
    let fitted = |share: f32| {
        lay_out(
            &shaped("unbreakable"),
            &Frame {
                min_scale: 0.6,
                ..boxed(width("unbreakable") * share, 50.0)
            },
        )
    };
    assert_eq!((fitted(1.0).scale, fitted(1.0).excess), (1.0, None));
    assert!((0.775..=0.81).contains(&fitted(0.81).scale) && fitted(0.81).excess.is_none());
    assert!(fitted(0.5).scale == 0.6 && fitted(0.5).excess.is_some());
}

#[test]
fn built_in_fonts_cover_accents_greek_cyrillic_suits_and_arrows() {
    let text = shaped("Žółć ñ Ωμέγα Жук ♠♥♦♣ ←→ ★ e\u{301}");
    assert!(text.problems.is_empty());
    let layout = lay_out(&text, &Frame::at(Point::zero()));
    assert!(
        layout
            .runs
            .iter()
            .flat_map(|(run, _)| &run.glyphs)
            .all(|glyph| glyph.id != 0)
    );
    assert_eq!(
        shaped("\u{10fffd}").problems[0].0.message(),
        "no font has the character U+10FFFD (\u{10fffd})"
    );
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn markup_loses_no_word(source in r"([*_~:<>/&#;\\ \n]|[Ж山é]|[0-9]){0,40}") {
        let letters = |text: &str| {
            text.chars()
                .filter(|c| "Ж山é".contains(*c))
                .collect::<String>()
        };
        prop_assert_eq!(letters(&parsed(&source)), letters(&source));
    }

    #[test]
    fn any_markup_can_be_set(
        source in r"(\*{1,3}|_|~~|:a:|</?(b|li|p|sup|br)>|&#[0-9]{1,5};|\\|[ \n\r\t\u{ad}\u{200d}\u{202e}\u{301}]|[a-cא-ג]){0,30}",
    ) {
        let layout = lay_out(
            &shaped(&source),
            &Frame {
                min_scale: 0.5,
                ..boxed(30.0, 40.0)
            },
        );
        prop_assert!(
            layout
                .runs
                .iter()
                .flat_map(|(run, _)| &run.glyphs)
                .all(|glyph| glyph.x.is_finite() && glyph.y.is_finite())
        );
    }

    #[test]
    fn text_that_fits_is_whole_and_inside(
        text in "([a-zA-Z0-9.,-]{1,12}[ \n]){1,30}",
        width in 20f32..200.0,
        height in 10f32..150.0,
        align in 0..4usize,
    ) {
        let align = [Align::Start, Align::Centre, Align::Right, Align::Justify][align];
        let layout = lay_out(
            &shaped(&text),
            &Frame {
                min_scale: 0.5,
                align,
                sink: 0.5,
                ..boxed(width, height)
            },
        );
        let solid = |text: &str| text.split_whitespace().collect::<String>();
        prop_assert_eq!(solid(&lines(&layout).concat()), solid(&text));
        for line in layout.lines.iter().filter(|_| layout.excess.is_none()) {
            prop_assert!(
                line.left() > -0.25
                    && line.right() < width + 0.25
                    && line.top() > -0.25
                    && line.bottom() < height + 0.25
            );
        }
    }
}
