//! One game while it is being looked at: read again whenever its files change.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use super::edits::Histories;
use super::gallery::Gallery;
use super::open_game::OpenGame;
use super::options::PreviewOptions;
use super::pictures::PictureUse;
use crate::assets::files::{Files, Store};
use crate::load::Location;

/// How long a request waits for a change before it is told that there is none.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// The least time between two looks at the files. Looking works on every system and disk, as
/// notifications do not.
const PAUSE: Duration = Duration::from_millis(25);
/// Time for an editor to finish a file that it has begun to write.
const SETTLING: Duration = Duration::from_millis(8);

pub(super) struct Session {
    pub game: OpenGame,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The last gallery, once there is one.
    gallery: Option<Arc<Gallery>>,
    /// What it was made from; `None` if it is known to be out of date.
    files: Option<Arc<Files>>,
    histories: Histories,
}

impl Session {
    pub fn new(location: Location, options: &PreviewOptions) -> Self {
        Self {
            game: OpenGame::new(location, options),
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_on_disk(&self) -> bool {
        matches!(self.game.store, Store::Disk)
    }

    /// The gallery as soon as its version is not `known`, or nothing after a while.
    pub fn gallery_after(&self, known: Option<u64>) -> Option<Arc<Gallery>> {
        // A browser's worker cannot sleep. It asks again whenever a file may have changed.
        if !self.is_on_disk() {
            return Some(self.gallery()).filter(|gallery| Some(gallery.version) != known);
        }
        let start = Instant::now();
        while start.elapsed() < LONGEST_WAIT {
            let looked = Instant::now();
            let gallery = self.gallery();
            if Some(gallery.version) != known {
                return Some(gallery);
            }
            // Thousands of pictures take a while to look at, and should not keep a core busy.
            std::thread::sleep((looked.elapsed() * 15).clamp(PAUSE, PAUSE * 20));
        }
        None
    }

    fn gallery(&self) -> Arc<Gallery> {
        let mut state = self.state();
        match (&state.gallery, &state.files) {
            (Some(gallery), Some(files)) if !files.have_changed() => return gallery.clone(),
            (_, Some(_)) if self.is_on_disk() => std::thread::sleep(SETTLING),
            _ => {}
        }
        let project = self.game.read();
        state.histories.watch();
        let last = state.gallery.as_deref();
        // It starts from the time, so that a page that outlives the server does not take a new
        // gallery for its own.
        let now = || {
            SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_millis() as u64
        };
        let version = match last {
            Some(last) => last.version + 1,
            None if self.is_on_disk() => now(),
            None => 0,
        };
        let gallery = Arc::new(Gallery::new(
            &self.game,
            &project,
            last,
            version,
            &state.histories,
        ));
        self.game
            .pictures
            .keep_faces(PictureUse::Gallery, gallery.images());
        if !gallery.is_broken {
            self.game.cache.sweep();
        }
        state.gallery = Some(gallery.clone());
        state.files = Some(project.files().clone());
        gallery
    }

    /// Runs `work`, which may change the game, while nothing else can.
    pub fn change<T>(&self, work: impl FnOnce(&mut Histories) -> T) -> T {
        let mut state = self.state();
        state.files = None;
        work(&mut state.histories)
    }
}
