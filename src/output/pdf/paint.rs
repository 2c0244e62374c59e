//! SVG gradients as PDF shadings.

use std::sync::Arc;

use lopdf::{Dictionary, Object, dictionary};
use usvg::{BaseGradient, Paint, SpreadMethod, Stop};

use super::luminance;
use super::ops::{self, Ops};
use super::resource::{Resource, ResourceKind, link, numbers};
use crate::base::geometry::{Point, Rect};

/// A gradient that repeats more often than this is drawn as pixels.
const MOST_REPEATS: f32 = 400.0;

/// Paints the clip, which is inside `bounds`, with a gradient. `None` if PDF cannot express it.
pub(super) fn gradient(paint: &Paint, bounds: Rect, as_grey: bool) -> Option<Ops> {
    let base: &BaseGradient = match paint {
        Paint::LinearGradient(linear) => linear,
        Paint::RadialGradient(radial) => radial,
        _ => return None,
    };
    if base.color_interpolation() == usvg::ColorInterpolation::LinearRGB {
        return None;
    }
    let area = bounds.transform(base.transform().invert()?)?;
    let (from, to) = if base.spread_method() == SpreadMethod::Pad {
        (0.0, 1.0)
    } else {
        span(paint, area)?
    };
    let between = |start: f32, end: f32, share: f32| start + (end - start) * share;
    let (kind, coordinates) = match paint {
        Paint::LinearGradient(line) => (
            2,
            [from, to].map(|at| {
                vec![
                    between(line.x1(), line.x2(), at),
                    between(line.y1(), line.y2(), at),
                ]
            }),
        ),
        Paint::RadialGradient(ring) => {
            let circle = |at| {
                vec![
                    between(ring.fx(), ring.cx(), at),
                    between(ring.fy(), ring.cy(), at),
                    between(ring.fr().get(), ring.r().get(), at),
                ]
            };
            (3, [from, to].map(circle))
        }
        _ => return None,
    };
    let shading = |space: &str, value: fn(&Stop) -> Vec<f32>| {
        let dictionary = dictionary! {
            "ShadingType" => kind,
            "ColorSpace" => space,
            "Coords" => numbers(&coordinates.concat()),
            "Domain" => numbers(&[from, to]),
            "Extend" => vec![true.into(), true.into()],
            "Function" => link(0),
        };
        let mut ops = Ops::default();
        ops.name(&Resource::new(
            ResourceKind::Shading,
            dictionary,
            None,
            vec![function(base, value, from, to)],
        ))
        .op("sh");
        ops
    };
    let mut ops = Ops::default();
    ops.transform(base.transform());
    if base.stops().iter().any(|stop| stop.opacity().get() < 1.0) {
        let alpha = ops::form(
            shading("DeviceGray", |stop| vec![stop.opacity().get()]),
            area,
            true,
        );
        ops.name(&soft_mask(alpha, "Luminosity")).op("gs");
    }
    let color = |stop: &Stop| {
        [stop.color().red, stop.color().green, stop.color().blue]
            .map(|channel| f32::from(channel) / 255.0)
            .to_vec()
    };
    let grey = |stop: &Stop| {
        let color = stop.color();
        vec![f32::from(luminance::grey(color.red, color.green, color.blue).red) / 255.0; 3]
    };
    ops.append(&shading("DeviceRGB", if as_grey { grey } else { color }));
    Some(ops)
}

pub(super) fn soft_mask(form: Arc<Resource>, kind: &str) -> Arc<Resource> {
    Resource::new(
        ResourceKind::ExtGState,
        dictionary! { "SMask" => dictionary! { "S" => kind, "G" => link(0) } },
        None,
        vec![form],
    )
}

/// The whole repeats of the gradient that it takes to fill `area`.
fn span(paint: &Paint, area: Rect) -> Option<(f32, f32)> {
    let corners = [
        (area.left(), area.top()),
        (area.right(), area.top()),
        (area.left(), area.bottom()),
        (area.right(), area.bottom()),
    ];
    let shares = corners.map(|(x, y)| match paint {
        Paint::LinearGradient(line) => {
            let along = Point::from_xy(line.x2() - line.x1(), line.y2() - line.y1());
            ((x - line.x1()) * along.x + (y - line.y1()) * along.y)
                / (along.x * along.x + along.y * along.y)
        }
        Paint::RadialGradient(ring) if ring.fr().get() == 0.0 => {
            (x - ring.fx()).hypot(y - ring.fy())
                / (ring.r().get() - (ring.cx() - ring.fx()).hypot(ring.cy() - ring.fy())).max(0.0)
        }
        _ => f32::INFINITY,
    });
    let from = shares.into_iter().fold(0.0, f32::min).floor();
    let to = shares.into_iter().fold(1.0, f32::max).ceil();
    (to - from <= MOST_REPEATS).then_some((from, to))
}

fn function(
    gradient: &BaseGradient,
    value: fn(&Stop) -> Vec<f32>,
    from: f32,
    to: f32,
) -> Arc<Resource> {
    let stops = gradient.stops();
    let ends = |stop: Option<&Stop>, offset: f32| stop.map(|stop| (offset, value(stop)));
    let points = ends(stops.first(), 0.0)
        .into_iter()
        .chain(stops.iter().map(|stop| (stop.offset().get(), value(stop))))
        .chain(ends(stops.last(), 1.0));
    let points: Vec<_> = points.collect();
    let steps = points.windows(2).filter(|pair| pair[1].0 > pair[0].0);
    let blend = |pair: &[(f32, Vec<f32>)]| {
        let blend = dictionary! {
            "FunctionType" => 2,
            "Domain" => numbers(&[0.0, 1.0]),
            "N" => 1,
            "C0" => numbers(&pair[0].1),
            "C1" => numbers(&pair[1].1),
        };
        (pair[0].0, Object::from(blend), [0.0, 1.0])
    };
    let once = Resource::new(
        ResourceKind::Shading,
        stitched(steps.map(blend).collect(), 0.0, 1.0),
        None,
        Vec::new(),
    );
    if gradient.spread_method() == SpreadMethod::Pad {
        return once;
    }
    let mirrored = |turn: i32| gradient.spread_method() == SpreadMethod::Reflect && turn % 2 != 0;
    let turns = (from as i32..to as i32).map(|turn| {
        (
            turn as f32,
            link(0),
            if mirrored(turn) {
                [1.0, 0.0]
            } else {
                [0.0, 1.0]
            },
        )
    });
    Resource::new(
        ResourceKind::Shading,
        stitched(turns.collect(), from, to),
        None,
        vec![once],
    )
}

/// From parts, each with where it starts and which way it runs.
fn stitched(parts: Vec<(f32, Object, [f32; 2])>, from: f32, to: f32) -> Dictionary {
    let bounds: Vec<f32> = parts.iter().skip(1).map(|part| part.0).collect();
    let directions: Vec<f32> = parts.iter().flat_map(|part| part.2).collect();
    let functions: Vec<Object> = parts.into_iter().map(|part| part.1).collect();
    dictionary! {
        "FunctionType" => 3,
        "Domain" => numbers(&[from, to]),
        "Functions" => functions,
        "Bounds" => numbers(&bounds),
        "Encode" => numbers(&directions),
    }
}
