//! What a person's files become: a game as it is, a game from spreadsheets, or proxies.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

use super::new;
use crate::app::proxy::{self, Source};
use crate::app::shelf::Shelf;
use crate::app::upload::Upload;
use crate::assets::files::{PICTURE_ENDINGS, ending_of, stem_of};
use crate::base::names::{capitalised, listed, slug};
use crate::base::problem::{Code, Problem};
use crate::load::{self, DECK_FILE_ENDINGS, PackedFile, ROWS_ENDINGS};

pub(in crate::app) fn import(shelf: &Shelf, body: &[u8]) -> Result<Value, Problem> {
    let upload = Upload::read(body)?;
    let dropped: Vec<String> = upload.files.iter().map(|file| file.name.clone()).collect();
    let mut files = Vec::new();
    for file in upload.files {
        // A ZIP among other files is somebody's backup.
        if ending_of(&file.name) == "zip" && dropped.len() == 1 {
            files = load::unpack(file.bytes, &file.name)?;
        } else if !load::is_hidden(&file.name) {
            files.push((file.name, file.bytes.to_vec()));
        }
    }
    let folder = load::unwrap_folders(&mut files);
    let archive = dropped.first().filter(|name| ending_of(name) == "zip");
    let mut name = folder.or(archive.map(stem_of));
    refuse_repeats(&files)?;
    if let Some(inner) = keep_one_game(&mut files)? {
        let name = Some(inner).filter(|name| !name.is_empty()).or(name);
        return new::add(shelf, &name.unwrap_or_default(), files);
    }

    let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
    let first_with = |endings: &[&str]| {
        names
            .iter()
            .find(|name| endings.contains(&&*ending_of(name)))
    };
    let decks: Vec<&PackedFile> = files.iter().filter(|file| is_deck(file)).collect();
    let list = first_with(DECK_FILE_ENDINGS);
    let source = first_with(&["pdf", "json", "jsonl", "txt"]);
    let leading = list.or(decks.first().map(|(name, _)| name));
    let leading = leading.or(source).map(String::as_str);
    if leading.is_none() && first_with(PICTURE_ENDINGS).is_none() {
        return Err(unusable(&dropped));
    }
    name = name.or(leading.map(stem_of));
    let name = name.unwrap_or_else(|| "My cards".into());
    let title = new::tidied(&capitalised(&name.replace(['_', '-'], " ")));
    let definition = if list.is_none() && !decks.is_empty() {
        (load::GAME_FILE.into(), game_of(&title, &decks).into())
    } else {
        let text = proxy::first_settings(&title, Source::of_files(&files));
        (load::PROXIES_FILE.into(), text.into())
    };
    files.push(definition);
    new::add(shelf, &name, files)
}

/// Two that differ only in capitals would be one file on many disks, and no disk holds a file and
/// a folder of one name.
fn refuse_repeats(files: &[PackedFile]) -> Result<(), Problem> {
    let folders = files
        .iter()
        .flat_map(|(name, _)| name.match_indices('/').map(|(end, _)| &name[..end]));
    let mut seen: BTreeSet<String> = folders.map(str::to_lowercase).collect();
    match files
        .iter()
        .find(|(name, _)| !seen.insert(name.to_lowercase()))
    {
        Some((name, _)) => Err(Problem::error(
            Code::CannotWrite,
            format!("two of the files are called `{name}`"),
        )
        .help("rename one of them")),
        None => Ok(()),
    }
}

/// If there is a game among `files`, keeps only its own, and returns the name of its folder.
fn keep_one_game(files: &mut Vec<PackedFile>) -> Result<Option<String>, Problem> {
    let homes = files.iter().filter_map(|(name, _)| {
        let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        load::is_definition(file).then(|| folder.to_owned())
    });
    let homes: BTreeSet<String> = homes.collect();
    let Some(home) = homes.first() else {
        return Ok(None);
    };
    if homes.iter().any(|other| !other.starts_with(home)) {
        let message = format!("there are several games here: {}", listed(&homes));
        return Err(
            Problem::error(Code::GameNotFound, message).help("drop in one of those folders")
        );
    }
    // Games in a `cards/` share the `templates/` and `fonts/` beside it.
    let above = home
        .trim_end_matches('/')
        .rsplit_once('/')
        .map(|(above, _)| above);
    let shared = above.and_then(|above| above.strip_suffix(load::GAMES_FOLDER));
    let own: BTreeSet<String> = files.iter().map(|(name, _)| name.clone()).collect();
    files.retain_mut(|(name, _)| {
        let is_shared = |rest: &&str| {
            (rest.starts_with("templates/") || rest.starts_with("fonts/"))
                && !own.contains(&format!("{home}{rest}"))
        };
        let borrowed = shared
            .and_then(|top| name.strip_prefix(top))
            .filter(is_shared);
        let kept = name.strip_prefix(home).or(borrowed).map(str::to_owned);
        kept.map(|kept| *name = kept).is_some()
    });
    let name = Path::new(home).file_name().unwrap_or_default();
    Ok(Some(name.to_string_lossy().into_owned()))
}

fn is_deck((name, bytes): &PackedFile) -> bool {
    // A database is to pick cards from, and no deck to print whole.
    ROWS_ENDINGS.contains(&&*ending_of(name)) && !load::proxy::is_database(name, bytes.len())
}

/// A file's name, with that of each of its sheets of cards if there are several.
fn decks_in((file, bytes): &PackedFile) -> Vec<(&str, Option<String>)> {
    let sheets = load::sheets_of_pieces(bytes);
    if sheets.len() < 2 {
        return vec![(file, None)];
    }
    let named = sheets.into_iter().map(|sheet| (&**file, Some(sheet)));
    named.collect()
}

/// A `game.toml` with the decks of each of `spreadsheets`.
fn game_of(title: &str, spreadsheets: &[&PackedFile]) -> String {
    let mut decks = ArrayOfTables::new();
    let mut ids = BTreeSet::new();
    let found = spreadsheets.iter().flat_map(|file| decks_in(file));
    for ((file, sheet), number) in found.zip(1..) {
        let name = sheet.clone().unwrap_or_else(|| stem_of(file));
        let wanted: String = slug(&name).chars().take(20).collect();
        let is_free = load::safe_path(&wanted).is_ok_and(|safe| safe == wanted && ids.insert(safe));
        let mut deck = Table::new();
        deck["id"] = value(if is_free {
            wanted
        } else {
            format!("deck_{number}")
        });
        deck["title"] = value(capitalised(&name));
        deck["data"] = value(file);
        if let Some(sheet) = sheet {
            deck["sheet"] = value(sheet);
        }
        deck["prototype"] = value(true);
        decks.push(deck);
    }
    let mut document = DocumentMut::new();
    document["title"] = value(title);
    document["deck"] = decks.into();
    document.to_string()
}

fn unusable(dropped: &[String]) -> Problem {
    let message = match dropped {
        [] => "there are no files in that".to_owned(),
        _ => format!("cardpress cannot make cards from {}", listed(dropped)),
    };
    Problem::error(Code::GameNotFound, message).help(
        "it takes a spreadsheet (XLSX, ODS or CSV), pictures (PNG, JPEG, WebP, GIF or SVG), a \
         PDF, a deck list, or a ZIP of those",
    )
}
