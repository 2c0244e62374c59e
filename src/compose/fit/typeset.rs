//! Sets a `<text>` in its frame or on its line, and reports what does not fit.

use super::curved_text::{TextPath, extents, needs_resvg, text_path};
use super::fitter::{Fitter, Shrunk};
use super::placement::{self, culprit};
use super::text_frame::{self, Wrapping, anchored};
use super::text_style::{TextReader, baseline, baseline_drop};
use crate::base::geometry::{Point, Rect, magnification, union};
use crate::base::problem::{Code, Problem};
use crate::base::units::{MM_PER_POINT, rounded};
use crate::compose::fault::Culprit;
use crate::compose::scope::Scope;
use crate::compose::shared_size::SharedSize;
use crate::compose::svg::{Ids, measure};
use crate::compose::text::{Align, FlowArea, Frame, Inline, Shaped, TextLayout, lay_out_in};

const MIN_SIZE_MM: f32 = 6.0 * MM_PER_POINT;

pub(super) struct Typeset {
    pub reader: TextReader,
    pub layout: TextLayout,
    /// Its frame, if it wraps.
    pub frame: Option<Frame>,
    pub text_path: Option<TextPath>,
    /// Whether it is curved, upright or placed letter by letter.
    pub is_left_to_resvg: bool,
    /// The room that each of its positioned parts takes.
    rooms: Vec<Rect>,
    overflows: bool,
}

impl Typeset {
    /// Boxes round its lines, wherever its path takes them.
    pub fn lines(&self, scope: &Scope) -> Vec<Rect> {
        if !self.is_left_to_resvg {
            return self.layout.lines.clone();
        }
        let first = self.reader.chunks.first();
        let start = first.map(|chunk| (chunk.x.unwrap_or(0.0), chunk.y.unwrap_or(0.0)));
        let text_path = self.text_path.as_ref();
        extents(
            &self.layout.lines,
            start.unwrap_or_default(),
            text_path,
            scope,
        )
    }
}

