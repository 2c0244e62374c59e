//! A board's `grid` and `track` to geometry, as fields for its template.

mod grid;
mod marks;
mod plan;
mod space;
mod track;

use serde_json::json;

use self::marks::Marks;
pub(crate) use self::plan::{BoardPlan, Grid, Marking, Route, Track};
use self::space::Space;
use crate::base::geometry::Rect;
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::{Size, rounded};
use crate::model::auto;
use crate::model::fields::{Field, Fields, Value};
use crate::model::game::{BOARD_GEOMETRY, SPACE_TEXT, Set};

/// The fields that a plan reads.
const READ_KEYS: [&str; 2] = ["columns", "rows"];

/// A space with less room than this, in millimetres, cannot show its name.
const LEAST_ROOM: f32 = 5.0;

/// Gives the board its geometry. One with a faulty plan has no spaces.
pub(crate) fn draw(plan: &BoardPlan, set: &mut Set) {
    let keys = READ_KEYS.into_iter().chain(BOARD_GEOMETRY);
    set.read_keys.extend(keys.map(str::to_owned));
    let texts = (1..).zip(&plan.marks).filter_map(|(number, marking)| {
        let (text, place) = marking.text.clone()?;
        Some(Field::new(format!("{SPACE_TEXT}{number}"), text, place))
    });
    let texts = Fields::distinct(texts.collect());
    set.read_keys
        .extend(texts.iter().map(|field| field.key.to_string()));
    for piece in &mut set.pieces {
        for face in &mut piece.faces {
            face.changes = face.changes.with(&texts);
        }
        let area = area(set.size, &piece.fields);
        let (spaces, path) = lay(plan, area, &piece.fields).unwrap_or_else(|problem| {
            set.problems.push(problem);
            Default::default()
        });
        let markings = if spaces.is_empty() {
            &[][..]
        } else {
            &plan.marks
        };
        let marks = marks::of(&spaces, markings, &mut set.problems);
        let shown = || (spaces.iter().zip(&marks)).filter(|(_, marks)| !marks.is_hidden);
        let arrows = shown().filter_map(|(from, marks)| {
            let (path, head, width) = marks::arrow(from, &spaces[marks.to?]);
            Some(
                json!({ "path": path, "head": head, "width": number(width), "color": marks.color }),
            )
        });
        let [x, y, width, height] = area
            .map_or([0.0; 4], |area| {
                [area.x(), area.y(), area.width(), area.height()]
            })
            .map(number);
        let values: [Value; 4] = [
            json!({ "x": x, "y": y, "width": width, "height": height }),
            shown()
                .map(|(space, marks)| describe(space, marks, plan))
                .collect(),
            arrows.collect(),
            path.into(),
        ];
        let fields = BOARD_GEOMETRY.into_iter().zip(values);
        (piece.fields).extend(fields.map(|(key, value)| Field::new(key, value, Place::Nowhere)));
    }
}

/// What is left inside a rim for the board's name, and below it for any text.
fn area(size: Size, fields: &Fields) -> Option<Rect> {
    let parts = auto::sort(fields, &|_| true, &|_| false);
    let has_words = ["text", "flavor"].iter().any(|part| parts[part] != "");
    let rim = (size.width.min(size.height) * 0.06).max(9.0);
    let foot = match has_words {
        true if parts["is_long"] == true => rim.max(size.height * 0.2),
        true => rim.max(13.0),
        false => rim / 2.0,
    };
    Rect::from_ltrb(rim / 2.0, rim, size.width - rim / 2.0, size.height - foot)
}

/// The spaces, and the way through those of a winding track.
fn lay(
    plan: &BoardPlan,
    area: Option<Rect>,
    fields: &Fields,
) -> Result<(Vec<Space>, String), Problem> {
    let too_small = || {
        Problem::error(Code::NoRoom, "the board's spaces would be too small to use")
            .at(plan.place.clone())
            .help("ask for fewer of them, or make `size` larger")
    };
    let [columns, rows] = READ_KEYS.map(|key| count(fields, key));
    let (columns, rows) = (columns?, rows?);
    let mut area = area.ok_or_else(too_small)?;
    let mut spaces = Vec::new();
    let mut path = String::new();
    // A grid or a winding track keeps off the rim.
    let padded = |area: Rect| {
        let padding = area.width().min(area.height()) * 0.015;
        area.inset(padding, padding).unwrap_or(area)
    };
    if let Some(track) = plan.track {
        let own = if track.route == Route::Loop {
            area
        } else {
            padded(area)
        };
        let across = columns.or(rows.map(|rows| track.length.div_ceil(rows)));
        let laid = track.lay(own, across, plan.grid.is_some());
        area = laid.inside.unwrap_or(area);
        spaces = laid.spaces;
        path = laid.path;
    }
    if let Some(grid) = plan.grid {
        let area = padded(area);
        let (columns, rows) = grid.counts(area, columns, rows);
        if grid == Grid::Hexagon && columns.is_multiple_of(2) {
            let given = READ_KEYS.iter().find_map(|key| fields.get(key));
            let message = format!("a hexagon cannot be {columns} hexes across");
            return Err(Problem::error(Code::BadValue, message)
                .at(given.map_or(&plan.place, |field| &field.place).clone())
                .help("give an odd number, so that one hex is in the middle"));
        }
        if columns.saturating_mul(rows) > limits::SPACES {
            let most = limits::SPACES;
            let message = format!("{columns} by {rows} spaces are past the limit of {most}");
            return Err(Problem::error(Code::PastLimit, message)
                .at(plan.place.clone())
                .help("lower `columns` or `rows`"));
        }
        spaces.extend(grid.spaces(area, columns, rows));
    }
    let is_usable = |space: &Space| space.room.width.min(space.room.height) >= LEAST_ROOM;
    if !spaces.iter().all(is_usable) {
        return Err(too_small());
    }
    Ok((spaces, path))
}

fn count(fields: &Fields, key: &str) -> Result<Option<usize>, Problem> {
    let Some(field) = fields.get(key).filter(|field| field.value != "") else {
        return Ok(None);
    };
    let text = field.text();
    let count = text.trim().parse().ok().filter(|count| *count > 0);
    count.map(Some).ok_or_else(|| {
        Problem::error(
            Code::BadValue,
            format!("`{key}` cannot be {}", excerpt(&text)),
        )
        .at(field.place.clone())
        .help("give a whole number, from 1")
    })
}

fn describe(space: &Space, marks: &Marks, plan: &BoardPlan) -> Value {
    let is_on_track = space.cell.is_none();
    let (column, row) = space.cell.unwrap_or_default();
    json!({
        "name": space.name,
        "label": if is_on_track || plan.has_labels { &*space.name } else { "" },
        "is_on_track": is_on_track,
        "column": column,
        "row": row,
        "x": number(space.centre.x),
        "y": number(space.centre.y),
        "width": number(space.room.width),
        "height": number(space.room.height),
        "path": space.path,
        "shade": space.shade,
        "color": marks.color,
        "icon": marks.icon,
        "text": marks.text,
    })
}

fn number(mm: f32) -> Value {
    rounded(mm, 3).into()
}

#[cfg(test)]
mod tests;
