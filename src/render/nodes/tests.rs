use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const SIDE: u32 = 160;

fn gradient(id: usize) -> impl Strategy<Value = String> {
    let kinds = select(vec![
        ("linearGradient", ""),
        ("linearGradient", "x1='.9' y1='.1' x2='.2' y2='.7'"),
        ("linearGradient", "x2='.3' spreadMethod='reflect'"),
        ("linearGradient", "gradientUnits='userSpaceOnUse' y2='150'"),
        ("linearGradient", "x2='0'"),
        ("radialGradient", ""),
        ("radialGradient", "r='.3' gradientTransform='skewX(20)'"),
        ("radialGradient", "fx='.3'"),
    ]);
    let stop =
        (0..=10, 0..0x1000, select(vec![1.0, 1.0, 0.4, 0.0])).prop_map(|(at, rgb, alpha)| {
            format!("<stop offset='{at}0%' stop-color='#{rgb:03x}' stop-opacity='{alpha}'/>")
        });
    (kinds, prop::collection::vec(stop, 2..5)).prop_map(move |((tag, more), stops)| {
        format!("<{tag} id='g{id}' {more}>{}</{tag}>", stops.concat())
    })
}

fn shape() -> impl Strategy<Value = String> {
    let outlines = select(vec![
        "M-20 10H150V120H-20z",
        "M80 5 155 150H5zM80 60l20 60H60z",
        "M20 80a60 50 0 1 0 0-1z",
        "M10 40H140",
        "M300 300h50v50z",
    ]);
    let fills = select(vec!["url(#g0)", "url(#g1)", "teal", "none"]);
    let more = select(vec![
        "",
        "fill-rule='evenodd' fill-opacity='.6'",
        "stroke='navy' stroke-width='5' stroke-opacity='.7'",
        "stroke='url(#g0)' stroke-width='6'",
        "stroke='#000' stroke-width='3' stroke-dasharray='9 4' stroke-linecap='round'",
        "stroke='#000' stroke-width='.6'",
        "stroke='red' stroke-width='8' paint-order='stroke'",
        "visibility='hidden'",
    ]);
    (outlines, fills, more)
        .prop_map(|(d, fill, more)| format!("<path d='{d}' fill='{fill}' {more}/>"))
}

fn drawing() -> impl Strategy<Value = String> {
    let groups = vec![
        "opacity='.5'",
        "clip-path='url(#round)'",
        "clip-path='url(#two)' opacity='.8'",
        "clip-path='url(#share)'",
        "transform='translate(30 -10) rotate(17) scale(.9 1.1)'",
        "transform='matrix(-1 0 0 1 160 0)' clip-path='url(#round)'",
        "style='mix-blend-mode:multiply'",
        "style='isolation:isolate'",
    ];
    let node = shape().prop_recursive(3, 8, 3, move |inner| {
        (select(groups.clone()), prop::collection::vec(inner, 1..4))
            .prop_map(|(group, nodes)| format!("<g {group}>{}</g>", nodes.concat()))
    });
    (gradient(0), gradient(1), prop::collection::vec(node, 1..3)).prop_map(|(one, two, nodes)| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{SIDE}' height='{SIDE}'>{one}{two}\
             <clipPath id='round' transform='translate(9)'><circle cx='70' cy='80' r='55'/></clipPath>\
             <clipPath id='two'><path d='M0 0H70V70H0z'/><path d='M50 50h90v90z'/></clipPath>\
             <clipPath id='share' clipPathUnits='objectBoundingBox'><path d='M0 0H1V1z'/></clipPath>\
             {}</svg>",
            nodes.concat()
        )
    })
}

/// The greatest difference in a channel between the means of two squares of four pixels a side.
fn difference(one: &Pixmap, other: &Pixmap) -> u32 {
    let sum = |pixmap: &Pixmap, square: u32, channel: u32| -> u32 {
        let (left, top) = (square % (SIDE / 4) * 4, square / (SIDE / 4) * 4);
        let at = |step: u32| ((top + step / 4) * SIDE + left + step % 4) * 4 + channel;
        (0..16)
            .map(|step| u32::from(pixmap.data()[at(step) as usize]))
            .sum()
    };
    let of = |at: u32| sum(one, at / 4, at % 4).abs_diff(sum(other, at / 4, at % 4)) / 16;
    (0..SIDE * SIDE / 4).map(of).max().unwrap()
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn gradients_clips_and_fades_come_out_as_resvg_has_them(svg in drawing()) {
        let tree = usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
        let [mut ours, mut plain] = [(); 2].map(|()| Pixmap::new(SIDE, SIDE).unwrap());
        // No sharp change of colour falls just on the middle of a pixel, where either would do.
        let transform = Transform::from_row(1.1037, 0.0, 0.0, 0.9513, -3.07, 2.11);
        draw(&tree, transform, &mut ours.as_mut());
        resvg::render(&tree, transform, &mut plain.as_mut());
        let difference = difference(&ours, &plain);
        prop_assert!(difference <= 12, "it differs by {difference}");
    }
}
