//! XML to elements, without what editors keep for themselves.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::element::{Attribute, Element, Node, Rank, seal_children};
use super::style_sheet::{self, StyleSheet};
use super::{css, guard, malformed, text_nodes, vocabulary};
use crate::base::names::{excerpt, misspelling_of};
use crate::base::problem::{Code, Place, Problem, Source};
use crate::base::{encoding, limits};
use crate::compose::text::markup::Emphasis;

const SVG: &str = "http://www.w3.org/2000/svg";

/// The root, and the style sheet that is still to be applied to it.
pub(crate) fn parse(
    source: &Arc<Source>,
    warnings: &mut Vec<Problem>,
) -> Result<(Arc<Element>, StyleSheet), Problem> {
    guard::check(source)?;
    // A blank line before `<?xml` is a slip that every browser's users make, and it harms nothing.
    let text = source.text.trim_start();
    let skipped = source.text.len() - text.len();
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: 3 * limits::ELEMENTS as u32,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| malformed::explain(source, skipped, &error))?;
    let mut reader = XmlReader {
        source,
        skipped,
        sheet: StyleSheet::default(),
        warnings: Vec::new(),
        spaced: FxHashSet::default(),
    };
    let mut root = reader.root(&document)?;
    // Spaces are collapsed as the text is read, which is before the sheet can say to keep them.
    if reader.sheet.sets("white-space") {
        let styled = std::mem::take(&mut reader.sheet).apply(&root);
        styled.each(&mut |element| {
            if element.is("text") && text_nodes::asks_for_spaces(element) {
                reader.spaced.insert(element.place.identity().1);
            }
        });
        reader.warnings.clear();
        root = reader.root(&document)?;
    }
    warnings.append(&mut reader.warnings);
    Ok((root, reader.sheet))
}

/// The text of a file, in the encoding that it declares if it is not Unicode.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let decoded = encoding::decode(bytes);
    let declared = || {
        let (_, rest) = decoded
            .text
            .trim_start()
            .strip_prefix("<?xml")?
            .split("?>")
            .next()?
            .split_once("encoding")?;
        let encoding =
            encoding_rs::Encoding::for_label(rest.split(['"', '\'']).nth(1)?.as_bytes())?;
        encoding
            .output_encoding()
            .decode_without_bom_handling_and_without_replacement(bytes)
    };
    decoded
        .guessed
        .and_then(|_| declared())
        .map_or(decoded.text, Into::into)
}

struct XmlReader<'a> {
    source: &'a Arc<Source>,
    skipped: usize,
    sheet: StyleSheet,
    warnings: Vec<Problem>,
    /// Where each `<text>` starts that keeps its spaces because the sheet says so.
    spaced: FxHashSet<usize>,
}

