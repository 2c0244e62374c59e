use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::geometry::PathBuilder;

const WIDTH: u32 = 60;
const HEIGHT: u32 = 200;

/// Figures that run off every side, with many upright edges. Their points are eighths of a pixel
/// from where tiny-skia looks, so that raising one by whole pixels rounds nothing differently.
fn outline() -> impl Strategy<Value = Path> {
    let point = || (-10..70, -30..230).prop_map(|(x, y)| (x as f32 + 0.25, y as f32 + 0.5));
    let kinds = select(&["move", "down", "down", "across", "across", "slant", "close"][..]);
    prop::collection::vec((kinds, point()), 3..12).prop_filter_map("no outline", |steps| {
        let mut path = PathBuilder::new();
        for (kind, (x, y)) in steps {
            match (kind, path.last_point()) {
                ("move", _) | (_, None) => path.move_to(x, y),
                ("down", Some(pen)) => path.line_to(pen.x, y),
                ("across", Some(pen)) => path.line_to(x, pen.y),
                ("slant", Some(pen)) => path.quad_to(x, pen.y, x, pen.y + 8.0),
                _ => path.close(),
            }
        }
        path.finish()
    })
}

#[test]
fn a_frame_is_drawn_with_one_row_for_its_sides() {
    let mut frame = PathBuilder::new();
    for inset in [2.5, 9.5] {
        let rect =
            crate::base::geometry::Rect::from_ltrb(inset, inset, 60.0 - inset, 200.0 - inset);
        frame.push_rect(rect.unwrap());
    }
    let area = IntRect::from_xywh(0, 0, WIDTH, HEIGHT).unwrap();
    let silhouette =
        Silhouette::new(&frame.finish().unwrap(), Transform::identity(), area).unwrap();
    assert_eq!(silhouette.stretches, Vec::from_iter(Some(10..190)));
    assert_eq!(silhouette.size.height(), 21);
}

proptest! {
    #![proptest_config(crate::tests::seeded(500))]

    #[test]
    fn every_row_is_as_tiny_skia_has_it(
        outline in outline(),
        rule in select(&[FillRule::Winding, FillRule::EvenOdd][..]),
    ) {
        let area = IntRect::from_xywh(0, 0, WIDTH, HEIGHT).unwrap();
        let ours = Coverage::of(&outline, rule, Transform::identity(), area).unwrap();
        let ours = Vec::from_iter(ours.rows()).concat();
        let mut plain = Mask::new(WIDTH, HEIGHT).unwrap();
        plain.fill_path(&outline, rule, true, Transform::identity());
        prop_assert_eq!(ours.len(), plain.data().len());
        // Its two ways of drawing may place a slanting edge one point of the four apart.
        let differences = ours.iter().zip(plain.data()).map(|(one, other)| one.abs_diff(*other));
        let most = differences.max().unwrap();
        prop_assert!(most <= 66, "it differs by {most}");
    }
}
