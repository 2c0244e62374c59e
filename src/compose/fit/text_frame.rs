//! The room that a `<text>` has: Inkscape's frames, `inline-size`, or one line.

use super::polyline::Polyline;
use crate::base::geometry::{Point, Rect, Transform, safe_margin};
use crate::base::problem::{Code, Problem};
use crate::base::units::Size;
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Ids, measure, url_target, vocabulary};
use crate::compose::text::{Align, Border, FlowArea, Frame};

/// The room of text that wraps.
pub(super) struct Wrapping {
    pub frame: Frame,
    /// Unless that is simply all of the frame.
    pub flow: Option<FlowArea>,
}

pub(super) fn wrapping(scope: &Scope, ids: &Ids, piece: Size) -> Result<Option<Wrapping>, Problem> {
    let element = scope.element;
    let region = element
        .elements()
        .find(|child| child.is("flowRegion"))
        .and_then(|region| region.elements().next());
    let shape = match (element.get("shape-inside").and_then(url_target), region) {
        (Some(id), _) => Some(find(id, ids)?),
        (None, Some(link)) if link.is("use") => {
            let id = link.get("href").unwrap_or_default().trim_start_matches('#');
            Some(find(id, ids)?)
        }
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
    let width = scope.across("inline-size").filter(|width| *width > 0.0);
    let (frame, inside) = match (shape, width) {
        (Some(shape), _) => framed(frame, shape, scope)?,
        (None, Some(width)) => (of_width(frame, width, anchor, piece, scope), None),
        (None, None) => return Ok(None),
    };
    let outside = obstacles(scope, ids);
    let rectangle = shape
        .filter(|_| inside.is_some() && element.get("shape-subtract").is_none())
        .and_then(|shape| largest_rectangle(shape, scope));
    let is_plain = inside.is_none() && outside.is_empty();
    Ok(Some(Wrapping {
        frame,
        flow: (!is_plain).then_some(FlowArea {
            inside,
            outside,
            rectangle,
        }),
    }))
}

fn find<'a>(id: &str, ids: &Ids<'a>) -> Result<&'a Element, Problem> {
    let missing = || {
        Problem::error(
            Code::BrokenLink,
            format!("the text's frame `#{id}` is not in the template"),
        )
        .help("draw the frame again, or mend its id")
    };
    ids.get(id).map(|shape| &***shape).ok_or_else(missing)
}

pub(super) fn anchored(anchor: Option<&str>) -> Align {
    match anchor {
        Some("middle") => Align::Centre,
        Some("end") => Align::End,
        _ => Align::Start,
    }
}

/// The box round `shape`, and the shape itself if it is not that box.
fn framed(
    frame: Frame,
    shape: &Element,
    scope: &Scope,
) -> Result<(Frame, Option<Border>), Problem> {
    let padding = scope.across("shape-padding").unwrap_or(0.0);
    let transform = measure::transform(shape);
    // Round corners are only for looks, unless the frame is turned too.
    let (area, border) = if shape.is("rect") && !transform.has_skew() {
        let area = scope.enter(shape).frame();
        (area.and_then(|area| area.transform(transform)), None)
    } else {
        let outline = Polyline::of(shape, scope.viewport, transform);
        let border = |outline: &Polyline| Border {
            edges: outline.closed_edges(),
            distance: padding,
        };
        (
            outline.as_ref().map(Polyline::bounds),
            outline.as_ref().map(border),
        )
    };
    let area = area
        .and_then(|area| area.inset(padding, padding))
        .filter(|area| area.width() > 0.0 && area.height() > 0.0);
    let area = area.ok_or_else(|| {
        Problem::error(Code::NoRoom, "the text's frame has no room in it")
            .help("give the frame a width and a height")
    })?;
    let frame = Frame {
        origin: Point::from_xy(area.x(), area.y()),
        width: area.width(),
        height: area.height(),
        from_baseline: false,
        ..frame
    };
    Ok((frame, border))
}

