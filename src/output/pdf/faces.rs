//! Draws each distinct face of a document once, on all cores.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::carried;
use super::contents::{PdfContents, Section};
use super::fonts::Subsets;
use super::ops::{self, Ops};
use super::pixel_faces::{self, PixelFace, SharedImages};
use super::resource::Resource;
use super::vector::Vectors;
use super::writer::PdfWriter;
use crate::base::digest::Digest;
use crate::base::geometry::BLEED;
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::impose::Placement;
use crate::model::artwork::Artwork;
use crate::model::game::Kind;
use crate::model::print::Settings;
use crate::render::PixelGrid;

/// A face, or for a board the part of it on one page, as it will be drawn.
pub(super) struct FaceDrawing<'a> {
    key: Digest,
    pub artwork: &'a Artwork,
    /// None for vectors.
    grid: Option<PixelGrid>,
    has_bleed: bool,
    uses: usize,
}

impl<'a> FaceDrawing<'a> {
    pub fn new(section: &Section<'a>, placement: &Placement, settings: &Settings) -> Option<Self> {
        let artwork = section.faces.get(&(placement.piece, placement.role))?;
        let is_page = matches!(section.kind, Some(Kind::Rules { .. }));
        let window = if matches!(section.kind, Some(Kind::Board { .. })) {
            placement.window
        } else {
            artwork.bounds(BLEED)?
        };
        // What was text and paths in someone's PDF stays so.
        let is_carried = artwork
            .photos()
            .any(|photo| photo.picture.carried().is_some());
        let grid = (!settings.vector && !is_page && !is_carried)
            .then(|| PixelGrid::at_dpi(artwork.size, settings.dpi).covering(window));
        Some(Self {
            key: grid.map_or(artwork.digest, |grid| artwork.digest.and(grid.digest())),
            artwork,
            grid,
            has_bleed: !is_page,
            uses: 0,
        })
    }

    /// Each one once, in the order in which they first appear.
    pub fn all(sections: &[Section<'a>], settings: &Settings) -> Vec<Self> {
        let mut faces = Vec::<Self>::new();
        let mut indexes = FxHashMap::default();
        for section in sections {
            let placements = section.pages.iter().flat_map(|page| &page.placements);
            for face in placements.filter_map(|placement| Self::new(section, placement, settings)) {
                let index = *indexes.entry(face.key).or_insert_with(|| {
                    faces.push(face);
                    faces.len() - 1
                });
                faces[index].uses += 1;
            }
        }
        faces
    }
}

/// Puts faces on pages. Pixels are drawn beforehand, and paths and text only as a page wants them.
pub(super) struct FacePainter<'a> {
    contents: &'a PdfContents<'a>,
    subsets: &'a Subsets,
    vectors: Vectors<'a>,
    images: FxHashMap<Digest, Ops>,
    /// These become forms, which are stored once. Any other is smaller as a part of its page.
    repeated: FxHashSet<Digest>,
    forms: Memo<Digest, Result<Arc<Resource>, Problem>>,
}

impl<'a> FacePainter<'a> {
    pub fn new(
        faces: Vec<FaceDrawing>,
        contents: &'a PdfContents,
        subsets: &'a Subsets,
        shared: &mut SharedImages,
        writer: &mut PdfWriter,
    ) -> Result<Self, Problem> {
        let repeated = faces.iter().filter(|face| face.uses > 1);
        let in_pixels = faces.iter().filter_map(|face| {
            Some(PixelFace {
                key: face.key,
                artwork: face.artwork,
                grid: face.grid?,
                uses: face.uses,
            })
        });
        let carried = carried::write(faces.iter().map(|face| face.artwork), writer)?;
        Ok(Self {
            contents,
            subsets,
            vectors: Vectors::new(contents.settings, subsets).carrying(carried),
            repeated: repeated.map(|face| face.key).collect(),
            images: pixel_faces::write(in_pixels.collect(), contents, shared, writer)?,
            forms: Memo::default(),
        })
    }

    pub fn write(&self, face: &FaceDrawing, ops: &mut Ops) -> Result<(), Problem> {
        let bounds = face.artwork.bounds(BLEED + 1.0);
        match bounds.filter(|_| self.repeated.contains(&face.key)) {
            Some(bounds) => {
                let form = || Ok(ops::form(self.draw(face)?, bounds, false));
                ops.name(&self.forms.get(face.key, form)?).op("Do")
            }
            None => ops.append(&self.draw(face)?),
        };
        // Pixels were counted as they were drawn.
        (self.contents.advance)(face.grid.is_none().into())
    }

    fn draw(&self, face: &FaceDrawing) -> Result<Ops, Problem> {
        let Some(grid) = face.grid else {
            return self.vectors.face(face.artwork, face.has_bleed);
        };
        let images = self.images.get(&face.key).cloned().unwrap_or_default();
        Ok(with_hidden_text(images, face.artwork, grid, self.subsets))
    }
}

/// Adds the words that show in `grid` as invisible text, so that pixels can be searched.
fn with_hidden_text(mut ops: Ops, artwork: &Artwork, grid: PixelGrid, subsets: &Subsets) -> Ops {
    let seen = grid.area().and_then(|area| grid.in_mm(area));
    for (lettering, place) in artwork.letterings() {
        let placed = lettering.bounds.transform(place);
        if placed.and_then(|bounds| bounds.intersect(&seen?)).is_some() {
            subsets.write(ops.op("q").transform(place), lettering, false);
            ops.op("Q");
        }
    }
    ops
}
