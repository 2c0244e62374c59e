//! A new game folder: the starter game, or an editable copy of a built-in one.

use std::path::{Path, PathBuf};

use super::disk;
use crate::assets::files::{Bytes, Entry, Files, built_in, folder_of};
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Problem};
use crate::model::theme::Theme;

/// Writes a small starter game in `folder`, or a copy of the built-in game `from`, and returns the
/// files written.
///
/// The folder must be new or empty. If anything fails, it is left as it was.
pub fn new_game(folder: &Path, from: Option<&str>) -> Result<Vec<PathBuf>, Problem> {
    let source = from.map_or_else(|| Ok(Files::built_ins_only()), built_in_game)?;
    let top = if from.is_some() {
        source.home().clone()
    } else {
        source.home().join("starter")
    };
    let mut contents = Vec::new();
    for file in source.walk(&top) {
        let name = file.path().strip_prefix(top.path()).unwrap_or(file.path());
        contents.push((name.to_owned(), source.read(&file)?));
    }
    write(folder, contents)
}

/// Like [`new_game`], for a small game in one of the [`themes`](crate::themes), with a copy of that
/// theme's card and back in its `templates` folder.
pub fn new_themed_game(folder: &Path, theme: &str) -> Result<Vec<PathBuf>, Problem> {
    let theme = Theme::named(theme)?;
    let source = Files::built_ins_only();
    let read = |name: &str| source.read(&source.home().join(name));
    let cards = if theme.has_suits { "suits" } else { "cards" };
    let rows = read(&format!("themed/{cards}.toml"))?;
    let game = String::from_utf8_lossy(&[read("themed/game.toml")?, rows].concat())
        .replace("THEME", theme.name);
    let mut contents = vec![("game.toml".into(), game.into_bytes().into())];
    for name in [theme.card, theme.back] {
        contents.push((Path::new("templates").join(name), read(name)?));
    }
    write(folder, contents)
}

fn write(folder: &Path, mut contents: Vec<(PathBuf, Bytes)>) -> Result<Vec<PathBuf>, Problem> {
    refuse_to_overwrite(folder)?;
    contents.sort();
    disk::write_folder(folder, &contents)?;
    Ok(contents
        .into_iter()
        .map(|(name, _)| folder.join(name))
        .collect())
}

fn built_in_game(name: &str) -> Result<Files, Problem> {
    let games = built_in::games();
    let typed = fold(
        name.trim_end_matches(['/', '\\'])
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or(name),
    );
    games
        .iter()
        .find(|game| fold(game) == typed)
        .map(|game| Files::built_in(game))
        .ok_or_else(|| {
            let part_of = || {
                games
                    .iter()
                    .copied()
                    .find(|game| typed.len() > 2 && fold(game).contains(&typed))
            };
            Problem::error(
                Code::GameNotFound,
                format!("there is no built-in game called `{}`", excerpt(name)),
            )
            .suggest(
                nearest(name, games.iter().copied()).or_else(part_of),
                format!(
                    "choose from {}; a game of your own is copied like any folder",
                    games.join(", ")
                ),
            )
        })
}

fn refuse_to_overwrite(folder: &Path) -> Result<(), Problem> {
    let is_free = match folder.symlink_metadata() {
        Ok(_) => folder.is_dir() && Entry::disk(folder).children().is_empty(),
        Err(_) => true,
    };
    if is_free {
        return Ok(());
    }
    let numbered = (2..1000).map(|number| {
        folder_of(folder).join(format!(
            "{}-{number}",
            folder.file_name().unwrap_or("game".as_ref()).display()
        ))
    });
    let unused = numbered
        .map(Entry::disk)
        .find(|other| !other.exists())
        .map(|other| other.shown());
    Err(Problem::error(
        Code::CannotWrite,
        format!(
            "`{}` is already there, and `new` never overwrites",
            folder.display()
        ),
    )
    .help(format!(
        "choose a name that is free, such as `{}`",
        unused.unwrap_or_else(|| "my-game".into())
    )))
}
