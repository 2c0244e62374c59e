//! One face of one piece, as the bytes of a picture.

use std::sync::Arc;

use super::options::BuildOptions;
use super::preflight::Preflight;
use super::select;
use crate::base::names::fold;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::model::artwork::Artwork;
use crate::model::game::{Game, Kind, Role, Set};
use crate::output::plan::FileContent;
use crate::output::{faces, screen};
use crate::render::Rasteriser;

/// A face that has been composed and checked, from [`Project::face`](crate::Project::face).
#[derive(Clone)]
pub struct FaceImage {
    pub(crate) artwork: Arc<Artwork>,
    dpi: u32,
    report: Report,
}

impl FaceImage {
    pub(crate) fn new(artwork: Arc<Artwork>, preflight: &Preflight) -> Self {
        Self {
            artwork,
            dpi: preflight.settings.dpi,
            report: Report::default(),
        }
    }

    /// The trimmed face as a PNG file, the same as an export writes.
    pub fn png(&self) -> Result<Vec<u8>, Problem> {
        bytes(&faces::png(self.artwork.clone(), self.dpi))
    }

    /// The face as an SVG file that needs no other, the same as an export writes.
    pub fn svg(&self) -> Result<Vec<u8>, Problem> {
        bytes(&faces::svg(self.artwork.clone(), self.dpi))
    }

    /// A PNG file for a screen, which is quick to make: `width` pixels between the cuts, and the
    /// bleed round them. The longer side of the trimmed face has at most 4,096 pixels.
    pub fn png_with_bleed(&self, width: u32) -> Result<Vec<u8>, Problem> {
        let width = screen::width_within_limit(width, self.artwork.size);
        screen::png(&screen::face(&self.artwork, width)?)
    }

    /// The warnings and notes about the piece, and for a draft the errors too.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

impl std::fmt::Debug for FaceImage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FaceImage")
            .field("size", &self.artwork.size)
            .field("report", &self.report)
            .finish_non_exhaustive()
    }
}

fn bytes(file: &FileContent) -> Result<Vec<u8>, Problem> {
    Ok(file.bytes(&Rasteriser::default(), &|| ())?.into_owned())
}

/// The piece with that id, or else the first with that name.
fn position(set: &Set, piece: &str) -> Option<usize> {
    let folded = fold(piece);
    let by_name = || {
        set.pieces
            .iter()
            .position(|own| select::is_called(own, &folded))
    };
    set.pieces
        .iter()
        .position(|own| own.id == piece)
        .or_else(by_name)
}

/// The choices that draw no more than is needed for that piece.
pub(super) fn narrowed(
    game: &Game,
    set: &str,
    piece: &str,
    options: &BuildOptions,
) -> BuildOptions {
    let mut options = options.for_pictures();
    options.sets = vec![set.into()];
    options.only.clear();
    // A booklet has no pages until all of it has been set.
    let found = game
        .sets
        .iter()
        .find(|own| own.id.eq_ignore_ascii_case(set));
    let found = found.filter(|set| !matches!(set.kind, Kind::Rules { .. }));
    match found.and_then(|set| Some((set, &set.pieces[position(set, piece)?]))) {
        Some((set, piece)) => options.for_piece(set, piece),
        None => options,
    }
}

/// Picks the face out of a preflight with the [`narrowed`] choices.
pub(super) fn pick(
    preflight: &Preflight,
    piece: &str,
    role: Role,
    draft: bool,
) -> Result<FaceImage, Report> {
    let report = preflight.report();
    let Some(proof) = preflight.proofs.first() else {
        return Err(report);
    };
    let Some(index) = position(&proof.set, piece) else {
        let names = proof.set.pieces.iter().map(|piece| &*piece.name);
        return Err(Report::from(select::unknown_piece(piece, names)).and(report));
    };
    if !preflight.clears(proof, draft) {
        return Err(report);
    }
    let Some(artwork) = proof.faces.get(&(index, role)) else {
        let piece = &proof.set.pieces[index];
        let faces: Vec<String> = piece.faces.iter().map(|face| face.role.name()).collect();
        let problem = Problem::error(
            Code::UnknownPiece,
            format!("the piece has no {}", role.name()),
        )
        .affects(proof.set.affected(piece, None))
        .help(format!("its faces are: {}", faces.join(", ")));
        return Err(problem.into());
    };
    Ok(FaceImage {
        report,
        ..FaceImage::new(artwork.clone(), preflight)
    })
}
