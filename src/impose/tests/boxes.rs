//! Cuts boxes out of their pages along the printed lines, and folds them up in three dimensions.

use proptest::prelude::*;

use super::{TOLERANCE, figures, impose, imposed, ink, labels, margin, set, settings};
use crate::base::geometry::{Point, Shape, mapped};
use crate::base::problem::Code;
use crate::base::units::Size;
use crate::impose::page::{Mark, Page, Placement};
use crate::impose::stroke::BLACK;
use crate::model::carton::{BoxStyle, Carton};
use crate::model::game::{Kind, Role, Set};
use crate::model::print::Backs;

/// Rightwards, downwards and inwards, for someone who faces the front.
type Spot = [f32; 3];

fn boxed(style: BoxStyle, width: f32, height: f32, depth: f32) -> (Carton, Set) {
    let carton = Carton::around(style, Size::new(width, height), depth);
    let rows = [(1, true)];
    (
        carton,
        set(Kind::Box(carton), carton.front, Shape::Square, &rows),
    )
}

/// The black lines of a page that are dashed, or else those that are solid and closed.
fn lines(page: &Page, is_dashed: bool) -> Vec<Vec<Point>> {
    let drawn = page.marks.iter().filter_map(|mark| match mark {
        Mark::Line {
            path, grey, dashes, ..
        } if *grey == BLACK && dashes.is_empty() != is_dashed => Some(figures(path)),
        _ => None,
    });
    let is_wanted = |line: &Vec<Point>| is_dashed || line.len() > 5;
    drawn.flatten().filter(is_wanted).collect()
}

fn sides(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let next = polygon.iter().copied().cycle().skip(1);
    polygon.iter().copied().zip(next)
}

fn contains(polygon: &[Point], at: Point) -> bool {
    let crosses = |(a, b): &(Point, Point)| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides(polygon).filter(crosses).count() % 2 == 1
}

fn area(polygon: &[Point]) -> f32 {
    let twice: f32 = sides(polygon).map(|(a, b)| a.cross(b)).sum();
    twice.abs() / 2.0
}

fn crosses_itself(polygon: &[Point]) -> bool {
    let straddles = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        let [one, other] = [c, d].map(|at| (b - a).cross(at - a) / (b - a).length());
        one.min(other) < -TOLERANCE && one.max(other) > TOLERANCE
    };
    sides(polygon).any(|one| sides(polygon).any(|two| straddles(one, two) && straddles(two, one)))
}

/// A fold, and all the paper that turns with it, clockwise from one of its ends to the other.
struct Fold(Vec<Point>);

impl Fold {
    /// `None` if `line` does not run from corner to corner of `outline`.
    fn of(line: &[Point], outline: &[Point], held: Point) -> Option<Self> {
        let corner = |end: Point| outline.iter().position(|at| at.distance(end) < 0.005);
        let [one, other] = [corner(line[0])?, corner(line[1])?];
        let (low, high) = (one.min(other), one.max(other));
        let between = outline[low..=high].to_vec();
        Some(Self(match contains(&between, held) {
            true => [&outline[high..], &outline[..=low]].concat(),
            false => between,
        }))
    }

    fn ends(&self) -> [Point; 2] {
        [self.0[0], self.0[self.0.len() - 1]]
    }

    /// Turns a quarter of a circle away from the print.
    fn turn(&self, [x, y, z]: Spot) -> Spot {
        let [start, end] = self.ends();
        let length = start.distance(end);
        let outwards = Point::from_xy((end.y - start.y) / length, (start.x - end.x) / length);
        let far = (Point::from_xy(x, y) - start).dot(outwards);
        let moved = -z - far;
        [x + outwards.x * moved, y + outwards.y * moved, far]
    }
}

/// Where a point of a face belongs on a shell of those measures, so that it reads the right way.
fn place(role: Role, style: BoxStyle, [w, h, d]: Spot, [u, v, z]: Spot) -> Spot {
    match (role, style) {
        (Role::Back, BoxStyle::Tuck) => [w - u, v, d - z],
        (Role::Left, _) => [z, u, v],
        (Role::Right, BoxStyle::Tuck) => [w - z, u, d - v],
        (Role::Right, BoxStyle::Tray) => [w - z, h - u, v],
        (Role::Top, BoxStyle::Tuck) => [u, z, d - v],
        (Role::Top, BoxStyle::Tray) => [w - u, z, v],
        (Role::Bottom, _) => [u, h - z, v],
        _ => [u, v, z],
    }
}

fn is_near(one: Spot, other: Spot) -> bool {
    (0..3).all(|axis| (one[axis] - other[axis]).abs() < TOLERANCE)
}

/// What the parts of one box come to.
#[derive(Default)]
struct Made {
    panels: Vec<Role>,
    /// The middle of each fold, and whether it is in the tray and not the lid.
    folds: Vec<(Spot, bool)>,
    /// Walls of a tray that are printed apart. They are all alike, so nothing tells their places.
    loose_walls: usize,
}

