//! Reads a template once, sorting what never changes from what each face must fill in.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::expression::{Expression, Pattern};
use super::resolve::Resolved;
use super::{lint, repeated_styles};
use crate::assets::files::{Entry, PICTURE_ENDINGS};
use crate::assets::fonts::DeclaredFonts;
use crate::base::color::is_black;
use crate::base::digest::Digest;
use crate::base::memo::Memo;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem, Source};
use crate::compose::svg::{self, Element, FontRule, Node, Rank, StyleSheet, vocabulary};
use crate::compose::text::markup;

pub(crate) struct Template {
    pub root: Arc<TemplatePart>,
    pub place: Place,
    /// Where it is, for the files that it names; a drawing inside another file has none.
    pub entry: Option<Entry>,
    /// Every name that its expressions read, and each part of `auto`, as `auto.text`.
    pub names: BTreeSet<Arc<str>>,
    pub problems: Vec<Problem>,
    /// Whether every expression could be read, so that `names` is complete.
    pub is_whole: bool,
    pub is_icon: bool,
    /// A sheet that can be applied only once classes are filled in.
    pub late_sheet: Option<Arc<StyleSheet>>,
    pub font_rules: Arc<[FontRule]>,
    /// The fonts of those rules, which are read when it is first drawn.
    pub fonts: OnceLock<Option<Arc<DeclaredFonts>>>,
    /// The ids that are written in it.
    pub ids: FxHashSet<String>,
    /// By the digest of the filled-in file, since many faces fill it in alike.
    pub(super) resolved: Memo<Digest, Option<Arc<Resolved>>>,
}

pub(crate) enum TemplatePart {
    /// With how many elements and characters it has.
    Fixed(Node, usize),
    Text(Pattern),
    Live(Box<Live>),
    Broken,
}

impl TemplatePart {
    fn fixed(node: Node) -> Self {
        fn weight(node: &Node) -> usize {
            match node {
                Node::Text(text, _) => text.chars().count(),
                Node::Element(element) => 1 + element.children.iter().map(weight).sum::<usize>(),
            }
        }
        let weight = weight(&node);
        Self::Fixed(node, weight)
    }
}

#[derive(Default)]
pub(crate) struct Directives {
    pub condition: Option<Expression>,
    /// The field that the condition merely tests, if nothing else here reads it.
    pub flag: Option<Arc<str>>,
    /// The loop's variable, if it has one, and its items or number of turns.
    pub repeat: Option<(Option<Arc<str>>, Expression)>,
    pub lets: Vec<(Arc<str>, Expression)>,
    pub computed: Vec<(Arc<str>, Rank, Pattern)>,
    pub image: Option<Pattern>,
}

pub(crate) struct Live {
    /// With its fixed attributes and no children.
    pub element: Element,
    pub directives: Directives,
    pub children: Vec<TemplatePart>,
}

impl Template {
    pub fn new(source: &Arc<Source>, entry: Option<Entry>) -> Result<Self, Problem> {
        let mut compiler = Compiler::default();
        let (root, mut sheet) = svg::parse(source, &mut compiler.problems)?;
        let mut classes_vary = false;
        let mut ids = FxHashSet::default();
        root.each(&mut |element| {
            ids.extend(element.get("id").map(str::to_owned));
            classes_vary |= element.get("data-attr-class").is_some()
                || element.get("class").is_some_and(Pattern::is_needed_for)
        });
        let late = classes_vary && !sheet.is_empty() && !sheet.has_expressions;
        let root = if late { root } else { sheet.apply(&root) };
        let is_icon = !late && is_icon(&root);
        let place = root.place.clone();
        let root = Arc::new(compiler.element(&root));
        // In a plain drawing, they are some other program's notes.
        if !compiler.names.is_empty() {
            compiler.problems.append(&mut compiler.unknown_directives);
        }
        let names_after = |start| {
            let rests = source.text.split(start).skip(1);
            rests.filter_map(|rest| rest.split(|c| !is_name_part(c)).next())
        };
        let originals = names_after("piece.original.").map(Arc::from);
        let parts = names_after("auto.").map(|part| format!("auto.{part}").into());
        compiler.names.extend(originals.chain(parts));
        Ok(Self {
            is_icon,
            root,
            place,
            entry,
            names: compiler.names.into_iter().collect(),
            is_whole: compiler.unreadable == 0,
            problems: compiler.problems,
            font_rules: std::mem::take(&mut sheet.fonts).into(),
            fonts: OnceLock::new(),
            late_sheet: late.then(|| sheet.into()),
            ids,
            resolved: Memo::default(),
        })
    }

