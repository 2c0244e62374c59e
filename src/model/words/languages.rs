//! The languages of a game, and the keys that hold their words.

use super::casing::without_region;
use crate::base::names::field_key;

#[derive(Clone, Debug, Default)]
pub(crate) struct Languages {
    /// The game's own comes first. Most games list none.
    pub codes: Vec<String>,
    /// The index of the one that is printed.
    chosen: usize,
    /// How a key ends in each: `_de`, `_pt_br`.
    endings: Vec<String>,
}

impl Languages {
    pub fn new(codes: Vec<String>, chosen: usize) -> Self {
        let ending = |code: &String| format!("_{}", field_key(code));
        Self {
            endings: codes.iter().map(ending).collect(),
            codes,
            chosen,
        }
    }

    /// The same languages, with the game's own chosen.
    pub fn own(&self) -> Self {
        Self {
            chosen: 0,
            ..self.clone()
        }
    }

    /// The code of the one that is printed; empty if the game does not say.
    pub fn code(&self) -> &str {
        self.codes.get(self.chosen).map_or("", String::as_str)
    }

    /// A game that does not say is taken to be in English.
    pub fn is_english(&self) -> bool {
        matches!(&*without_region(self.code()), "" | "en")
    }

    /// That code, unless it is the game's own.
    pub fn translation(&self) -> Option<&str> {
        (self.chosen > 0).then(|| self.code())
    }

    /// The name of a file or folder for the language that is printed: `cards-de` for `cards`.
    pub fn stem(&self, name: &str) -> String {
        match self.translation() {
            Some(code) => format!("{name}-{code}"),
            None => name.to_owned(),
        }
    }

    /// `text_de` for `text`.
    pub fn key(&self, stem: &str) -> String {
        let ending = self.endings.get(self.chosen);
        format!("{stem}{}", ending.map_or("", String::as_str))
    }

    /// `text_de` as `text` and the index of its language.
    pub fn split<'k>(&self, key: &'k str) -> Option<(&'k str, usize)> {
        let stem = |ending: &String| {
            let (stem, end) = key.split_at_checked(key.len().checked_sub(ending.len())?)?;
            (!stem.is_empty() && end.replace('-', "_").eq_ignore_ascii_case(ending)).then_some(stem)
        };
        let stems = self.endings.iter().enumerate();
        stems
            .filter_map(|(index, ending)| Some((stem(ending)?, index)))
            .min_by_key(|(stem, _)| stem.len())
    }

    pub fn is_chosen(&self, index: usize) -> bool {
        index == self.chosen
    }
}
