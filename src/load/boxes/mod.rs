//! Works out the measures of each box from what it holds, once every set is known.
//!
//! Its keys arrive as fields, so that a player who sleeves the cards can override them.

mod room;
mod stock;

use self::room::Pile;
use super::named_sets::{Families, named_sets};
use crate::base::limits;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::{Length, POKER, Size, rounded};
use crate::model::carton::{BoxStyle, Carton};
use crate::model::fields::{Field, Fields, Value};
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
        reader.read("optional", optional);
        // A player who leaves a set out needs no box for it.
        let is_left_out = |set: &&Set| set.copies() == 0 && !may_be_miscounted(set);
        let is_needless = !held.is_empty() && held.iter().all(is_left_out);
        let carton = (!is_needless).then(|| reader.carton(&held));
        let carton = carton.flatten().unwrap_or(UNMEASURED);
        let looks = looks(set, &held, carton, is_one_of_several);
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

fn given<'a>(fields: &'a Fields, key: &str) -> Option<&'a Field> {
    fields.get(key).filter(|field| field.value != "")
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
        let is_cards = |set: &&Set| matches!(set.kind, Kind::Deck | Kind::Dividers(_));
        let usual = match held.iter().all(is_cards) {
            true => BoxStyle::Tuck,
            false => BoxStyle::Tray,
        };
        let style = self.read("style", style).unwrap_or(usual);
        let size = self.read("size", size);
        let depth = self.read("depth", depth);
        let piles = self.piles(held);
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
                let (floor, needed) = room::needed(&piles, style, size);
                self.warn_if_tight(&piles, floor, needed, depth);
                (floor, depth.unwrap_or(needed))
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
        let stocks = self.read("stock", |field| stocks(field, held, families));
        let pile = |(index, set): (usize, &&'a Set)| {
            let given = stocks.as_ref().and_then(|stocks| stocks[index]);
            let stock = given.unwrap_or_else(|| stock::usual(&set.kind));
            (set.copies() > 0).then(|| Pile::of(set, stock, sleeves.unwrap_or_default()))
        };
        held.iter().enumerate().filter_map(pile).collect()
    }

    /// `depth` is the one that was given, and `needed` the one that the piles come to.
    fn warn_if_tight(&mut self, piles: &[Pile], floor: Size, needed: f32, depth: Option<f32>) {
        let is_given = given(self.fields, "size").is_some();
        let too_large = piles
            .iter()
            .find(|pile| is_given && pile.per_layer(floor) == 0);
        let (key, what) = match too_large {
            Some(pile) => ("size", format!("`{}` needs {}", pile.set.id, pile.size)),
            None if depth.is_some_and(|depth| depth + 0.05 < needed) => {
                ("depth", format!("it needs {} mm", rounded(needed, 1)))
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

/// It is only checked here, and used once the paper is known.
fn optional(field: &Field) -> Result<(), Problem> {
    match field.value {
        Value::Bool(_) => Ok(()),
        _ => Err(Problem::bad_value(
            "`optional` must be true or false".into(),
        )),
    }
}

/// The thickness that `field` gives the pieces of each of `held`.
fn stocks(field: &Field, held: &[&Set], families: &Families) -> Result<Vec<Option<f32>>, Problem> {
    let Value::Object(entries) = &field.value else {
        return Ok(vec![Some(stock::thickness(&field.value)?); held.len()]);
    };
    let mut stocks = vec![None; held.len()];
    for (id, value) in entries {
        let thickness = stock::thickness(value)?;
        let is_named = |at: &usize| families.names(id, held[*at]);
        let named = Vec::from_iter((0..held.len()).filter(is_named));
        if named.is_empty() {
            let message = format!("the box holds no set `{}`", excerpt(id));
            let meant = nearest(id, held.iter().map(|set| &*set.id));
            return Err(Problem::error(Code::UnknownSet, message)
                .suggest(meant, "add it to `holds`, or take it out of `stock`"));
        }
        for at in named {
            stocks[at] = Some(thickness);
        }
    }
    Ok(stocks)
}

fn style(field: &Field) -> Result<BoxStyle, Problem> {
    let text = field.text();
    let styles = [BoxStyle::Tuck, BoxStyle::Tray];
    let found = styles.into_iter().find(|style| style.name() == fold(&text));
    found.ok_or_else(|| {
        Problem::bad_value(format!("`style` cannot be `{}`", excerpt(&text))).suggest(
            nearest(&text, styles.map(BoxStyle::name)),
            "write one of tuck, tray",
        )
    })
}

fn size(field: &Field) -> Result<Size, Problem> {
    let text = field.text();
    let size = Size::of_piece(&text).map_err(|why| match text.matches(['x', '×']).count() {
        2 => Problem::bad_value("`size` has only a width and a height".into())
            .help("give the third length as `depth`"),
        _ => Problem::bad_value(why),
    })?;
    within_limits(size.width).and(within_limits(size.height))?;
    Ok(size)
}

fn depth(field: &Field) -> Result<f32, Problem> {
    let length: Length = field.text().parse().map_err(Problem::bad_value)?;
    within_limits(length.mm())
}

fn within_limits(mm: f32) -> Result<f32, Problem> {
    let range = limits::PIECE_MM;
    if range.contains(&mm) {
        return Ok(mm);
    }
    let message = format!("a length of {} mm is past the limit", rounded(mm, 2));
    let help = format!("give one from {} to {} mm", range.start(), range.end());
    Err(Problem::error(Code::PastLimit, message).help(help))
}

/// The fields that its templates get without anyone typing them. A box takes after the backs of
/// the first set that it holds.
fn looks(set: &Set, held: &[&Set], carton: Carton, is_one_of_several: bool) -> Vec<Field> {
    let own = &set.pieces[0];
    let wording = &own.origin.wording;
    let first = held.iter().find_map(|set| set.pieces.first());
    let of_backs = |key: &str| Some(given(&first?.fields, key)?.text());
    let color = of_backs("back_color").or(first.map(|piece| piece.origin.color.clone()));
    let printed = held.iter().filter(|set| set.copies() > 0);
    let line = |held_set: &&Set| {
        let title = match held_set.kind {
            Kind::Deck if held.len() == 1 => wording.dictionary.translate("Cards"),
            _ => &held_set.title,
        };
        match held_set.copies() {
            1 if !matches!(held_set.kind, Kind::Deck) => title.to_owned(),
            copies => format!("**{copies}**\u{a0}{title}"),
        }
    };
    let contents = Vec::from_iter(printed.map(line)).join("\u{a0}· ");
    let subtitle = match held {
        [only] if is_one_of_several => Some(only.title.clone()),
        _ => None,
    };
    let looks = [
        ("subtitle", subtitle),
        ("style", Some(carton.style.name().to_owned())),
        ("contents", Some(contents)),
        ("color", color.filter(|color| !color.is_empty())),
        ("icon", of_backs("back_icon")),
    ];
    let is_free = |key: &str| own.fields.get(key).or(wording.fields.get(key)).is_none();
    let field = |(key, value): (&str, Option<String>)| {
        Some(Field::new(
            key,
            value.filter(|_| is_free(key))?,
            Place::Nowhere,
        ))
    };
    looks.into_iter().filter_map(field).collect()
}
