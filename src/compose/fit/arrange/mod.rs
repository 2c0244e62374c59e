//! Lays out stacks and panels by measuring what is in them.
//!
//! The result is plain SVG, with a place and a size for everything, which is then fitted like any
//! other. Measuring a text means setting it, so only the groups that ask for it are measured.

mod axis;
mod grow;
mod hug;
mod optional;
mod stack;
mod wrap;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::axis::Axis;
use super::fitter::Fitter;
use super::typeset;
use crate::base::geometry::{self, Point, Rect, Transform};
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::compose::fault::Culprit;
use crate::compose::scope::Scope;
use crate::compose::svg::{
    Element, Ids, Node, STACK_SCALE, measure, shape_path, url_target, vocabulary,
};

/// An element that has been laid out, and the room that it takes in its parent's coordinates.
#[derive(Clone)]
struct Measured {
    element: Arc<Element>,
    /// `None` if it shows nothing.
    bounds: Option<Rect>,
    /// The part of that which is text.
    text: Option<Rect>,
}

/// How much longer than it is by itself an element is to be.
#[derive(Clone, Copy)]
struct Growth {
    axis: Axis,
    length: f32,
}

struct Arranger<'a, 'f> {
    fitter: &'a mut Fitter<'f>,
    ids: &'a Ids<'a>,
    /// How many more elements may be measured.
    work_left: usize,
    /// How many `<use>` are being followed.
    clones: usize,
    /// Whether something optional has been met that cannot be made to fit its own frame.
    is_cramped: bool,
    /// By a text's address and the scale of its stack.
    texts: FxHashMap<(*const Element, Option<u32>), MeasuredText>,
}

struct MeasuredText {
    /// Keeps its address from being used again.
    _element: Arc<Element>,
    extent: Option<(Rect, bool)>,
}

/// The root of a file, whose scope is `scope`, with every stack and panel in it laid out.
pub(super) fn file(
    fitter: &mut Fitter,
    root: &Arc<Element>,
    scope: &Scope,
    ids: &Ids,
) -> Arc<Element> {
    let mut arranger = Arranger {
        fitter,
        ids,
        work_left: limits::MEASUREMENTS,
        clones: 0,
        is_cramped: false,
        texts: FxHashMap::default(),
    };
    let root = arranger.inside(root, scope);
    if arranger.work_left == 0 {
        let message = format!(
            "laying this out takes more than the limit of {} measurements",
            limits::MEASUREMENTS
        );
        let problem = Problem::error(Code::PastLimit, message)
            .help("use fewer stacks inside stacks, or fewer repeats in them");
        fitter.report(problem, &root.place, Culprit::Template);
    }
    root
}

impl Arranger<'_, '_> {
    /// Looks through what is in `element` for the groups that need measuring.
    fn inside(&mut self, element: &Arc<Element>, scope: &Scope) -> Arc<Element> {
        if !element.needs_arranging || element.get("display") == Some("none") {
            return element.clone();
        }
        if element.get("data-stack").is_some() || element.elements().any(|child| hug::hugs(child)) {
            return self.group(scope, None).element;
        }
        element.map_children(|child| match scope.enter_viewport(child) {
            Some(inner) => self.inside(child, &inner),
            None => child.clone(),
        })
    }

    fn measured(
        &mut self,
        element: &Arc<Element>,
        parent: &Scope,
        growth: Option<Growth>,
    ) -> Measured {
        let mut own = Measured {
            element: element.clone(),
            bounds: None,
            text: None,
        };
        if self.work_left == 0 || element.get("display") == Some("none") {
            return own;
        }
        self.work_left -= 1;
        if optional::is_standing_by(element) {
            own.element = element.changed(&[("display", Some("none".into()))]);
            return own;
        }
        if shrinks_alone(element) && element.get(STACK_SCALE).is_none() {
            own.element = element.changed(&[(STACK_SCALE, Some("1".into()))]);
        }
        let element = &own.element.clone();
        let scope = parent.enter(element);
        let transform = measure::transform(element);
        let growth = growth.map(|growth| growth.inside(transform));
        match &*element.name {
            name if vocabulary::is_definition(name) => {}
            "g" | "a" => own = self.group(&scope, growth),
            _ if let Some(growth) = growth => return grow::leaf(self, element, parent, growth),
            "text" => {
                own.bounds = self.text_bounds(element, &scope);
                own.text = own.bounds;
            }
            "use" => own.bounds = self.clone_bounds(&scope),
            "svg" => {
                let nested = measure::nested(element, scope.font_size, scope.viewport);
                own.bounds = nested.map(|(frame, ..)| frame);
                if let Some(inner) = parent.enter_viewport(element) {
                    own.element = self.inside(element, &inner);
                }
            }
            _ => own.bounds = shape_bounds(&scope),
        }
        let clip = self.clip_bounds(&scope).map(|clip| match growth {
            Some(Growth { axis, length }) => axis.lengthened(clip, length),
            None => clip,
        });
        let placed = |area: Option<Rect>| {
            let shown = clip.map_or(area, |clip| area?.intersect(&clip));
            shown?.transform(transform)
        };
        Measured {
            bounds: placed(own.bounds),
            text: placed(own.text),
            ..own
        }
    }

