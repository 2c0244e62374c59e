//! The rows of dividers that other sets call for, and where each one's tab is.

use rustc_hash::FxHashMap;

use crate::base::names::{excerpt, field_key, nearest, slug};
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::rounded;
use crate::load::definition::{Definition, Dividing, Row};
use crate::load::named_sets::{Families, named_sets};
use crate::model::carton::Tabs;
use crate::model::fields::{Field, Fields, Value, text_of};
use crate::model::game::{Kind, Piece, Role, Set};
use crate::model::headers::{Purpose, purpose};

/// The pieces behind one divider.
struct Group<'a> {
    id: String,
    name: String,
    /// The value that they share, in the game's own language.
    value: Option<Field>,
    pieces: Vec<&'a Piece>,
}

/// Puts the rows that `for` asks for before the typed ones, and settles the size.
pub(super) fn prepare(definition: &mut Definition, sets: &[Set], families: &Families) {
    let (Some(dividing), Kind::Dividers(tabs)) = (definition.dividing.take(), &definition.kind)
    else {
        return;
    };
    let problems = &mut definition.problems;
    let divided = (dividing.sets.as_ref())
        .map(|field| named_sets(field, sets, families, problems))
        .unwrap_or_default();
    if let Some(first) = divided.first().filter(|_| !dividing.has_size) {
        definition.size = first.size;
    }
    definition.size.height += tabs.height;
    let groups = groups(&dividing, &divided).map_err(|problem| problems.push(problem));
    let place = dividing.sets.map_or(Place::Nowhere, |field| field.place);
    let has_color = definition.defaults.get("color").is_some();
    let row = |group| Row::new(fields(group, has_color), place.clone());
    let rows = groups.unwrap_or_default().into_iter().map(row);
    definition.rows.splice(..0, rows);
    definition.lost_rows &= definition.problems.iter().any(Problem::is_error);
}

fn groups<'a>(dividing: &Dividing, sets: &[&'a Set]) -> Result<Vec<Group<'a>>, Problem> {
    let pieces = |set: &&'a Set| set.pieces.iter();
    let Some(by) = &dividing.by else {
        let group = |set: &&'a Set| Group {
            id: set.id.clone(),
            name: set.title.clone(),
            value: None,
            pieces: pieces(set).collect(),
        };
        return Ok(sets.iter().map(group).collect());
    };
    if dividing.sets.is_none() {
        let problem = Problem::error(Code::MissingField, "`by` needs a set to look in");
        let help = "name one, as `for = \"cards\"`";
        return Err(problem.at(by.place.clone()).help(help));
    }
    let column = by.text();
    let key = field_key(&column);
    let cell = |fields: &Fields| fields.get(&column).or(fields.get(&key)).cloned();
    let mut groups: Vec<Group> = Vec::new();
    let mut places = FxHashMap::default();
    for piece in sets.iter().flat_map(pieces) {
        // Ids are those of the game's own language, whichever is printed.
        let Some(own) = cell(&piece.original_fields()).filter(|own| own.value != "") else {
            continue;
        };
        let at = *places
            .entry(own.text().trim().to_lowercase())
            .or_insert(groups.len());
        if at == groups.len() {
            groups.push(Group {
                id: slug(&own.text()),
                name: cell(&piece.fields).unwrap_or(own.clone()).text(),
                value: Some(own),
                pieces: Vec::new(),
            });
        }
        groups[at].pieces.push(piece);
    }
    if groups.is_empty() && !sets.is_empty() {
        let fields = sets.iter().flat_map(pieces).flat_map(Piece::typed);
        let message = format!("no piece has a `{}` to divide by", excerpt(&column));
        let problem = Problem::error(Code::UnknownColumn, message).at(by.place.clone());
        let meant = nearest(&key, fields.map(|field| &*field.key));
        return Err(problem.suggest(meant, "name a field or a column, as `by = \"type\"`"));
    }
    number_namesakes(&mut groups);
    Ok(groups)
}

/// `+1` and `-1` would have one id.
fn number_namesakes(groups: &mut [Group]) {
    let mut seen = FxHashMap::<String, usize>::default();
    for group in groups {
        let times = seen.entry(group.id.clone()).or_default();
        *times += 1;
        if *times > 1 {
            group.id = format!("{}_{times}", group.id);
        }
    }
}

/// `has_color` is whether the dividers have been given one.
fn fields(group: Group, has_color: bool) -> Fields {
    // As cells of a spreadsheet, they are not searched for `{{ }}` a second time.
    let field = |key: &str, value: Value| Field {
        header: Some(key.into()),
        ..Field::new(key, value, Place::Nowhere)
    };
    let copies: u64 = group.pieces.iter().map(|it| u64::from(it.count)).sum();
    let color_of = |piece: &&Piece| piece.fields.get("color").map(|color| text_of(&color.value));
    let color = group.pieces.first().and_then(color_of);
    let is_shared = group.pieces.iter().all(|piece| color_of(piece) == color);
    let mut fields = Fields::distinct(vec![
        field("id", group.id.into()),
        field("name", group.name.into()),
        field("pieces", copies.into()),
    ]);
    // With nothing to go behind it, it is kept only so that overrides can find it.
    fields.extend((copies == 0).then(|| field("count", 0.into())));
    let color = color.filter(|_| is_shared && !has_color);
    fields.extend(color.map(|color| field("color", color.into())));
    // With its cards' type, a divider is dealt the same colour as they are.
    let kind = group.value.filter(|value| purpose(value) == Purpose::Type);
    fields.extend(kind.map(|kind| field("type", kind.value)));
    fields
}

/// Tells each face where its tab is. Seen from behind, it is at the other end.
pub(super) fn place_tabs(set: &mut Set, tabs: Tabs) {
    let field = |key: &str, mm: f32| Field::new(key, rounded(mm, 4), Place::Nowhere);
    for piece in &mut set.pieces {
        let (left, width) = tabs.span(tabs.place_of(piece.number), set.size);
        for face in &mut piece.faces {
            let left = match face.role {
                Role::Back => set.size.width - left - width,
                _ => left,
            };
            face.changes.extend([
                field("tab_x", left),
                field("tab_width", width),
                field("tab_height", tabs.height),
            ]);
        }
    }
}
