//! Works out the measures of each box from what it holds, once every set is known.
//!
//! Its keys arrive as fields, so that a player who sleeves the cards can override them.

mod looks;
mod room;
mod settings;
mod stock;

use self::room::{Pile, Room};
use self::settings::given;
use super::named_sets::{Families, named_sets};
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::{POKER, rounded};
use crate::model::carton::{BoxStyle, Carton};
use crate::model::fields::{Field, Fields};
use crate::model::game::{Game, Kind, Set};

/// A box whose measures are not known yet, or have errors.
pub(super) const UNMEASURED: Carton = Carton {
    style: BoxStyle::Tuck,
    front: POKER,
    depth: 20.0,
};

pub(super) fn measure(game: &mut Game, families: &Families) {
    // A tray may hold tuck boxes, so those that hold no other come first.
    let is_box = |set: &Set| matches!(set.kind, Kind::Box(_));
    let mut boxes = Vec::from_iter((0..game.sets.len()).filter(|at| is_box(&game.sets[*at])));
    let held_by = |at: usize, problems: &mut Vec<Problem>| {
        let holds = given(&game.sets[at].pieces.first()?.fields, "holds")?;
        Some(named_sets(holds, &game.sets, families, problems))
    };
    let holds_a_box = |at: &usize| {
        let held = held_by(*at, &mut Vec::new()).unwrap_or_default();
        held.into_iter().any(is_box)
    };
    boxes.sort_by_cached_key(holds_a_box);
    let outer: Vec<String> = (boxes.iter().filter(|at| holds_a_box(at)))
        .map(|at| game.sets[*at].id.clone())
        .collect();
    let is_one_of_several = boxes.len() > 1;
    for at in boxes {
        let set = &game.sets[at];
        let Some(piece) = set.pieces.first() else {
            continue;
        };
        let mut reader = Reader {
            set,
            fields: &piece.fields,
            families,
            problems: Vec::new(),
        };
        let held = reader.held(&game.sets, &outer);
        reader.read("optional", settings::optional);
        // A player who leaves a set out needs no box for it.
        let is_left_out = |set: &&Set| set.copies() == 0 && !may_be_miscounted(set);
        let is_needless = !held.is_empty() && held.iter().all(is_left_out);
        let carton = (!is_needless).then(|| reader.carton(&held));
        let carton = carton.flatten().unwrap_or(UNMEASURED);
        let looks = looks::fields(set, &held, carton, is_one_of_several);
        let problems = reader.problems;
        let set = &mut game.sets[at];
        set.kind = Kind::Box(carton);
        set.size = carton.front;
        set.problems.extend(problems);
        set.pieces[0].fields.extend(looks);
        if is_needless {
            set.pieces[0].count = 0;
        }
    }
}

/// Whether an error may have cost the set some of its pieces, or its size. One in a card's words
/// has not.
fn may_be_miscounted(set: &Set) -> bool {
    let mut errors = set.problems.iter().filter(|problem| problem.is_error());
    errors.any(|error| {
        let pieces = &error.0.pieces;
        pieces.is_empty() || (pieces.iter()).any(|piece| piece.field.as_deref() == Some("count"))
    })
}

