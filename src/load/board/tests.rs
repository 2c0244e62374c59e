use proptest::prelude::*;

use super::*;

fn is_inside(space: &Space, area: Rect) -> bool {
    let corners = space.path.trim_matches(['M', 'Z']).split('L');
    let mut corners = corners.filter_map(|corner| corner.split_once(' '));
    corners.all(|(x, y)| {
        (area.left() - 0.01..area.right() + 0.01).contains(&x.parse().unwrap())
            && (area.top() - 0.01..area.bottom() + 0.01).contains(&y.parse().unwrap())
    })
}

/// How far apart their rooms are, which is below 0 if they overlap.
fn gap(a: &Space, b: &Space) -> f32 {
    let across = (a.centre.x - b.centre.x).abs() - (a.room.width + b.room.width) / 2.0;
    let down = (a.centre.y - b.centre.y).abs() - (a.room.height + b.room.height) / 2.0;
    across.max(down)
}

fn area() -> impl Strategy<Value = Rect> {
    let sides = (150.0f32..600.0, 150.0f32..600.0);
    sides.prop_map(|(width, height)| Rect::from_xywh(5.0, 9.0, width, height).unwrap())
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn each_space_of_a_track_is_next_to_the_one_before(
        area in area(),
        length in 8usize..120,
        route in prop::sample::select(&[0, 1, 2][..]),
        columns in prop::option::of(1usize..15),
    ) {
        let route = [Route::Loop, Route::Snake, Route::Spiral][route];
        let spaces = Track { first: 0, length, route }.lay(area, columns, false).spaces;
        prop_assert_eq!(spaces.len(), length);
        for (index, space) in spaces.iter().enumerate() {
            prop_assert_eq!(&space.name, &index.to_string());
            prop_assert!(is_inside(space, area));
            prop_assert!(spaces[..index].iter().all(|other| gap(space, other) > 0.0));
            if route == Route::Loop || index + 1 < length {
                let next = &spaces[(index + 1) % length];
                let longest = [space, next].map(|it| it.room.width.max(it.room.height));
                prop_assert!(gap(space, next) < 0.4 * longest[0].max(longest[1]));
            }
        }
    }

    #[test]
    fn a_grid_is_regular_and_no_neighbours_share_a_shade(
        area in area(),
        half in 1usize..6,
        rows in 3usize..10,
        grid in 0usize..4,
    ) {
        let grid = [Grid::Square, Grid::Hex, Grid::FlatHex, Grid::Hexagon][grid];
        let (columns, rows) = grid.counts(area, Some(2 * half + 1), Some(rows));
        let spaces = grid.spaces(area, columns, rows);
        let count = match grid {
            Grid::Hexagon => 3 * half * (half + 1) + 1,
            _ => columns * rows,
        };
        prop_assert_eq!(spaces.len(), count);
        let step = spaces[0].centre.distance(spaces[1].centre);
        let mut most = 0;
        for space in &spaces {
            prop_assert!(is_inside(space, area));
            let is_near = |other: &&Space| {
                other.name != space.name && other.centre.distance(space.centre) < 1.2 * step
            };
            for other in spaces.iter().filter(is_near) {
                prop_assert!((other.centre.distance(space.centre) - step).abs() < 0.01);
                prop_assert_ne!(other.shade, space.shade);
            }
            most = most.max(spaces.iter().filter(is_near).count());
        }
        prop_assert_eq!(most, if grid == Grid::Square { 4 } else { 6 });
    }
}
