//! Fills a template in with one face's fields: conditions, repeats, values and pictures.

mod picture;
mod repeat;
mod text;

use std::sync::Arc;

use minijinja::Value;

use super::asset_cache::AssetCache;
use super::bindings::Bindings;
use super::compile::{Live, Template, TemplatePart};
use super::expression::Expression;
use super::framing::Framer;
use super::keywords::Asked;
use super::{font_files, lint, resolve};
use crate::assets::picture::Picture;
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};
use crate::compose::fault::{Culprit, Fault};
use crate::compose::svg::{self, Attribute, Drawing, Element, Node};

pub(crate) struct Filler<'a> {
    pub assets: &'a AssetCache,
    pub faults: Vec<Fault>,
    /// Every template that was used, SVG pictures included.
    pub used: Vec<Arc<Template>>,
    /// Every picture of pixels that was used.
    pub pictures: Vec<Arc<Picture>>,
    /// The files that are being filled in, outermost first.
    pub open: Vec<Arc<Template>>,
    /// How many more elements and characters there may be; `None` once there are too many.
    pub room: Option<usize>,
    /// What the elements that are being filled in ask of the glossary.
    asked: Asked,
    framer: Framer,
}

impl<'a> Filler<'a> {
    pub fn new(assets: &'a AssetCache) -> Self {
        Self {
            assets,
            faults: Vec::new(),
            used: Vec::new(),
            pictures: Vec::new(),
            open: Vec::new(),
            room: Some(limits::ELEMENTS),
            asked: Asked::default(),
            framer: Framer::default(),
        }
    }

    pub fn drawing(
        &mut self,
        template: &Arc<Template>,
        bindings: &Arc<Bindings>,
    ) -> Option<Drawing> {
        if !self.used.iter().any(|used| Arc::ptr_eq(used, template)) {
            self.used.push(template.clone());
            for problem in template.problems.iter() {
                self.report(problem.clone(), &Place::Nowhere, Culprit::Template);
            }
        }
        let mut nodes = Vec::new();
        self.open.push(template.clone());
        let outer = std::mem::take(&mut self.asked);
        let room = self.room;
        self.part(&template.root, bindings, &template.place, &mut nodes);
        if self.open.len() == 1 && self.room.is_some() && self.framer.settles_on_main() {
            self.room = room;
            self.part(&template.root, bindings, &template.place, &mut nodes);
        }
        self.asked = outer;
        self.open.pop();
        let Some(Node::Element(root)) = nodes.pop().filter(|_| self.room.is_some()) else {
            return None;
        };
        let root = template
            .late_sheet
            .as_ref()
            .map_or_else(|| root.clone(), |sheet| sheet.apply(&root));
        let mut root = self.resolved(template, root);
        let read_fonts = || {
            font_files::read(
                &template.font_rules,
                template.entry.as_ref(),
                &self.assets.files,
            )
        };
        if let Some(fonts) = template.fonts.get_or_init(read_fonts) {
            Arc::make_mut(&mut root).fonts = Some(fonts.clone());
        }
        Some(Drawing {
            root,
            is_icon: template.is_icon,
            minds_ink: template.names.contains("low_ink"),
        })
    }

    fn resolved(&mut self, template: &Template, filled: Arc<Element>) -> Arc<Element> {
        let key = self.open.iter().fold(filled.digest, |key, outer| {
            key.number(Arc::as_ptr(outer) as u64)
        });
        let is_outside = |id: &str| self.open.iter().any(|outer| outer.ids.contains(id));
        let Some(resolved) =
            (template.resolved).get(key, || resolve::resolved(&filled, is_outside))
        else {
            return filled;
        };
        for fault in &resolved.faults {
            fault.clone().join(&mut self.faults);
        }
        resolved.root.clone()
    }