struct Reader<'a> {
    set: &'a Set,
    fields: &'a Fields,
    families: &'a Families,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn read<T>(&mut self, key: &str, parse: impl Fn(&Field) -> Result<T, Problem>) -> Option<T> {
        let field = given(self.fields, key)?;
        let failed = |problem: Problem| self.problems.push(problem.at(field.place.clone()));
        parse(field).map_err(failed).ok()
    }

    /// `outer` are the ids of the boxes that hold boxes.
    fn held(&mut self, sets: &'a [Set], outer: &[String]) -> Vec<&'a Set> {
        let Some(holds) = given(self.fields, "holds") else {
            return Vec::new();
        };
        let mut held = named_sets(holds, sets, self.families, &mut self.problems);
        for inner in held.extract_if(.., |set| outer.contains(&set.id)) {
            let message = match inner.id == self.set.id {
                true => "a box cannot hold itself".into(),
                false => format!("`{}` holds a box, so it cannot go in another", inner.id),
            };
            let problem = Problem::bad_value(message).at(holds.place.clone());
            self.problems.push(problem.help("take it out of `holds`"));
        }
        held
    }

    /// `None` after an error.
    fn carton(&mut self, held: &[&'a Set]) -> Option<Carton> {
        let style = self.read("style", settings::style);
        let size = self.read("size", settings::size);
        let depth = self.read("depth", settings::depth);
        let piles = self.piles(held);
        let style = style.unwrap_or_else(|| room::usual_style(&piles));
        let is_measured = size.is_none() || depth.is_none();
        if let Some(unsure) = held
            .iter()
            .find(|set| is_measured && may_be_miscounted(set))
        {
            let message = format!(
                "`{}` cannot be measured while `{}` has errors",
                self.set.id, unsure.id
            );
            let problem = Problem::bad_value(message).at(self.set.place.clone());
            self.problems.push(problem.help("mend those first"));
        }
        if self.problems.iter().any(Problem::is_error) {
            return None;
        }
        let (size, depth) = match (size, depth) {
            (Some(size), Some(depth)) if piles.is_empty() => (size, depth),
            _ if piles.is_empty() => {
                let message = format!("nothing says how large `{}` is", self.set.id);
                let problem = Problem::error(Code::MissingField, message).help(
                    "name a set that has pieces, as `holds = \"cards\"`, or give both a `size` and \
                     a `depth`",
                );
                self.problems.push(problem.at(self.set.place.clone()));
                return None;
            }
            _ => {
                let needed = room::needed(&piles, style, size);
                self.warn_if_tight(&needed, depth);
                (needed.floor, depth.unwrap_or(needed.depth))
            }
        };
        let carton = Carton::around(style, size, depth);
        let most = *limits::PIECE_MM.end();
        if carton.depth.max(carton.front.upright().height) > most {
            let message = format!("a box of {carton} is past the limit of {most} mm");
            let problem = Problem::error(Code::PastLimit, message).at(self.set.place.clone());
            self.problems
                .push(problem.help("share its sets among several boxes"));
            return None;
        }
        Some(carton)
    }

    fn piles(&mut self, held: &[&'a Set]) -> Vec<Pile<'a>> {
        let sleeves = self.read("sleeves", |field| stock::sleeves(&field.value));
        let families = self.families;
        let stocks = self.read("stock", |field| settings::stocks(field, held, families));
        let pile = |(index, set): (usize, &&'a Set)| {
            let given = stocks.as_ref().and_then(|stocks| stocks[index]);
            let stock = given.unwrap_or_else(|| stock::usual(&set.kind));
            (set.copies() > 0).then(|| Pile::of(set, stock, sleeves.unwrap_or_default()))
        };
        held.iter().enumerate().filter_map(pile).collect()
    }

    /// `depth` is the one that was given.
    fn warn_if_tight(&mut self, needed: &Room, depth: Option<f32>) {
        let (key, what) = match needed.too_large {
            Some(pile) => ("size", format!("`{}` needs {}", pile.set.id, pile.size)),
            None if depth.is_some_and(|depth| depth + 0.05 < needed.depth) => {
                ("depth", format!("it needs {} mm", rounded(needed.depth, 1)))
            }
            None => return,
        };
        let message = format!("`{key}` is too small for what the box holds: {what}");
        let help = match key {
            "size" => "leave `size` out, and it is worked out",
            _ => "leave `depth` out, or say what the pieces are made of with `stock`",
        };
        let place = self.fields.get(key).map(|field| field.place.clone());
        let problem = Problem::warning(Code::BoxTooSmall, message).help(help);
        self.problems
            .push(problem.at(place.unwrap_or(Place::Nowhere)));
    }
}