    /// A group is measured again when it grows, and its texts need not be set again for that.
    fn text_bounds(&mut self, element: &Arc<Element>, scope: &Scope) -> Option<Rect> {
        // One that is shared by copies, or flows round others, may differ from place to place.
        let is_settled =
            element.varies && self.clones == 0 && element.get("shape-subtract").is_none();
        let key = (Arc::as_ptr(element), scope.stack_scale().map(f32::to_bits));
        let extent = match self.texts.get(&key).filter(|_| is_settled) {
            Some(known) => known.extent,
            None => {
                let extent = typeset::extent(self.fitter, scope, self.ids);
                let _element = element.clone();
                self.texts.insert(key, MeasuredText { _element, extent });
                extent
            }
        };
        let (bounds, overflows) = extent?;
        self.is_cramped |= overflows && optional::is_within(scope);
        Some(bounds)
    }

    /// The group in `scope`, measured in its own coordinates.
    fn group(&mut self, scope: &Scope, growth: Option<Growth>) -> Measured {
        if let Some(rows) = wrap::in_rows(self, scope) {
            let element = &*rows;
            return self.group(&Scope { element, ..*scope }, growth);
        }
        let content = match stack::Stack::of(scope) {
            Some(stack) => stack.arrange(self, scope, growth),
            None => {
                let mut content = self.content(scope);
                if let Some(growth) = growth {
                    grow::content(self, &mut content, scope, growth);
                }
                content
            }
        };
        hug::round(content, scope)
    }

    /// Each child of the group in `scope`, where it is drawn.
    fn content(&mut self, scope: &Scope) -> Content {
        let mut parts = Vec::new();
        for child in scope.element.elements() {
            parts.push(if hug::hugs(child) {
                Measured {
                    element: child.clone(),
                    bounds: None,
                    text: None,
                }
            } else {
                self.measured(child, scope, None)
            });
        }
        Content {
            group: scope.element.with_children(Vec::new()),
            parts,
            reserved: None,
        }
    }

    fn clone_bounds(&mut self, scope: &Scope) -> Option<Rect> {
        let id = scope.element.get("href")?.trim().strip_prefix('#')?;
        let target = *self.ids.get(id).filter(|_| self.clones < limits::NESTING)?;
        let x = scope.across("x").unwrap_or(0.0);
        let y = scope.down("y").unwrap_or(0.0);
        if target.is("symbol") {
            return scope.frame();
        }
        self.clones += 1;
        let bounds = self.measured(target, scope, None).bounds;
        self.clones -= 1;
        bounds?.transform(Transform::from_translate(x, y))
    }

    fn clip_bounds(&self, scope: &Scope) -> Option<Rect> {
        let clip = self.ids.get(url_target(scope.element.get("clip-path")?)?)?;
        if clip.get("clipPathUnits") == Some("objectBoundingBox") {
            return None;
        }
        let shapes = clip
            .elements()
            .map(|shape| shape_bounds(&scope.enter(shape))?.transform(measure::transform(shape)));
        union(shapes)?.transform(measure::transform(clip))
    }
}

/// The children of a group, one for one, once they have their places.
struct Content {
    /// The group, with no children.
    group: Element,
    parts: Vec<Measured>,
    /// Room that it takes even if they do not fill it.
    reserved: Option<Rect>,
}

impl Content {
    fn bounds(&self) -> Option<Rect> {
        union(
            self.parts
                .iter()
                .map(|part| part.bounds)
                .chain([self.reserved]),
        )
    }

    fn text(&self) -> Option<Rect> {
        union(self.parts.iter().map(|part| part.text))
    }

    fn into_element(self) -> Arc<Element> {
        let children = self
            .parts
            .into_iter()
            .map(|part| Node::Element(part.element));
        self.group.with_children(children.collect()).seal()
    }
}

impl Measured {
    fn move_by(&mut self, by: Point) {
        if by == Point::zero() {
            return;
        }
        let shift = Transform::from_translate(by.x, by.y);
        self.bounds = self.bounds.and_then(|area| area.transform(shift));
        self.text = self.text.and_then(|area| area.transform(shift));
        let moved = shift.pre_concat(measure::transform(&self.element));
        let mut element = (*self.element).clone();
        element.set("transform", measure::matrix(moved));
        // It is kept apart from the shapes that all faces share. For a text, that flag would also
        // mean that its words come from a field.
        element.varies |= !element.is("text");
        self.element = element.seal();
    }
}

impl Growth {
    /// The same length in the coordinates of an element that has that `transform`.
    fn inside(self, transform: Transform) -> Self {
        let (across, down) = transform.get_scale();
        Self {
            length: self.length / self.axis.of(Point::from_xy(across, down)).max(1e-6),
            ..self
        }
    }
}

/// Whether its text keeps its size when the stack round it is short of room.
fn shrinks_alone(element: &Element) -> bool {
    element.get("data-shrink").map(str::trim) == Some("alone")
}

/// The box of the shape or picture in `scope`, in its own coordinates.
fn shape_bounds(scope: &Scope) -> Option<Rect> {
    match &*scope.element.name {
        "rect" | "image" | "circle" | "ellipse" => scope.frame(),
        _ => shape_path(scope.element, scope.viewport)?.compute_tight_bounds(),
    }
}

fn union(areas: impl Iterator<Item = Option<Rect>>) -> Option<Rect> {
    geometry::union(areas.flatten())
}
