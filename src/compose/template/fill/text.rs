//! A template's text, filled in: its markup and keywords become runs of words, and icons.

use std::sync::Arc;

use super::Filler;
use crate::base::color;
use crate::base::problem::Place;
use crate::compose::fault::Culprit;
use crate::compose::svg::{Element, Node, OWN_COLOR};
use crate::compose::template::bindings::Bindings;
use crate::compose::template::expression::Pattern;
use crate::compose::template::keywords;
use crate::compose::text::colored::on_white;
use crate::compose::text::markup::{self, Emphasis, Marked};

impl Filler<'_> {
    pub(super) fn text(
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
}
