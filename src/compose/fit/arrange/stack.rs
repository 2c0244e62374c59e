//! `data-stack`: children one after another, whose texts shrink together if there is no room.

use std::sync::Arc;

use super::axis::Axis;
use super::{Arranger, Content, Growth, Measured, optional, shape_bounds, shrinks_alone, union};
use crate::base::geometry::{Rect, safe_margin};
use crate::base::problem::{Code, Problem};
use crate::compose::fault::{Culprit, Fault};
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, STACK_SCALE, measure, url_target};
use crate::compose::text::SHRINK_STEP;

/// The smallest scale that is tried is this many steps down. Each text stops at its own floor.
const MOST_STEPS: u8 = 32;
const TOLERANCE: f32 = 1.001;

#[derive(Clone, Copy)]
pub(super) struct Stack {
    axis: Axis,
    /// Whether it runs up or to the left.
    is_reversed: bool,
    gap: f32,
}

/// The room that a stack has.
#[derive(Clone, Copy)]
enum Limit {
    None,
    /// From where its first child starts.
    Length(f32),
    Frame(Rect),
    /// The piece's safe area, which shapes may pass but text may not.
    Safe(Rect),
}

/// The children at one size, before they are moved.
struct Attempt {
    /// The group with that size, and without the children that were left out.
    source: Element,
    content: Content,
    faults: Vec<Fault>,
    /// Where the first child starts, and how far the stack may reach from there.
    start: f32,
    room: Option<f32>,
    length: f32,
    /// How much of `length` must be within `room`.
    needed: f32,
    /// Whether something optional in it overflows its own frame.
    is_cramped: bool,
}

impl Attempt {
    fn fits(&self) -> bool {
        !self.is_cramped && self.room.is_none_or(|room| self.needed <= room * TOLERANCE)
    }
}

impl Stack {
    pub fn of(scope: &Scope) -> Option<Self> {
        let (axis, is_reversed) = match scope.element.get("data-stack")?.trim() {
            "down" => (Axis::Down, false),
            "up" => (Axis::Down, true),
            "right" => (Axis::Across, false),
            "left" => (Axis::Across, true),
            _ => return None,
        };
        let gap = scope.element.get("data-gap");
        Some(Self {
            axis,
            is_reversed,
            gap: gap.and_then(|gap| scope.length(gap, 0.0)).unwrap_or(0.0),
        })
    }

    /// Its direction and gap, and how long it may be, if its `data-limit` says.
    pub fn extent(self, arranger: &mut Arranger, scope: &Scope) -> Option<(Axis, f32, f32)> {
        let room = match limit(arranger, scope) {
            Limit::Length(room) => room,
            Limit::Frame(frame) => self.axis.length(frame),
            Limit::None | Limit::Safe(_) => return None,
        };
        Some((self.axis, self.gap, room * TOLERANCE))
    }

    pub fn arrange(
        self,
        arranger: &mut Arranger,
        scope: &Scope,
        growth: Option<Growth>,
    ) -> Content {
        let limit = limit(arranger, scope);
        let mut attempt = self.best_attempt(arranger, scope, limit);
        for fault in std::mem::take(&mut attempt.faults) {
            fault.join(&mut arranger.fitter.faults);
        }
        if !attempt.fits() {
            arranger.fitter.report(
                overflow(&attempt),
                &scope.element.place,
                Culprit::Text(scope.element.text()),
            );
            arranger.is_cramped |= optional::is_within(scope);
            // That error says it all; text that has run off the piece needs no warning too.
            attempt.content.group.set("aria-hidden", "true");
        }
        let along = growth.filter(|growth| growth.axis == self.axis);
        if let Some(growth) = along {
            attempt.room = Some(attempt.room.unwrap_or(attempt.length) + growth.length);
        }
        let scope = Scope {
            element: &attempt.source,
            ..*scope
        };
        let mut content = attempt.content;
        let spare = attempt
            .room
            .map_or(0.0, |room| (room - attempt.length).max(0.0));
        let across = growth.filter(|_| along.is_none());
        let breadth = self.breadth(&content, &scope, limit, across);
        let spare = self.grow(
            arranger,
            &mut content,
            &scope,
            spare,
            breadth,
            across.is_some(),
        );
        self.place(&mut content, &scope, attempt.start, spare, breadth);
        if let Some(bounds) = content.bounds().filter(|_| growth.is_some()) {
            let reach = attempt.room.filter(|_| along.is_some());
            let far = reach.map(|reach| attempt.start + self.sign() * reach);
            content.reserved = match far {
                Some(far) => Some(self.axis.spanning(
                    bounds,
                    far.min(attempt.start),
                    far.max(attempt.start),
                )),
                None => breadth.map(|(start, end)| self.axis.other().spanning(bounds, start, end)),
            };
        }
        content
    }

