//! A folder tree of pictures as cards, each named by its file.

use std::path::Path;
use std::sync::Arc;

use super::card::SourceCard;
use super::common_backs;
use super::faces::picture_face;
use super::pairs::{self, Scanned};
use crate::assets::files::{Entry, Files, PICTURE_ENDINGS, Wanted};
use crate::base::names::{counted, slug};
use crate::base::problem::{Advice, Affected, Code, Place, Problem, hint};
use crate::model::fields::{Field, Fields};
use crate::model::game::{Origin, Piece, Role};

/// Pictures that a scanner or phone may save, and that cannot be drawn.
const OTHER_ENDINGS: &[&str] = &["tif", "tiff", "bmp", "heic", "avif", "psd", "pdf"];

/// What is in the folders `except` is passed over, unless the scans are in one.
pub(super) fn cards(
    files: &mut Files,
    folder: usize,
    except: &[Entry],
    problems: &mut Vec<Problem>,
) -> Vec<SourceCard> {
    let home = files.home().clone();
    let mut all = files.walk(&home);
    for folder in except.iter().filter(|folder| !home.is_within(folder)) {
        all.retain(|file| !file.is_within(folder));
    }
    let with_ending = |endings: &'static [&str]| {
        all.iter()
            .filter(move |file| endings.contains(&&*file.ending()))
    };
    let mut pictures: Vec<&Entry> = with_ending(PICTURE_ENDINGS).collect();
    // As a file manager lists them: 2 before 10, and capitals with small letters.
    pictures.sort_by(|one, other| {
        let name = |file: &Entry| {
            file.path()
                .with_extension("")
                .to_string_lossy()
                .to_lowercase()
        };
        alphanumeric_sort::compare_str(name(one), name(other)).then(one.path().cmp(other.path()))
    });
    let mut scanned = pairs::join(&pictures, home.path(), problems);
    common_backs::hand_out(&mut scanned, problems);
    if let Some(other) = with_ending(OTHER_ENDINGS).next() {
        let files = counted(with_ending(OTHER_ENDINGS).count(), "file");
        let message = format!(
            "passed over {files} of a kind that cannot be drawn, such as {}",
            other.shown()
        );
        problems.push(
            Problem::note(Code::ScanPassedOver, message).help("save scans as JPEG, PNG or WebP"),
        );
    }
    if scanned.is_empty() {
        problems.push(
            Problem::error(
                Code::GameNotFound,
                format!(
                    "the folder `{}` has neither a game.toml nor pictures of cards",
                    home.shown()
                ),
            )
            .help(hint![
                "give ",
                Advice::option("from"),
                " a game, a spreadsheet, a JSON file, or a folder of JPEG, PNG or WebP scans"
            ]),
        );
    }
    for file in &pictures {
        files.lend(&file.shown(), (*file).clone());
    }

    let origin = Arc::new(Origin {
        game_title: "Proxy".into(),
        rows: scanned.len(),
        ..Origin::default()
    });
    let card = |(index, scanned): (usize, Scanned)| {
        let Scanned {
            name,
            front,
            back,
            doubt,
        } = scanned;
        let file = front.file;
        let faces = [
            Some(picture_face(Role::Front, &file.shown())),
            back.map(|back| picture_face(Role::Back, &back.shown())),
        ];
        let name = name.replace('_', " ");
        let place = Place::File(file.shown().into());
        let piece = Piece {
            id: slug(&name),
            count: 1,
            aliases: shorter_names(&name),
            fields: Fields::distinct(vec![Field::new("name", name.as_str(), place.clone())]),
            replaced: None,
            name,
            faces: faces.into_iter().flatten().collect(),
            place,
            number: index + 1,
            origin: origin.clone(),
        };
        problems.extend(doubt.map(|doubt| {
            doubt.affects(Affected {
                set: String::new(),
                id: piece.id.clone(),
                name: piece.name.clone(),
                field: None,
                place: piece.place.clone(),
            })
        }));
        let folders = file.path().parent().into_iter().flat_map(Path::iter);
        let mut codes: Vec<String> = folders
            .map(|name| name.to_string_lossy().into_owned())
            .collect();
        codes.extend(piece.name.split(['(', '[']).skip(1).map(str::to_owned));
        SourceCard {
            codes,
            ..SourceCard::new(piece, folder)
        }
    };
    scanned.into_iter().enumerate().map(card).collect()
}

/// `012 - Old Map (ABC).full` also goes by `Old Map`.
fn shorter_names(name: &str) -> Vec<String> {
    let bare = name
        .split(['(', '['])
        .next()
        .unwrap_or(name)
        .trim_end_matches(".full")
        .trim();
    let numbered = bare
        .split_once([' ', '-', '.'])
        .filter(|(first, _)| first.contains(|c: char| c.is_ascii_digit()));
    let names = [Some(bare), numbered.map(|(_, rest)| rest)]
        .into_iter()
        .flatten();
    names
        .filter(|short| *short != name && short.contains(char::is_alphabetic))
        .map(str::to_owned)
        .collect()
}

/// The file that a card's front is a scan of.
pub(super) fn file_of(card: &SourceCard, folders: &[Files]) -> Option<Entry> {
    let scan = card.piece.face(Role::Front)?.changes.get("scan")?;
    let files = folders.get(card.folder)?;
    files.look_for(&scan.text(), Wanted::Picture, None)?.real()
}
