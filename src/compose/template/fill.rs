//! Fills a template in with one face's fields: conditions, repeats, values and pictures.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::asset_cache::{Asset, AssetCache};
use super::bindings::Bindings;
use super::compile::{Live, Template, TemplatePart};
use super::expression::{Expression, Pattern};
use super::framing::{Framer, Shown};
use super::keywords::{self, Asked};
use super::{font_files, lint, resolve};
use crate::assets::files::Wanted;
use crate::assets::picture::Picture;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::base::{color, limits};
use crate::compose::fault::{Culprit, Fault};
use crate::compose::svg::{self, Attribute, Drawing, Element, LAST_COPY, Node, OWN_COLOR, Payload};
use crate::compose::text::colored::on_white;
use crate::compose::text::markup::{self, Emphasis, Marked};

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

    fn repeat(
        &mut self,
        live: &Live,
        variable: Option<&Arc<str>>,
        items: &Expression,
        bindings: &Arc<Bindings>,
        out: &mut Vec<Node>,
    ) {
        let turns = self.turns(items, bindings, &live.element.place);
        let turns = self.keep(turns).unwrap_or_default();
        let length = turns.len();
        let before = out.len();
        for (index, item) in turns.into_iter().enumerate() {
            let facts = [
                ("index", Value::from(index + 1)),
                ("index0", index.into()),
                ("length", length.into()),
                ("first", (index == 0).into()),
                ("last", (index + 1 == length).into()),
            ];
            let facts = Value::from_object(Bindings::new(
                facts.map(|(name, value)| (name.into(), value)).into(),
            ));
            let values = [("loop".into(), facts)]
                .into_iter()
                .chain(variable.map(|name| (name.clone(), item)));
            self.element(
                live,
                &Bindings::inside(bindings, values.collect()),
                index,
                out,
            );
            if self.room.is_none() {
                return;
            }
        }
        let counted = items
            .name()
            .filter(|name| live.element.get("data-step").is_some() && bindings.is_field(name));
        if let (Some(name), [_, .., Node::Element(last)]) = (counted, &mut out[before..]) {
            *last = (**last).clone().with(LAST_COPY, name).seal();
        }
    }

    fn turns(
        &self,
        items: &Expression,
        bindings: &Arc<Bindings>,
        place: &Place,
    ) -> Result<Vec<Value>, Fault> {
        let value = items.value(bindings, place)?;
        let fault = |problem| Fault::new(problem, place, Culprit::Fields(items.names.clone()));
        let too_many = |count: String| {
            let problem = Problem::error(
                Code::PastLimit,
                format!(
                    "the template would repeat something {count} times, and the limit is {}",
                    limits::REPEATS
                ),
            );
            fault(
                problem
                    .about(count)
                    .help("for a large number, print the number itself"),
            )
        };
        if matches!(
            value.kind(),
            ValueKind::Seq | ValueKind::Iterable | ValueKind::Map
        ) {
            let all: Vec<Value> = value
                .try_iter()
                .into_iter()
                .flatten()
                .take(limits::REPEATS + 1)
                .collect();
            return if all.len() > limits::REPEATS {
                Err(too_many("too many".into()))
            } else {
                Ok(all)
            };
        }
        let text = if value.kind() == ValueKind::Bool {
            u8::from(value.is_true()).to_string()
        } else {
            value.to_string()
        };
        match text.trim().parse::<f64>() {
            _ if !value.is_true() => Ok(Vec::new()),
            Ok(count) if count > limits::REPEATS as f64 => Err(too_many(text)),
            // A sum may well come to a fraction, but a field that does is a slip.
            Ok(count)
                if count.is_finite()
                    && (items.name().is_none_or(|name| !bindings.is_field(name))
                        || (count >= 0.0 && count.fract() == 0.0)) =>
            {
                Ok((1..=count as usize).map(Value::from).collect())
            }
            _ => Err(fault(
                Problem::error(
                    Code::NotANumber,
                    format!(
                        "the template cannot repeat something `{}` times",
                        excerpt(&text)
                    ),
                )
                .about(&text)
                .help("write a whole number, or leave it empty for none"),
            )),
        }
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

    fn text(
        &mut self,
        pattern: &Pattern,
        bindings: &Arc<Bindings>,
        place: &Place,
        out: &mut Vec<Node>,
    ) {
        let Some(text) = self.keep(pattern.print(bindings, place)) else {
            return;
        };
        if !self.has_room(text.chars().count(), place) {
            return;
        }
        let mut problems = Vec::new();
        let mut parts = markup::parse_checked(&text, &mut problems);
        for problem in problems {
            self.report(problem, place, Culprit::Text(text.clone()));
        }
        let face = bindings.face();
        if let Some(face) = face.filter(|face| !face.wording.glossary.is_empty())
            && pattern.names().next().is_some()
        {
            parts = keywords::applied(parts, self.asked, face);
            let length = |(part, _): &(Marked, Emphasis)| match part {
                Marked::Text(words) => words.len(),
                Marked::Icon(_) => 1,
            };
            // Reminders make it longer.
            let added = parts
                .iter()
                .map(length)
                .sum::<usize>()
                .saturating_sub(text.len());
            if !self.has_room(added, place) {
                return;
            }
        }
        for (marked, emphasis) in parts {
            let node = self.node(marked, emphasis, bindings, place);
            let Some(ink) = emphasis.color else {
                out.push(node);
                continue;
            };
            let is_low_ink = face.is_some_and(|face| face.low_ink);
            let ink = if is_low_ink { on_white(ink) } else { ink };
            let span = Element {
                children: vec![node],
                varies: true,
                ..Element::new("tspan", place)
            };
            let span = span.with("fill", color::css(ink)).with(OWN_COLOR, "");
            out.push(Node::Element(span.seal()));
        }
    }

    /// Words or an icon, without their colour.
    fn node(
        &mut self,
        marked: Marked,
        emphasis: Emphasis,
        bindings: &Arc<Bindings>,
        place: &Place,
    ) -> Node {
        let emphasis = Emphasis {
            color: None,
            ..emphasis
        };
        match marked {
            Marked::Text(text) => Node::Text(text.into(), emphasis),
            Marked::Icon(name) => match self.icon(&name, bindings, place) {
                None => Node::Text(format!(":{name}:").into(), emphasis),
                payload => Node::Element(
                    Element {
                        payload,
                        ..Element::new("icon", place)
                    }
                    .seal(),
                ),
            },
        }
    }

    fn picture(
        &mut self,
        live: &Live,
        element: &mut Element,
        bindings: &Arc<Bindings>,
    ) -> Option<Payload> {
        let href = element.remove("href");
        let place = &live.element.place;
        let computed_href = live
            .directives
            .computed
            .iter()
            .find(|(name, ..)| &**name == "href")
            .map(|(.., pattern)| pattern);
        let names: Vec<_> = live
            .directives
            .image
            .as_ref()
            .or(computed_href)
            .into_iter()
            .flat_map(Pattern::names)
            .cloned()
            .collect();
        let name: Arc<str> = match &live.directives.image {
            Some(pattern) => self.keep(pattern.print(bindings, place))?.into(),
            None => href.unwrap_or_default(),
        };
        if name.trim().is_empty() {
            let problem = Problem::warning(
                Code::PictureEmpty,
                "no picture is named, so its place is left empty",
            );
            self.report(
                problem
                    .help("name one, or add a `data-if` to the template if some pieces have none"),
                place,
                Culprit::Fields(names),
            );
            return None;
        }
        // A name that is written in a file is looked for beside that file first.
        let near = self
            .open
            .last()
            .and_then(|template| template.entry.clone())
            .filter(|_| names.is_empty());
        let culprit = || {
            if names.is_empty() {
                Culprit::Template
            } else {
                Culprit::Part(name.trim().into())
            }
        };
        let asks_for_icon = live
            .directives
            .image
            .as_ref()
            .is_some_and(|pattern| pattern.mentions("icon"));
        let wanted = if asks_for_icon && self.assets.has_icon(&name) {
            Wanted::Icon
        } else {
            Wanted::Picture
        };
        let found = self
            .assets
            .get(&name, wanted, near.as_ref())
            .and_then(|asset| self.payload(asset, bindings));
        if let Some(doubt) = self.assets.doubt(&name, wanted, near.as_ref()) {
            self.report(doubt.clone(), place, culprit());
        }
        let payload =
            self.keep(found.map_err(|problem| Fault::new(problem, place, culprit())))??;
        if let Some(face) = bindings.face().filter(|_| !names.is_empty()) {
            let shown = Shown {
                name: &name,
                payload: &payload,
                reads: &names,
                within: &self.open,
            };
            for fault in self.framer.frame(element, &shown, face) {
                fault.join(&mut self.faults);
            }
        }
        Some(payload)
    }

    pub fn payload(
        &mut self,
        asset: Asset,
        bindings: &Arc<Bindings>,
    ) -> Result<Option<Payload>, Problem> {
        match asset {
            Asset::Picture(picture) => {
                self.pictures.push(picture.clone());
                Ok(Some(Payload::Picture(picture)))
            }
            Asset::Template(template)
                if self.open.iter().any(|open| Arc::ptr_eq(open, &template)) =>
            {
                Err(Problem::error(
                    Code::PictureInsideItself,
                    "this picture would be drawn inside itself",
                )
                .help("name another picture, or rename the one that has the template's name"))
            }
            Asset::Template(_) if self.open.len() > limits::PICTURE_NESTING => {
                let message = format!(
                    "pictures are nested inside each other past the limit of {} deep",
                    limits::PICTURE_NESTING
                );
                Err(Problem::error(Code::PastLimit, message)
                    .help("copy the shapes of the innermost ones into the file that shows them"))
            }
            Asset::Template(template) => {
                Ok(self.drawing(&template, bindings).map(Payload::Drawing))
            }
        }
    }

    pub fn icon(&mut self, name: &str, bindings: &Arc<Bindings>, place: &Place) -> Option<Payload> {
        let found = self
            .assets
            .get(name, Wanted::Icon, None)
            .and_then(|asset| self.payload(asset, bindings));
        let culprit = || Culprit::Part(format!(":{name}:"));
        if let Some(doubt) = self.assets.doubt(name, Wanted::Icon, None) {
            self.report(doubt.clone(), place, culprit());
        }
        let explain = |problem: Problem| match self.assets.files.look_for(name, Wanted::Icon, None)
        {
            Some(_) => problem,
            None => Problem::warning(
                Code::FileNotFound,
                format!("there is no icon `:{name}:`, so it is printed as text"),
            )
            .about(name)
            .suggest(
                problem.suggestion(),
                format!(
                    "add icons/{name}.svg to the game, or write `\\:{name}:` to keep the colons"
                ),
            ),
        };
        let found = found.map_err(|problem| Fault::new(explain(problem), place, culprit()));
        self.keep(found)?
    }
}