    fn sign(self) -> f32 {
        if self.is_reversed { -1.0 } else { 1.0 }
    }

    /// The edge of `area` that the stack comes to first.
    fn near(self, area: Rect) -> f32 {
        self.axis.at(area, f32::from(self.is_reversed))
    }

    fn far(self, area: Rect) -> f32 {
        self.axis.at(area, f32::from(!self.is_reversed))
    }

    /// Ornaments give way first, then the size of the text, and last any other optional child.
    fn best_attempt(self, arranger: &mut Arranger, scope: &Scope, limit: Limit) -> Attempt {
        let optional = match limit {
            Limit::None => Vec::new(),
            _ => optional::inside(scope.element),
        };
        let (mut ornaments, mut others): (Vec<_>, Vec<_>) = optional
            .into_iter()
            .partition(|child| optional::is_ornament(child));
        let mut left_out = Vec::new();
        let mut best = self.attempt(arranger, scope.element, scope, limit, 0);
        while !best.fits()
            && let Some(ornament) = ornaments.pop()
        {
            left_out.push(ornament);
            let source = optional::without(scope.element, &left_out);
            best = self.attempt(arranger, &source, scope, limit, 0);
        }
        if best.fits() {
            return best;
        }
        let mut best_without = |left_out: &[&Arc<Element>]| {
            let source = optional::without(scope.element, left_out);
            self.largest(arranger, &source, scope, limit)
        };
        let first = left_out.len();
        best = best_without(&left_out);
        while !best.fits()
            && let Some(child) = others.pop()
        {
            left_out.push(child);
            best = best_without(&left_out);
        }
        // The last to go may have made room enough for some that went before it.
        for index in (first..left_out.len().saturating_sub(1)).rev() {
            let mut fewer = left_out.clone();
            fewer.remove(index);
            let attempt = best_without(&fewer);
            if attempt.fits() {
                best = attempt;
                left_out = fewer;
            }
        }
        let notes = left_out[first..].iter();
        (best.faults).extend(notes.filter_map(|child| optional::note(child, scope.element)));
        best
    }

    /// The attempt with the largest text that fits, or else with the smallest.
    fn largest(
        self,
        arranger: &mut Arranger,
        source: &Element,
        scope: &Scope,
        limit: Limit,
    ) -> Attempt {
        let mut least = 0;
        let mut steps = MOST_STEPS;
        let mut best = self.attempt(arranger, source, scope, limit, steps);
        while best.fits() && least < steps {
            let middle = (steps + least) / 2;
            let attempt = self.attempt(arranger, source, scope, limit, middle);
            if attempt.fits() {
                best = attempt;
                steps = middle;
            } else {
                least = middle + 1;
            }
        }
        best
    }