/// The room that the text in `scope` takes, in its own coordinates: the height of its lines, and
/// the width of its frame if it wraps. Nothing is reported, since it is not yet where it will be,
/// but the flag says whether it overflows.
pub(super) fn extent(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<(Rect, bool)> {
    let mut text = fitter.on_trial(|fitter| set(fitter, scope, ids))?;
    if text.is_left_to_resvg {
        text.rooms = text.lines(scope);
    }
    union(text.rooms.into_iter()).map(|room| (room, text.overflows))
}

pub(super) fn set(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<Typeset> {
    let element = scope.element;
    let wrapping = text_frame::wrapping(scope, ids, fitter.size)
        .map_err(|problem| fitter.report(problem, &element.place, Culprit::Template))
        .ok()?;
    let (wrapping, flow) = match wrapping {
        Some(Wrapping { frame, flow }) => (Some(frame), flow),
        None => (None, None),
    };
    let reader = TextReader::read(scope, wrapping.is_some(), fitter.fonts);
    let direction = scope
        .inherited("direction")
        .filter(|direction| *direction == "rtl")
        .map(|_| true);
    let mut all = TextLayout {
        scale: 1.0,
        ..TextLayout::default()
    };
    let mut rooms = Vec::new();
    let mut overflows = false;
    let mut pen = Point::zero();
    let text_path = text_path(scope, ids);
    for chunk in &reader.chunks {
        let origin = Point::from_xy(
            chunk.x.unwrap_or(pen.x),
            chunk.y.unwrap_or(pen.y) + chunk.drop,
        );
        pen = origin;
        if chunk.spans.is_empty() {
            continue;
        }
        let mut shaped = Shaped::new(&chunk.spans, direction, fitter.fonts);
        if wrapping.is_some() && scope.inherited("hyphens") == Some("auto") {
            hyphenate(fitter, &mut shaped, scope);
        }
        for (problem, characters) in &shaped.problems {
            fitter.report(
                problem.clone(),
                &element.place,
                characters.clone().map_or(Culprit::Template, Culprit::Part),
            );
        }
        let mut frame = wrapping.unwrap_or_else(|| {
            let anchor = anchored(chunk.anchor.as_deref());
            one_line(origin, anchor, direction.is_some(), &shaped, scope)
        });
        if let Some(text_path) = &text_path {
            frame.width = frame.width.min(text_path.room);
        }
        let layout = shrunk_to_fit(fitter, &shaped, frame, flow.as_ref(), scope);
        let words = || {
            let texts = chunk.spans.iter().filter_map(|span| match &span.content {
                Inline::Text(text) => Some(&**text),
                _ => None,
            });
            texts.collect()
        };
        placement::check_parts(fitter, &all.lines, &layout.lines, words, scope);
        rooms.extend(room_of(&layout, &frame));
        overflows |= layout.excess.is_some();
        all.scale = all.scale.min(layout.scale);
        pen.x = layout.end.x;
        all.runs.extend(layout.runs);
        all.icons.extend(layout.icons);
        all.rules.extend(layout.rules);
        if layout.excess.is_none() {
            all.lines.extend(layout.lines);
        }
    }
    Some(Typeset {
        reader,
        layout: all,
        frame: wrapping,
        text_path,
        is_left_to_resvg: wrapping.is_none() && needs_resvg(scope),
        rooms,
        overflows,
    })
}

fn hyphenate(fitter: &mut Fitter, shaped: &mut Shaped, scope: &Scope) {
    let code = scope.language_code();
    if !shaped.hyphenate(code) {
        let message = format!("words in the language `{code}` cannot be hyphenated");
        let problem = Problem::warning(Code::SvgIgnored, message)
            .help("write `&shy;` where a word may be broken, and leave `hyphens` out");
        fitter.report(problem, &scope.element.place, Culprit::Template);
    }
}

fn room_of(layout: &TextLayout, frame: &Frame) -> Option<Rect> {
    let ink = union(layout.lines.iter().copied())?;
    let (left, right) = if frame.wraps {
        (frame.origin.x, frame.origin.x + frame.width)
    } else {
        (ink.left(), ink.right())
    };
    // Text that is centred in its frame, or at its foot, needs all of the frame to be so.
    if frame.sink > 0.0 && frame.height.is_finite() {
        return Rect::from_ltrb(left, frame.origin.y, right, frame.origin.y + frame.height);
    }
    Rect::from_ltrb(
        left,
        layout.bands.first()?.top,
        right,
        layout.bands.last()?.bottom,
    )
}

fn shrunk_to_fit(
    fitter: &mut Fitter,
    shaped: &Shaped,
    frame: Frame,
    flow: Option<&FlowArea>,
    scope: &Scope,
) -> TextLayout {
    let printed = shaped.size() * magnification(scope.to_piece);
    let floor = scope
        .inherited("data-min-size")
        .and_then(measure::printed_size)
        .unwrap_or(MIN_SIZE_MM);
    let has_letters = shaped.first_font().is_some();
    if has_letters {
        placement::check_size(fitter, printed, floor, scope);
    }
    let shared = SharedSize::of(scope).filter(|_| has_letters && !scope.is_definition);
    let agreed = shared
        .as_ref()
        .and_then(|shared| shared.within(fitter.agreed_sizes));
    let largest = agreed.map_or(1.0, |size| size / printed);
    let min_scale = (floor / printed).min(1.0);
    let paragraph_gap = scope.distance("data-paragraph-gap", scope.font_size);
    let frame = Frame {
        min_scale,
        max_scale: largest
            .min(scope.stack_scale().unwrap_or(1.0))
            .max(min_scale),
        paragraph_gap: paragraph_gap.unwrap_or(0.0),
        ..frame
    };
    let layout = lay_out_in(shaped, &frame, flow);
    let points = |scale: f32| printed * scale / MM_PER_POINT;
    match layout.excess {
        // Where it is used, it is laid out again at its real size.
        _ if scope.is_definition => {}
        Some(excess) => {
            let problem = overflow(excess, frame.wraps, points(layout.scale));
            fitter.report(problem, &scope.element.place, culprit(scope));
        }
        None => {
            if let Some(shared) = shared {
                let size = printed * layout.scale;
                fitter.sizes.push(SharedSize { size, ..shared });
            }
            if layout.scale < 1.0 {
                fitter.shrunk.push(Shrunk {
                    text: scope.element.text(),
                    from: points(1.0),
                    to: points(layout.scale),
                });
            }
        }
    }
    layout
}

/// For text that is `across` times too wide and `down` times too tall at that size.
fn overflow((across, down): (f32, f32), wraps: bool, points: f32) -> Problem {
    let (label, advice) = if wraps && across > 1.001 {
        (
            "one word is wider than the frame".into(),
            "put a space, or `&shy;` for a hyphen, in the longest word",
        )
    } else {
        let share = ((1.0 - across.max(down).recip()) * 100.0).ceil();
        (
            format!("about {share:.0}% of this must go"),
            "shorten the text",
        )
    };
    let message = format!("this text does not fit, even at {} pt", rounded(points, 1));
    Problem::error(Code::TextOverflow, message)
        .label(label)
        .help(format!(
            "{advice}, or give it more room or a lower `data-min-size` in the template"
        ))
}

fn one_line(
    origin: Point,
    anchor: Align,
    right_to_left: bool,
    shaped: &Shaped,
    scope: &Scope,
) -> Frame {
    let lower = shaped.first_font().map_or(0.0, |(font, size)| {
        size * baseline_drop(font, baseline(scope))
    });
    // An anchor is a place on the card, so it does not change sides with the language of one name.
    let align = match (anchor, right_to_left) {
        (Align::Start, false) | (Align::End, true) => Align::Left,
        (Align::Start, true) | (Align::End, false) => Align::Right,
        _ => anchor,
    };
    let width = scope.distance("data-max-width", scope.viewport.width);
    Frame {
        align,
        width: width.unwrap_or(f32::INFINITY),
        lower,
        ..Frame::at(origin)
    }
}
