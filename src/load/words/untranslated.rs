//! Finds the words of a set that a translation lacks.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::base::names::{excerpt, listed, nearest};
use crate::base::problem::{Affected, Code, Place, Problem};
use crate::load::plain_name::plain_name;
use crate::model::auto;
use crate::model::fields::{Field, Fields, Value};
use crate::model::framing::is_framing;
use crate::model::game::{Kind, Piece, RESERVED_KEYS, Set};
use crate::model::headers::{self, Purpose};
use crate::model::theme::CARD_TEMPLATE;
use crate::model::words::{Dictionary, Languages, REMINDERS_KEY};

/// The fields of the built-in box that are words, however few.
const BOX_WORDS: [&str; 4] = ["title", "subtitle", "contents", "credits"];

/// The warning for a `key` that has no translation.
pub(crate) fn missing(key: &str, languages: &Languages) -> Problem {
    let key = excerpt(key);
    let message = format!(
        "`{key}` has no translation into `{}`, so it is printed in `{}`",
        languages.code(),
        languages.own().code()
    );
    Problem::warning(Code::Untranslated, message).help(format!(
        "give it as `{}`; where the words stay the same, repeat them",
        languages.key(&key)
    ))
}

/// What the rows of one set translate, and what they leave out.
pub(crate) struct Gaps<'a> {
    languages: &'a Languages,
    /// The keys that any row has in the game's own language.
    plain: FxHashSet<String>,
    /// Those that any row translates, each with the first translation.
    translated: BTreeMap<String, Field>,
    /// The index of a piece, and a field of it that has words but no translation.
    open: Vec<(usize, Field)>,
}

impl<'a> Gaps<'a> {
    pub fn new(languages: &'a Languages) -> Self {
        Self {
            languages,
            plain: FxHashSet::default(),
            translated: BTreeMap::new(),
            open: Vec::new(),
        }
    }

    /// Takes in one piece's layers of fields as they are written, lowest first.
    pub fn add<'f>(&mut self, index: usize, layers: impl Iterator<Item = &'f Fields>) {
        if self.languages.codes.is_empty() {
            return;
        }
        let mut open = Fields::default();
        for layer in layers {
            let mut done = Vec::new();
            for field in layer.iter() {
                let (key, language) = self.languages.split(&field.key).unwrap_or((&field.key, 0));
                if language == 0 && !self.plain.contains(key) {
                    self.plain.insert(key.to_owned());
                }
                if field.value == "" {
                    continue;
                }
                if language > 0 && !self.translated.contains_key(key) {
                    self.translated.insert(key.to_owned(), field.clone());
                }
                if self.languages.is_chosen(language) {
                    done.push(key);
                } else if language == 0 {
                    open.set(Field {
                        key: key.into(),
                        ..field.clone()
                    });
                }
            }
            for key in done {
                open.remove(key);
            }
        }
        let worded = open
            .iter()
            .filter(|field| !matches!(field.place, Place::Nowhere));
        self.open.extend(worded.map(|field| (index, field.clone())));
    }

    /// `twins` are the columns that are also the name, and so are told of as that.
    pub fn problems(&self, set: &Set, twins: &[&str]) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (key, field) in &self.translated {
            let is_made = matches!(&**key, "name" | "count" | "template" | "back");
            if !self.plain.contains(key) && !is_made {
                problems.push(self.stray(key, field));
            }
        }
        for (index, field) in &self.open {
            let piece = &set.pieces[*index];
            if piece.count == 0 || twins.contains(&&*field.key) {
                continue;
            }
            let mut keys = Vec::new();
            match set.kind {
                Kind::Box(_) if BOX_WORDS.contains(&&*field.key) && has_words(&field.text()) => {
                    keys.push(field.key.to_string());
                }
                _ => self.lacking(field, &mut keys),
            }
            // A translator looks for the row by its name in the game's own language.
            let own_name = piece.original().and_then(|fields| fields.get("name"));
            for key in keys {
                let affected = Affected {
                    name: own_name.map_or(piece.name.clone(), |name| plain_name(&name.value)),
                    place: field.place.clone(),
                    ..set.affected(piece, Some(&field.key))
                };
                let problem = missing(&key, self.languages).at(field.place.clone());
                problems.push(problem.affects(affected));
            }
        }
        problems
    }

    fn stray(&self, key: &str, field: &Field) -> Problem {
        let written = excerpt(field.header.as_deref().unwrap_or(&field.key));
        let message = format!("`{written}` translates `{key}`, which no piece of the set has");
        let mut keys: Vec<&str> = self.plain.iter().map(String::as_str).collect();
        keys.sort_unstable();
        let meant = nearest(key, keys).map(|meant| field.key.replacen(key, meant, 1));
        Problem::warning(Code::Untranslated, message)
            .at(field.place.clone())
            .suggest(
                meant.as_deref(),
                format!("add `{key}`, or give it another name"),
            )
    }

    /// Adds the keys in `field` that want a translation.
    fn lacking(&self, field: &Field, keys: &mut Vec<String>) {
        let inner = |key: &str, value: &Value| Field::new(key, value.clone(), Place::Nowhere);
        match &field.value {
            _ if matches!(&*field.key, "id" | "notes" | "origin" | "aliases" | "plan") => {}
            Value::Array(items) => {
                for item in items {
                    self.lacking(&inner(&field.key, item), keys);
                }
            }
            Value::Object(entries) => {
                let translates = |other: &str, key: &str| {
                    let parts = self.languages.split(other);
                    parts.is_some_and(|(stem, at)| stem == key && self.languages.is_chosen(at))
                };
                for (key, item) in entries {
                    let is_done = entries.keys().any(|other| translates(other, key));
                    if !is_done && self.languages.split(key).is_none() {
                        self.lacking(&inner(key, item), keys);
                    }
                }
            }
            Value::String(text) if self.is_worded(field, text) => keys.push(field.key.to_string()),
            _ => {}
        }
    }

    fn is_worded(&self, field: &Field, text: &str) -> bool {
        if !has_words(text) || auto::is_file_name(text) || auto::is_color_code(text) {
            return false;
        }
        match headers::purpose(field) {
            Purpose::Text | Purpose::Flavor | Purpose::Type => true,
            Purpose::Other | Purpose::Cost => {
                matches!(&*field.key, "name" | "back_title")
                    || self.translated.contains_key(&*field.key)
                    || (text.contains(' ') && text.ends_with(['.', '!', '?']))
            }
            _ => false,
        }
    }
}