    pub fn keep<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| fault.join(&mut self.faults)).ok()
    }

    pub fn report(&mut self, problem: Problem, place: &Place, culprit: Culprit) {
        Fault::new(problem, place, culprit).join(&mut self.faults);
    }

    fn part(
        &mut self,
        part: &TemplatePart,
        bindings: &Arc<Bindings>,
        place: &Place,
        out: &mut Vec<Node>,
    ) {
        match part {
            TemplatePart::Fixed(node, weight) => {
                if self.has_room(*weight, place) {
                    out.push(node.clone());
                }
            }
            TemplatePart::Text(pattern) => self.text(pattern, bindings, place, out),
            TemplatePart::Live(live) => match &live.directives.repeat {
                None => self.element(live, bindings, 0, out),
                Some((variable, items)) => {
                    self.repeat(live, variable.as_ref(), items, bindings, out)
                }
            },
            TemplatePart::Broken => {}
        }
    }

    /// Takes that many elements or characters from what a face may have.
    fn has_room(&mut self, wanted: usize, place: &Place) -> bool {
        let had_room = self.room.is_some();
        self.room = self.room.and_then(|room| room.checked_sub(wanted));
        if had_room && self.room.is_none() {
            let message = format!(
                "this face has more shapes and letters than the limit of {}",
                limits::ELEMENTS
            );
            self.report(
                Problem::error(Code::PastLimit, message)
                    .help("repeat less, or use a <pattern> or a PNG"),
                place,
                Culprit::Template,
            );
        }
        self.room.is_some()
    }

    fn element(&mut self, live: &Live, bindings: &Arc<Bindings>, turn: usize, out: &mut Vec<Node>) {
        let directives = &live.directives;
        let place = &live.element.place;
        if !self.has_room(1, place) {
            return;
        }
        self.question_flag(live, bindings);
        // A condition guards the element's own `data-let`, unless it needs one of its names.
        let needs_lets = |condition: &&Expression| {
            directives
                .lets
                .iter()
                .any(|(name, _)| condition.names.contains(name))
        };
        let late = directives.condition.as_ref().filter(needs_lets);
        let early = directives
            .condition
            .as_ref()
            .filter(|test| !needs_lets(test));
        if !self.holds(early, bindings, place) {
            return;
        }
        let mut bindings = bindings.clone();
        for (name, expression) in &directives.lets {
            let Some(value) = self.keep(expression.value(&bindings, place)) else {
                return;
            };
            bindings = if value.is_undefined() {
                Bindings::without(&bindings, name, expression.lacks(&bindings))
            } else {
                Bindings::inside(&bindings, vec![(name.clone(), value)])
            };
        }
        if !self.holds(late, &bindings, place) {
            return;
        }
        let mut element = live
            .element
            .with_children(Vec::with_capacity(live.children.len()));
        element.varies = true;
        element.is_copy = directives.repeat.is_some();
        for (name, rank, pattern) in &directives.computed {
            let Some(value) = self.keep(pattern.print(&bindings, place)) else {
                continue;
            };
            let values = if &**name == "style" {
                svg::declarations(&value, *rank)
            } else {
                let plain = (&**name == "transform").then(|| svg::plain_transform(&value));
                vec![Attribute {
                    name: name.clone(),
                    value: plain.flatten().unwrap_or(value).into(),
                    rank: *rank,
                }]
            };
            // An empty cell leaves the template's own value.
            for attribute in values
                .into_iter()
                .filter(|attribute| !attribute.value.trim().is_empty())
            {
                match lint::invalid(&element, &attribute.name, &attribute.value) {
                    Some(problem) => self.report(
                        problem,
                        place,
                        Culprit::Fields(pattern.names().cloned().collect()),
                    ),
                    None => element.offer(attribute),
                }
            }
        }
        if let Some(step) = element.remove("data-step").filter(|_| turn > 0) {
            let mut step = svgtypes::NumberListParser::from(&*step)
                .map_while(Result::ok)
                .map(|step| step * turn as f64);
            let moved = format!(
                "translate({} {}) {}",
                step.next().unwrap_or(0.0),
                step.next().unwrap_or(0.0),
                element.get("transform").unwrap_or_default()
            );
            element.set("transform", moved);
        }
        if directives.image.is_some() || element.is("image") {
            element.payload = self.picture(live, &mut element, &bindings);
            if element.payload.is_none() {
                return;
            }
        }
        let outer = self.asked;
        self.asked = outer.inside(&element);
        for child in live.children.iter() {
            self.part(child, &bindings, place, &mut element.children);
        }
        self.asked = outer;
        out.push(Node::Element(element.seal()));
    }

    /// Any word counts as true, which nobody expects of `no`.
    fn question_flag(&mut self, live: &Live, bindings: &Bindings) {
        let Some(flag) = &live.directives.flag else {
            return;
        };
        let is_no = |word: &&str| {
            ["no", "n", "nein", "non", "nie"]
                .iter()
                .any(|no| word.eq_ignore_ascii_case(no))
        };
        if let Some(word) = bindings.lookup(flag).and_then(Value::as_str).filter(is_no) {
            let problem = Problem::warning(
                Code::NoMeansYes,
                format!("`{flag}` is `{word}`, but the template takes any word to mean yes"),
            )
            .help(format!(
                "write false or leave it empty, or change the test to `{flag} == 'yes'`"
            ));
            self.report(
                problem,
                &live.element.place,
                Culprit::Fields(vec![flag.clone()]),
            );
        }
    }

    fn holds(
        &mut self,
        condition: Option<&Expression>,
        bindings: &Arc<Bindings>,
        place: &Place,
    ) -> bool {
        condition.is_none_or(|condition| self.keep(condition.test(bindings, place)) == Some(true))
    }
}
