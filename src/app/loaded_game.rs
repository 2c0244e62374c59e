//! A game as it was loaded, which is kept for as long as only its templates and pictures change.

use super::background::drop_in_background;
use super::open_game::OpenGame;
use crate::assets::files::Footprint;
use crate::project::Project;

pub(super) struct LoadedGame {
    pub project: Project,
    /// What was read before any face was composed.
    footprint: Footprint,
}

impl LoadedGame {
    /// The game as its files are now. That is `earlier` again, unless it was made from one that has
    /// changed.
    pub fn now(open: &OpenGame, earlier: Option<Self>) -> Self {
        let scout = (earlier.as_ref()).and_then(|own| own.project.files().send_scout());
        if let Some(earlier) = earlier {
            // An error may pass with no change to any file, as when another program had one locked.
            let is_sound = earlier.project.game.errors().next().is_none();
            let files = earlier.project.files();
            let renew = || files.renewed(&earlier.footprint, scout.clone());
            match is_sound.then(renew).flatten() {
                Some(files) => {
                    let project = Project {
                        cache: Some(open.caches().saved.clone()),
                        ..Project::new(earlier.project.game, vec![files])
                    };
                    return Self { project, ..earlier };
                }
                None => drop_in_background(earlier),
            }
        }
        let project = open.read_after(scout);
        Self {
            footprint: project.files().footprint(),
            project,
        }
    }
}
