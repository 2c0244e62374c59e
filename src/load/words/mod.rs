//! What `game.toml` says for the whole game: languages, fields, the glossary and references.

mod glossary;
mod languages;
mod references;
pub(super) mod translate;
mod untranslated;

use std::sync::Arc;

use self::glossary::Entries;
pub(super) use self::languages::{read as read_languages, refuse_shared_files, unlisted};
pub(crate) use self::untranslated::{Gaps, missing};
use super::toml_file::{Item, Table};
use crate::base::problem::{Code, Problem};
use crate::model::fields::{Fields, Value, text_of};
use crate::model::game::Game;
use crate::model::words::{Dictionary, Glossary, Languages, Wording};

/// The game's words as they are written, before its pieces are known.
#[derive(Default)]
pub(super) struct GameWords {
    pub fields: Fields,
    pub dictionary: Arc<Dictionary>,
    entries: Entries,
}

impl GameWords {
    pub fn read(top: &Table, game: &mut Game) -> Self {
        let problems = &mut game.problems;
        let languages = &game.languages;
        game.has_references = top
            .read("references", problems, Item::flag)
            .unwrap_or_default();
        game.overlooked = top.read("overlook", problems, list).unwrap_or_default();
        let fields = top.read("fields", problems, Item::table);
        let fields = fields.map(|table| table.fields(&[], problems));
        let fields = fields.unwrap_or_default();
        Self {
            fields: translate::fields(&fields, languages).into_owned(),
            dictionary: Arc::new(read_dictionary(top, languages, problems)),
            entries: glossary::read(top, languages, problems),
        }
    }

    /// Fills the references in, and gives every piece the game's words.
    pub fn apply(mut self, game: &mut Game) {
        if game.has_references {
            references::fill_in(game, &mut self.fields, self.entries.reminders());
        }
        let sets = game.sets.iter();
        let names = sets.flat_map(|set| {
            let pieces = set.pieces.iter().map(|piece| &*piece.name);
            pieces.chain([&*set.title])
        });
        let (keywords, symbols) = self.entries.terms();
        let glossary = Glossary::new(keywords, symbols, names.chain([&*game.title]));
        let shared = Wording {
            fields: self.fields,
            glossary: Arc::new(glossary),
            dictionary: self.dictionary,
            ..Wording::default()
        };
        game.problems.extend(self.entries.failures(&shared));
        for set in &mut game.sets {
            set.change_origin(|origin| {
                let wording = Wording {
                    originals: origin.wording.originals.clone(),
                    ..shared.clone()
                };
                origin.wording = wording.sealed();
            });
            let labels = untranslated::labels(set, &game.languages);
            set.problems.extend(labels);
        }
    }
}

/// A list of words, or one word.
fn list(item: &Item) -> Result<Vec<String>, Problem> {
    match item.value() {
        Value::String(word) => Ok(vec![word]),
        Value::Array(words) if words.iter().all(Value::is_string) => {
            Ok(words.iter().map(text_of).collect())
        }
        _ => Err(item
            .error(format!("`{}` must be a list of words", item.key))
            .help(format!("write it like `{} = [\"...\", \"...\"]`", item.key))),
    }
}

/// The tables such as `[words.de]`.
fn read_dictionary(top: &Table, languages: &Languages, problems: &mut Vec<Problem>) -> Dictionary {
    let mut words = Vec::new();
    let tables = top.read("words", problems, Item::table);
    for language in tables.iter().flat_map(Table::items) {
        let is_this = |code: &str| code.eq_ignore_ascii_case(language.key);
        if !languages.codes.iter().any(|code| is_this(code)) {
            let message = format!("`{}` is not one of the game's `languages`", language.key);
            problems.push(
                Problem::error(Code::UnknownLanguage, message)
                    .at(language.key_place())
                    .help("list it there, and head its words like `[words.de]`"),
            );
            continue;
        }
        let table = language.table().map_err(|problem| problems.push(problem));
        for word in table.iter().flat_map(Table::items) {
            match word.text() {
                Ok(meant) if is_this(languages.code()) => words.push((word.key.to_owned(), meant)),
                Ok(_) => {}
                Err(problem) => problems.push(problem),
            }
        }
    }
    Dictionary::new(languages, words)
}
