//! Text that is more than plain glyphs in a box: clipping, curved, or in a frame of another shape.

use crate::one_deck::*;

const BIG: &str = r#"x="5" y="30" font-size="16" font-weight="bold""#;

fn assert_same_extent(one: Option<[f32; 4]>, other: Option<[f32; 4]>) {
    let one = one.unwrap();
    let other = other.unwrap();
    assert!(
        one.iter().zip(other).all(|(a, b)| (a - b).abs() <= 0.5),
        "{one:?} is not {other:?}"
    );
}

#[test]
fn text_can_be_a_clip_or_have_a_gradient() {
    let body = format!(
        r##"<defs><text id="word" {BIG}>Imp</text>
  <linearGradient id="ink"><stop stop-color="red"/><stop offset="1" stop-color="#f00"/></linearGradient></defs>
<clipPath id="own"><text {BIG} transform="translate(0 0)">{{{{ word }}}}</text></clipPath>
<clipPath id="clone"><use href="#word"/></clipPath>
<rect data-if="way == 1" width="60" height="60" fill="red" clip-path="url(#own)"/>
<rect data-if="way == 2" width="60" height="60" fill="red" clip-path="url(#clone)"/>
<text data-if="way == 3" {BIG} fill="url(#ink)">{{{{ word }}}}</text>
<text data-if="way == 4" {BIG} fill="red">{{{{ word }}}}</text>"##
    );
    let rows = [1, 2, 3, 4].map(|way| format!("word = 'Imp'\nway = {way}"));
    in_both_modes(
        &deck(&body, &rows.each_ref().map(String::as_str)),
        |cards| {
            for card in cards[..3].iter() {
                assert_same_extent(card.extent(RED), cards[3].extent(RED));
            }
        },
    );
}

#[test]
fn curved_text_keeps_its_capitals_and_emphasis() {
    let body = r##"<defs><path id="flat" d="M5 30H60"/></defs>
<g font-size="10" style="text-transform:uppercase" fill="red">
  <text data-if="curved"><textPath href="#flat">{{ text }}</textPath></text>
  <text data-if="not curved" x="5" y="30">{{ text }}</text>
</g>"##;
    let rows = [
        "curved = true\ntext = 'a **mmm**<sup>h</sup>'",
        "text = 'a **mmm**<sup>h</sup>'",
    ];
    in_both_modes(&deck(body, &rows), |cards| {
        assert_same_extent(cards[0].extent(RED), cards[1].extent(RED))
    });
}

#[test]
fn text_stays_inside_a_frame_of_any_shape() {
    let body = r#"<path id="roof" d="M31 10L60 70H2z" fill="blue"/>
<text style="font-size:4px;shape-inside:url(#roof)" fill="lime">{{ text }}</text>"#;
    in_both_modes(
        &deck(
            body,
            &[&format!("text = '{}'", "Draw two cards. ".repeat(3))],
        ),
        |cards| {
            let [left, top, right, _] = cards[0].extent(GREEN).unwrap();
            cards[0].assert_at(left, top - 0.5, BLUE);
            cards[0].assert_at(right, top - 0.5, BLUE);
        },
    );
}

#[test]
fn a_weight_may_be_set_on_its_axis() {
    let body = r#"<text x="5" y="20" font-size="9" style="{{ style }}">Ace</text>"#;
    let rows = [
        r#"style = "font-variation-settings:'wght' 700""#,
        "style = 'font-weight:700'",
        "style = ''",
    ];
    in_both_modes(&deck(body, &rows), |cards| {
        assert!(cards[0] == cards[1] && cards[0] != cards[2])
    });
}

#[test]
fn arabic_letters_join_and_run_from_the_right() {
    let body = r#"<text x="55" y="30" font-size="9" font-family="Noto Sans Arabic" text-anchor="end"
  >{{ first }}<tspan fill="red">{{ second }}</tspan></text>"#;
    let rows = [
        "first = 'بببب'\nsecond = ''",
        // A non-joiner after each letter leaves it in its wide, isolated form.
        "first = \"ب\\u200cب\\u200cب\\u200cب\"\nsecond = ''",
        "first = 'اسحب '\nsecond = 'بطاقة'",
    ];
    let font = include_bytes!("../references/features/fonts/NotoSansArabic-Regular.ttf");
    in_both_modes(
        &with(deck(body, &rows), "fonts/arabic.ttf", font),
        |cards| {
            let width = |card: &Card| {
                card.extent(BLACK)
                    .map(|[left, _, right, _]| right - left)
                    .unwrap()
            };
            assert!(
                width(&cards[0]) < 0.6 * width(&cards[1]),
                "the letters are not joined"
            );
            let first = cards[2].extent(BLACK).unwrap();
            let second = cards[2].extent(RED).unwrap();
            assert!(
                second[2] < first[0],
                "the second word is not to the left of the first"
            );
        },
    );
}
