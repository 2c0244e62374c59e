//! A folder tree of pictures as cards, each named by its file.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::ImageDecoder;
use image::metadata::Orientation;

use super::card::SourceCard;
use super::faces::picture_face;
use super::pairs::{self, Scanned, stem};
use crate::assets::files::{Entry, Files, PICTURE_ENDINGS, Wanted};
use crate::base::names::{counted, fold, slug};
use crate::base::problem::{Advice, Code, Place, Problem, hint};
use crate::base::units::Size;
use crate::model::fields::{Field, Fields};
use crate::model::game::{Face, Origin, Piece, Role};

/// Pictures that a scanner or phone may save, and that cannot be drawn.
const OTHER_ENDINGS: &[&str] = &["tif", "tiff", "bmp", "heic", "avif", "psd", "pdf"];

/// A scan whose shape is this near the card's is stretched to it, so that none of its border is
/// lost.
const STRETCH: f32 = 1.05;

pub(super) fn cards(
    files: &mut Files,
    folder: usize,
    problems: &mut Vec<Problem>,
) -> Vec<SourceCard> {
    let home = files.home().clone();
    let all = files.walk(&home);
    let with_ending = |endings: &'static [&str]| {
        all.iter()
            .filter(move |file| endings.contains(&&*file.ending()))
    };
    let (mut backs, mut fronts): (Vec<&Entry>, Vec<&Entry>) = with_ending(PICTURE_ENDINGS)
        .partition(|file| ["back", "cardback"].contains(&&*fold(&stem(file))));
    fronts.sort_by_key(|file| file.path());
    // The deepest back above a card is its own.
    backs.sort_by_key(|file| std::cmp::Reverse(file.path().components().count()));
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
    if fronts.is_empty() {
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
    for file in fronts.iter().chain(&backs) {
        files.lend(&file.shown(), (*file).clone());
    }

    let scanned = pairs::join(&fronts, problems);
    let origin = Arc::new(Origin {
        game_title: "Proxy".into(),
        rows: scanned.len(),
        ..Origin::default()
    });
    let card = |(
        index,
        Scanned {
            name,
            front: file,
            back,
        },
    ): (usize, Scanned)| {
        let is_above = |back: &&Entry| {
            back.path()
                .parent()
                .is_some_and(|above| file.path().starts_with(above))
        };
        let back = back.or_else(|| backs.iter().copied().find(is_above));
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
        let folders = file.path().parent().into_iter().flat_map(Path::iter);
        let mut codes: Vec<String> = folders
            .map(|name| name.to_string_lossy().into_owned())
            .collect();
        codes.extend(piece.name.split(['(', '[']).skip(1).map(str::to_owned));
        SourceCard {
            piece,
            size: None,
            folder,
            codes,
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

/// Turns and stretches a [`picture_face`] to fill `size`. Returns a warning if its edges must be
/// cut off instead.
pub(super) fn fit(face: &mut Face, size: Size, files: &Files) -> Option<Problem> {
    let (shape, is_clear) = survey(&face.changes.get("scan")?.text(), files)?;
    let wanted = size.width / size.height;
    let misfit = |shape: f32| (shape / wanted).max(wanted / shape);
    let turned = misfit(1.0 / shape) < misfit(shape) / STRETCH;
    let fits = misfit(if turned { 1.0 / shape } else { shape }) <= STRETCH;
    face.changes
        .set(Field::new("scan_clear", is_clear, Place::Nowhere));
    face.changes
        .set(Field::new("scan_turned", turned, Place::Nowhere));
    face.changes.set(Field::new(
        "scan_fit",
        if fits { "stretch" } else { "cover" },
        Place::Nowhere,
    ));
    (!fits).then(|| {
        Problem::warning(
            Code::ScanCropped,
            format!("the scan is not the shape of a {size} card, so its edges are cut off"),
        )
        .help(hint![
            "crop it to the card, or give the card's size with ",
            Advice::option("size")
        ])
    })
}

/// Width over height as the picture is seen, and whether it may have clear corners.
/// Drawing reports one that cannot be read.
fn survey(name: &str, files: &Files) -> Option<(f32, bool)> {
    use Orientation::Rotate90;
    use Orientation::Rotate90FlipH;
    use Orientation::Rotate270;
    use Orientation::Rotate270FlipH;
    let bytes = files
        .read(&files.look_for(name, Wanted::Picture, None)?)
        .ok()?;
    let mut decoder = image::ImageReader::new(Cursor::new(&*bytes))
        .with_guessed_format()
        .ok()?
        .into_decoder()
        .ok()?;
    let (width, height) = decoder.dimensions();
    let is_turned = matches!(
        decoder.orientation(),
        Ok(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
    );
    let shape = if is_turned {
        height as f32 / width as f32
    } else {
        width as f32 / height as f32
    };
    Some((shape, decoder.color_type().has_alpha()))
}
