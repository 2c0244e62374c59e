//! Boxes: their nets on the sheet, with the panels' faces, the folds and the glue.

mod net;
mod plates;

use self::net::{HINGE, Leaf, LeafKind};
use self::plates::Plate;
use super::corners::frames;
use super::cutout::{self, Cutout, OUTLINE_GAPS, Slot};
use super::lattice::Lattice;
use super::layout::SheetLayout;
use super::oversize;
use super::page::{Mark, Placement};
use super::print_job::PrintJob;
use super::sheet::{Sheet, SheetSide};
use super::stroke::{GLUE_GREY, Stroke, segments};
use crate::base::geometry::{Point, Rect, Transform, polygon};
use crate::base::units::Size;
use crate::model::carton::Carton;
use crate::model::game::Role;
use crate::model::label::Label;

/// How far a panel's bleed runs on over a flap, in case the fold wanders.
const FOLD_BLEED: f32 = 1.0;
const LABEL_SIZE: f32 = 2.5;
const KEY: &[(Stroke, &str)] = &[
    (Stroke::Cut, "cut"),
    (Stroke::Crease, "fold back"),
    (Stroke::Glue, "glue"),
];

pub(super) struct Nets {
    carton: Carton,
    /// None if the box is too large for the paper.
    plates: Vec<Plate>,
}

impl Nets {
    pub fn new(carton: Carton, job: &PrintJob) -> Self {
        let plates = plates::fewest(carton, &oversize::rooms(job, true));
        Self {
            carton,
            plates: plates.unwrap_or_default(),
        }
    }

    /// Whether the paper has made more parts of it than it would have had.
    pub fn is_split(&self) -> bool {
        let parts: usize = self.plates.iter().map(|plate| plate.parts.len()).sum();
        parts > net::nets(self.carton).len()
    }

    fn draw_part(
        &self,
        sheet: &mut Sheet,
        part: &Leaf,
        to_page: Transform,
        slot: Slot,
        bleed: f32,
    ) {
        let mut leaves = part.leaves(to_page);
        for (leaf, to_page) in &leaves[1..] {
            let Size { width, height } = leaf.size;
            let hinge = segments([[0.0, height, width, height]]);
            sheet.fold(Stroke::Crease, hinge, *to_page);
        }
        // The bleed of a panel may cover a flap, which is hidden, but not the other way round.
        leaves.sort_by_key(|(leaf, _)| matches!(leaf.kind, LeafKind::Panel(_)));
        for (leaf, to_page) in leaves {
            if let LeafKind::Glue(behind) = leaf.kind {
                glue(&mut sheet.front, leaf, behind, to_page);
                continue;
            }
            let shown = shown(leaf, std::ptr::eq(leaf, part), bleed);
            let face = shown.and_then(|shown| self.face(slot.1.piece, leaf, shown, to_page));
            sheet.front.placements.extend(face);
        }
        sheet.cut(polygon(&part.outline()), to_page);
    }

    fn face(
        &self,
        piece: usize,
        leaf: &Leaf,
        shown: Rect,
        to_page: Transform,
    ) -> Option<Placement> {
        let (role, to_leaf) = match leaf.kind {
            LeafKind::Panel(panel) if panel.face != Role::Flap => {
                (panel.face, frames(leaf.size)[panel.top])
            }
            // A smaller flap shows the middle of the face, from its foot up.
            _ => {
                let face = self.carton.face_size(Role::Flap);
                let left = (leaf.size.width - face.width) / 2.0;
                let top = leaf.size.height - face.height;
                (Role::Flap, Transform::from_translate(left, top))
            }
        };
        Some(Placement {
            piece,
            role,
            transform: to_page.pre_concat(to_leaf),
            window: shown.transform(to_leaf.invert()?)?,
            outline: None,
        })
    }
}

impl Cutout for Nets {
    fn footprint(&self) -> Size {
        let sizes = self.plates.iter().map(|plate| plate.size);
        let all = sizes.reduce(Size::around);
        all.unwrap_or_else(|| plates::least_room(self.carton))
    }

    fn parts(&self) -> usize {
        self.plates.len().max(1)
    }

