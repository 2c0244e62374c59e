//! The game that the page shows, and how to read it again.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::edits::{OverridesFile, UserFile};
use super::options::PreviewOptions;
use super::pictures::PictureStore;
use crate::assets::files::{Entry, Scout, Store};
use crate::base::problem::{Code, Problem};
use crate::compose::face_cache::FaceCache;
use crate::load::proxy::ProxyFolder;
use crate::load::{self, Location, OpenOptions, PROXIES_FILE};
use crate::project::{BuildOptions, Project};

pub(super) struct OpenGame {
    pub id: String,
    pub location: Location,
    /// Where the user's own files are kept.
    pub store: Store,
    open: OpenOptions,
    /// The one that is shown and printed, in every tab.
    language: Mutex<Language>,
    /// What the command line chose.
    pub options: BuildOptions,
    /// Those for every language.
    pub overrides: OverridesFile,
    pub pictures: PictureStore,
    caches: Mutex<Caches>,
}

/// The faces of earlier readings, so that only those that changed are composed again.
pub(super) struct Caches {
    pub saved: Arc<FaceCache>,
    /// These are apart, so that typing never waits for a gallery that is being drawn.
    pub drafts: Arc<FaceCache>,
}

impl Caches {
    pub fn new(pictures: &PictureStore) -> Self {
        let cache = || Arc::new(FaceCache::new(pictures.faces.expected.clone()));
        Self {
            saved: cache(),
            drafts: cache(),
        }
    }
}

#[derive(Clone)]
struct Language {
    /// `None` for the game's own.
    code: Option<String>,
    /// The overrides file that is for it alone, if edits may go there.
    file: Option<Entry>,
}

impl Language {
    fn of(location: &Location, open: &OpenOptions) -> Self {
        let is_free = open.overrides.is_empty();
        Self {
            code: open.language.clone(),
            file: is_free
                .then(|| load::translation_file(location, open))
                .flatten(),
        }
    }
}

impl OpenGame {
    pub fn new(location: Location, options: &PreviewOptions) -> Self {
        let pictures = PictureStore::default();
        Self {
            id: location.game_id(),
            overrides: OverridesFile::of(&location, &options.open),
            language: Language::of(&location, &options.open).into(),
            store: location.store().clone(),
            location,
            open: OpenOptions {
                pdf_memory: Some(Arc::default()),
                ..options.open.clone()
            },
            options: BuildOptions {
                print: options.print.clone(),
                ..BuildOptions::default()
            },
            caches: Caches::new(&pictures).into(),
            pictures,
        }
    }

    /// The folder that is this game's alone, if it has one.
    pub fn folder(&self) -> Option<Entry> {
        match &self.location {
            Location::Definition(file) | Location::Proxies(file) => Some(file.folder()),
            _ => None,
        }
    }

    pub fn proxies_file(&self) -> Result<&Entry, Problem> {
        match &self.location {
            Location::Proxies(file) => Ok(file),
            _ => Err(Problem::error(
                Code::NotASource,
                format!("this game is not a folder with a {PROXIES_FILE}"),
            )),
        }
    }

    /// Its settings and its sources, if it is a folder of proxies.
    pub fn proxies(&self) -> Result<ProxyFolder, Problem> {
        self.proxies_with(None)
    }

    /// As they would be if its settings were `text`.
    pub fn proxies_with(&self, text: Option<&str>) -> Result<ProxyFolder, Problem> {
        self.proxies_file()?;
        let mut open = self.open.clone();
        // The file for edits need not exist yet.
        open.overrides
            .retain(|path| self.store.entry(path).exists());
        Ok(ProxyFolder::open(&self.location, &open, text))
    }

    /// Whether the page may change its `game.toml`.
    pub fn is_own(&self) -> bool {
        matches!(self.location, Location::Definition(_)) && self.open.overrides.is_empty()
    }

    pub fn overrides_file(&self) -> UserFile {
        let entry = self.overrides.entry.clone();
        let home = self.open.overrides.is_empty().then(|| entry.folder());
        UserFile { entry, home }
    }

    fn language(&self) -> MutexGuard<'_, Language> {
        self.language.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn caches(&self) -> MutexGuard<'_, Caches> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn translation_file(&self) -> Option<Entry> {
        self.language().file.clone()
    }

    /// How it is read, in the language that is chosen.
    pub fn open_options(&self) -> OpenOptions {
        OpenOptions {
            language: self.language().code.clone(),
            ..self.open.clone()
        }
    }

    /// With none, it is the game's own.
    pub fn choose_language(&self, code: Option<String>) -> Result<(), Problem> {
        let open = OpenOptions {
            language: code,
            ..self.open.clone()
        };
        let (game, _) = load::load(&self.location, &open);
        let mut problems = game.problems.into_iter();
        if let Some(unknown) = problems.find(|own| own.0.code == Code::UnknownLanguage)
            && open.language.is_some()
        {
            return Err(unknown);
        }
        *self.language() = Language::of(&self.location, &open);
        Ok(())
    }

    /// The game as it is saved. If it has lost the language that the page chose, it is in its own.
    pub fn read(&self) -> Project {
        self.read_after(None)
    }

    /// The same, with the help of a `scout` that has just been sent.
    pub fn read_after(&self, scout: Option<Arc<Scout>>) -> Project {
        let project = self.read_with(OpenOptions {
            scout,
            ..self.open_options()
        });
        let chosen = self.language().code.clone();
        let game = &project.game;
        let is_lost = chosen.as_ref().is_some_and(|code| {
            !game.sets.is_empty() && !game.languages.code().eq_ignore_ascii_case(code)
        });
        if is_lost && chosen != self.open.language && self.choose_language(None).is_ok() {
            return self.read_in(None);
        }
        project
    }

    /// The same in another of its languages, if one is given.
    pub fn read_in(&self, language: Option<&str>) -> Project {
        let mut open = self.open_options();
        open.language = language.map(str::to_owned).or(open.language);
        self.read_with(open)
    }

    fn read_with(&self, mut open: OpenOptions) -> Project {
        let file = &self.overrides.entry;
        loop {
            let existed = file.exists();
            let (game, files) = if existed {
                load::load(&self.location, &self.with_overrides(open.clone()))
            } else {
                load::load_unsaved(&self.location, &open, file.path(), "")
            };
            // An editor may have made or removed the file in the meantime.
            if existed == files.version(file).is_some() {
                return Project {
                    cache: Some(self.caches().saved.clone()),
                    ..Project::new(game, vec![files])
                };
            }
            open.scout = None;
        }
    }

    fn with_overrides(&self, mut open: OpenOptions) -> OpenOptions {
        if self.overrides.command.is_some() {
            open.overrides.push(self.overrides.entry.path().to_owned());
        }
        open
    }
}
