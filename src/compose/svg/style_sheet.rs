//! Reads `<style>` elements, and gives each element the rules that select it.

use std::sync::Arc;

use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::css::{self, Declaration};
use super::css_syntax;
use super::element::{Element, Node, Rank};
use super::font_rule::FontRule;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};

/// All the `<style>` elements of a file.
#[derive(Debug, Default)]
pub(crate) struct StyleSheet {
    rules: Vec<Rule>,
    pub fonts: Vec<FontRule>,
    pub has_expressions: bool,
}

#[derive(Debug)]
struct Rule {
    selector: String,
    declarations: Arc<[Declaration]>,
}

impl StyleSheet {
    /// Adds one `<style>`. `place` finds the start of a rule, and is asked for them in their order.
    pub(super) fn read(
        &mut self,
        text: &str,
        mut place: impl FnMut(&str) -> Place,
        problems: &mut Vec<Problem>,
    ) {
        let (plain, expressions) = css::hide_expressions(text);
        self.has_expressions |= !expressions.is_empty();
        let plain = css_syntax::without_comments(&plain.replace("<!--", "").replace("-->", ""));
        let printed = css_syntax::rules(&plain).flat_map(|rule| match rule {
            (head, Some(block)) if is_for_paper(head) => css_syntax::rules(block).collect(),
            _ => vec![rule],
        });
        for (head, block) in printed {
            let head = head.trim_start_matches(['}', '\u{feff}']).trim_start();
            let declarations = || css::read(block.unwrap_or_default(), &expressions);
            match at_keyword(head).as_deref() {
                Some("import") => problems.push(not_fetched("`@import`").at(place("@import"))),
                Some("font-face") => self
                    .fonts
                    .extend(FontRule::new(&declarations(), place("@font-face"))),
                // Paper has no dark mode, and nothing on it moves.
                Some("media") if head.contains("dark") || head.contains("motion") => {}
                Some("media" | "supports" | "layer" | "container" | "scope") if block.is_some() => {
                    problems.push(
                        left_out(head)
                            .at(place(head))
                            .help("move the rules that should be printed out of its braces"),
                    );
                }
                Some(_) => {}
                None if block.is_some_and(|block| css_syntax::find(block, &['{']).is_some()) => {
                    problems.push(
                        left_out(head)
                            .at(place(head))
                            .help("close each rule with `}` before the next one starts"),
                    );
                }
                None => {
                    for selector in self.add(head, declarations().into()) {
                        problems.push(
                            left_out(selector).at(place(selector)).help(
                                "select by element, class, id or attribute, as in `g .title`",
                            ),
                        );
                    }
                }
            }
        }
    }

    /// Returns those of `selectors` that cannot be read.
    fn add<'a>(&mut self, selectors: &'a str, declarations: Arc<[Declaration]>) -> Vec<&'a str> {
        if css::attributes(&*declarations, Rank::Sheet).is_empty() {
            return Vec::new();
        }
        let (known, unknown): (Vec<_>, Vec<_>) =
            css_syntax::split(selectors, ',').partition(|text| Selector::parse(text).is_some());
        self.rules.extend(known.into_iter().map(|selector| Rule {
            selector: selector.into(),
            declarations: declarations.clone(),
        }));
        unknown
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    pub(super) fn sets(&self, name: &str) -> bool {
        let mut all = self.rules.iter().flat_map(|rule| &*rule.declarations);
        all.any(|declaration| declaration.name == name)
    }

    pub fn apply(&self, root: &Arc<Element>) -> Arc<Element> {
        if self.is_empty() {
            return root.clone();
        }
        let mut rules: Vec<_> = self
            .rules
            .iter()
            .filter_map(|rule| Some((Selector::parse(&rule.selector)?, &*rule.declarations)))
            .collect();
        rules.sort_by_cached_key(|(selector, _)| selector.specificity());
        styled(
            &rules,
            Position {
                element: root,
                parent: None,
                index: 0,
            },
        )
    }
}

/// The note for a style sheet in another file, which `link` names.
pub(super) fn not_fetched(link: &str) -> Problem {
    Problem::note(
        Code::SvgIgnored,
        format!("this {link} is not fetched, so its styles and fonts are not used"),
    )
    .help("copy its rules into <style>, and put its fonts in the game's fonts folder")
}

fn left_out(head: &str) -> Problem {
    Problem::warning(
        Code::SvgIgnored,
        format!(
            "cardpress cannot apply the CSS rule `{}`, so it is left out",
            excerpt(head)
        ),
    )
}

/// The word after the `@`, in small letters.
fn at_keyword(head: &str) -> Option<String> {
    let mut words = head
        .strip_prefix('@')?
        .split(|c: char| !c.is_alphanumeric() && c != '-');
    words.next().map(str::to_ascii_lowercase)
}

fn is_for_paper(head: &str) -> bool {
    head.strip_prefix("@media").is_some_and(|media| {
        css_syntax::split(media, ',').any(|one| matches!(one, "all" | "print" | "only print"))
    })
}

fn styled(rules: &[(Selector, &[Declaration])], at: Position) -> Arc<Element> {
    let child = |(index, child): (usize, &Node)| match child {
        Node::Element(element) => Node::Element(styled(
            rules,
            Position {
                element,
                parent: Some(&at),
                index,
            },
        )),
        text => text.clone(),
    };
    let mut element = at
        .element
        .with_children(at.element.children.iter().enumerate().map(child).collect());
    let declarations = rules
        .iter()
        .filter(|(selector, _)| selector.matches(&at))
        .flat_map(|(_, declarations)| *declarations);
    for attribute in css::attributes(declarations, Rank::Sheet) {
        element.offer(attribute);
    }
    element.seal()
}

#[derive(Clone, Copy)]
struct Position<'a> {
    element: &'a Element,
    parent: Option<&'a Position<'a>>,
    index: usize,
}

impl simplecss::Element for Position<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.parent.copied()
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.parent?.element.children[..self.index]
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, child)| match child {
                Node::Element(element) => Some(Self {
                    element,
                    parent: self.parent,
                    index,
                }),
                Node::Text(..) => None,
            })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.element.is(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.element
            .get(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
