//! Reads `theme` from a game, a set and the options, and settles each set's look.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Definition;
use super::toml_file::{Item, Table};
use crate::base::limits;
use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Code, Place, Problem};
use crate::model::expression::{self, Program};
use crate::model::game::{Face, Kind, Piece, Role, Set};
use crate::model::theme::{BACK_TEMPLATE, CARD_TEMPLATE, CollectorLine, Styling, Theme, themes};
use crate::model::{auto, headers};

const KEYS: &[&str] = &[
    "name",
    "color",
    "accent",
    "paper",
    "title_font",
    "text_font",
    "collector_line",
    "type_colors",
];

/// The look of pieces that have no template of their own. Each part replaces that of `game.toml`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ThemeOptions {
    /// One of the [`themes`](crate::themes).
    pub name: Option<String>,
    /// The colour of frames and backs, as a name or `#rrggbb`.
    pub color: Option<String>,
    /// The colour of trim and ornaments.
    pub accent: Option<String>,
    /// The colour behind the text.
    pub paper: Option<String>,
    /// Types of card, each with its colour.
    pub type_colors: Vec<(String, String)>,
    /// The family of names and numbers.
    pub title_font: Option<String>,
    /// The family of other text.
    pub text_font: Option<String>,
    /// Small print for the foot of each card, such as `{{ piece.number }}/{{ piece.of }}`.
    pub collector_line: Option<String>,
}

/// The `theme` of a game's or a set's table: a name, or a table of settings.
pub(super) fn read(owner: &Table, problems: &mut Vec<Problem>) -> Styling {
    let mut styling = Styling::default();
    let Some(theme) = owner.get("theme") else {
        return styling;
    };
    let mut take = |key: &str, item: &Item| {
        let taken = item
            .text()
            .and_then(|text| set(&mut styling, key, &text, item.place()));
        taken.err()
    };
    let Ok(table) = theme.table() else {
        problems.extend(take("name", &theme));
        return styling;
    };
    table.allow_only(KEYS, "`theme`", |_| None, problems);
    for item in table.items().filter(|item| item.key != "type_colors") {
        problems.extend(
            KEYS.contains(&item.key)
                .then(|| take(item.key, &item))
                .flatten(),
        );
    }
    let types = table.read("type_colors", problems, Item::table);
    for item in types.iter().flat_map(Table::items) {
        let taken = item
            .text()
            .and_then(|text| set_type(&mut styling, item.key, &text));
        problems.extend(taken.err().map(|problem| problem.at(item.place())));
    }
    styling
}

/// Lays `options` over what each set says.
pub(super) fn choose(options: &ThemeOptions, sets: &mut [Definition], problems: &mut Vec<Problem>) {
    let chosen = styling_of(options, problems);
    for set in sets {
        set.styling = chosen.or(&set.styling);
    }
}

fn styling_of(options: &ThemeOptions, problems: &mut Vec<Problem>) -> Styling {
    let mut styling = Styling::default();
    for (key, text) in [
        ("name", &options.name),
        ("color", &options.color),
        ("accent", &options.accent),
        ("paper", &options.paper),
        ("title_font", &options.title_font),
        ("text_font", &options.text_font),
        ("collector_line", &options.collector_line),
    ] {
        let taken = text
            .as_ref()
            .map(|text| set(&mut styling, key, text, Place::Nowhere));
        problems.extend(taken.and_then(Result::err));
    }
    for (kind, color) in &options.type_colors {
        problems.extend(set_type(&mut styling, kind, color).err());
    }
    styling
}

fn set(styling: &mut Styling, key: &str, text: &str, place: Place) -> Result<(), Problem> {
    let placed = |problem: Problem| problem.at(place.clone());
    if text.chars().count() > limits::THEME_CHARS {
        let message = format!(
            "the theme's `{key}` is longer than the limit of {} characters",
            limits::THEME_CHARS
        );
        return Err(placed(
            Problem::error(Code::PastLimit, message).help("shorten it"),
        ));
    }
    let font = || Some(text.trim().to_owned()).filter(|family| !family.is_empty());
    match key {
        "name" => styling.theme = Some(Theme::named(text).map_err(placed)?),
        "color" => styling.color = Some(color(text).map_err(placed)?),
        "accent" => styling.accent = Some(color(text).map_err(placed)?),
        "paper" => styling.paper = Some(color(text).map_err(placed)?),
        "title_font" => styling.title_font = font(),
        "text_font" => styling.text_font = font(),
        _ => styling.collector_line = Some(collector_line(text, &place).map_err(placed)?),
    }
    Ok(())
}

fn set_type(styling: &mut Styling, kind: &str, text: &str) -> Result<(), Problem> {
    if styling.type_colors.len() >= limits::FIELDS {
        let message = format!(
            "more types have colours than the limit of {}",
            limits::FIELDS
        );
        return Err(
            Problem::error(Code::PastLimit, message).help("give the cards a `color` column")
        );
    }
    styling
        .type_colors
        .insert(auto::main_type(kind), color(text)?);
    Ok(())
}

