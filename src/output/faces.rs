//! The `png` and `svg` targets: a file for each face.

use std::sync::Arc;

use super::plan::{FileContent, Member, Pieces, PlannedFile};
use super::png::{Png, PngFace};
use crate::base::geometry::Shape;
use crate::model::artwork::Artwork;
use crate::model::game::{Role, Set};
use crate::render::PixelGrid;

pub(crate) fn pngs(pieces: Pieces, dpi: u32) -> Vec<PlannedFile> {
    files(pieces, "png", |artwork| png(artwork, dpi))
}

pub(crate) fn svgs(pieces: Pieces, dpi: u32) -> Vec<PlannedFile> {
    files(pieces, "svg", |artwork| svg(artwork, dpi))
}

pub(crate) fn png(artwork: Arc<Artwork>, dpi: u32) -> FileContent {
    let grid = PixelGrid::at_dpi(artwork.size, dpi);
    FileContent::Png(Png {
        dpi: Some(dpi),
        is_cut_out: artwork.shape != Shape::Square,
        ..Png::of(PngFace::upright(artwork, grid))
    })
}

pub(crate) fn svg(artwork: Arc<Artwork>, dpi: u32) -> FileContent {
    FileContent::Svg { artwork, dpi }
}

/// The name, without its ending, of every face of the set, exported this time or not.
pub(crate) fn all_names(pieces: Pieces) -> Vec<String> {
    let names = |member: Member| {
        member
            .piece
            .faces
            .iter()
            .map(|face| name(pieces.set, &member, face.role))
            .collect()
    };
    pieces.all().flat_map::<Vec<_>, _>(names).collect()
}

fn files(
    pieces: Pieces,
    ending: &str,
    content: impl Fn(Arc<Artwork>) -> FileContent,
) -> Vec<PlannedFile> {
    let mut files = Vec::new();
    for member in pieces.exported() {
        files.extend(member.piece.faces.iter().map(|face| PlannedFile {
            name: format!("{}.{ending}", name(pieces.set, &member, face.role)),
            content: content(member.face_or_blank(face.role)),
        }));
    }
    files
}

/// Every face has a last word, so no id can give another's name, or one that Windows keeps for a
/// device.
fn name(set: &Set, member: &Member, role: Role) -> String {
    format!("{}/{}-{}", set.id, member.stem, role.name())
}