    fn attempt(
        self,
        arranger: &mut Arranger,
        source: &Element,
        scope: &Scope,
        limit: Limit,
        steps: u8,
    ) -> Attempt {
        let outer = scope.parent.and_then(Scope::stack_scale);
        let outer = outer.filter(|_| !shrinks_alone(source)).unwrap_or(1.0);
        let scale = outer.min(1.0 - f32::from(steps) * SHRINK_STEP);
        let source = source.clone().with(STACK_SCALE, scale);
        let scope = Scope {
            element: &source,
            ..*scope
        };
        let earlier = std::mem::take(&mut arranger.fitter.faults);
        let was_cramped = std::mem::take(&mut arranger.is_cramped);
        let mut content = arranger.content(&scope);
        let first = content.parts.iter().find_map(|part| part.bounds);
        let start = match (limit, first) {
            (Limit::Frame(frame), _) | (_, Some(frame)) => self.near(frame),
            _ => 0.0,
        };
        let mut length = 0.0;
        let mut text_length = 0.0;
        let mut gap = 0.0;
        for (part, child) in content.parts.iter_mut().zip(source.elements()) {
            length += part.bounds.map_or(0.0, |_| gap);
            if flows_round_others(child) {
                *part =
                    self.measured_at(arranger, part, child, &scope, start + self.sign() * length);
            }
            let Some(bounds) = part.bounds else { continue };
            if let Some(text) = part.text {
                text_length = length + (self.far(text) - self.near(bounds)).abs();
            }
            length += self.axis.length(bounds);
            gap = self.gap;
        }
        let (room, needed) = match limit {
            Limit::None => (None, length),
            Limit::Length(room) => (Some(room), length),
            Limit::Frame(frame) => (Some(self.axis.length(frame)), length),
            Limit::Safe(safe) => {
                let room = self.sign() * (self.far(safe) - start);
                (Some(room).filter(|room| *room > 0.0), text_length)
            }
        };
        // With nothing of its own to leave out, it leaves that to the stack round it.
        let is_cramped = arranger.is_cramped
            && !matches!(limit, Limit::None)
            && !optional::inside(&source).is_empty();
        arranger.is_cramped = was_cramped || (arranger.is_cramped && !is_cramped);
        Attempt {
            is_cramped,
            content,
            faults: std::mem::replace(&mut arranger.fitter.faults, earlier),
            source,
            start,
            room,
            length,
            needed,
        }
    }

    /// `child` measured again where it will be, since its lines depend on what is beside it.
    fn measured_at(
        self,
        arranger: &mut Arranger,
        part: &Measured,
        child: &Arc<Element>,
        scope: &Scope,
        near: f32,
    ) -> Measured {
        let mut moved = Measured {
            element: child.clone(),
            ..part.clone()
        };
        let own = part.bounds.map_or(near, |bounds| self.near(bounds));
        moved.move_by(self.axis.step(near - own));
        arranger.measured(&moved.element, scope, None)
    }

    /// Where the children are lined up from side to side: in the frame, or else with the first.
    fn breadth(
        self,
        content: &Content,
        scope: &Scope,
        limit: Limit,
        growth: Option<Growth>,
    ) -> Option<(f32, f32)> {
        let across = self.axis.other();
        let mut areas = content.parts.iter().filter_map(|part| part.bounds);
        let (area, length) = match limit {
            Limit::Frame(frame) => (frame, across.length(frame)),
            _ => {
                let widest = areas
                    .clone()
                    .map(|area| across.length(area))
                    .fold(0.0, f32::max);
                let first = areas.next()?;
                match scope.element.get("data-align").map(str::trim) {
                    Some("stretch") => (first, widest),
                    _ if growth.is_some() => {
                        let all = union(content.parts.iter().map(|part| part.bounds))?;
                        (all, across.length(all))
                    }
                    _ => (first, across.length(first)),
                }
            }
        };
        let more = growth.map_or(0.0, |growth| growth.length);
        Some((across.start(area), across.start(area) + length + more))
    }

