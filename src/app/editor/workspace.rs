//! The files that the page can change, in memory.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use toml_edit::Item;

use super::subject::{Reading, SetSubject, Subject};
use crate::app::edits::{Contents, Document, FileChange, Form, Part, UserFile};
use crate::app::open_game::OpenGame;
use crate::assets::files::Files;
use crate::base::problem::{Code, Place, Problem};
use crate::base::report::Report;
use crate::load::{self, Ledger, Location, OpenOptions, Supposed, Unsaved};
use crate::model::game::Game;
use crate::project::Project;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileRole {
    /// The `game.toml`.
    Game,
    Overrides,
    /// The overrides of the language that is shown.
    Translation,
    OtherTranslation,
}

#[derive(Clone)]
pub(super) struct OpenFile {
    pub role: FileRole,
    pub file: UserFile,
    before: Contents,
    pub document: Document,
}

pub(super) struct Workspace<'a> {
    pub open: &'a OpenGame,
    pub options: OpenOptions,
    pub files: Vec<OpenFile>,
    pub uploads: Vec<FileChange>,
    /// Without this, all changes go in one overrides file, just as they are typed.
    pub chooses_files: bool,
    /// Whether it is only to be drawn, so that ids had better stay as they are.
    pub is_trial: bool,
    /// The way to each row of the `game.toml`, by where its name starts, or else the row.
    rows: Arc<FxHashMap<usize, Vec<Part>>>,
    /// The ids that have been given out since it was opened, each after its set's.
    pub new_ids: FxHashSet<(String, String)>,
    /// For each set that has been looked into, whether anything is made from its pieces' ids.
    pub uses_ids: FxHashMap<String, bool>,
}

/// A workspace as it was opened.
pub(super) struct Snapshot {
    language: Option<String>,
    chooses_files: bool,
    files: Vec<OpenFile>,
    /// A copy of `files` that is ready to be changed.
    spare: Mutex<Option<Vec<OpenFile>>>,
    rows: Arc<FxHashMap<usize, Vec<Part>>>,
}

impl Snapshot {
    fn spare(&self) -> MutexGuard<'_, Option<Vec<OpenFile>>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes the copy that the next [`Workspace::reopen`] needs, which is slow for a large game.
    pub fn prepare(&self) {
        self.spare().get_or_insert_with(|| self.files.clone());
    }
}

impl<'a> Workspace<'a> {
    fn empty(open: &'a OpenGame, chooses_files: bool) -> Self {
        Self {
            open,
            options: open.open_options(),
            files: Vec::new(),
            uploads: Vec::new(),
            chooses_files,
            is_trial: false,
            rows: Arc::default(),
            new_ids: FxHashSet::default(),
            uses_ids: FxHashMap::default(),
        }
    }

