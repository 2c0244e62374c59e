//! A sheet of paper while it is being laid out.

use super::page::{Mark, Placement};
use super::paper::Mirror;
use super::stroke::Stroke;
use crate::base::geometry::{Path, Transform};
use crate::base::units::Size;
use crate::model::game::Role;

#[derive(Default)]
pub(super) struct Sheet {
    pub front: SheetSide,
    pub back: SheetSide,
    /// The lines that need explaining, each with its meaning.
    pub key: &'static [(Stroke, &'static str)],
    /// Which part of a board this is, such as `B2`.
    pub part: Option<String>,
}

/// What is on one side.
#[derive(Clone, Default)]
pub(super) struct SheetSide {
    pub placements: Vec<Placement>,
    pub marks: Vec<Mark>,
}

impl SheetSide {
    pub fn draw(&mut self, stroke: Stroke, path: Option<Path>, to_page: Transform) {
        self.marks.extend(
            path.and_then(|path| path.transform(to_page))
                .into_iter()
                .flat_map(|path| stroke.marks(path)),
        );
    }

    pub fn fill(&mut self, grey: f32, path: Option<Path>, to_page: Transform) {
        self.marks.extend(
            path.and_then(|path| path.transform(to_page))
                .map(|path| Mark::Fill { path, grey }),
        );
    }

    pub fn append(&mut self, other: Self) {
        self.placements.extend(other.placements);
        self.marks.extend(other.marks);
    }
}

/// The back of a face of that size, placed so that it is behind `front` once the page is reflected
/// by `flip`.
pub(super) fn behind(front: &Placement, size: Size, flip: Transform) -> Option<Placement> {
    // A piece is turned over from side to side, so that both faces have the same top.
    let over = Mirror::Across.within(size);
    Some(Placement {
        piece: front.piece,
        role: Role::Back,
        transform: front.transform.pre_concat(over).post_concat(flip),
        window: front.window.transform(over)?,
        outline: front
            .outline
            .clone()
            .and_then(|outline| outline.transform(over)),
    })
}