/// Whether there are words besides expressions, references, symbols, tags and icons.
fn has_words(text: &str) -> bool {
    let mut depth = 0usize;
    let outside: String = text
        .chars()
        .filter(|c| {
            depth += usize::from("{[<".contains(*c));
            let is_outside = depth == 0;
            depth = depth.saturating_sub(usize::from("}]>".contains(*c)));
            is_outside
        })
        .collect();
    let is_icon = |word: &&str| word.matches(':').count() > 1;
    let letters = outside.split_whitespace().filter(|word| !is_icon(word));
    let mut letters = letters.flat_map(str::chars).filter(|c| c.is_alphabetic());
    // `X` and `2d6` are the same everywhere.
    letters
        .next()
        .is_some_and(|first| !first.is_ascii() || letters.next().is_some())
}

/// The warning for the labels that built-in templates make from keys, and that have no translation.
pub(super) fn labels(set: &Set, languages: &Languages) -> Option<Problem> {
    let has_labels = matches!(set.kind, Kind::Deck | Kind::Tiles | Kind::Board { .. });
    let code = languages.translation().filter(|_| has_labels)?;
    let is_built_in = |piece: &&Piece| {
        let template = piece.faces.first().map(|face| &face.template);
        template.is_some_and(|file| {
            matches!(file.place, Place::Nowhere) || &*file.name == CARD_TEMPLATE
        })
    };
    let mut seen = FxHashSet::default();
    let mut lacking = Vec::new();
    let mut place = None;
    for piece in set
        .pieces
        .iter()
        .filter(|piece| piece.count > 0)
        .filter(is_built_in)
    {
        for field in piece.typed().filter(|field| field.value != "") {
            if seen.insert(&field.key)
                && lacks_label(field, piece, &piece.origin.wording.dictionary)
            {
                lacking.push(headers::label(field));
                place.get_or_insert(field.place.clone());
            }
        }
    }
    let message = format!(
        "these labels have no translation into `{code}`: {}",
        listed(&lacking)
    );
    let help = format!(
        "give each a line under `[words.{code}]` in game.toml, as `\"{}\" = \"...\"`",
        excerpt(lacking.first()?)
    );
    Some(
        Problem::warning(Code::Untranslated, message)
            .at(place?)
            .help(help),
    )
}

fn lacks_label(field: &Field, piece: &Piece, dictionary: &Dictionary) -> bool {
    let label = headers::label(field);
    if dictionary.look_up(&label).is_some()
        || RESERVED_KEYS.contains(&&*field.key)
        || &*field.key == REMINDERS_KEY
        || is_framing(field, &piece.fields)
    {
        return false;
    }
    let fields = piece.original_fields();
    let is_icon = |_: &str| auto::names_rank_or_suit(field);
    let sorted = auto::sort_in(&piece.origin.styling, &fields, &|_| true, &is_icon).to_string();
    [format!("**{label}**"), format!("**{label}:**")]
        .iter()
        .any(|printed| sorted.contains(printed))
}