    /// Shares `spare` among the children that ask for it, and widens those that are to fill the
    /// stack's breadth. Returns the room that is still spare.
    fn grow(
        self,
        arranger: &mut Arranger,
        content: &mut Content,
        scope: &Scope,
        spare: f32,
        breadth: Option<(f32, f32)>,
        is_widened: bool,
    ) -> f32 {
        let weight = |child: &Element| {
            let weight = child.get("data-grow").map(|weight| weight.trim().parse());
            weight.map_or(0.0, |weight| weight.unwrap_or(1.0f32).max(0.0))
        };
        let across = self.axis.other();
        let stretches = is_widened || scope.element.get("data-align") == Some("stretch");
        let shown = content.parts.iter().filter(|part| part.bounds.is_some());
        let weights: f32 = shown.map(|part| weight(&part.element)).sum();
        let mut left = spare;
        for (part, child) in content.parts.iter_mut().zip(scope.element.elements()) {
            let Some(mut bounds) = part.bounds else {
                continue;
            };
            let mut child = child.clone();
            let wider = breadth.map_or(0.0, |(start, end)| end - start - across.length(bounds));
            if stretches && wider > 0.0 {
                let growth = Growth {
                    axis: across,
                    length: wider,
                };
                *part = arranger.measured(&child, scope, Some(growth));
                let widened = part.bounds.unwrap_or(bounds);
                left += self.axis.length(bounds) - self.axis.length(widened);
                bounds = widened;
                // Its panels have their sizes by now, and must not be stacked with what they hold.
                child = part.element.changed(&[("data-stack", None)]);
            }
            if weight(&child) > 0.0 && spare > 0.0 {
                let growth = Growth {
                    axis: self.axis,
                    length: spare * weight(&child) / weights,
                };
                *part = arranger.measured(&child, scope, Some(growth));
                left -= part.bounds.map_or(0.0, |grown| {
                    self.axis.length(grown) - self.axis.length(bounds)
                });
            }
        }
        left.max(0.0)
    }

    fn place(
        self,
        content: &mut Content,
        scope: &Scope,
        start: f32,
        spare: f32,
        breadth: Option<(f32, f32)>,
    ) {
        let share = |name: &str| match scope.element.get(name).map(str::trim) {
            Some("start" | "stretch") => Some(0.0),
            Some("center" | "middle") => Some(0.5),
            Some("end") => Some(1.0),
            _ => None,
        };
        let count = content.parts.iter().filter_map(|part| part.bounds).count();
        let is_spread = scope.element.get("data-justify") == Some("spread") && count > 1;
        let gap = self.gap
            + if is_spread {
                spare / (count - 1) as f32
            } else {
                0.0
            };
        let mut next = start + self.sign() * spare * share("data-justify").unwrap_or(0.0);
        let across = self.axis.other();
        for part in &mut content.parts {
            let Some(bounds) = part.bounds else { continue };
            let aside = breadth
                .zip(share("data-align"))
                .map(|((start, end), share)| {
                    start + share * (end - start) - across.at(bounds, share)
                });
            part.move_by(
                self.axis.step(next - self.near(bounds)) + across.step(aside.unwrap_or(0.0)),
            );
            next += self.sign() * (self.axis.length(bounds) + gap);
        }
    }
}

fn limit(arranger: &mut Arranger, scope: &Scope) -> Limit {
    let Some(limit) = scope.element.get("data-limit").map(str::trim) else {
        return safe_area(arranger, scope).map_or(Limit::None, Limit::Safe);
    };
    let Some(id) = url_target(limit) else {
        return scope.length(limit, 0.0).map_or(Limit::None, Limit::Length);
    };
    let frame = arranger
        .ids
        .get(id)
        .and_then(|frame| shape_bounds(&scope.enter(frame))?.transform(measure::transform(frame)));
    frame.map_or(Limit::None, Limit::Frame)
}

/// In the stack's own coordinates. One inside another has only the limit of the outer one.
fn safe_area(arranger: &Arranger, scope: &Scope) -> Option<Rect> {
    let is_free = !scope.is_definition && scope.parent.and_then(Scope::stack_scale).is_none();
    let size = arranger.fitter.size;
    let margin = safe_margin(size);
    let safe = Rect::from_ltrb(margin, margin, size.width - margin, size.height - margin)?;
    safe.transform(scope.to_piece.invert().filter(|_| is_free)?)
}

fn flows_round_others(child: &Element) -> bool {
    let mut found = false;
    child.each(&mut |part| found |= part.get("shape-subtract").is_some());
    found
}

fn overflow(attempt: &Attempt) -> Problem {
    let share = attempt.room.map_or(0.0, |room| 1.0 - room / attempt.needed);
    Problem::error(
        Code::TextOverflow,
        "this does not fit, even with all its text at the smallest size",
    )
    .label(format!(
        "about {:.0}% of this must go",
        (share * 100.0).ceil()
    ))
    .help(
        "shorten the text, or give the stack more room or a lower `data-min-size` in the template",
    )
}