fn color(text: &str) -> Result<String, Problem> {
    auto::color(text.trim()).ok_or_else(|| expression::not_a_colour(text))
}

fn collector_line(text: &str, place: &Place) -> Result<CollectorLine, Problem> {
    let program = Program::of_text(text).map_err(|_| {
        let message = format!("cannot read the collector line `{}`", excerpt(text));
        Problem::error(Code::ExpressionSyntax, message)
            .help("write it like `{{ piece.number }}/{{ piece.of }} · {{ artist }}`")
    })?;
    Ok(CollectorLine {
        source: text.to_owned(),
        program: Arc::new(program),
        place: place.clone(),
    })
}

/// Gives the types their colours and themed decks their backs, once all the rows are known.
pub(super) fn settle(sets: &mut [Set]) {
    let types: Vec<Vec<String>> = sets.iter().map(types_of).collect();
    // A type keeps its colour from set to set, unless the game has too many for that.
    let all = distinct(types.iter().flatten().cloned());
    for (set, own) in sets.iter_mut().zip(&types) {
        if !own.is_empty() {
            let unused = unused_colors(set, &all);
            set.problems.extend(unused);
        }
        let Some(origin) = set.pieces.first().map(|piece| piece.origin.clone()) else {
            continue;
        };
        let styling = &origin.styling;
        let theme = styling.theme();
        if let Some(line) = &styling.collector_line {
            set.read_keys.extend(line.program.names.iter().cloned());
            set.problems.extend(unknown_field(line, set));
        }
        if matches!(set.kind, Kind::Deck) && *theme != themes()[0] {
            set.pieces.iter_mut().for_each(give_back);
        }
        let kinds = if all.len() <= theme.palette.len() {
            &all
        } else {
            own
        };
        let type_colors = match styling.color {
            Some(_) => BTreeMap::new(),
            None => auto::deal_colors(kinds, theme.palette),
        };
        let dealt = Styling {
            type_colors,
            ..Styling::default()
        };
        set.change_origin(|origin| origin.styling = Arc::new(styling.or(&dealt)));
    }
}

/// A warning for each colour that is given to a type which is not among `types`.
fn unused_colors(set: &Set, types: &[String]) -> Vec<Problem> {
    let given = set
        .pieces
        .first()
        .map(|piece| &piece.origin.styling.type_colors);
    let unused = given
        .into_iter()
        .flat_map(BTreeMap::keys)
        .filter(|kind| !types.contains(kind));
    let warning = |kind: &String| {
        let message = format!(
            "the type `{}` is given a colour, but no piece has it",
            excerpt(kind)
        );
        Problem::warning(Code::BadValue, message).suggest(
            nearest(kind, types.iter().map(String::as_str)),
            "write the type as it is in the game's own language",
        )
    };
    unused.map(warning).collect()
}

/// In the order of the rows, so that a new row at the end changes no other's colour.
fn types_of(set: &Set) -> Vec<String> {
    let mut purposes = FxHashMap::default();
    distinct(set.pieces.iter().filter_map(|piece| {
        // A type is the same colour in every language.
        auto::type_of(&piece.original_fields(), |field| {
            *purposes
                .entry(field.key.clone())
                .or_insert_with(|| headers::purpose(field))
        })
    }))
}

fn distinct(kinds: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    kinds.filter(|kind| seen.insert(kind.clone())).collect()
}

/// A themed card has the theme's back, unless it has another or says that it has none.
fn give_back(piece: &mut Piece) {
    let is_themed = matches!(&piece.faces[..], [front] if &*front.template.name == CARD_TEMPLATE);
    if is_themed && piece.fields.get("back").is_none_or(|back| back.value == "") {
        piece.faces.push(Face::drawn_by(Role::Back, BACK_TEMPLATE));
    }
}

/// The error for a name in the collector line that no card of `set` has.
fn unknown_field(line: &CollectorLine, set: &Set) -> Option<Problem> {
    let has_card = |piece: &Piece| {
        (piece.face(Role::Front)).is_some_and(|front| &*front.template.name == CARD_TEMPLATE)
    };
    if !set.pieces.iter().any(has_card) {
        return None;
    }
    let fields = set.pieces.iter().flat_map(|piece| {
        piece
            .fields
            .iter()
            .chain(piece.origin.wording.fields.iter())
    });
    let mut known: Vec<&str> = fields
        .map(|field| &*field.key)
        .collect::<FxHashSet<_>>()
        .into_iter()
        .collect();
    known.extend(["piece", "auto", "low_ink"]);
    known.sort_unstable();
    let names = line.program.names.iter();
    let unknown = names
        .filter(|name| !known.contains(&name.as_str()) && !expression::is_built_in(name))
        .min()?;
    let message = format!(
        "the collector line has `{}`, which is no field of any card in `{}`",
        excerpt(unknown),
        set.id
    );
    let problem = Problem::error(Code::BadValue, message).at(line.place.clone());
    Some(problem.suggest(
        nearest(unknown, known.iter().copied()),
        "a card's number is `piece.number`, and a column `Set Code` is `set_code`",
    ))
}
