//! Finds cards by the names that people type.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::names::{self, fold};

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
        }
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

    /// The name or alias that `name` is most likely a slip for.
    pub fn nearest(&self, name: &str) -> Option<&str> {
        let all = self
            .cards
            .iter()
            .flat_map(|card| std::iter::once(&card.name).chain(&card.aliases));
        let near = names::nearest(name, all.map(String::as_str))?;
        self.find(near, "", Strictness::Loose)
            .first()
            .map(|number| &*self.cards[*number].name)
    }

    /// The name closest in length that `name` is part of, or that is part of it.
    pub fn containing(&self, name: &str) -> Option<&str> {
        let typed = key(name);
        let is_part = |part: &str, whole: &str| part.len() > 3 && whole.contains(part);
        let related = self
            .by_name
            .iter()
            .filter(|(key, _)| is_part(&typed, key) || is_part(key, &typed));
        let best = related
            .map(|(key, cards)| (key.len().abs_diff(typed.len()), cards[0]))
            .min();
        best.map(|(_, number)| &*self.cards[number].name)
    }
}

/// `063/198` is `63`.
fn collector_number(printed: &str) -> String {
    fold(printed.split('/').next().unwrap_or_default())
        .trim_start_matches('0')
        .to_owned()
}

/// A name of nothing but signs, such as `???`, is its own key.
fn key(name: &str) -> String {
    Some(fold(&name.replace(" & ", "and")))
        .filter(|key| !key.is_empty())
        .unwrap_or_else(|| name.trim().to_owned())
}
