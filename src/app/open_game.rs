//! The game that the page shows, and how to read it again.

use std::sync::Arc;

use super::edits::OverridesFile;
use super::options::PreviewOptions;
use super::pictures::PictureStore;
use crate::assets::files::{Entry, Store};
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
    /// What the command line chose.
    pub options: BuildOptions,
    pub overrides: OverridesFile,
    pub pictures: PictureStore,
    /// The faces of earlier readings, so that only those that changed are composed again.
    pub cache: Arc<FaceCache>,
}

impl OpenGame {
    pub fn new(location: Location, options: &PreviewOptions) -> Self {
        Self {
            id: location.game_id(),
            overrides: OverridesFile::of(&location, &options.open),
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
            pictures: PictureStore::default(),
            cache: Arc::default(),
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

    /// The game as it is saved.
    pub fn read(&self) -> Project {
        self.read_in(None)
    }

    /// The same in another of its languages, if one is given.
    pub fn read_in(&self, language: Option<&str>) -> Project {
        let in_language = |open: OpenOptions| OpenOptions {
            language: language.map(str::to_owned).or(open.language),
            ..open
        };
        let file = &self.overrides.entry;
        loop {
            let existed = file.exists();
            let (game, files) = if existed {
                load::load(&self.location, &in_language(self.with_overrides()))
            } else {
                let open = in_language(self.open.clone());
                load::load_unsaved(&self.location, &open, file.path(), "")
            };
            // An editor may have made or removed the file in the meantime.
            if existed == files.version(file).is_some() {
                return Project {
                    cache: Some(self.cache.clone()),
                    ..Project::new(game, vec![files])
                };
            }
        }
    }

    /// The game as it would be if its overrides file held `text`.
    pub fn read_with(&self, text: &str) -> Project {
        let (game, files) = load::load_unsaved(
            &self.location,
            &self.open,
            self.overrides.entry.path(),
            text,
        );
        Project::new(game, vec![files])
    }

    fn with_overrides(&self) -> OpenOptions {
        let mut open = self.open.clone();
        if self.overrides.command.is_some() {
            open.overrides.push(self.overrides.entry.path().to_owned());
        }
        open
    }
}
