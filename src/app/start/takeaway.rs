//! A game as a ZIP to keep, and taking a game out of the browser.

use crate::app::open_game::OpenGame;
use crate::app::shelf::Shelf;
use crate::app::{archive, storage};
use crate::assets::files::Entry;
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::load::{self, Location};

/// A spreadsheet's folder and the files of `--with` are not the game's own to hand on.
pub(super) fn can_zip(shelf: &Shelf, game: &Location) -> bool {
    !shelf.has_named_overrides() && !matches!(game, Location::Spreadsheet(_))
}

/// One folder, which builds as the game now shows. A built-in game becomes a copy with its edits.
pub(in crate::app) fn zip(shelf: &Shelf, open: &OpenGame) -> Result<Vec<u8>, Problem> {
    if !can_zip(shelf, &open.location) {
        let message =
            "only a game with a folder of its own, and no `--with`, can be saved as a ZIP";
        return Err(Problem::error(Code::CannotWrite, message));
    }
    let mut files = open.read().files().bundle();
    let edits = open.location.loose_overrides().filter(Entry::is_file);
    files.extend(edits.map(|file| (load::OVERRIDES_FILE.to_owned(), file)));

    let too_much = || {
        let megabytes = limits::UPLOAD_BYTES / 1_000_000;
        let message = format!(
            "the game has more than {} files or {megabytes} MB, so its ZIP could not be opened",
            limits::UPLOAD_FILES
        );
        Problem::error(Code::PastLimit, message).help("use smaller pictures, or fewer")
    };
    let sizes = files.values().map(|file| file.size_up_to(u64::MAX));
    let bytes = sizes.sum::<Result<u64, Problem>>()?;
    if files.len() > limits::UPLOAD_FILES || bytes > limits::UPLOAD_BYTES as u64 {
        return Err(too_much());
    }
    let packed = files.iter().map(|(name, file)| {
        let path = load::safe_path(&format!("{}/{name}", open.id))?;
        Ok((path, file.read_up_to(bytes)?.into_owned()))
    });
    archive::zip(packed.collect::<Result<Vec<_>, Problem>>()?)
}

/// A folder on a disk is for its owner to delete, with the system's way to get it back.
pub(super) fn removable_folder(game: &Location) -> Option<Entry> {
    let folder = game.file()?.folder();
    folder.on_disk().is_none().then_some(folder)
}

pub(in crate::app) fn remove(open: &OpenGame) -> Result<(), Problem> {
    let folder = removable_folder(&open.location).ok_or_else(|| {
        Problem::error(
            Code::CannotWrite,
            "the page deletes no folder from your disk",
        )
        .help("delete it as you would any folder")
    })?;
    for file in open.location.files().walk(&folder) {
        storage::replace(&file, None, || true)?;
    }
    Ok(())
}
