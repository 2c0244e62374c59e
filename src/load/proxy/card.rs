//! A card that a source has to offer, and the names that a list may call it by.

use super::index::Names;
use super::options::ProxyOptions;
use crate::base::names::fold;
use crate::base::problem::Place;
use crate::base::units::Size;
use crate::model::auto;
use crate::model::fields::{Field, Value, text_of};
use crate::model::game::{Piece, Role};
use crate::model::headers::{Purpose, Topic, header_words, purpose};
use crate::model::theme::CARD_TEMPLATE;

#[derive(Clone, Debug)]
pub(super) struct SourceCard {
    pub piece: Piece,
    /// Only a game knows how large its cards are.
    pub size: Option<Size>,
    /// Which of the pool's folders holds its files.
    pub folder: usize,
    /// The deck or the folders that it is in.
    pub codes: Vec<String>,
    /// Whether it is a game's or a spreadsheet's, and not a picture.
    pub is_from_rows: bool,
    /// Where its count is written, if an override gives it.
    pub count_place: Place,
    /// Its place among all the sources' cards.
    pub place_in_pool: usize,
}

impl SourceCard {
    /// A picture, of no known size and in no deck.
    pub fn new(piece: Piece, folder: usize) -> Self {
        Self {
            piece,
            size: None,
            folder,
            codes: Vec::new(),
            is_from_rows: false,
            count_place: Place::Nowhere,
            place_in_pool: 0,
        }
    }

    pub fn with_count(&self, count: u32, options: &ProxyOptions) -> Self {
        let mut card = self.clone();
        card.piece.count = count;
        // The source's own column of counts is no stat for the built-in card to show.
        let front = card.piece.face(Role::Front);
        let is_plain = match options.template.as_deref() {
            Some(name) => name.as_os_str() == "plain",
            None => {
                options.slips || front.is_some_and(|face| &*face.template.name == CARD_TEMPLATE)
            }
        };
        if is_plain && options.fields.is_empty() {
            let fields = &mut card.piece.fields;
            let counts = fields.get("count").map(|count| count.place.identity());
            let twin = fields.iter().find(|field| {
                &*field.key != "count"
                    && Some(field.place.identity()) == counts
                    && auto::is_used_up(field, fields)
            });
            if let Some(key) = twin.map(|field| field.key.clone()) {
                fields.remove(&key);
            }
        }
        card
    }

    pub fn names(&self) -> Names {
        let piece = &self.piece;
        let is_printing = |field: &&Field| {
            header_words(field)
                .first()
                .is_some_and(|word| Topic::Printing.has(word))
        };
        let sets = piece.fields.iter().filter(is_printing);
        let is_number = |field: &&Field| {
            let key = fold(&field.key);
            Topic::CollectorNumber.has(&key) || Topic::DatabaseNumber.has(&key)
        };
        let kind = piece
            .fields
            .iter()
            .find(|field| purpose(field) == Purpose::Type);
        // An id such as `12` would turn any stray number in a list into a card.
        let ids = [piece.id.clone()]
            .into_iter()
            .chain(piece.fields.get("code").map(Field::text));
        let ids: Vec<String> = ids
            .filter(|id| id.contains(char::is_alphabetic) || id.len() > 4)
            .collect();
        let subtitles = Topic::Subtitle
            .words()
            .filter_map(|key| piece.fields.get(key));
        let full_names = subtitles.map(|subtitle| format!("{}: {}", piece.name, subtitle.text()));
        Names {
            name: piece.name.clone(),
            aliases: piece
                .aliases
                .iter()
                .cloned()
                .chain(full_names)
                .chain(ids.clone())
                .collect(),
            codes: self
                .codes
                .iter()
                .cloned()
                .chain(sets.flat_map(|set| set_codes(&set.value)))
                .chain(ids)
                .collect(),
            numbers: piece
                .fields
                .iter()
                .filter(is_number)
                .map(Field::text)
                .collect(),
            kind: kind.map(|field| field.text()).unwrap_or_default(),
        }
    }
}

/// A database may give a card's set as a table, with several codes and a name.
fn set_codes(set: &Value) -> Vec<String> {
    let Some(table) = set.as_object() else {
        return vec![text_of(set)];
    };
    let ending_in = |ending: &'static str| {
        table
            .iter()
            .filter(move |(key, _)| fold(key).ends_with(ending))
    };
    let codes = ["code", "abbreviation", "id", "name"]
        .into_iter()
        .flat_map(ending_in);
    codes
        .filter(|(_, code)| !code.is_object())
        .map(|(_, code)| text_of(code))
        .collect()
}
