//! Seeded property tests: no length, template or picture makes the library panic.
//! Set `PROPTEST_CASES` for a longer run.

use cardpress::{BuildOptions, Length, OpenOptions, Project};
use image::{ImageFormat, RgbImage};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::one_deck::{PICTURE, deck, encoded, svg, with};
use crate::sandbox::Sandbox;

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(words.split('¦').map(str::trim).collect::<Vec<_>>())
}

fn pieced_from(words: &'static str) -> impl Strategy<Value = String> {
    prop::collection::vec(select(words.split('¦').collect::<Vec<_>>()), 0..7)
        .prop_map(|parts| parts.concat())
}

const NUMBERS: &str = "0¦1¦5¦20¦60¦-3¦.001¦1e-30¦1e8¦-1e8¦50%¦2mm¦1em¦{{ n }}¦{{ n * 7 }}";
const WORDS: &str = "a¦ ¦Été¦\n\
                     ¦{{ text }}¦{{ n }}¦{{ gone }}¦{{¦}}¦**¦:coin:¦שלום¦{% if n > 1 %}x{% \
                     endif %}¦&#173;";
const EXPRESSIONS: &str =
    "n¦text¦gone¦ ¦ > ¦&lt;=¦ or ¦not ¦(¦)¦'¦2¦-¦.¦é¦ in ¦ | length¦;¦=¦,¦\\¦loop.index";