/// The largest upright rectangle in a frame that is not one itself.
fn largest_rectangle(shape: &Element, text: &Scope) -> Option<Rect> {
    let transform = Some(measure::transform(shape)).filter(|transform| !transform.has_skew())?;
    let area = if matches!(&*shape.name, "circle" | "ellipse") {
        let round = text.enter(shape).frame()?;
        let corner = (1.0 - std::f32::consts::FRAC_1_SQRT_2) / 2.0;
        round.inset(round.width() * corner, round.height() * corner)?
    } else {
        Polyline::of(shape, text.viewport, Transform::identity())?.largest_rectangle()?
    };
    let padding = text.across("shape-padding").unwrap_or(0.0);
    area.transform(transform)?.inset(padding, padding)
}

fn of_width(frame: Frame, width: f32, anchor: Align, piece: Size, scope: &Scope) -> Frame {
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
    // It has no foot of its own, so the piece's is the limit, unless a stack sees to that.
    let upright = !scope.to_piece.has_skew() && scope.to_piece.sy > 0.0 && !scope.is_definition;
    let bottom = piece.height - safe_margin(piece);
    let height = Some((bottom - scope.to_piece.ty) / scope.to_piece.sy - origin.y)
        .filter(|height| upright && *height > scope.font_size && scope.stack_scale().is_none());
    Frame {
        origin,
        width,
        height: height.unwrap_or(f32::INFINITY),
        sink: 0.0,
        ..frame
    }
}

/// The shapes of `shape-subtract`. One that this face does not have, as when a `data-if` has taken
/// a badge away, leaves its room to the text.
fn obstacles(scope: &Scope, ids: &Ids) -> Vec<Border> {
    let mut borders = Vec::new();
    let links = scope.element.get("shape-subtract").unwrap_or_default();
    for id in links.split_inclusive(')').filter_map(url_target) {
        let Some(shape) = ids
            .get(id)
            .filter(|shape| shape.get("display") != Some("none"))
        else {
            continue;
        };
        let margin = shape
            .get("shape-margin")
            .or(scope.element.get("shape-margin"));
        // Letters that touched it would be hard to read.
        let usual = 0.25 * scope.font_size;
        let distance = margin
            .and_then(|margin| scope.length(margin, 0.0))
            .unwrap_or(usual);
        let to_text = drawn_place(shape, scope).unwrap_or_default();
        add_outlines(shape, to_text, distance, scope, &mut borders);
    }
    borders
}

/// From the coordinates of the parent of `shape` to those of the text, if the shape is drawn
/// somewhere. One in `<defs>` is in the text's own coordinates, as Inkscape has it.
fn drawn_place(shape: &Element, text: &Scope) -> Option<Transform> {
    fn search(parent: &Element, shape: &Element, transform: Transform) -> Option<Transform> {
        let mut drawn = parent
            .elements()
            .filter(|child| !vocabulary::is_definition(&child.name));
        drawn.find_map(|child| {
            if child.get("id") == shape.get("id") {
                return Some(transform);
            }
            search(
                child,
                shape,
                transform.pre_concat(measure::transform(child)),
            )
        })
    }
    let root = text.outwards().last()?;
    let to_piece = search(root.element, shape, root.to_piece)?;
    Some(text.to_piece.invert()?.pre_concat(to_piece))
}

fn add_outlines(
    shape: &Element,
    outer: Transform,
    distance: f32,
    scope: &Scope,
    borders: &mut Vec<Border>,
) {
    let transform = outer.pre_concat(measure::transform(shape));
    if shape.is("g") {
        for part in shape.elements() {
            add_outlines(part, transform, distance, scope, borders);
        }
    } else if let Some(outline) = Polyline::of(shape, scope.viewport, transform) {
        let edges = outline.closed_edges();
        borders.push(Border { edges, distance });
    }
}
