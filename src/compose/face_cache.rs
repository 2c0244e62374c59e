//! Faces that outlive a `Composer`, so that a game that is read again draws only what changed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::face::ComposedFace;
use super::request::FaceRequest;
use super::template::{KnownTemplates, Template};
use crate::assets::files::{Entry, FileVersion, Files};
use crate::assets::picture::Picture;
use crate::base::digest::Digest;
use crate::base::memo::Memo;
use crate::base::problem::{Place, Problem};
use crate::model::artwork::Artwork;
use crate::model::fields::Value;

/// Room for the verdicts on a face's effects and pictures, and for those of faces that have gone.
const VERDICTS_OF_A_FACE: usize = 8;
const SPARE_VERDICTS: usize = 1000;
/// An edit to one card changes its front, and perhaps its back.
const FACES_SENT: usize = 2;

/// What a face turned out to need, besides its [`FaceRequest`].
#[derive(Default)]
pub(super) struct Inputs {
    pub templates: Vec<Arc<Template>>,
    pub pictures: Vec<Arc<Picture>>,
    pub is_numbered: Arc<AtomicBool>,
}

struct CachedFace {
    drawn: Arc<ComposedFace>,
    files: Vec<(Entry, FileVersion)>,
    /// The piece's number and the size of its set, if it shows either. Other faces survive a new
    /// row.
    numbers: Option<(usize, usize)>,
}

#[derive(Default)]
struct Generations {
    recent: FxHashMap<Digest, Arc<CachedFace>>,
    /// Those that have not been asked for since the last sweep.
    older: FxHashMap<Digest, Arc<CachedFace>>,
}

pub(crate) struct FaceCache {
    faces: Mutex<Generations>,
    /// The folders in which the faces' files were looked for, as they were then.
    folders: Mutex<BTreeMap<PathBuf, (Entry, Digest)>>,
    pub(super) templates: Arc<KnownTemplates>,
    /// Why a layer cannot be drawn, if it cannot.
    pub verdicts: Arc<Memo<Digest, Option<Problem>>>,
    /// Is sent the first faces that each piece of work composes anew.
    listener: Sender<Arc<Artwork>>,
    composed: AtomicUsize,
}

impl FaceCache {
    pub fn new(listener: Sender<Arc<Artwork>>) -> Self {
        Self {
            faces: Mutex::default(),
            folders: Mutex::default(),
            templates: Arc::default(),
            verdicts: Arc::default(),
            listener,
            composed: AtomicUsize::new(0),
        }
    }

    /// Runs `work`, which may draw from `files` with this memory. One such piece of work runs at a
    /// time.
    pub fn during<T>(&self, files: &Files, work: impl FnOnce() -> T) -> T {
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        if folders
            .values()
            .any(|(folder, then)| files.survey(folder) != *then)
        {
            *self.faces.lock().unwrap_or_else(PoisonError::into_inner) = Generations::default();
            folders.clear();
        }
        self.composed.store(0, Ordering::Relaxed);
        let result = work();
        for folder in files.folders_searched() {
            folders
                .entry(folder.path().to_owned())
                .or_insert_with(|| (folder.clone(), files.survey(&folder)));
        }
        result
    }

    /// Forgets the faces that nobody has asked for since the last sweep. If none was asked for, the
    /// game could not be read, and will want them again once it is mended.
    pub fn sweep(&self) {
        let mut faces = self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        if !faces.recent.is_empty() {
            faces.older = std::mem::take(&mut faces.recent);
        }
        // A picture may have failed only because it was being written.
        let room = SPARE_VERDICTS + VERDICTS_OF_A_FACE * faces.older.len();
        self.verdicts.prune(room, Option::is_none);
        self.templates.forget_unused();
    }

    /// `look` stands for whatever else decides how the face comes out.
    pub(super) fn recall(
        &self,
        face: &FaceRequest,
        files: &Files,
        look: Digest,
        draw: impl FnOnce(&mut Inputs) -> Arc<ComposedFace>,
    ) -> Arc<ComposedFace> {
        let key = key(face, look);
        let numbers = (face.piece.number, face.piece.origin.rows);
        let faces = || self.faces.lock().unwrap_or_else(PoisonError::into_inner);
        let known = {
            let faces = faces();
            faces
                .recent
                .get(&key)
                .or_else(|| faces.older.get(&key))
                .cloned()
        };
        // Asking for the versions also keeps the files watched, though they are not read again.
        let known = known.filter(|known| {
            known.numbers.is_none_or(|then| then == numbers)
                && known
                    .files
                    .iter()
                    .all(|(file, then)| files.version(file) == *then)
        });
        let face = known.unwrap_or_else(|| {
            let mut inputs = Inputs::default();
            let drawn = draw(&mut inputs);
            if self.composed.fetch_add(1, Ordering::Relaxed) < FACES_SENT {
                _ = self.listener.send(drawn.artwork.clone());
            }
            // A face shares its artwork with any that looks the same, and so perhaps the other's
            // copy of a picture.
            let pictures = inputs
                .pictures
                .iter()
                .chain(drawn.artwork.photos().map(|photo| &photo.picture));
            let entries = inputs.templates.iter().map(|template| &template.entry);
            let changeable = entries
                .chain(pictures.map(|picture| &picture.entry))
                .filter_map(|entry| entry.as_ref().filter(|entry| entry.can_change()))
                .map(|entry| (entry.clone(), files.version(entry)));
            let files = changeable.collect();
            let numbers = inputs
                .is_numbered
                .load(Ordering::Relaxed)
                .then_some(numbers);
            Arc::new(CachedFace {
                drawn,
                files,
                numbers,
            })
        });
        // A file that could not be read is not among the inputs.
        if face
            .drawn
            .faults
            .iter()
            .all(|fault| !fault.problem.is_error())
        {
            faces().recent.insert(key, face.clone());
        }
        face.drawn.clone()
    }
}

fn key(face: &FaceRequest, look: Digest) -> Digest {
    let origin = &face.piece.origin;
    let words = [
        &*face.template.name,
        face.shape.name(),
        &origin.game_title,
        &origin.set_title,
        &origin.color,
    ];
    let start = look
        .and(origin.styling.digest())
        .bytes(face.role.name())
        .floats(&[face.size.width, face.size.height])
        .floats(origin.bleed.as_slice())
        .and(origin.language.digest())
        .and(origin.wording.digest);
    face.fields
        .iter()
        .fold(words.iter().fold(start, Digest::bytes), |digest, field| {
            let digest = digest
                .bytes(&*field.key)
                .bytes(field.header.as_deref().unwrap_or_default());
            let digest = digest.number(matches!(field.place, Place::Nowhere).into());
            match &field.value {
                Value::String(text) => digest.bytes("text").bytes(text),
                other => digest.bytes(other.to_string()),
            }
        })
}