    /// The files, and the game that they hold.
    pub fn open(open: &'a OpenGame, chooses_files: bool) -> Result<(Self, Reading), Report> {
        let mut workspace = Self::empty(open, chooses_files);
        let translation = open.translation_file();
        if chooses_files || translation.is_none() {
            workspace.add(FileRole::Overrides, open.overrides_file())?;
        }
        if let Some(entry) = translation {
            workspace.add(FileRole::Translation, UserFile::in_own_folder(entry))?;
        }
        if let Location::Definition(entry) = &open.location
            && chooses_files
            && open.is_own()
        {
            workspace.add(FileRole::Game, UserFile::in_own_folder(entry.clone()))?;
        }
        let saved = workspace.reading();
        if workspace.writes_game() {
            workspace.add_other_translations(saved.game());
        }
        Ok((workspace, saved))
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            language: self.options.language.clone(),
            chooses_files: self.chooses_files,
            files: self.files.clone(),
            spare: Mutex::default(),
            rows: self.rows.clone(),
        }
    }

    /// Without parsing, if the files hold just what they did at the `snapshot`.
    pub fn reopen(open: &'a OpenGame, chooses_files: bool, snapshot: &Snapshot) -> Option<Self> {
        let empty = Self::empty(open, chooses_files);
        let is_unchanged = |own: &OpenFile| own.file.read().is_ok_and(|now| now == own.before);
        let is_same = snapshot.chooses_files == chooses_files
            && snapshot.language == empty.options.language
            && snapshot.files.iter().all(is_unchanged);
        is_same.then(|| Self {
            files: (snapshot.spare().take()).unwrap_or_else(|| snapshot.files.clone()),
            rows: snapshot.rows.clone(),
            ..empty
        })
    }

    fn add(&mut self, role: FileRole, file: UserFile) -> Result<(), Report> {
        let before = file.read()?;
        let Ok(parsed) = toml_edit::Document::parse(before.lines()) else {
            let mistakes = self.open.read().game.problems;
            return Err(Report::new(mistakes, Vec::new()).and(file.unreadable().into()));
        };
        self.files.push(OpenFile {
            role,
            file,
            before,
            document: parsed.into_mut().into(),
        });
        if role == FileRole::Game {
            self.find_rows();
        }
        Ok(())
    }

    /// After this, [`Self::row_path`] is for the pieces of a reading of the files as they are now.
    pub fn find_rows(&mut self) {
        self.rows = Arc::new(self.game_file().map(starts_of_rows).unwrap_or_default());
    }

    /// One that cannot be read is left alone, and reported when its language is shown.
    fn add_other_translations(&mut self, game: &Game) {
        let shown = game.languages.code();
        for code in game.languages.codes.iter().skip(1) {
            let entry = self
                .open
                .overrides
                .entry
                .beside(&format!("overrides.{code}.toml"));
            if code != shown && entry.is_file() {
                _ = self.add(FileRole::OtherTranslation, UserFile::in_own_folder(entry));
            }
        }
    }

    pub fn index_of(&self, role: FileRole) -> Option<usize> {
        self.files.iter().position(|file| file.role == role)
    }

    pub fn writes_game(&self) -> bool {
        self.game_file().is_some()
    }

    pub fn game_file(&self) -> Option<&Document> {
        Some(&self.files[self.index_of(FileRole::Game)?].document)
    }

    pub fn game_file_mut(&mut self) -> Result<&mut Document, Problem> {
        let index = self.index_of(FileRole::Game).ok_or_else(|| {
            let message = "that can be done only in a game of your own, which has a game.toml";
            Problem::error(Code::CannotWrite, message)
        })?;
        Ok(&mut self.files[index].document)
    }

    /// The overrides for every language, unless only those of one are open.
    pub fn overrides(&mut self) -> &mut Document {
        &mut self.files[0].document
    }

    /// The index of the overrides file that messages call `shown`.
    pub fn overrides_called(&self, shown: &str) -> Option<usize> {
        let is_it = |own: &OpenFile| own.role != FileRole::Game && own.file.entry.shown() == shown;
        self.files.iter().position(is_it)
    }

    /// The way to the set's table in the `game.toml`, and to its version's.
    pub fn set_paths(&self, set: SetSubject) -> Option<(Vec<Part>, Option<Vec<Part>>)> {
        let game = self.game_file()?;
        let kind = set.set.kind.name();
        let id_of = |path: &[Part]| game.get(path, "id").map(|id| Form::of(id).1);
        let is_it = |path: &Vec<Part>| id_of(path).as_deref().unwrap_or(kind) == set.record.family;
        let path = game.rows(&[], kind).into_iter().find(is_it)?;
        let mut versions = game.rows(&path, "version").into_iter();
        let version = versions.find(|path| id_of(path).as_ref() == Some(&set.set.id));
        Some((path, version))
    }

    /// The way to the row of the `game.toml` that makes this piece and no other.
    pub fn row_path(&self, subject: Subject) -> Option<Vec<Part>> {
        let game = self.game_file()?;
        if !subject.of.has_rows() {
            let (set, _) = self.set_paths(subject.of)?;
            return Some([set, vec!["defaults".into()]].concat());
        }
        let row = subject.row().filter(|row| !row.from_spreadsheet)?;
        let Place::Text(_, span) = &row.place else {
            return None;
        };
        let path = self.rows.get(&span.start)?;
        let is_own = path[0] == subject.of.set.kind.name().into();
        (is_own && !game.table(path)?.contains_key("each")).then(|| path.clone())
    }

    pub fn load(&self) -> (Game, Files, Ledger) {
        let text = |own: &'_ OpenFile| own.document.to_string();
        let applied = self.files.iter();
        let applied =
            applied.filter(|own| matches!(own.role, FileRole::Overrides | FileRole::Translation));
        let texts: Vec<_> = applied
            .map(|own| (own.file.entry.path(), text(own)))
            .collect();
        let overrides = texts.iter().map(|(path, text)| Unsaved { path, text });
        let definition = self.game_file().map(Document::to_string);
        let supposed = Supposed {
            definition: definition.as_deref(),
            overrides: &overrides.collect::<Vec<_>>(),
            keeps_ledger: true,
        };
        load::load_supposing(&self.open.location, &self.options, supposed)
    }

    fn reading(&self) -> Reading {
        let (game, files, ledger) = self.load();
        let project = Project {
            cache: self.is_trial.then(|| self.open.caches().drafts.clone()),
            ..Project::new(game, vec![files])
        };
        Reading { project, ledger }
    }

    /// The game with the changes so far. A `total` that was right in `saved` is kept right.
    pub fn read(&mut self, saved: &Reading) -> Result<Reading, Problem> {
        let changed = self.reading();
        let mut is_mended = false;
        for set in changed.sets() {
            let was = saved
                .set(&set.set.id)
                .ok()
                .and_then(|old| old.record.copies);
            let (Some(was), Some(now), Some((path, version))) =
                (was, set.record.copies, self.set_paths(set))
            else {
                continue;
            };
            let game = self.game_file_mut()?;
            let mut totals = version.into_iter().chain([path]);
            let total = totals.find_map(|path| Some((game.get(&path, "total")?, path)));
            if let Some((total, path)) = total
                && was != now
                && total.as_integer() == Some(was as i64)
            {
                game.set(&path, "total", (now as i64).into())?;
                is_mended = true;
            }
        }
        Ok(if is_mended { self.reading() } else { changed })
    }

    pub fn into_changes(self) -> Result<Vec<FileChange>, Problem> {
        let mut changes = self.uploads;
        for own in self.files {
            changes.push(FileChange {
                after: own.before.rewritten(&own.document)?,
                file: own.file,
                before: own.before,
            });
        }
        Ok(changes)
    }
}

/// Places are those in the text that the document writes, which is the one that is loaded.
fn starts_of_rows(game: &Document) -> FxHashMap<usize, Vec<Part>> {
    let Ok(spanned) = toml_edit::Document::parse(game.to_string()) else {
        return FxHashMap::default();
    };
    let start = |path: &[Part]| {
        let item = path
            .iter()
            .try_fold(spanned.as_item(), |item: &Item, part| match part {
                Part::Key(key) => item.get(key),
                Part::Index(index) => item.get(index),
            });
        Some(item?.get("name").or(item)?.span()?.start)
    };
    let mut starts = FxHashMap::default();
    for (kind, _) in spanned.iter() {
        let Some(row_key) = load::row_key(kind) else {
            continue;
        };
        let sets = game.rows(&[], kind);
        let rows = sets.iter().flat_map(|set| game.rows(set, row_key));
        starts.extend(rows.filter_map(|row| Some((start(&row)?, row))));
    }
    starts
}
