//! Games are written to a folder, loaded, and read back as text.

mod boxes;
mod game_file;
mod maps;
mod overrides;
mod properties;
mod schema;
mod spreadsheets;
mod untidy_tables;
mod workbooks;

use std::fmt::Write;
use std::path::PathBuf;

use super::load;
use super::locate::{Location, locate};
use super::options::OpenOptions;
use crate::assets::files::Store;
use crate::base::names::excerpt;
use crate::base::problem::{Place, Problem};
use crate::model::fields::Field;
use crate::model::game::{Game, Set};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    fn location(&self, name: &str) -> Location {
        locate(&Store::Disk, &self.path(name)).unwrap()
    }

    fn open(&self, name: &str, options: &OpenOptions) -> Game {
        load(&self.location(name), options).0
    }

    fn game(&self) -> Game {
        self.open("game", &OpenOptions::default())
    }
}

fn with_game(toml: &str) -> Folder {
    Folder::new().with("game/game.toml", toml)
}

/// A game that must have no problems.
#[track_caller]
fn sound(toml: &str) -> Game {
    let game = with_game(toml).game();
    assert_eq!(messages(&game), "");
    game
}

/// One field of every piece, as it prints.
fn column(set: &Set, key: &str) -> Vec<String> {
    set.pieces
        .iter()
        .map(|piece| {
            piece
                .fields
                .get(key)
                .map_or_else(|| "(none)".into(), Field::text)
        })
        .collect()
}

fn ids(set: &Set) -> Vec<&str> {
    set.pieces.iter().map(|piece| piece.id.as_str()).collect()
}

fn problems(game: &Game) -> impl Iterator<Item = &Problem> {
    game.problems
        .iter()
        .chain(game.sets.iter().flat_map(|set| &set.problems))
}

fn messages(game: &Game) -> String {
    problems(game).map(describe).collect()
}

fn describe(problem: &Problem) -> String {
    let mut text = format!("{:?}: {}\n", problem.severity(), problem.message());
    for (place, label) in [(problem.0.place.clone(), problem.0.label.clone())]
        .into_iter()
        .chain(problem.0.related.clone())
    {
        let Some(file) = place
            .file()
            .and_then(|file| file.rsplit(['/', '\\']).next())
        else {
            continue;
        };
        let position = place
            .position()
            .map(|(line, column)| format!(":{line}:{column}"))
            .unwrap_or_default();
        let quoted = match &place {
            Place::Text(source, span) => format!(" «{}»", excerpt(&source.text[span.clone()])),
            _ => String::new(),
        };
        writeln!(
            text,
            "{}",
            format!("  at {file}{position}{quoted} {label}").trim_end()
        )
        .unwrap();
    }
    if problem.pieces().next().is_some() {
        writeln!(
            text,
            "  on {}",
            problem.pieces().collect::<Vec<_>>().join(", ")
        )
        .unwrap();
    }
    if let Some(hint) = problem.hint() {
        writeln!(text, "  help: {hint}").unwrap();
    }
    text
}

/// Each case's messages under its title, for a snapshot.
#[track_caller]
fn catalogue<'a>(cases: impl IntoIterator<Item = (&'a str, Game)>) -> String {
    let section = |(title, game): (&str, Game)| {
        assert_ne!(messages(&game), "", "nothing was said about {title}");
        format!("# {title}\n{}\n", messages(&game))
    };
    cases.into_iter().map(section).collect()
}

#[test]
fn built_in_games_load_without_a_word() {
    for name in crate::assets::files::built_in::games() {
        let (game, _) = load(
            &Location::BuiltIn(name, Store::Disk),
            &OpenOptions::default(),
        );
        assert_eq!((game.id.as_str(), messages(&game).as_str()), (name, ""));
        assert!(game.sets.iter().all(|set| set.copies() > 0));
    }
}

#[test]
fn a_game_is_found_by_folder_file_or_name() {
    let folder = with_game("")
        .with("notepad/Game.toml.txt", "")
        .with("art/deck.csv", "")
        .with("deck.docx", "");
    assert!(
        matches!(folder.location("game"), Location::Definition(path) if path.path() == folder.path("game/game.toml"))
    );
    assert!(matches!(
        folder.location("game/game.toml"),
        Location::Definition(_)
    ));
    assert!(matches!(
        folder.location("notepad"),
        Location::Definition(_)
    ));
    assert!(matches!(
        folder.location("art/deck.csv"),
        Location::Spreadsheet(_)
    ));
    assert_eq!(
        locate(&Store::Disk, "System Shock".as_ref())
            .unwrap()
            .name(),
        "system-shock"
    );

    let paths = [
        folder.path("art"),
        folder.path("deck.docx"),
        "sytem-shock".into(),
        "sewers".into(),
        "zzz".into(),
    ];
    let refusals: String = paths
        .iter()
        .map(|path| describe(&locate(&Store::Disk, path).unwrap_err()))
        .collect();
    insta::assert_snapshot!(
        refusals
            .replace(&folder.path("").display().to_string(), "")
            .replace('\\', "/")
    );
}
