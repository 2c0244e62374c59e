//! Draws faces for the page. One that has just changed is begun before the page can ask for it,
//! while the rest of the game is still being checked.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Sender};

use crate::base::digest::Digest;
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::model::artwork::Artwork;
use crate::output::recent_layers::RecentLayers;
use crate::output::screen;

/// Of the pictures that were drawn ahead, and have not been asked for.
const MOST_KEPT: usize = 4;

pub(super) struct FacePictures {
    painter: Arc<Painter>,
    /// Takes the faces that are likely to be asked for next.
    pub expected: Sender<Arc<Artwork>>,
}

#[derive(Default)]
struct Painter {
    layers: RecentLayers,
    /// By the digest of the face, and the width.
    pngs: Memo<(Digest, u32), Result<Vec<u8>, Problem>>,
    /// The width that was last asked for, or 0.
    width: AtomicU32,
}

impl Default for FacePictures {
    fn default() -> Self {
        let painter = Arc::<Painter>::default();
        let (expected, faces) = mpsc::channel::<Arc<Artwork>>();
        let own = painter.clone();
        // It ends with the last sender. A browser has no threads, and draws only what is asked for.
        _ = std::thread::Builder::new().spawn(move || {
            for face in faces {
                match own.width.load(Ordering::Relaxed) {
                    0 => {}
                    width => {
                        own.pngs.keep_within(MOST_KEPT);
                        _ = own.png(&face, width);
                    }
                }
            }
        });
        Self { painter, expected }
    }
}

impl FacePictures {
    /// With its bleed, and `width` pixels between its cuts.
    pub fn png(&self, artwork: &Artwork, width: u32) -> Result<Vec<u8>, Problem> {
        self.painter.width.store(width, Ordering::Relaxed);
        let png = self.painter.png(artwork, width);
        self.painter.pngs.forget(&Painter::key(artwork, width));
        png
    }
}

impl Painter {
    fn key(artwork: &Artwork, width: u32) -> (Digest, u32) {
        (
            artwork.digest,
            screen::width_within_limit(width, artwork.size),
        )
    }

    fn png(&self, artwork: &Artwork, width: u32) -> Result<Vec<u8>, Problem> {
        let key @ (_, width) = Self::key(artwork, width);
        let png = self.pngs.get(key, || {
            screen::png(&screen::face_among(&self.layers, artwork, width)?)
        });
        // A picture that could not be read this time may be readable the next.
        png.inspect_err(|_| _ = self.pngs.forget(&key))
    }
}
