//! What a game says once for all of its pieces: its fields, glossary and translations.

pub(crate) mod casing;
mod dictionary;
mod glossary;
mod languages;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use self::dictionary::Dictionary;
pub(crate) use self::glossary::{Glossary, Keyword, Symbol, Term};
pub(crate) use self::languages::Languages;
use super::fields::Fields;
use crate::base::digest::Digest;

/// The row's switch for reminder text. It means that only in a game that has keywords.
pub(crate) const REMINDERS_KEY: &str = "reminders";

/// All of it is in the language that is printed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wording {
    /// Every template sees these, unless its piece has a field of the same name.
    pub fields: Fields,
    pub glossary: Arc<Glossary>,
    pub dictionary: Arc<Dictionary>,
    /// By the id of each piece of a translated set, the fields that differ in the game's own
    /// language.
    pub originals: Arc<BTreeMap<String, Fields>>,
    /// Changes whenever any of the above does.
    pub digest: Digest,
}

impl Wording {
    /// With its digest worked out.
    pub fn sealed(self) -> Arc<Self> {
        let rows = std::iter::once(&self.fields).chain(self.originals.values());
        let start = self.glossary.digest.and(self.dictionary.digest());
        let digest = rows.fold(start, |digest, fields| {
            fields.iter().fold(digest.number(0), |digest, field| {
                digest.bytes(&*field.key).bytes(field.value.to_string())
            })
        });
        Arc::new(Self { digest, ..self })
    }
}