impl XmlReader<'_> {
    fn root(&mut self, document: &roxmltree::Document) -> Result<Arc<Element>, Problem> {
        for node in document.root().children() {
            if node.pi().is_some_and(|pi| pi.target == "xml-stylesheet") {
                let note = style_sheet::not_fetched("style sheet").at(self.place(node));
                self.warnings.push(note);
            }
        }
        let root = document.root_element();
        match self.element(root, false) {
            Some(element) if element.is("svg") => Ok(element.seal()),
            _ => Err(Problem::error(Code::SvgSyntax, "this file is not an SVG")
                .at(self.place(root))
                .help("it must start with <svg> and end with </svg>")),
        }
    }

    fn style(&mut self, node: roxmltree::Node) {
        let text: String = node
            .children()
            .filter(roxmltree::Node::is_text)
            .filter_map(|child| child.text())
            .collect();
        let tag = self.place(node);
        let source = self.source;
        let mut from = self.skipped + node.range().start;
        let end = self.skipped + node.range().end;
        let place = |words: &str| {
            let found = source.text.get(from..end).and_then(|rest| rest.find(words));
            let Some(start) = found.map(|offset| from + offset) else {
                from = end;
                return tag.clone();
            };
            from = start + words.len();
            source.at(start..from)
        };
        self.sheet.read(&text, place, &mut self.warnings);
    }

    /// The start tag.
    fn place(&self, node: roxmltree::Node) -> Place {
        let start = self.skipped + node.range().start;
        self.source
            .at(start..start + guard::tag_length(self.source.text.get(start..).unwrap_or_default()))
    }

    fn element(&mut self, node: roxmltree::Node, keep_spaces: bool) -> Option<Element> {
        let name = node.tag_name().name();
        if node
            .tag_name()
            .namespace()
            .is_some_and(|space| space != SVG)
            || vocabulary::is_note(name)
        {
            return None;
        }
        if name == "style" {
            self.style(node);
            return None;
        }
        let mut element = Element::new(name, &self.place(node));
        if !vocabulary::ELEMENTS.contains(&name) {
            let advice = match name {
                "b" | "i" | "em" | "strong" | "br" | "p" | "span" => {
                    "in a template, style part of a text with <tspan>"
                }
                _ => "remove it, or replace it with shapes, text or a PNG",
            };
            let problem = Problem::warning(
                Code::SvgIgnored,
                format!(
                    "cardpress cannot draw <{}>, so it is left out",
                    excerpt(name)
                ),
            );
            let known = misspelling_of(name, vocabulary::ELEMENTS.iter().copied())
                .filter(|_| name != "span");
            self.warnings
                .push(problem.at(element.place).suggest(known, advice));
            return None;
        }
        if let Some(problem) = misplaced(node) {
            self.warnings.push(problem.at(element.place));
            return None;
        }
        for attribute in node.attributes() {
            match (attribute.namespace(), attribute.name()) {
                (None, "style") => {
                    for one in css::declarations(attribute.value(), Rank::Inline) {
                        element.offer(one);
                    }
                }
                (None, name) | (_, name @ ("href" | "space" | "lang")) => {
                    let value = css::meant(name, attribute.value());
                    if let Some(value) = value {
                        element.offer(Attribute {
                            name: name.into(),
                            value: (*value).into(),
                            rank: Rank::Attribute,
                        })
                    }
                }
                _ => {}
            }
        }
        let keep_spaces = element
            .remove("space")
            .map_or(keep_spaces, |space| &*space == "preserve");
        let holds_text = vocabulary::holds_text(name);
        for child in node.children() {
            if child.is_text() && holds_text {
                element.children.push(Node::Text(
                    child.text().unwrap_or_default().into(),
                    Emphasis::default(),
                ));
            } else if child.is_text() {
                self.stray_text(child);
            } else if child.is_element() && !(name == "switch" && is_passed_over(child)) {
                element.children.extend(
                    self.element(child, keep_spaces)
                        .map(|child| Node::Element(Arc::new(child))),
                );
            }
        }
        match name {
            "switch" => {
                element.children.truncate(1);
                element.name = "g".into();
            }
            "a" => {
                element.name = if node.ancestors().any(|above| above.has_tag_name("text")) {
                    "tspan"
                } else {
                    "g"
                }
                .into()
            }
            "text" | "flowRoot" => {
                let keep_spaces = keep_spaces
                    || text_nodes::asks_for_spaces(&element)
                    || self.spaced.contains(&element.place.identity().1);
                text_nodes::tidy(&mut element, keep_spaces);
            }
            _ => {}
        }
        seal_children(&mut element);
        Some(element)
    }

    /// SVG draws no text outside a `<text>`, so a field or condition there would do nothing.
    fn stray_text(&mut self, node: roxmltree::Node) {
        let start = self.skipped + node.range().start;
        let text = node.text().unwrap_or_default();
        let Some((at, mark)) = text
            .match_indices("{%")
            .chain(text.match_indices("{{"))
            .next()
        else {
            return;
        };
        let problem = match mark {
            "{%" => Problem::error(Code::SvgIgnored, "`{% %}` works only inside a <text>")
                .help("to leave out or repeat a shape, give it `data-if` or `data-repeat`"),
            _ => Problem::error(
                Code::SvgIgnored,
                "this field is not inside a <text>, so it would not be printed",
            )
            .help("write it as <text x=\"5\" y=\"9\">{{ name }}</text>"),
        };
        self.warnings
            .push(problem.at(self.source.at(start + at..start + at + 2)));
    }
}

/// The warning for an element that SVG does not draw where it stands.
fn misplaced(node: roxmltree::Node) -> Option<Problem> {
    let name = node.tag_name().name();
    let parent = node.parent_element()?.tag_name().name();
    let is_drawn = vocabulary::is_shape(name) || matches!(name, "text" | "g" | "image" | "use");
    let advice = match name {
        "tspan" if !vocabulary::holds_text(parent) && parent != "flowRoot" => {
            "put it inside a <text>".into()
        }
        _ if is_drawn
            && (vocabulary::is_shape(parent)
                || matches!(parent, "image" | "use" | "text" | "tspan")) =>
        {
            format!("close the <{parent}> first, and put the <{name}> after it")
        }
        _ => return None,
    };
    Some(
        Problem::warning(
            Code::SvgIgnored,
            format!("a <{name}> inside a <{parent}> is never drawn"),
        )
        .help(advice),
    )
}

/// Illustrator and draw.io put their own version of a drawing first in a `<switch>`.
fn is_passed_over(node: roxmltree::Node) -> bool {
    node.has_tag_name("foreignObject") || node.has_attribute("requiredExtensions")
}