fn attribute() -> impl Strategy<Value = (&'static str, String)> {
    let measured = one_of(
        "x¦y¦dx¦dy¦width¦height¦r¦rx¦font-size¦stroke-width¦letter-spacing¦line-height¦inline-size¦data-max-width¦opacity
        ¦startOffset¦stdDeviation¦stroke-dasharray¦shape-padding¦data-paragraph-gap",
    );
    let worded = one_of(
        "id=a¦id=b¦href=#a¦href=#b¦href=a.png¦fill=url(#a)¦fill=red¦fill=none¦stroke=blue¦stroke=url(#b)¦clip-path=url(#a)¦mask=url(#b)
        ¦filter=url(#a)¦shape-inside=url(#a)¦marker-end=url(#b)¦data-image=a.png¦data-image='coin'¦data-fit=contain¦data-repeat=n
        ¦data-step=30 0¦text-anchor=middle¦text-align=justify¦direction=rtl¦writing-mode=tb¦data-min-size=0¦data-fill='red'¦d=M5 5Q9 60 50 20z
        ¦points=0 0 30 9 9 30¦viewBox=0 0 9 9¦patternUnits=userSpaceOnUse¦style=font:bold 4px serif;mix-blend-mode:multiply¦class=k",
    );
    prop_oneof![
        6 => (measured, one_of(NUMBERS).prop_map(String::from)),
        8 => worded.prop_map(|pair| pair.split_once('=').map(|(name, value)| (name, value.into())).unwrap()),
        1 => (one_of("scale¦rotate¦skewX¦translate"), one_of(NUMBERS)).prop_map(|(how, by)| ("transform", format!("{how}({by})"))),
        1 => (one_of("data-if¦data-let¦data-repeat¦data-attr-x"), pieced_from(EXPRESSIONS)),
    ]
}

fn element() -> impl Strategy<Value = String> {
    let tag = |names, content: BoxedStrategy<String>| {
        (
            one_of(names),
            prop::collection::vec(attribute(), 0..6),
            content,
        )
            .prop_map(|(name, own, content)| {
                let usual = [
                    ("x", "9"),
                    ("y", "9"),
                    ("width", "30"),
                    ("height", "20"),
                    ("r", "9"),
                    ("font-size", "4"),
                ];
                let usual = usual
                    .into_iter()
                    .filter(|(key, _)| name != "tspan" || *key == "x");
                let all: std::collections::BTreeMap<_, _> = usual
                    .map(|(key, value)| (key, value.into()))
                    .chain(own)
                    .collect();
                let all: String = all
                    .iter()
                    .map(|(key, value)| format!(" {key}=\"{value}\""))
                    .collect();
                format!("<{name}{all}>{content}</{name}>")
            })
    };
    let words = (
        pieced_from(WORDS),
        prop::option::of(tag("tspan¦textPath", pieced_from(WORDS).boxed())),
    );
    let leaf = prop_oneof![
        tag(
            "rect¦rect¦circle¦path¦polygon¦use¦image¦stop¦feGaussianBlur¦feFlood",
            Just(String::new()).boxed()
        ),
        tag(
            "text",
            words
                .prop_map(|(words, part)| words + &part.unwrap_or_default())
                .boxed()
        ),
    ];
    leaf.prop_recursive(3, 12, 4, move |inner| {
        let content = prop::collection::vec(inner, 0..4).prop_map(|parts| parts.concat());
        tag(
            "g¦g¦g¦defs¦svg¦symbol¦clipPath¦mask¦pattern¦marker¦filter¦linearGradient¦switch",
            content.boxed(),
        )
    })
}

/// A draft gets as far as drawing, whatever is wrong.
fn build(sandbox: &Sandbox, vector: bool, low_ink: bool) -> cardpress::Built {
    let mut options = BuildOptions::default();
    options.out = sandbox.path("output");
    options.draft = true;
    options.print.dpi = Some(30);
    options.print.vector = Some(vector);
    options.print.low_ink = Some(low_ink);
    Project::open(sandbox.path("game"), &OpenOptions::default())
        .unwrap()
        .build(&options)
}

fn spoilt(mut bytes: Vec<u8>, changes: &[(Index, u8)]) -> Vec<u8> {
    for (at, byte) in changes {
        let at = at.index(bytes.len());
        bytes[at] = *byte;
    }
    bytes
}

fn small(format: ImageFormat) -> Vec<u8> {
    encoded(
        RgbImage::from_fn(24, 16, |x, y| [x as u8 * 9, y as u8 * 9, 99].into()),
        format,
    )
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn a_length_is_finite_or_refused(
        text in pieced_from("1¦0¦99999¦.¦,¦-¦−¦/¦ ¦e¦mm¦in¦pt¦\"¦İ¦inf¦NaN¦x"),
    ) {
        prop_assert!(
            text.parse::<Length>()
                .ok()
                .is_none_or(|length| length.mm().is_finite())
        );
    }

    #[test]
    fn a_length_comes_back_in_any_unit(
        mm in -3000.0f32..3000.0,
        unit in select(&[("mm", 1.0), (" cm", 10.0), ("IN", 25.4)][..]),
    ) {
        let length: Length = format!("{}{}", mm / unit.1, unit.0).parse().unwrap();
        prop_assert!((length.mm() - mm).abs() < 0.01);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn any_template_gives_a_pdf_or_an_error(
        elements in prop::collection::vec(element(), 1..5),
        changes in prop::option::weighted(0.15, prop::collection::vec(any::<(Index, u8)>(), 1..4)),
        (vector, low_ink) in any::<(bool, bool)>(),
    ) {
        let template = svg(&format!(
            "<style>.k {{ fill: gold }}</style>{}",
            elements.concat()
        ));
        let sandbox = with(
            deck("", &["n = 3\ntext = 'Draw *two* cards.'"]),
            "a.png",
            small(ImageFormat::Png),
        );
        let built = build(
            &with(
                sandbox,
                "card.svg",
                spoilt(template.into(), &changes.unwrap_or_default()),
            ),
            vector,
            low_ink,
        );
        prop_assert!(built.files.len() == 1 || built.report.to_string().starts_with("error"));
    }

    #[test]
    fn any_picture_is_drawn_or_reported(
        format in select(&[ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif][..]),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
        vector: bool,
    ) {
        let built = build(
            &with(
                deck(PICTURE, &["art = 'a.png'"]),
                "a.png",
                spoilt(small(format), &changes),
            ),
            vector,
            false,
        );
        prop_assert_eq!(built.files.len(), 1, "{}", built.report);
    }
}