    /// A copy without what it has learnt from other files, which may have changed since.
    pub(super) fn for_new_reading(&self, entry: &Entry) -> Self {
        Self {
            root: self.root.clone(),
            place: self.place.clone(),
            entry: Some(entry.clone()),
            names: self.names.clone(),
            problems: self.problems.clone(),
            is_whole: self.is_whole,
            is_icon: self.is_icon,
            late_sheet: self.late_sheet.clone(),
            font_rules: self.font_rules.clone(),
            fonts: OnceLock::new(),
            ids: self.ids.clone(),
            resolved: Memo::default(),
        }
    }
}

fn is_stack(group: &Element) -> bool {
    group
        .get("data-stack")
        .or(group.get("data-attr-data-stack"))
        .is_some()
}

fn is_icon(root: &Element) -> bool {
    let mut plain = true;
    root.each(&mut |element| {
        let inkless = |paint: &str| {
            matches!(paint, "none" | "currentColor")
                || vocabulary::is_keyword(paint)
                || is_black(paint)
        };
        plain &= ["fill", "stroke"]
            .iter()
            .all(|name| element.get(name).is_none_or(inkless))
            && ["data-fill", "data-stroke", "data-image"]
                .iter()
                .all(|name| element.get(name).is_none())
            && !element.is("image");
    });
    plain
}

#[derive(Default)]
struct Compiler {
    /// Each name, every time that it is read.
    names: Vec<Arc<str>>,
    problems: Vec<Problem>,
    unknown_directives: Vec<Problem>,
    /// How many expressions could not be read.
    unreadable: usize,
    /// Whether the parent of the next element is a stack, which moves each copy of a repeat.
    is_in_stack: bool,
}

impl Compiler {
    fn element(&mut self, source: &Arc<Element>) -> TemplatePart {
        // A hidden layer is the designer's scrap paper, but others may point into it.
        if source.is("g")
            && source.get("display") == Some("none")
            && source.get("data-attr-display").is_none()
        {
            return TemplatePart::fixed(Node::Element(source.clone()));
        }
        let source = &repeated_styles::cleared(source, &mut self.problems);
        let mut element = source.with_children(Vec::new());
        let mut directives = Directives::default();
        let names_before = self.names.len();
        let unreadable_before = self.unreadable;
        for attribute in &source.attributes {
            if self.attribute(attribute, source, &mut directives) {
                element.remove(&attribute.name);
            }
        }
        let is_broken = self.unreadable > unreadable_before;
        let is_stacked = std::mem::replace(&mut self.is_in_stack, is_stack(source));
        let children: Vec<TemplatePart> = source
            .children
            .iter()
            .map(|child| self.node(child, &source.place))
            .collect();
        self.is_in_stack = is_stacked;
        let reads = |name: &str| {
            self.names[names_before..]
                .iter()
                .filter(|read| &***read == name)
                .count()
        };
        let varies =
            is_stacked || !matches!(directives.repeat, Some((None, _))) || reads("loop") > 0;
        directives.flag = directives
            .condition
            .as_ref()
            .and_then(Expression::flag)
            .filter(|flag| reads(flag) == 1);
        self.report(lint::lone_directive(source, varies), &source.place);
        let plain = element.attributes.len() == source.attributes.len() && !element.is("image");
        if is_broken {
            // Without its names and conditions, everything inside would be reported too.
            TemplatePart::Broken
        } else if plain
            && children
                .iter()
                .all(|child| matches!(child, TemplatePart::Fixed(..)))
        {
            TemplatePart::fixed(Node::Element(source.clone()))
        } else {
            TemplatePart::Live(Box::new(Live {
                element,
                directives,
                children,
            }))
        }
    }

    fn report(&mut self, problem: Option<Problem>, place: &Place) {
        self.problems
            .extend(problem.map(|problem| problem.at(place.clone())));
    }

    fn refuse(&mut self, problem: Problem, place: &Place) {
        self.unreadable += 1;
        self.report(Some(problem), place);
    }

    fn node(&mut self, node: &Node, place: &Place) -> TemplatePart {
        if let Node::Text(text, _) = node
            && !Pattern::is_needed_for(text)
        {
            self.report(lint::single_braces(text), place);
        }
        match node {
            Node::Element(element) => self.element(element),
            Node::Text(text, _) if Pattern::is_needed_for(text) || !markup::is_plain(text) => self
                .pattern(Pattern::new(text), place)
                .map_or(TemplatePart::Broken, TemplatePart::Text),
            Node::Text(..) => TemplatePart::fixed(node.clone()),
        }
    }

