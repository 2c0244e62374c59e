//! Dice as nets that fold into cubes: four walls in a row, two lids, and seven glue tabs.
//!
//! The lids are in different columns, so the rows of nets on a sheet nest into each other.

use super::cutout::{self, Cutout, Item, OUTLINE_GAPS, Slot};
use super::lattice::Lattice;
use super::layout::SheetLayout;
use super::page::Placement;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use super::stroke::{GLUE_GREY, Stroke, segments};
use crate::base::geometry::{PathBuilder, Point, Rect, Transform, polygon};
use crate::base::units::Size;
use crate::model::game::Role;

/// A column and a row of the net, in edges.
type NetCell = (i8, i8);

/// The cell of each side. Opposite sides add up to 5, and the first three run anticlockwise as on a
/// bought die.
const SIDES: [NetCell; 6] = [(0, 0), (0, 1), (1, 1), (3, 1), (2, 1), (2, 2)];
/// Clockwise round the net: each corner, and whether the edge that starts there has a tab.
#[rustfmt::skip]
const RIM: [(NetCell, bool); 14] = [
    ((0, 0), false), ((1, 0), false), ((1, 1), true), ((2, 1), true), ((3, 1), true),
    ((4, 1), true), ((4, 2), true), ((3, 2), false), ((3, 3), false), ((2, 3), false),
    ((2, 2), true), ((1, 2), true), ((0, 2), false), ((0, 1), false),
];
/// The folds between sides.
const HINGES: [(NetCell, NetCell); 5] = [
    ((0, 1), (1, 1)),
    ((1, 1), (1, 2)),
    ((2, 1), (2, 2)),
    ((3, 1), (3, 2)),
    ((2, 2), (3, 2)),
];
/// A tab's depth as a share of the edge, and at most.
const TAB_SHARE: f32 = 0.3;
const DEEPEST_TAB: f32 = 12.0;
/// The share of a tab, next to its fold, that keeps the side's bleed in case the fold wanders.
const TAB_BLEED: f32 = 0.15;
const KEY: &[(Stroke, &str)] = &[
    (Stroke::Cut, "cut"),
    (Stroke::FoldBack, "fold back"),
    (Stroke::Glue, "glue"),
];

pub(super) struct Cube {
    edge: f32,
}

impl Cube {
    pub fn new(edge: f32) -> Self {
        Self { edge }
    }
}

impl Cutout for Cube {
    fn footprint(&self) -> Size {
        Size::new(4.0 * self.edge + tab_depth(self.edge), 3.0 * self.edge)
    }

    fn gaps(&self) -> &'static [f32] {
        OUTLINE_GAPS
    }

    fn lattices(&self, gap: f32, room: Size) -> Vec<Lattice> {
        let net = self.footprint();
        // A lid faces a tab of the next row, and is one edge away from that row's lid.
        let rise = if gap <= self.edge {
            2.0 * self.edge + tab_depth(self.edge)
        } else {
            net.height
        };
        let pitch = Size::new(net.width + gap, rise + gap);
        Vec::from_iter(Lattice::pitched(net, gap, pitch, room))
    }

    fn largest(&self, room: Size) -> Size {
        let edge = (room.width / 3.0)
            .min((room.height / (4.0 + TAB_SHARE)).max((room.height - DEEPEST_TAB) / 4.0));
        Size::new(edge, edge)
    }

    fn draw(&self, sheet: &mut Sheet, _: &PrintJob, layout: &SheetLayout, slots: &[Slot]) {
        nets(sheet, layout, self.edge, slots);
    }
}

/// Each edge of the net's rim: its two ends, and whether it has a tab.
fn rim() -> impl Iterator<Item = (NetCell, NetCell, bool)> {
    RIM.iter()
        .zip(RIM.iter().cycle().skip(1))
        .map(|(&(from, has_tab), &(to, _))| (from, to, has_tab))
}

fn tab_depth(edge: f32) -> f32 {
    (edge * TAB_SHARE).min(DEEPEST_TAB)
}

fn nets(sheet: &mut Sheet, layout: &SheetLayout, edge: f32, slots: &[Slot]) {
    let point =
        |(column, row): NetCell| Point::from_xy(f32::from(column) * edge, f32::from(row) * edge);
    let mut outline = Vec::new();
    let mut glue = PathBuilder::new();
    let mut folds = HINGES.map(|(from, to)| (point(from), point(to))).to_vec();
    for (from, to, has_tab) in rim() {
        let from = point(from);
        let to = point(to);
        outline.push(from);
        if has_tab {
            let [(near, far), (start, end)] =
                [TAB_BLEED, 1.0].map(|out| across_tab(from, to, out * tab_depth(edge) / edge));
            outline.extend([start, end]);
            for tab in polygon(&[near, start, end, far]).iter() {
                glue.push_path(tab);
            }
            folds.push((from, to));
        }
    }
    let glue = glue.finish();
    let folds = segments(folds.iter().map(|(from, to)| [from.x, from.y, to.x, to.y]));

    sheet.explain(KEY);
    let bleed = cutout::even_bleed(layout, slots);
    for &(index, Item { piece, .. }) in slots {
        let to_page = layout.piece_to_page(index);
        sheet.front.placements.extend(
            (0..)
                .zip(SIDES)
                .filter_map(|(side, cell)| face(piece, side, cell, edge, bleed, to_page)),
        );
        sheet.front.fill(GLUE_GREY, glue.clone(), to_page);
        sheet.fold(Stroke::FoldBack, folds.clone(), to_page);
        sheet.cut(polygon(&outline), to_page);
    }
}

/// The two ends of a line across a tab, `out` edges from its fold. Tabs taper, so that they clear
/// each other inside.
fn across_tab(from: Point, to: Point, out: f32) -> (Point, Point) {
    let along = Point::from_xy((to.x - from.x) * out, (to.y - from.y) * out);
    let outwards = Point::from_xy(along.y, -along.x);
    (from + outwards + along, to + outwards - along)
}

/// A side of the die, which bleeds wherever it does not meet another.
fn face(
    piece: usize,
    side: u8,
    (column, row): NetCell,
    edge: f32,
    bleed: f32,
    net_to_page: Transform,
) -> Option<Placement> {
    // The sides of a cell, clockwise from its top, start at these corners.
    let corners = [
        (column, row),
        (column + 1, row),
        (column + 1, row + 1),
        (column, row + 1),
    ];
    let [top, right, bottom, left] = [0, 1, 2, 3].map(|at| {
        match rim().find(|(from, to, _)| (*from, *to) == (corners[at], corners[(at + 1) % 4])) {
            Some((.., true)) => bleed.min(TAB_BLEED * tab_depth(edge)),
            Some(_) => bleed,
            None => 0.0,
        }
    });
    Some(Placement {
        piece,
        role: Role::Side(side),
        transform: net_to_page.pre_translate(f32::from(column) * edge, f32::from(row) * edge),
        window: Rect::from_ltrb(-left, -top, edge + right, edge + bottom)?,
        outline: None,
    })
}
