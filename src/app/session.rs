//! One game while it is being looked at: read again whenever its files change.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, UNIX_EPOCH};

use super::background::drop_in_background;
use super::edits::Histories;
use super::gallery::Gallery;
use super::loaded_game::LoadedGame;
use super::open_game::{Caches, OpenGame};
use super::options::PreviewOptions;
use super::pictures::PictureUse;
use crate::assets::files::{Shortlist, Store};
use crate::load::Location;

/// How long a request waits for a change before it is told that there is none.
const LONGEST_WAIT: Duration = Duration::from_secs(15);
/// The least time between two looks at the shortlist. Looking works on every system and disk, as
/// notifications do not.
const SHORT_PAUSE: Duration = Duration::from_millis(2);
/// The least time between two looks at every file.
const PAUSE: Duration = Duration::from_millis(25);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// Time for an editor to go on with a file that it has begun to write.
const SETTLING: Duration = Duration::from_millis(8);
/// After this many readings, a game whose files keep changing is shown as it was read.
const READINGS: usize = 4;

pub(super) struct Session {
    pub game: OpenGame,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// There is none until it is asked for.
    last: Option<Shown>,
    /// Whether the page has changed something since.
    is_outdated: bool,
    histories: Histories,
}

/// A gallery, and what it was made from.
struct Shown {
    gallery: Arc<Gallery>,
    loaded: LoadedGame,
    shortlist: Shortlist,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    AtShortlist,
    AtEveryFile,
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

    /// Elsewhere there is no sleeping, and no file is ever half written.
    fn is_on_disk(&self) -> bool {
        matches!(self.game.store, Store::Disk)
    }

    /// The gallery as soon as its version is not `known`, or nothing after a while.
    pub fn gallery_after(&self, known: Option<u64>) -> Option<Arc<Gallery>> {
        let newer = |look| Some(self.gallery(look)).filter(|own| Some(own.version) != known);
        // A browser's worker asks again whenever a file may have changed.
        if !self.is_on_disk() {
            return newer(Look::AtEveryFile);
        }
        let start = Instant::now();
        let mut next_full_look = start;
        while start.elapsed() < LONGEST_WAIT {
            let looked = Instant::now();
            let look = if looked < next_full_look {
                Look::AtShortlist
            } else {
                Look::AtEveryFile
            };
            if let Some(gallery) = newer(look) {
                return Some(gallery);
            }
            // Thousands of pictures, or a slow disk, should not keep a core busy.
            let rest = |least| (looked.elapsed() * 20).clamp(least, LONGEST_PAUSE);
            std::thread::sleep(match look {
                Look::AtShortlist => rest(SHORT_PAUSE),
                Look::AtEveryFile => {
                    next_full_look = Instant::now() + rest(PAUSE);
                    SHORT_PAUSE
                }
            });
        }
        None
    }

    fn gallery(&self, look: Look) -> Arc<Gallery> {
        let state = &mut *self.state();
        if let Some(last) = &state.last
            && !state.is_outdated
            && !last.shortlist.has_changed()
            && !(look == Look::AtEveryFile && last.loaded.project.files().have_changed())
        {
            return last.gallery.clone();
        }
        let last = state.last.take();
        let (mut gallery, loaded, shortlist) = self.read_settled(last, state.is_outdated);
        state.histories.watch();
        gallery.add_histories(&state.histories);
        let pictures = &self.game.pictures;
        pictures.keep_faces(PictureUse::Gallery, gallery.images());
        self.game.caches().saved.sweep();
        let gallery = Arc::new(gallery);
        state.is_outdated = false;
        state.last = Some(Shown {
            gallery: gallery.clone(),
            loaded,
            shortlist,
        });
        gallery
    }

    /// Reads the game at once, and starts again if an editor turns out not to have finished.
    fn read_settled(
        &self,
        last: Option<Shown>,
        is_outdated: bool,
    ) -> (Gallery, LoadedGame, Shortlist) {
        let earlier = last.as_ref().map(|last| last.gallery.clone());
        let version =
            (earlier.as_ref()).map_or_else(|| self.first_version(), |own| own.version + 1);
        let is_watched = last.is_some() && self.is_on_disk();
        // A game that has lost a file for a moment would have to be composed anew.
        if is_watched && last.as_ref().is_some_and(|last| last.shortlist.has_gap()) {
            std::thread::sleep(SETTLING);
        }
        let mut before = last.map(|last| last.loaded);
        let mut readings = 0;
        loop {
            // A browser has no such clock.
            let start = is_watched.then(Instant::now);
            // The caches know files by their versions.
            if before
                .take_if(|own| own.project.files().were_quietly_rewritten())
                .is_some()
            {
                *self.game.caches() = Caches::new(&self.game.pictures);
            }
            drop_in_background(before.take_if(|_| is_outdated));
            let loaded = LoadedGame::now(&self.game, before);
            let gallery = Gallery::new(&self.game, &loaded.project, earlier.as_deref(), version);
            let shortlist = loaded.project.files().shortlist();
            readings += 1;
            if let Some(start) = start {
                std::thread::sleep(SETTLING.saturating_sub(start.elapsed()));
            }
            if !is_watched || readings == READINGS || !shortlist.has_changed() {
                drop_in_background(earlier);
                return (gallery, loaded, shortlist);
            }
            before = Some(loaded);
        }
    }

    /// It is the time, so that a page that outlives the engine does not take a new gallery for its
    /// own.
    fn first_version(&self) -> u64 {
        match self.game.store {
            Store::Hosted(volume) => volume.clock(),
            Store::Disk => UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
            _ => 0,
        }
    }

    /// Runs `work`, which may change the game, while nothing else can.
    pub fn change<T>(&self, work: impl FnOnce(&mut Histories) -> T) -> T {
        let mut state = self.state();
        state.is_outdated = true;
        work(&mut state.histories)
    }
}
