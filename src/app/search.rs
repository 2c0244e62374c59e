//! The words that are printed on a piece, which are all that the search looks in.

use crate::base::digest::Digest;
use crate::check::Proof;
use crate::model::artwork::{Artwork, Content};
use crate::model::game::Role;

/// The back that every piece of the set has, whose words would find them all.
pub(super) fn shared_back(proof: &Proof) -> Option<Digest> {
    let backs = proof
        .faces
        .iter()
        .filter(|((_, role), _)| *role == Role::Back);
    let mut digests = backs.map(|(_, back)| back.digest).peekable();
    let first = digests.next().filter(|_| digests.peek().is_some())?;
    digests.all(|other| other == first).then_some(first)
}

pub(super) fn words_on<'a>(
    faces: impl Iterator<Item = &'a Artwork>,
    except: Option<Digest>,
) -> String {
    let faces = faces.filter(|face| Some(face.digest) != except);
    let mut texts: Vec<String> = Vec::new();
    for layer in faces.flat_map(|face| &face.layers) {
        match &layer.content {
            Content::Text(lettering) => {
                texts.extend(lettering.runs.iter().map(|(run, _)| run.text.to_string()));
            }
            Content::Shapes(shapes) if !shapes.fonts.is_empty() => {
                texts.extend(text_in(&shapes.svg))
            }
            _ => {}
        }
        // Each run of a paragraph has the whole of its text.
        texts.dedup();
    }
    texts.join(" ")
}

/// The text that is left to resvg, such as that along a curve.
fn text_in(elements: &str) -> Option<String> {
    let svg = format!(r#"<svg xmlns:xlink="http://www.w3.org/1999/xlink">{elements}</svg>"#);
    let document = roxmltree::Document::parse(&svg).ok()?;
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    let words = |text: roxmltree::Node| -> String {
        let parts = text.descendants().filter(|node| node.is_text());
        parts.filter_map(|part| part.text()).collect()
    };
    Some(texts.map(words).collect::<Vec<_>>().join(" "))
}
