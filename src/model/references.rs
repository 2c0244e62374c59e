//! `[[Warden]]` and `[[Warden.cost]]`: where one text quotes another piece.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::fields::{Field, Fields};
use super::game::Set;
use crate::base::names::{excerpt, field_key, fold, listed, nearest};
use crate::base::problem::{Code, Problem};

/// The longest that the inside of a reference can be, in bytes.
const LONGEST: usize = 400;

/// Each part of `text` that is to be replaced, with what is between its brackets. For `\[[`, which
/// prints the brackets, that is the backslash and `None`.
pub(crate) fn in_text(text: &str) -> Vec<(Range<usize>, Option<&str>)> {
    let mut all = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find("[[").map(|at| from + at) {
        from = start + 2;
        if text[..start].ends_with('\\') {
            all.push((start - 1..start, None));
            continue;
        }
        let rest = &text[from..text.floor_char_boundary(from + LONGEST)];
        match rest.split_once("]]") {
            // The first of three brackets is only a bracket.
            _ if rest.starts_with('[') => from -= 1,
            Some((inside, _)) if !inside.trim().is_empty() && !inside.contains('\n') => {
                from += inside.len() + 2;
                all.push((start..from, Some(inside.trim())));
            }
            _ => {}
        }
    }
    all
}

/// A piece, by the index of its set and its own.
pub(crate) type PieceAt = (usize, usize);

/// What a reference leads to.
pub(crate) enum Quoted<'a> {
    Name(PieceAt),
    Field(PieceAt, &'a Field),
    OfGame(&'a Field),
}

/// Finds pieces by the words that people call them.
pub(crate) struct PieceFinder<'a> {
    sets: &'a [Set],
    game_fields: &'a Fields,
    /// Ids come before names, since an id stays when a piece is renamed or translated.
    by_word: FxHashMap<String, Vec<PieceAt>>,
}

impl<'a> PieceFinder<'a> {
    pub fn new(sets: &'a [Set], game_fields: &'a Fields) -> Self {
        let pieces = || {
            sets.iter().enumerate().flat_map(|(set, own)| {
                let pieces = own.pieces.iter().enumerate();
                pieces.map(move |(index, piece)| ((set, index), piece))
            })
        };
        let mut by_word = FxHashMap::<String, Vec<PieceAt>>::default();
        let mut add = |word: &str, at: PieceAt| by_word.entry(fold(word)).or_default().push(at);
        for (at, piece) in pieces() {
            add(&piece.id, at);
        }
        for (at, piece) in pieces() {
            let original = piece.original().and_then(|fields| fields.get("name"));
            let original = original.map(Field::text);
            for name in [&piece.name]
                .into_iter()
                .chain(&original)
                .chain(&piece.aliases)
            {
                add(name, at);
            }
        }
        by_word.remove("");
        Self {
            sets,
            game_fields,
            by_word,
        }
    }

    /// `from` is the piece whose text has the reference.
    pub fn find(&self, reference: &str, from: Option<PieceAt>) -> Result<Quoted<'a>, Problem> {
        // A name may have a full stop in it.
        let parts = reference.rsplit_once('.');
        let Some((name, key)) = parts.filter(|_| self.candidates(reference, from).is_empty())
        else {
            return self.piece(reference, "name", from).map(Quoted::Name);
        };
        let field = |fields: &'a Fields, owner: &str| {
            let found = fields.get(key.trim()).or(fields.get(&field_key(key)));
            found.ok_or_else(|| {
                let keys = || fields.iter().map(|field| &*field.key);
                let message = format!("{owner} has no field `{}` to quote", excerpt(key));
                let otherwise = match keys().next() {
                    Some(_) => format!("its fields are {}", listed(keys())),
                    None => "give it one under `[fields]` in game.toml".into(),
                };
                Problem::error(Code::BadReference, message).suggest(nearest(key, keys()), otherwise)
            })
        };
        if fold(name) == "game" && self.candidates(name, from).is_empty() {
            return field(self.game_fields, "the game").map(Quoted::OfGame);
        }
        let at = self.piece(name, &field_key(key), from)?;
        let piece = &self.sets[at.0].pieces[at.1];
        let owner = format!("`{}`", excerpt(&piece.name));
        field(&piece.fields, &owner).map(|field| Quoted::Field(at, field))
    }

    /// The pieces that `name` or `set/name` could mean, the likeliest first.
    fn candidates(&self, name: &str, from: Option<PieceAt>) -> Vec<PieceAt> {
        let called = |name: &str| self.by_word.get(&fold(name)).into_iter().flatten().copied();
        if name.trim().eq_ignore_ascii_case("this") && from.is_some() {
            return Vec::from_iter(from);
        }
        let in_own_set = called(name).find(|at| from.is_some_and(|from| from.0 == at.0));
        let mut found: Vec<PieceAt> = match in_own_set {
            Some(at) => vec![at],
            None => called(name).collect(),
        };
        if let Some((set, name)) = name.split_once('/').filter(|_| found.is_empty()) {
            found.extend(called(name).find(|at| fold(&self.sets[at.0].id) == fold(set)));
        }
        found
    }

    /// Pieces of one name in several sets are no puzzle while their field `key` is the same.
    fn piece(&self, name: &str, key: &str, from: Option<PieceAt>) -> Result<PieceAt, Problem> {
        let found = self.candidates(name, from);
        let Some(&first) = found.first() else {
            let pieces = self.sets.iter().flat_map(|set| &set.pieces);
            let bare = name.rsplit('/').next().unwrap_or(name);
            let message = format!("there is no piece called `{}` to quote", excerpt(name));
            return Err(Problem::error(Code::BadReference, message).suggest(
                nearest(bare, pieces.map(|piece| &*piece.name)),
                "write a piece's name or id between the brackets, or `\\[[` to print them",
            ));
        };
        let value = |at: &PieceAt| {
            self.sets[at.0].pieces[at.1]
                .fields
                .get(key)
                .map(Field::text)
        };
        let differs = |at: &&PieceAt| at.0 != first.0 && value(at) != value(&first);
        let Some(other) = found.iter().find(differs) else {
            return Ok(first);
        };
        let [one, other] = [first.0, other.0].map(|set| &self.sets[set].id);
        let name = excerpt(name);
        let message = format!("`{one}` and `{other}` each have a piece called `{name}`");
        Err(Problem::error(Code::BadReference, message)
            .help(format!("put the set before the name, as `{one}/{name}`")))
    }
}
