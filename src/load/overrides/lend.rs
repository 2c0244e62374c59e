//! Pictures and templates that sit beside a `--with` file.

use std::collections::BTreeSet;

use super::Overrides;
use crate::assets::files::{Files, PICTURE_ENDINGS, Wanted};
use crate::base::problem::Place;
use crate::model::fields::Value;
use crate::model::game::Game;

/// Lets the game read the files that a `--with` file names, and nothing else in that file's folder.
pub(crate) fn lend_files(overrides: &Overrides, game: &Game, files: &mut Files) {
    for (shown, folder) in &overrides.outside {
        let is_from_there = |place: &Place| place.file() == Some(shown);
        let mut names = BTreeSet::new();
        for piece in game.sets.iter().flat_map(|set| &set.pieces) {
            let fields = piece
                .fields
                .iter()
                .chain(piece.faces.iter().flat_map(|face| face.changes.iter()));
            let fields =
                fields.filter(|field| is_from_there(&field.place) && &*field.key != "name");
            for field in fields {
                gather_text(&field.value, &mut names);
            }
            let templates = piece.faces.iter().map(|face| &face.template);
            names.extend(
                templates
                    .filter(|template| is_from_there(&template.place))
                    .map(|file| &*file.name),
            );
        }
        files.has_lenders |= !names.is_empty();
        let beside = Files::in_folder(folder);
        for name in names {
            let found = beside.look_for(name, Wanted::Picture, None);
            let found = found
                .filter(|file| !file.is_built_in() && PICTURE_ENDINGS.contains(&&*file.ending()));
            // A bare word that the game knows, such as an icon's name, keeps its meaning.
            let is_the_games =
                || !name.contains('.') && files.look_for(name, Wanted::Picture, None).is_some();
            match found {
                Some(file) if !is_the_games() => files.lend(name, file),
                None if name.contains('.') && !name.contains(' ') => {
                    files.watch(&folder.join(name))
                }
                _ => {}
            }
        }
    }
}

fn gather_text<'a>(value: &'a Value, texts: &mut BTreeSet<&'a str>) {
    match value {
        Value::String(text) => {
            texts.extend(Some(text.trim()).filter(|text| (1..256).contains(&text.len())))
        }
        Value::Array(items) => {
            for item in items.iter() {
                gather_text(item, texts);
            }
        }
        Value::Object(entries) => {
            for item in entries.values() {
                gather_text(item, texts);
            }
        }
        _ => {}
    }
}