    /// Returns whether the attribute was taken over by `directives`.
    fn attribute(
        &mut self,
        attribute: &svg::Attribute,
        element: &Element,
        directives: &mut Directives,
    ) -> bool {
        let name = &*attribute.name;
        let value = &*attribute.value;
        let place = &element.place;
        let directive = name
            .strip_prefix("data-")
            .filter(|word| !lint::SETTINGS.contains(word));
        match directive {
            Some("if") => directives.condition = self.expression(value, place),
            Some("repeat") => {
                let (variable, items) = match value.trim().split_once(" in ") {
                    Some((variable, items)) if is_name(variable.trim()) => {
                        (Some(variable.trim().into()), items)
                    }
                    _ => (None, value),
                };
                directives.repeat = self.expression(items, place).map(|items| (variable, items));
            }
            Some("let") => directives.lets = self.lets(value, place),
            Some("image") if !matches!(&*element.name, "rect" | "image" | "circle" | "ellipse") => {
                let problem = Problem::error(
                    Code::BadDirective,
                    format!("`data-image` cannot go on a <{}>", element.name),
                );
                self.problems.push(
                    problem
                        .at(place.clone())
                        .help("put it on a rectangle where the picture should be"),
                );
            }
            Some("image") if is_file_name(value) => directives.image = Some(Pattern::fixed(value)),
            Some("image") => directives.image = self.value(value, place),
            Some(word) if matches!(word, "fill" | "stroke") || word.starts_with("attr-") => {
                let target = word
                    .trim_start_matches("attr-")
                    .trim_start_matches("xlink-");
                self.report(lint::ignored(target, value), place);
                let pattern = self.value(value, place);
                directives
                    .computed
                    .extend(pattern.map(|pattern| (target.into(), Rank::Directive, pattern)));
            }
            Some(word) => {
                match lint::unknown_directive(word).map(|problem| problem.at(place.clone())) {
                    Some(problem) if problem.is_error() => self.problems.push(problem),
                    other => self.unknown_directives.extend(other),
                }
            }
            None if Pattern::is_needed_for(value) => {
                self.report(lint::ignored(name, value), place);
                let pattern = self.pattern(Pattern::new(value), place);
                directives.computed.extend(
                    pattern.map(|pattern| (attribute.name.clone(), attribute.rank, pattern)),
                );
            }
            None => {
                // A value that a directive replaces is only there for the editor to show.
                let is_kept = |_: &_| {
                    ["data-", "data-attr-"]
                        .iter()
                        .all(|start| element.get(&format!("{start}{name}")).is_none())
                };
                self.report(
                    lint::invalid(element, name, value)
                        .filter(is_kept)
                        .or_else(|| lint::ignored(name, value))
                        .or_else(|| lint::ignored_here(element, attribute)),
                    place,
                );
                return false;
            }
        }
        true
    }

    fn lets(&mut self, text: &str, place: &Place) -> Vec<(Arc<str>, Expression)> {
        let mut quote = None;
        let mut last = ' ';
        let outside_quotes = |c: char| {
            let escaped = std::mem::replace(&mut last, c) == '\\';
            quote = match quote {
                open if escaped => open,
                None if matches!(c, '\'' | '"') => Some(c),
                open => open.filter(|open| *open != c),
            };
            c == ';' && quote.is_none()
        };
        let mut lets = Vec::new();
        for part in text
            .split(outside_quotes)
            .filter(|part| !part.trim().is_empty())
        {
            match part
                .split_once('=')
                .filter(|(name, _)| is_name(name.trim()))
            {
                Some((name, source)) => lets.extend(
                    self.expression(source, place)
                        .map(|value| (name.trim().into(), value)),
                ),
                None => self.refuse(
                    Problem::error(
                        Code::ExpressionSyntax,
                        format!("`data-let` cannot read `{}`", excerpt(part.trim())),
                    )
                    .help("write each name with its value, as `w = 10; h = w / 2`"),
                    place,
                ),
            }
        }
        lets
    }

    /// A directive's value: an expression, or text with `{{ }}` in it.
    fn value(&mut self, text: &str, place: &Place) -> Option<Pattern> {
        self.pattern(
            if Pattern::is_needed_for(text) {
                Pattern::new(text)
            } else {
                Expression::new(text).map(Pattern::of)
            },
            place,
        )
    }

    fn expression(&mut self, source: &str, place: &Place) -> Option<Expression> {
        let expression = Expression::new(source)
            .map_err(|problem| self.refuse(problem, place))
            .ok()?;
        self.names.extend(expression.names.iter().cloned());
        Some(expression)
    }

    fn pattern(&mut self, pattern: Result<Pattern, Problem>, place: &Place) -> Option<Pattern> {
        let pattern = pattern
            .map_err(|problem| self.refuse(problem, place))
            .ok()?;
        self.names.extend(pattern.names().cloned());
        Some(pattern)
    }
}

/// `logo.png` can hardly be meant as an expression.
fn is_file_name(text: &str) -> bool {
    let ending = text
        .trim()
        .rsplit_once('.')
        .map(|(_, ending)| ending.to_lowercase());
    ending.is_some_and(|ending| PICTURE_ENDINGS.contains(&&*ending))
        && !text.contains(['{', '~', '"', '\''])
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_name_part)
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
