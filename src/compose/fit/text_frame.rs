//! The room that a `<text>` has: Inkscape's frames, `inline-size`, or one line.

use super::polyline::Polyline;
use crate::base::geometry::{Point, Rect, Transform};
use crate::base::problem::{Code, Problem};
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Ids, measure, url_target};
use crate::compose::text::{Align, Frame};

/// The frame of text that wraps, if it does. `bottom` is how far down the piece text may go, in
/// millimetres.
pub(super) fn wrapping(scope: &Scope, ids: &Ids, bottom: f32) -> Result<Option<Frame>, Problem> {
    let element = scope.element;
    let find = |id: &str| {
        let missing = || {
            Problem::error(
                Code::BrokenLink,
                format!("the text's frame `#{id}` is not in the template"),
            )
            .help("draw the frame again, or mend its id")
        };
        ids.get(id).map(|shape| &***shape).ok_or_else(missing)
    };
    let region = element
        .elements()
        .find(|child| child.is("flowRegion"))
        .and_then(|region| region.elements().next());
    let shape = match (element.get("shape-inside").and_then(url_target), region) {
        (Some(id), _) => Some(find(id)?),
        (None, Some(link)) if link.is("use") => Some(find(
            link.get("href").unwrap_or_default().trim_start_matches('#'),
        )?),
        (None, region) => region.map(|shape| &**shape),
    };
    let anchor = anchored(scope.inherited("text-anchor"));
    let sink = match scope.inherited("data-valign") {
        Some("middle" | "center") => 0.5,
        Some("bottom") => 1.0,
        _ => 0.0,
    };
    let align = match scope.inherited("text-align") {
        Some("left") => Align::Left,
        Some("center") => Align::Centre,
        Some("right") => Align::Right,
        Some("end") => Align::End,
        Some("justify") => Align::Justify,
        _ => anchor,
    };
    let frame = Frame {
        wraps: true,
        align,
        sink,
        ..Frame::at(Point::zero())
    };
    if let Some(shape) = shape {
        let padding = scope.across("shape-padding").unwrap_or(0.0);
        let area = inside(shape, scope)
            .and_then(|area| area.inset(padding, padding))
            .filter(|area| area.width() > 0.0 && area.height() > 0.0);
        let area = area.ok_or_else(|| {
            Problem::error(Code::NoRoom, "the text's frame has no room in it")
                .help("give the frame a width and a height")
        })?;
        return Ok(Some(Frame {
            origin: Point::from_xy(area.x(), area.y()),
            width: area.width(),
            height: area.height(),
            from_baseline: false,
            ..frame
        }));
    }
    Ok(scope
        .across("inline-size")
        .filter(|width| *width > 0.0)
        .map(|width| {
            let share = match anchor {
                Align::Centre => 0.5,
                Align::End => 1.0,
                _ => 0.0,
            };
            let share = if scope.inherited("direction") == Some("rtl") {
                1.0 - share
            } else {
                share
            };
            let origin = Point::from_xy(
                scope.across("x").unwrap_or(0.0) - width * share,
                scope.down("y").unwrap_or(0.0),
            );
            // It has no foot of its own, so the piece's is the limit.
            let upright =
                !scope.to_piece.has_skew() && scope.to_piece.sy > 0.0 && !scope.is_definition;
            let height = Some((bottom - scope.to_piece.ty) / scope.to_piece.sy - origin.y)
                .filter(|height| upright && *height > scope.font_size);
            Frame {
                origin,
                width,
                height: height.unwrap_or(f32::INFINITY),
                sink: 0.0,
                ..frame
            }
        }))
}

pub(super) fn anchored(anchor: Option<&str>) -> Align {
    match anchor {
        Some("middle") => Align::Centre,
        Some("end") => Align::End,
        _ => Align::Start,
    }
}

/// The rectangle that stands for a frame of any shape.
fn inside(shape: &Element, text: &Scope) -> Option<Rect> {
    let area = match &*shape.name {
        "path" | "polygon" | "polyline" => {
            Polyline::of(shape, text.viewport, Transform::identity())?.largest_rectangle()?
        }
        "rect" => text.enter(shape).frame()?,
        _ => {
            let round = text.enter(shape).frame()?;
            let corner = (1.0 - std::f32::consts::FRAC_1_SQRT_2) / 2.0;
            round.inset(round.width() * corner, round.height() * corner)?
        }
    };
    area.transform(measure::transform(shape))
}
