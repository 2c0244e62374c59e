//! The `press` target: a PDF with one face on each page, in RGB or as CMYK PDF/X-1a.
//!
//! A face is one opaque image, with its words over it as paths. So nothing is transparent, no font
//! is needed, and every ink can be accounted for.

mod black;
mod document;
mod face;
mod inks;
mod lift;
mod profile;
mod shift;

use std::io::Write;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::document::PressDocument;
pub(crate) use self::face::grid;
pub(crate) use self::inks::Separation;
pub(crate) use self::profile::PressProfile;
use super::plan::{Member, Pieces};
use crate::base::problem::Problem;
use crate::model::artwork::Artwork;
use crate::model::game::{Role, Set};
use crate::render::Rasteriser;

/// Pixels of the faces that are in memory at once, unless one face has more.
const BATCH_PIXELS: u64 = 16_000_000;

/// One set's PDF, before it is drawn.
pub(crate) struct PressJob<'a> {
    set: &'a Set,
    members: Vec<Member<'a>>,
    /// Each one once.
    faces: Vec<Arc<Artwork>>,
}

/// The pages of each copy, in order. DriveThruCards wants the back first.
fn sides(set: &Set) -> &'static [Role] {
    let mut printed = set.pieces.iter().filter(|piece| piece.count > 0);
    if printed.any(|piece| piece.face(Role::Back).is_some()) {
        &[Role::Back, Role::Front]
    } else {
        &[Role::Front]
    }
}

pub(crate) fn page_count(set: &Set) -> usize {
    set.copies() * sides(set).len()
}

impl<'a> PressJob<'a> {
    pub fn new(pieces: Pieces<'a>) -> Self {
        let members = pieces.exported();
        let sides = sides(pieces.set);
        let mut seen = FxHashSet::default();
        let faces = members
            .iter()
            .flat_map(|member| sides.iter().map(|role| member.face_or_blank(*role)))
            .filter(|artwork| seen.insert(artwork.digest));
        Self {
            set: pieces.set,
            faces: faces.collect(),
            members,
        }
    }

    /// How many times [`write`](Self::write) calls `advance`.
    pub fn steps(&self) -> usize {
        self.faces.len()
    }

    /// Returns the warning for colours that the press cannot print, if there are any. After a
    /// failure, `out` holds a part of the PDF.
    pub fn write(
        &self,
        title: &str,
        dpi: u32,
        separation: Option<&Separation>,
        advance: &(dyn Fn() -> Result<(), Problem> + Sync),
        out: &mut dyn Write,
    ) -> Result<Option<Problem>, Problem> {
        let grid = grid(self.set.size, dpi);
        let rasteriser = Rasteriser::new(self.faces.iter().map(|face| (&**face, grid)));
        let profile = separation.map(|separation| &separation.profile);
        let mut document = PressDocument::new(out, self.set.size, profile)?;
        let mut stored = FxHashMap::default();
        let mut shifts = FxHashMap::default();
        let batch = BATCH_PIXELS / (u64::from(grid.width) * u64::from(grid.height));
        for faces in self.faces.chunks(batch.max(1) as usize) {
            let draw = |artwork: &Arc<Artwork>| {
                let face = face::draw(artwork, grid, &rasteriser, separation)?;
                advance().map(|()| face)
            };
            let drawn = faces.par_iter().map(draw).collect::<Result<Vec<_>, _>>()?;
            for (artwork, face) in faces.iter().zip(drawn) {
                stored.insert(artwork.digest, document.face(&face)?);
                shifts.insert(artwork.digest, face.shift);
            }
        }

        let sides = sides(self.set);
        let mut pages = Vec::new();
        let mut shifted = Vec::new();
        for member in &self.members {
            let digests = || sides.iter().map(|role| member.face_or_blank(*role).digest);
            let copy: Vec<_> = digests().map(|digest| stored[&digest]).collect();
            pages.extend(copy.repeat(member.piece.count as usize));
            let own = digests().filter_map(|digest| shifts[&digest]);
            shifted.extend(own.map(|shift| (member.piece, shift)));
        }
        document.finish(&format!("{title}: {}", self.set.title), &pages)?;
        Ok(shift::warning(self.set, &shifted))
    }
}
