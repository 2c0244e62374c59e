//! The faces and sheets that the page may ask for, by digest. Each is drawn only when it is asked
//! for.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::assets::fonts::FontBook;
use crate::base::digest::Digest;
use crate::base::problem::Problem;

use crate::impose::Page;
use crate::model::artwork::Faces;
use crate::output::screen;
use crate::project::FaceImage;

#[derive(Clone)]
pub(super) enum Subject {
    /// With its bleed.
    Face(FaceImage),
    Sheet(Arc<Page>, Arc<Faces>, Arc<FontBook>),
}

/// What the pictures are for. Each use has room of its own, so that typing never pushes out the
/// gallery.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PictureUse {
    Gallery,
    Editor,
    Sheets,
}

impl PictureUse {
    /// How many batches stay, since a picture is fetched some time after it is named, and there may
    /// be several tabs.
    fn room(self) -> usize {
        match self {
            Self::Gallery => 2,
            Self::Editor | Self::Sheets => 8,
        }
    }
}

type Batch = FxHashMap<Digest, Subject>;

#[derive(Default)]
pub(super) struct PictureStore(Mutex<FxHashMap<PictureUse, VecDeque<Batch>>>);

impl PictureStore {
    pub fn keep(&self, purpose: PictureUse, subjects: impl IntoIterator<Item = (Digest, Subject)>) {
        let batch = subjects.into_iter().collect();
        let mut uses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let batches = uses.entry(purpose).or_default();
        batches.push_front(batch);
        batches.truncate(purpose.room());
    }

    pub fn keep_faces<'a>(&self, purpose: PictureUse, faces: impl Iterator<Item = &'a FaceImage>) {
        let subject = |face: &FaceImage| (face.artwork.digest, Subject::Face(face.clone()));
        self.keep(purpose, faces.map(subject));
    }

    /// The picture with `width` pixels between its cuts, or `None` if there is no such picture.
    pub fn png(&self, digest: Digest, width: u64) -> Option<Result<Vec<u8>, Problem>> {
        let subject = {
            let uses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            uses.values()
                .flatten()
                .find_map(|batch| batch.get(&digest))
                .cloned()?
        };
        let width = u32::try_from(width).unwrap_or(u32::MAX);
        Some(match subject {
            Subject::Face(face) => face.png_with_bleed(width),
            Subject::Sheet(page, faces, fonts) => {
                let width = screen::width_within_limit(width, page.size);
                screen::sheet(&page, &faces, &fonts, width).and_then(|sheet| screen::png(&sheet))
            }
        })
    }
}