    fn gaps(&self) -> &'static [f32] {
        OUTLINE_GAPS
    }

    fn lattices(&self, gap: f32, room: Size) -> Vec<Lattice> {
        Vec::from_iter(Lattice::grid(self.footprint(), gap, room))
    }

    fn largest(&self, room: Size) -> Size {
        let Size { width, height } = self.carton.front;
        let fronts = (1..=400u16).rev().map(|share| {
            let share = f32::from(share) / 400.0;
            Size::new(width * share, height * share)
        });
        let fits = |front: &Size| {
            let smaller = Carton {
                front: *front,
                ..self.carton
            };
            oversize::turn_to_fit(plates::least_room(smaller), room).is_some()
        };
        let front = fronts.into_iter().find(fits);
        front.map_or(Size::new(0.0, 0.0), |front| {
            self.carton.style.contents(front)
        })
    }

    fn how_to_fit(&self, job: &PrintJob) -> Option<String> {
        let Carton {
            style,
            front,
            depth,
        } = self.carton;
        let fits = |pile: &u16| {
            let shallower = Carton::around(style, style.contents(front), f32::from(*pile));
            oversize::fits(job, plates::least_room(shallower))
        };
        // The front must take what goes in, so a deep box is better made as several.
        let piles = Vec::from_iter(1..depth as u16);
        let deepest = piles[..piles.partition_point(fits)].last();
        match deepest.filter(|_| depth > front.upright().width) {
            Some(pile) => Some(format!(
                "share what it holds among boxes with a `depth` of at most {pile} mm"
            )),
            None => oversize::smaller_size(job, |room| self.largest(room)),
        }
    }

    fn draw(&self, sheet: &mut Sheet, _: &PrintJob, layout: &SheetLayout, slots: &[Slot]) {
        sheet.explain(KEY);
        let cell = self.footprint();
        let bleed = cutout::even_bleed(layout, slots);
        for &(index, item) in slots {
            let Some(plate) = self.plates.get(item.outline) else {
                continue;
            };
            let to_page = layout.piece_to_page(index).pre_translate(
                (cell.width - plate.size.width) / 2.0,
                (cell.height - plate.size.height) / 2.0,
            );
            let bleed = match plate.parts.len() {
                1 => bleed,
                _ => bleed.min(plates::GAP / 2.0),
            };
            for (part, to_plate) in &plate.parts {
                self.draw_part(
                    sheet,
                    part,
                    to_page.pre_concat(*to_plate),
                    (index, item),
                    bleed,
                );
            }
        }
    }
}

/// A leaf with its bleed, which stops where another panel starts. A root hangs on nothing.
fn shown(leaf: &Leaf, is_root: bool, bleed: f32) -> Option<Rect> {
    let [top, right, bottom, left] = [0, 1, 2, 3].map(|edge| match &leaf.children[edge] {
        Some(child) if matches!(child.kind, LeafKind::Panel(_)) => 0.0,
        Some(_) => bleed.min(FOLD_BLEED),
        None if edge == HINGE && !is_root => 0.0,
        None => bleed,
    });
    let Size { width, height } = leaf.size;
    Rect::from_ltrb(-left, -top, width + right, height + bottom)
}

/// Greys a tab, and says on it where it goes if there is room to.
fn glue(front: &mut SheetSide, tab: &Leaf, behind: &str, to_page: Transform) {
    let Size { width, height } = tab.size;
    let corners = tab.profile(FOLD_BLEED).into_iter();
    let corners: Vec<Point> = corners.map(|(x, y)| Point::from_xy(x, y)).collect();
    front.fill(GLUE_GREY, polygon(&corners), to_page);
    let room = width * 0.7;
    let fits = |words: &String| words.len() as f32 * LABEL_SIZE * 0.45 <= room;
    let words = [format!("Glue behind the {behind}"), "Glue".into()];
    if let Some(words) = words.into_iter().find(fits).filter(|_| height >= 4.0) {
        let baseline = (height - FOLD_BLEED) / 2.0 + LABEL_SIZE / 3.0;
        let middle = to_page.pre_translate(width / 2.0, baseline);
        front.marks.push(Mark::Label(Label {
            anchor: 0.5,
            ..Label::new(words, middle, LABEL_SIZE, room)
        }));
    }
}
