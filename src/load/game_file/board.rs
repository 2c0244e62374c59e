//! The keys of `[[board]]` that give it a grid, a track and marked spaces.

use crate::assets::files::{Files, Wanted};
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::load::board::{BoardPlan, Grid, Marking, Route, Track};
use crate::load::toml_file::{Item, Table};
use crate::load::words::translate;
use crate::load::{each, keys};
use crate::model::auto;
use crate::model::expression::not_a_colour;
use crate::model::fields::{Value, text_of};
use crate::model::words::Languages;

/// Draws a board that has a plan and no template of its own.
pub(super) const TEMPLATE: &str = "plain-spaces.svg";

const GRIDS: &[(&str, Grid)] = &[
    ("square", Grid::Square),
    ("hex", Grid::Hex),
    ("flat-hex", Grid::FlatHex),
    ("hexagon", Grid::Hexagon),
];
const ROUTES: &[(&str, Route)] = &[
    ("snake", Route::Snake),
    ("spiral", Route::Spiral),
    ("loop", Route::Loop),
];
/// The fewest spaces that close a loop: one in each corner, and one along each side.
const SHORTEST_LOOP: usize = 8;

/// `None` for a board with no grid or track.
pub(super) fn read(
    table: &Table,
    files: &Files,
    languages: &Languages,
    problems: &mut Vec<Problem>,
) -> Option<BoardPlan> {
    for (key, needs) in [
        ("route", &["track"][..]),
        ("labels", &["grid"]),
        ("space", &["grid", "track"]),
    ] {
        let is_needless = |_: &Item| needs.iter().all(|key| table.get(key).is_none());
        problems.extend(table.get(key).filter(is_needless).map(|item| {
            let message = format!("`{key}` is for a board with a `{}`", needs.join("` or `"));
            Problem::error(Code::BadValue, message)
                .at(item.key_place())
                .help("add one, such as `grid = \"hex\"` or `track = 40`")
        }));
    }
    let place = table.get("grid").or_else(|| table.get("track"))?.place();
    let grid = table.read("grid", problems, |item| item.choice(GRIDS));
    let route = table.read("route", problems, |item| match item.choice(ROUTES)? {
        Route::Snake | Route::Spiral if grid.is_some() => Err(item
            .error("a track that winds over the board leaves no room for its grid")
            .help("write `route = \"loop\"`, which runs round the grid")),
        route => Ok(route),
    });
    let route = route.unwrap_or(grid.map_or(Route::Snake, |_| Route::Loop));
    let tables = table.read("space", problems, |item| {
        let tables = item.tables("board.space")?;
        within_limit(item, tables.len()).map(|()| tables)
    });
    let marks = tables.iter().flatten();
    Some(BoardPlan {
        grid,
        marks: marks
            .filter_map(|table| marking(table, files, languages, problems))
            .collect(),
        track: table.read("track", problems, |item| track(item, route)),
        has_labels: table.read("labels", problems, Item::flag).unwrap_or(true),
        place,
    })
}

fn track(item: &Item, route: Route) -> Result<Track, Problem> {
    let text = text_of(&item.value());
    let (first, last) = text.split_once("..").unwrap_or(("1", &text));
    let ends = [first, last].map(|end| end.trim().parse::<i32>().ok());
    let Some((first, last)) = ends[0].zip(ends[1]).filter(|(first, last)| first < last) else {
        return Err(item
            .error(format!("`{}` is not a track", excerpt(&text)))
            .help(
                "give its number of spaces, as `track = 40`, or its ends, as `track = \"0..49\"`",
            ));
    };
    let length = (last.abs_diff(first) as usize).saturating_add(1);
    within_limit(item, length)?;
    if route == Route::Loop && length < SHORTEST_LOOP {
        return Err(item
            .error(format!("{length} spaces are too few for a loop"))
            .help(format!("give it at least {SHORTEST_LOOP}")));
    }
    Ok(Track {
        first,
        length,
        route,
    })
}

fn within_limit(item: &Item, spaces: usize) -> Result<(), Problem> {
    if spaces <= limits::SPACES {
        return Ok(());
    }
    let message = format!("this is past the limit of {} spaces", limits::SPACES);
    Err(Problem::error(Code::PastLimit, message)
        .at(item.place())
        .help("use fewer, or several boards"))
}

fn marking(
    table: &Table,
    files: &Files,
    languages: &Languages,
    problems: &mut Vec<Problem>,
) -> Option<Marking> {
    let known = translate::keys(table, keys::SPACE, &["text"], languages);
    table.allow_only(&known, "`[[board.space]]`", |_| None, problems);
    if table.get("at").is_none() {
        problems.push(
            Problem::error(Code::BadValue, "this does not say which space it is")
                .at(table.place())
                .help("add `at = 12`, `at = \"B3\"`, or a list of them"),
        );
    }
    let color = |item: &Item| {
        let text = item.text()?;
        auto::color(&text).ok_or_else(|| not_a_colour(&text).at(item.place()))
    };
    let icon = |item: &Item| {
        let name = item.text()?;
        let found = (!name.is_empty()).then(|| files.find(&name, Wanted::Picture, None));
        found
            .transpose()
            .map_err(|problem| problem.at(item.place()))?;
        Ok(name)
    };
    Some(Marking {
        color: table.read("color", problems, color),
        icon: table.read("icon", problems, icon),
        text: translate::text(table, "text", languages, problems)
            .zip(translate::item_or_own(table, "text", languages).map(|item| item.place())),
        to: table.read("to", problems, |item| Ok((item.text()?, item.place()))),
        is_hidden: table.read("hidden", problems, Item::flag),
        at: table.read("at", problems, |item| Ok((names(item)?, item.place())))?,
    })
}

/// From a name, a range of numbers such as `3..7`, or a list of those.
fn names(item: &Item) -> Result<Vec<String>, Problem> {
    let values = match item.value() {
        Value::Array(values) => values,
        value => vec![value],
    };
    let texts = Vec::from_iter(values.iter().map(text_of));
    let parts = texts.iter().flat_map(|text| text.split(',')).map(str::trim);
    let names = parts.flat_map(|part| {
        each::range(part).unwrap_or_else(|| Box::new(std::iter::once(part.to_owned().into())))
    });
    let names = Vec::from_iter(names.take(limits::SPACES + 1).map(|name| text_of(&name)));
    within_limit(item, names.len()).map(|()| names)
}
