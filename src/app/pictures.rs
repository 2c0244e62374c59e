//! The faces and sheets that the page may ask for, by digest. None is drawn until it is wanted.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::face_pictures::FacePictures;
use crate::assets::fonts::FontBook;
use crate::base::digest::Digest;
use crate::base::problem::Problem;
use crate::impose::Page;
use crate::load::pdf::PdfPage;
use crate::model::artwork::Faces;
use crate::output::screen;
use crate::project::FaceImage;

#[derive(Clone)]
pub(super) enum Subject {
    /// With its bleed.
    Face(FaceImage),
    Sheet(Arc<Page>, Arc<Faces>, Arc<FontBook>),
    Pdf(PdfPage),
}

/// What the pictures are for. Each use has room of its own, so that typing never pushes out the
/// gallery.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PictureUse {
    Gallery,
    Editor,
    /// The cards that proxies can be made of.
    Offers,
    PdfPages,
    Icons,
    Themes,
}

impl PictureUse {
    /// How many batches stay, since a picture is fetched some time after it is named, and there may
    /// be several tabs.
    fn room(self) -> usize {
        match self {
            Self::Gallery | Self::PdfPages | Self::Icons | Self::Themes => 2,
            Self::Editor | Self::Offers => 8,
        }
    }
}

type Batch = FxHashMap<Digest, Subject>;

/// The tabs whose sheets are kept. One that has been forgotten asks for its sheets again.
const TABS: usize = 8;
/// A tab's last sheets, and those that it may still be showing.
const BATCHES_OF_A_TAB: usize = 2;

#[derive(Default)]
pub(super) struct PictureStore {
    kept: Mutex<Kept>,
    pub faces: FacePictures,
}

#[derive(Default)]
struct Kept {
    uses: FxHashMap<PictureUse, VecDeque<Batch>>,
    /// By the name of their tab, with the latest first.
    sheets: VecDeque<(String, VecDeque<Batch>)>,
}

impl PictureStore {
    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn keep(&self, purpose: PictureUse, subjects: impl IntoIterator<Item = (Digest, Subject)>) {
        let batch = subjects.into_iter().collect();
        let mut kept = self.kept();
        let batches = kept.uses.entry(purpose).or_default();
        batches.push_front(batch);
        batches.truncate(purpose.room());
    }

    /// A sheet is fetched only when it is scrolled to, so no other tab may push it out.
    pub fn keep_sheets(&self, tab: &str, subjects: Vec<(Digest, Subject)>) {
        let sheets = &mut self.kept().sheets;
        let place = sheets.iter().position(|(own, _)| own == tab);
        let (_, mut batches) = place
            .and_then(|place| sheets.remove(place))
            .unwrap_or_default();
        batches.push_front(subjects.into_iter().collect());
        // Programs that name no tab share one.
        batches.truncate(if tab.is_empty() {
            TABS
        } else {
            BATCHES_OF_A_TAB
        });
        sheets.push_front((tab.into(), batches));
        sheets.truncate(TABS);
    }

    pub fn keep_faces<'a>(&self, purpose: PictureUse, faces: impl Iterator<Item = &'a FaceImage>) {
        let subject = |face: &FaceImage| (face.artwork.digest, Subject::Face(face.clone()));
        self.keep(purpose, faces.map(subject));
    }

    /// The picture with `width` pixels between its cuts, or `None` if there is no such picture.
    pub fn png(&self, digest: Digest, width: u64) -> Option<Result<Vec<u8>, Problem>> {
        let subject = {
            let kept = self.kept();
            kept.uses
                .values()
                .chain(kept.sheets.iter().map(|(_, batches)| batches))
                .flatten()
                .find_map(|batch| batch.get(&digest))
                .cloned()?
        };
        let width = u32::try_from(width).unwrap_or(u32::MAX);
        Some(match subject {
            Subject::Face(face) => self.faces.png(&face.artwork, width),
            Subject::Pdf(page) => page.png_of_width(width),
            Subject::Sheet(page, faces, fonts) => {
                let width = screen::width_within_limit(width, page.size);
                screen::sheet(&page, &faces, &fonts, width).and_then(|sheet| screen::png(&sheet))
            }
        })
    }
}
