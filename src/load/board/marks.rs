//! Colours, icons, words and arrows on single spaces.

use rustc_hash::FxHashMap;

use super::plan::Marking;
use super::space::{Space, polyline};
use crate::base::geometry::Point;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::rounded;

/// What the `[[board.space]]` tables come to for one space. A later table wins.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks<'a> {
    pub color: &'a str,
    pub icon: &'a str,
    pub text: &'a str,
    /// An index into the spaces.
    pub to: Option<usize>,
    pub is_hidden: bool,
}

/// Those of each space.
pub(super) fn of<'a>(
    spaces: &[Space],
    markings: &'a [Marking],
    problems: &mut Vec<Problem>,
) -> Vec<Marks<'a>> {
    let names = spaces.iter().map(|space| &*space.name);
    let indexes: FxHashMap<&str, usize> = names.zip(0..).collect();
    let find = |name: &str, place: &Place| {
        let found = indexes.get(&*name.to_uppercase()).copied();
        found.ok_or_else(|| unknown(name, spaces).at(place.clone()))
    };
    let mut all = vec![Marks::default(); spaces.len()];
    for marking in markings {
        let (names, place) = &marking.at;
        let at: Result<Vec<usize>, _> = names.iter().map(|name| find(name, place)).collect();
        let to = marking.to.as_ref().map(|(name, place)| find(name, place));
        let mut report = |problem| problems.push(problem);
        let at = at.map_err(&mut report).unwrap_or_default();
        let to = to.and_then(|to| to.map_err(&mut report).ok());
        for index in at {
            let marks = &mut all[index];
            marks.color = marking.color.as_deref().unwrap_or(marks.color);
            marks.icon = marking.icon.as_deref().unwrap_or(marks.icon);
            marks.text = marking.text.as_ref().map_or(marks.text, |(text, _)| text);
            marks.to = to.or(marks.to).filter(|to| *to != index);
            marks.is_hidden = marking.is_hidden.unwrap_or(marks.is_hidden);
        }
    }
    all
}

fn unknown(name: &str, spaces: &[Space]) -> Problem {
    let kinds = spaces.chunk_by(|a, b| a.cell.is_some() == b.cell.is_some());
    let runs = kinds.filter_map(|run| Some(format!("{} to {}", run[0].name, run.last()?.name)));
    let message = format!("the board has no space `{}`", excerpt(name));
    let runs = Vec::from_iter(runs).join(", and from ");
    Problem::error(Code::BadValue, message).help(format!("its spaces run from {runs}"))
}

/// The path data of a bowed arrow's shaft and of its head, and the shaft's width.
pub(super) fn arrow(from: &Space, to: &Space) -> (String, String, f32) {
    let cell = from.room.width.min(from.room.height);
    let width = cell * 0.09;
    let way = to.centre - from.centre;
    let bow = 0.15f32.min(cell / way.length());
    let bend = Point::from_xy(
        from.centre.x + way.x / 2.0 + way.y * bow,
        from.centre.y + way.y / 2.0 - way.x * bow,
    );
    // It stops short of both middles, which may have an icon.
    let towards_bend = |end: Point, distance: f32| {
        let mut step = bend - end;
        step.set_length(distance);
        end + step
    };
    let start = towards_bend(from.centre, cell * 0.3);
    let tip = towards_bend(to.centre, cell * 0.22);
    let neck = towards_bend(to.centre, cell * 0.22 + 3.0 * width);
    let barb = Point::from_xy((tip.y - neck.y) / 2.0, (neck.x - tip.x) / 2.0);
    let head = [tip, neck + barb, neck - barb].map(|corner| (corner.x, corner.y));
    let [start, bend, neck] =
        [start, bend, neck].map(|point| format!("{} {}", rounded(point.x, 3), rounded(point.y, 3)));
    (
        format!("M{start}Q{bend} {neck}"),
        polyline(head) + "Z",
        width,
    )
}