impl Made {
    /// Holds one panel of a part in its place, and folds the rest round it.
    fn add(&mut self, carton: Carton, page: &Page, outline: &[Point]) {
        assert!(!crosses_itself(outline));
        let middle = |face: &Placement| {
            let size = carton.face_size(face.role);
            mapped(face.transform, size.width / 2.0, size.height / 2.0)
        };
        let is_here =
            |face: &&Placement| face.role != Role::Flap && contains(outline, middle(face));
        let faces = Vec::from_iter(page.placements.iter().filter(is_here));
        let Some(held) = faces.first() else {
            self.loose_walls += 1;
            return;
        };
        let is_tray = carton.style == BoxStyle::Tray && held.role == Role::Back;
        let shell = if is_tray { carton } else { carton.cover() };
        let shell = [shell.front.width, shell.front.height, shell.depth];
        let creases = lines(page, true);
        let folds = creases
            .iter()
            .filter_map(|line| Fold::of(line, outline, middle(held)));
        let mut folds = Vec::from_iter(folds);
        folds.sort_by(|one, other| area(&one.0).total_cmp(&area(&other.0)));
        let to_held = held.transform.invert().unwrap();
        let folded = |at: Point, turns_with: &dyn Fn(&Fold) -> bool| {
            let turning = folds.iter().filter(|fold| turns_with(fold));
            let [x, y, z] = turning.fold([at.x, at.y, 0.0], |spot, fold| fold.turn(spot));
            let on_held = mapped(to_held, x, y);
            place(held.role, carton.style, shell, [on_held.x, on_held.y, z])
        };
        let corner = |at: Point| folded(at, &|fold| fold.0.contains(&at));
        for face in &faces {
            let Size { width, height } = carton.face_size(face.role);
            for (u, v) in [(0.0, 0.0), (width, 0.0), (width, height)] {
                let at = mapped(face.transform, u, v);
                let spot = folded(at, &|fold| contains(&fold.0, middle(face)));
                let wanted = place(face.role, carton.style, shell, [u, v, 0.0]);
                assert!(is_near(spot, wanted), "{:?}: {spot:?}", face.role);
            }
            self.panels.push(face.role);
        }
        // No flap sticks out of the box, or into the room inside it.
        for spot in outline.iter().copied().map(corner) {
            let depths = (0..3).map(|axis| spot[axis].min(shell[axis] - spot[axis]));
            assert!(
                depths.fold(f32::MAX, f32::min).abs() < TOLERANCE,
                "{spot:?}"
            );
        }
        for fold in &folds {
            let [start, end] = fold.ends().map(corner);
            let middle = [0, 1, 2].map(|axis| (start[axis] + end[axis]) / 2.0);
            let is_halfway = |axis: &usize| (middle[*axis] - shell[*axis] / 2.0).abs() < TOLERANCE;
            let along = (0..3).find(is_halfway).expect("a fold is on no edge");
            assert!(((start[along] - end[along]).abs() - shell[along]).abs() < TOLERANCE);
            let is_same =
                |(other, of_tray): &(Spot, bool)| *of_tray == is_tray && is_near(*other, middle);
            assert!(!self.folds.iter().any(is_same), "an edge has two folds");
            self.folds.push((middle, is_tray));
        }
    }
}

/// Returns the number of parts.
fn assert_closes(carton: Carton, pages: &[Page]) -> usize {
    let mut made = Made::default();
    let mut parts = 0;
    for page in pages {
        let outlines = lines(page, false);
        for (index, outline) in outlines.iter().enumerate() {
            assert!(margin(outline, page.size) >= 3.0);
            let meets = |other: &Vec<Point>| {
                other.iter().any(|at| contains(outline, *at))
                    || outline.iter().any(|at| contains(other, *at))
            };
            assert!(!outlines[..index].iter().any(meets), "two parts overlap");
            made.add(carton, page, outline);
        }
        for face in &page.placements {
            assert!(margin(&ink(face), page.size) >= -TOLERANCE);
        }
        parts += outlines.len();
    }
    let mut panels = Vec::from_iter(made.panels.iter().map(|role| role.name()));
    panels.sort();
    assert_eq!(panels, ["back", "bottom", "front", "left", "right", "top"]);
    // Every edge is held by a fold: the twelve of a closed box, or eight each of a tray and a lid.
    match carton.style {
        BoxStyle::Tuck => assert_eq!(made.folds.len(), 12),
        BoxStyle::Tray if made.loose_walls == 0 => assert_eq!(made.folds.len(), 16),
        BoxStyle::Tray => assert_eq!(made.folds.iter().filter(|fold| !fold.1).count(), 8),
    }
    parts
}

#[test]
fn a_poker_deck_has_a_box_in_one_piece() {
    let (carton, set) = boxed(BoxStyle::Tuck, 63.5, 88.9, 17.3);
    for paper in ["a4", "letter"] {
        let pages = imposed(&set, &settings(paper, Backs::LongEdge)).pages;
        assert_eq!((pages.len(), assert_closes(carton, &pages)), (1, 1));
        assert!(labels(&pages[0]).contains(&"Glue behind the left side"));
    }
}

#[test]
fn a_box_that_is_too_large_for_the_paper_is_in_parts() {
    let (carton, set) = boxed(BoxStyle::Tuck, 88.9, 139.7, 60.0);
    let imposed = imposed(&set, &settings("a4", Backs::None));
    assert!(assert_closes(carton, &imposed.pages) > 1);
    assert!(imposed.sets[0].advice[2].contains("in parts"));
}

#[test]
fn a_panel_that_is_too_large_for_the_paper_is_refused() {
    let (_, set) = boxed(BoxStyle::Tray, 250.0, 250.0, 40.0);
    let problem = impose("", &set, &settings("a4", Backs::None))
        .err()
        .unwrap();
    assert_eq!(problem.0.code, Code::TooLargeForPaper);
}

proptest! {
    #![proptest_config(crate::tests::seeded(200))]

    #[test]
    fn every_net_closes(
        style in prop::sample::select(&[BoxStyle::Tuck, BoxStyle::Tray][..]),
        (width, height, depth) in (3.0f32..170.0, 3.0f32..170.0, 0.1f32..110.0),
        paper in prop::sample::select(&["a4", "letter", "a3"][..]),
    ) {
        let (carton, set) = boxed(style, width, height, depth);
        assert_closes(carton, &imposed(&set, &settings(paper, Backs::None)).pages);
    }
}
