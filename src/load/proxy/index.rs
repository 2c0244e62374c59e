//! Finds cards by the names that people type.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::names::{Dictionary, fold};
use crate::load::spreadsheet::Skipped;

/// All that a list may say of one card.
#[derive(Debug, Default)]
pub(super) struct Names {
    pub name: String,
    pub aliases: Vec<String>,
    /// Its deck, folder or set, for telling apart cards of one name.
    pub codes: Vec<String>,
    /// Its collector number within its set.
    pub numbers: Vec<String>,
    /// Its type, which a list may use as a heading.
    pub kind: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    /// But for letter case.
    Exact,
    Loose,
}

/// Cards are known by their place in the list that the index was made from.
pub(super) struct CardIndex {
    cards: Vec<Names>,
    by_name: FxHashMap<String, Vec<usize>>,
    by_alias: FxHashMap<String, Vec<usize>>,
    kinds: FxHashSet<String>,
    /// The names of a database's cards that were not read, since the list has none of them.
    skipped: Vec<String>,
    /// Only a list with a mistake needs it.
    spellings: OnceCell<Spellings>,
}

struct Spellings {
    /// Every name and alias.
    dictionary: Dictionary,
    /// Every name, with its key.
    keys: Vec<(String, String)>,
}

impl CardIndex {
    pub fn new(cards: Vec<Names>) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        let mut by_alias = FxHashMap::<_, Vec<_>>::default();
        for (number, card) in cards.iter().enumerate() {
            by_name.entry(key(&card.name)).or_default().push(number);
            // A card with two halves goes by either.
            let halves = card.name.split(" // ").filter(|half| *half != card.name);
            let aliases: FxHashSet<String> = card
                .aliases
                .iter()
                .map(String::as_str)
                .chain(halves)
                .map(key)
                .collect();
            for alias in aliases {
                by_alias.entry(alias).or_default().push(number);
            }
        }
        let kinds = cards
            .iter()
            .map(|card| fold(&card.kind))
            .filter(|kind| !kind.is_empty())
            .collect();
        Self {
            cards,
            by_name,
            by_alias,
            kinds,
            skipped: Vec::new(),
            spellings: OnceCell::new(),
        }
    }

    /// Lets those cards explain a heading or a misspelt name, though they cannot be found.
    pub fn add_skipped(&mut self, cards: &Skipped) {
        self.kinds.extend(
            cards
                .kinds
                .iter()
                .map(|kind| fold(kind))
                .filter(|kind| !kind.is_empty()),
        );
        let mut names: Vec<String> = cards.names.iter().cloned().collect();
        names.sort_unstable();
        self.skipped.append(&mut names);
    }

    /// The cards that `name` may mean: only those of that `code` and those spelt just so, if there
    /// are any.
    pub fn find(&self, name: &str, code: &str, strictness: Strictness) -> Vec<usize> {
        let key = key(name);
        let found = self.by_name.get(&key).or_else(|| {
            self.by_alias
                .get(&key)
                .filter(|_| strictness == Strictness::Loose)
        });
        let mut found = found.cloned().unwrap_or_default();
        let typed = name.to_lowercase();
        let is_as_typed = |card: &Names| card.name.to_lowercase() == typed;
        if strictness == Strictness::Exact && !self.narrow(&mut found, is_as_typed) {
            return Vec::new();
        }
        // `+1` is never `-1`, but a set's `oldmap` beats another's `Old Map`.
        let signed = |name: &str| name.chars().next().filter(|c| matches!(c, '+' | '-'));
        self.narrow(&mut found, |card| signed(&card.name) == signed(name));
        if !self.narrow_to_set(&mut found, code) {
            let (set, number) = code.rsplit_once([' ', ':', '#']).unwrap_or(("", code));
            self.narrow_to_set(&mut found, set);
            let number = collector_number(number);
            self.narrow(&mut found, |card| {
                !number.is_empty()
                    && card
                        .numbers
                        .iter()
                        .any(|own| collector_number(own) == number)
            });
        }
        self.narrow(&mut found, is_as_typed);
        found
    }

    fn narrow_to_set(&self, found: &mut Vec<usize>, code: &str) -> bool {
        let code = fold(code);
        !code.is_empty()
            && self.narrow(found, |card| card.codes.iter().any(|own| fold(own) == code))
    }

    /// Keeps the cards that pass, unless none does.
    fn narrow(&self, found: &mut Vec<usize>, passes: impl Fn(&Names) -> bool) -> bool {
        let any = found.iter().any(|number| passes(&self.cards[*number]));
        if any {
            found.retain(|number| passes(&self.cards[*number]));
        }
        any
    }

    /// Whether that is a type of card, or its plural.
    pub fn is_type(&self, words: &str) -> bool {
        let words = fold(words);
        self.kinds.contains(&words)
            || words
                .strip_suffix('s')
                .is_some_and(|one| self.kinds.contains(one))
    }

    fn spellings(&self) -> &Spellings {
        self.spellings.get_or_init(|| {
            let names = || {
                self.cards
                    .iter()
                    .map(|card| &card.name)
                    .chain(&self.skipped)
            };
            let aliases = self.cards.iter().flat_map(|card| &card.aliases);
            Spellings {
                dictionary: Dictionary::new(names().chain(aliases).cloned()),
                keys: names().map(|name| (name.clone(), key(name))).collect(),
            }
        })
    }

    /// The name or alias that `name` is most likely a slip for.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        let near = self.spellings().dictionary.nearest(name)?;
        let found = self.find(near, "", Strictness::Loose);
        Some(
            found
                .first()
                .map_or(near, |number| &self.cards[*number].name),
        )
    }

    /// The name closest in length that `name` is part of, or that is part of it.
    pub fn containing(&self, name: &str) -> Option<&str> {
        let typed = key(name);
        let is_part = |part: &str, whole: &str| {
            (4..=whole.len()).contains(&part.len()) && whole.contains(part)
        };
        let keys = self.spellings().keys.iter();
        keys.filter(|(_, key)| is_part(&typed, key) || is_part(key, &typed))
            .min_by_key(|(_, key)| key.len().abs_diff(typed.len()))
            .map(|(name, _)| name.as_str())
    }
}

/// `063/198` is `63`.
fn collector_number(printed: &str) -> String {
    fold(printed.split('/').next().unwrap_or_default())
        .trim_start_matches('0')
        .to_owned()
}

/// A name of nothing but signs, such as `???`, is its own key.
pub(super) fn key(name: &str) -> String {
    Some(fold(&name.replace(" & ", "and")))
        .filter(|key| !key.is_empty())
        .unwrap_or_else(|| name.trim().to_owned())
}
