//! The files that an export will hold, before any of them is drawn.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::png::{Png, PngFace};
use super::svg;
use crate::base::digest::Digest;
use crate::base::names::slug;
use crate::base::problem::Problem;
use crate::model::artwork::{Artwork, Faces};
use crate::model::game::{Piece, Role, Set};
use crate::render::Rasteriser;

pub(crate) struct PlannedFile {
    /// From the export's folder, with `/` between its parts.
    pub name: String,
    pub content: FileContent,
}

pub(crate) enum FileContent {
    Png(Png),
    Svg { artwork: Arc<Artwork>, dpi: u32 },
    Text(Vec<u8>),
}

impl FileContent {
    /// Equal for files that will have the same bytes.
    pub fn digest(&self) -> Digest {
        match self {
            Self::Png(png) => png.digest(),
            Self::Svg { artwork, dpi } => artwork.digest.number((*dpi).into()),
            Self::Text(bytes) => Digest::of(bytes),
        }
    }

    /// The faces in it that are drawn as pixels.
    pub fn cells(&self) -> Vec<&PngFace> {
        match self {
            Self::Png(png) => png.distinct_cells(),
            _ => Vec::new(),
        }
    }

    /// How many times [`bytes`](Self::bytes) calls `advance`.
    pub fn steps(&self) -> usize {
        self.cells().len() + usize::from(matches!(self, Self::Svg { .. }))
    }

    pub fn bytes(
        &self,
        rasteriser: &Rasteriser,
        advance: &(dyn Fn() + Sync),
    ) -> Result<Cow<'_, [u8]>, Problem> {
        match self {
            Self::Png(png) => png.draw(rasteriser, advance).map(Cow::Owned),
            Self::Svg { artwork, dpi } => svg::document(artwork, *dpi)
                .map(|text| text.into_bytes().into())
                .inspect(|_| advance()),
            Self::Text(bytes) => Ok(Cow::Borrowed(bytes)),
        }
    }
}

/// A set with its faces drawn.
#[derive(Clone, Copy)]
pub(crate) struct Pieces<'a> {
    pub set: &'a Set,
    pub faces: &'a Faces,
}

/// A piece that is exported.
pub(crate) struct Member<'a> {
    pub piece: &'a Piece,
    /// Its place in the set, from 0.
    pub index: usize,
    /// Its id, as part of a file name.
    pub stem: String,
    of: Pieces<'a>,
}

impl<'a> Pieces<'a> {
    /// Those with a count of 0 too.
    pub fn all(self) -> impl Iterator<Item = Member<'a>> {
        let stems = stems(self.set.pieces.iter().map(|piece| &*piece.id));
        let numbered = self.set.pieces.iter().zip(stems).enumerate();
        numbered.map(move |(index, (piece, stem))| Member {
            piece,
            index,
            stem,
            of: self,
        })
    }

    pub fn exported(self) -> Vec<Member<'a>> {
        self.all().filter(|member| member.piece.count > 0).collect()
    }
}

impl Member<'_> {
    pub fn face(&self, role: Role) -> Option<&Arc<Artwork>> {
        self.of.faces.get(&(self.index, role))
    }

    /// That face, or else bare paper.
    pub fn face_or_blank(&self, role: Role) -> Arc<Artwork> {
        let blank = || {
            Arc::new(Artwork::new(
                self.of.set.face_size(role),
                self.of.set.shape,
                Vec::new(),
            ))
        };
        self.face(role).cloned().unwrap_or_else(blank)
    }
}

/// A different name for each id, in lower-case ASCII, which every disk and web host keeps apart.
///
/// An id that is already such a name keeps it, whatever other ids come and go.
pub(super) fn stems<'a>(ids: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let is_plain = |id: &str| {
        id.bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let owned: FxHashSet<String> = ids
        .clone()
        .filter(|id| is_plain(id))
        .map(str::to_ascii_lowercase)
        .collect();
    let mut given = FxHashSet::default();
    let stem = |id: &str| {
        let plain = if is_plain(id) {
            id.to_ascii_lowercase()
        } else {
            slug(id)
        };
        let mut name = plain.clone();
        let mut number = 1;
        let mut is_own = is_plain(id);
        while name.is_empty() || (!is_own && owned.contains(&name)) || !given.insert(name.clone()) {
            number += 1;
            is_own = false;
            name = format!("{plain}_{number}");
        }
        name
    };
    ids.map(stem).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_ids_share_a_name_or_leave_the_folder() {
        let ids = [
            "épée", "Epee", "straße", "strasse", "火", "货", "../up", "A", "a", "a_2", "",
        ];
        let names = [
            "epee_2",
            "epee",
            "strasse_2",
            "strasse",
            "huo",
            "huo_2",
            "up",
            "a",
            "a_3",
            "a_2",
            "_2",
        ];
        assert_eq!(stems(ids.into_iter()), names);
    }
}
