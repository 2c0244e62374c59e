//! The template, back and fields of each proxy.

use std::path::Path;

use super::card::SourceCard;
use super::columns;
use super::faces::picture_face;
use super::options::ProxyOptions;
use crate::assets::files::{Files, Store, Wanted, is_bitmap};
use crate::base::problem::Problem;
use crate::model::game::{Face, Role, SCAN_TEMPLATE};
use crate::model::theme::{BACK_TEMPLATE, CARD_TEMPLATE};

pub(super) fn apply(
    cards: &mut [SourceCard],
    folders: &mut [Files],
    store: &Store,
    options: &ProxyOptions,
    problems: &mut Vec<Problem>,
) {
    let front = options
        .template
        .as_deref()
        .map(|name| chosen_face(Role::Front, name, CARD_TEMPLATE, folders, store));
    let back = match options.back.as_deref() {
        Some(name) if name == Path::new("none") => Some(None),
        Some(name) => Some(Some(chosen_face(
            Role::Back,
            name,
            BACK_TEMPLATE,
            folders,
            store,
        ))),
        None => options.slips.then_some(None),
    };
    let as_text = options.slips || !options.fields.is_empty();
    for card in cards.iter_mut() {
        let plain = (as_text && !has_front(card, SCAN_TEMPLATE))
            .then(|| Face::drawn_by(Role::Front, CARD_TEMPLATE));
        let faces = &mut card.piece.faces;
        if let Some(front) = front.clone().or(plain) {
            // A scan stays at hand, so that a template of the user's can frame it.
            let old = faces.iter_mut().filter(|face| face.role == Role::Front);
            for old in old {
                *old = Face {
                    changes: old.changes.with(&front.changes),
                    ..front.clone()
                };
            }
        }
        if let Some(back) = &back {
            faces.retain(|face| face.role != Role::Back);
            faces.extend(back.clone());
        }
    }

    // A game that uses the plain card prints as it always does.
    let is_text = |card: &&mut SourceCard| {
        has_front(card, CARD_TEMPLATE) && (card.size.is_none() || as_text || front.is_some())
    };
    let mut texts: Vec<&mut SourceCard> = cards.iter_mut().filter(is_text).collect();
    for card in texts.iter_mut() {
        keep_for_back(card);
    }
    if options.fields.is_empty() {
        problems.extend(columns::keep_playable(&mut texts));
    } else {
        columns::keep_chosen(&mut texts, &options.fields);
    }
    for card in texts {
        let files = &folders[card.folder];
        columns::drop_pictures(card, |name| {
            !options.slips && files.look_for(name, Wanted::Picture, None).is_some()
        });
        problems.extend(columns::blank(card));
    }
}

fn has_front(card: &SourceCard, template: &str) -> bool {
    card.piece
        .face(Role::Front)
        .is_some_and(|face| &*face.template.name == template)
}

/// A back may print any of the fields that are about to be taken off the front.
fn keep_for_back(card: &mut SourceCard) {
    let backs = card
        .piece
        .faces
        .iter_mut()
        .filter(|face| face.role == Role::Back);
    for back in backs {
        back.changes = card.piece.fields.with(&back.changes);
    }
}

/// The face for a `--template` or `--back`: a file of the user's, a name that the sources know, or
/// `plain`.
fn chosen_face(role: Role, path: &Path, plain: &str, folders: &mut [Files], store: &Store) -> Face {
    let name = path.to_string_lossy();
    let file = store.entry(path);
    if file.is_file() {
        for files in folders {
            // A template may use the pictures beside it.
            *files = files.also_allowing(&file.folder());
            files.lend(&name, file.clone());
        }
    }
    match &*name {
        "plain" => Face::drawn_by(role, plain),
        _ if is_bitmap(&name) => picture_face(role, &name),
        _ => Face::drawn_by(role, &name),
    }
}
