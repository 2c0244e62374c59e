//! Fitted text as the bare shapes that a `<clipPath>` takes, since it ignores groups.

use crate::base::geometry::Transform;
use crate::compose::svg::{Element, Node, Payload, measure, vocabulary, write};
use crate::model::artwork::outlines;

/// The children of `clip`, with each group that holds text replaced by what is in it.
pub(super) fn flattened(clip: &Element) -> Vec<Node> {
    let mut shapes = Vec::new();
    for child in clip.elements() {
        if child.is("g") && child.is_rich {
            gather(child, Transform::identity(), &mut shapes)
        } else {
            shapes.push(Node::Element(child.clone()))
        }
    }
    shapes
}

fn gather(element: &Element, outer: Transform, shapes: &mut Vec<Node>) {
    let transform = outer.pre_concat(measure::transform(element));
    let shape = match &element.payload {
        Some(Payload::Lettering(lettering)) => outlines(lettering.runs.iter().map(|(run, _)| run))
            .map(|path| {
                Element::new("path", &element.place)
                    .with("d", write::path_data(&path))
                    .with("clip-rule", "nonzero")
            }),
        _ if vocabulary::is_shape(&element.name) || element.is("text") || element.is("defs") => {
            Some(element.clone())
        }
        _ => {
            return element
                .elements()
                .for_each(|child| gather(child, transform, shapes));
        }
    };
    shapes
        .extend(shape.map(|shape| {
            Node::Element(shape.with("transform", measure::matrix(transform)).seal())
        }));
}
