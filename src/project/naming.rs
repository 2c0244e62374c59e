//! Names for games' folders and their PDFs, of which no two are the same on any disk.

use std::path::{Component, Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::preflight::Preflight;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::impose::Imposed;
use crate::load::Location;
use crate::model::game::Game;

/// The same for names that Windows or macOS takes for one file.
pub(super) fn on_any_disk(name: &str) -> String {
    name.trim_end_matches(['.', ' '])
        .nfc()
        .flat_map(char::to_lowercase)
        .collect()
}

/// The whole path of a game's `game.toml` or spreadsheet, if that is on the disk.
pub(super) fn source(location: &Location) -> Option<PathBuf> {
    match location {
        Location::Definition(file) | Location::Spreadsheet(file) | Location::Proxies(file) => {
            file.on_disk()?.canonicalize().ok()
        }
        Location::BuiltIn(..) => None,
    }
}

/// The way from `folder` to `source`, which stays true when both are moved together.
pub(super) fn way_to(source: &Path, folder: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    let pairs = folder.components().zip(source.components());
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let way: PathBuf = up.chain(source.components().skip(shared)).collect();
    way.into_os_string().into_string().ok()
}

/// Where the way `earlier` leads from `folder`, if a game is still there and `own` leads elsewhere.
pub(super) fn other_game(own: &str, earlier: &str, folder: &Path) -> Option<PathBuf> {
    let [own, earlier] = [own, earlier].map(|way| folder.join(way).canonicalize().ok());
    earlier.filter(|earlier| Some(earlier) != own.as_ref())
}

/// The note for writing over `path`, which was made from the game at `other`.
pub(super) fn note_namesake(path: &Path, other: &Path) -> Problem {
    let message = format!(
        "{} was made from another game of the same name, {}, and has been replaced",
        path.display(),
        other.display()
    );
    Problem::note(Code::FolderTaken, message).help(hint![
        "to keep both, rename one game, or give each its own ",
        Advice::option("out")
    ])
}

/// The note for a reprint whose record was made from the game at `other`.
pub(super) fn note_compared_with(other: &Path) -> Problem {
    let message = format!(
        "this is compared with a build of another game of the same name, {}",
        other.display()
    );
    Problem::note(Code::FolderTaken, message).help(hint![
        "unless that is an earlier copy of this game, rename one, or give each its own ",
        Advice::option("out")
    ])
}

/// Gives a number to each game that would have the folder of an earlier one, and says so.
pub(super) fn keep_apart<'a>(games: impl Iterator<Item = &'a mut Game>, locations: &[Location]) {
    let mut taken: FxHashSet<String> = locations
        .iter()
        .map(|location| on_any_disk(&location.game_id()))
        .collect();
    let mut owners = FxHashMap::default();
    let mut given = FxHashMap::<_, String>::default();
    for (index, game) in games.enumerate() {
        let owner = *owners.entry(on_any_disk(&game.id)).or_insert(index);
        // A game that is named twice is still one game.
        let identity = (game.id.clone(), source(&locations[index]));
        if owner == index {
            given.insert(identity.clone(), game.id.clone());
        }
        if let Some(id) = given.get(&identity) {
            game.id = id.clone();
            continue;
        }
        let mut number = 2;
        while !taken.insert(on_any_disk(&format!("{}-{number}", game.id))) {
            number += 1;
        }
        game.id = format!("{}-{number}", game.id);
        given.insert(identity, game.id.clone());
        let message = format!(
            "{} and {} have one name, so the second is written to the folder `{}`",
            shown(&locations[owner]),
            shown(&locations[index]),
            game.id
        );
        game.problems.push(
            Problem::note(Code::FolderTaken, message)
                .help("to give each a folder of its own in every command, rename one of them"),
        );
    }
}

fn shown(location: &Location) -> String {
    match location {
        Location::Definition(file) | Location::Spreadsheet(file) | Location::Proxies(file) => {
            file.path().display().to_string()
        }
        Location::BuiltIn(name, _) => format!("the built-in {name}"),
    }
}

/// The file name for the PDF that starts with the sheets of `first`.
pub(super) fn pdf(preflight: &Preflight, first: &Imposed, is_reprint: bool) -> String {
    let game = preflight.game;
    // Proxies have no id of their own.
    let id = if preflight.settings.combine && !game.id.is_empty() {
        &game.id
    } else {
        &preflight.proofs[first.sets[0].index].set.id
    };
    let id = game.languages.stem(id);
    if !is_reprint {
        return format!("{id}.pdf");
    }
    // The id of another set, or of the game, may itself end in `-changed`.
    let ids = game.sets.iter().map(|set| &set.id).chain([&game.id]);
    let taken: FxHashSet<String> = ids.map(|id| on_any_disk(id)).collect();
    let mut stem = format!("{id}-changed");
    let mut number = 1;
    while taken.contains(&on_any_disk(&stem)) {
        number += 1;
        stem = format!("{id}-changed-{number}");
    }
    format!("{stem}.pdf")
}
