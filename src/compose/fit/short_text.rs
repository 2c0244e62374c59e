//! A cost, a type or a stat is the same on many faces, and is fitted only once.

use std::sync::Arc;

use super::fitter::Fitter;
use super::text;
use crate::base::digest::Digest;
use crate::compose::scope::Scope;
use crate::compose::shared_size::SharedSize;
use crate::compose::svg::{Element, Ids, Node};

/// A field of more bytes than this is seldom on two cards.
const LONGEST: usize = 24;
/// Past this, all are forgotten, so that a deck's names do not pile up.
const MOST_KEPT: usize = 4096;

/// As [`text::fit`].
pub(super) fn fit(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<Arc<Element>> {
    let known = key(fitter, scope).and_then(|key| {
        fitter.short_texts.get(key, || {
            fitter.short_texts.keep_within(MOST_KEPT);
            let mut alone = fitter.afresh();
            let fitted = text::fit(&mut alone, scope, ids);
            fitted.filter(|_| !alone.has_findings())
        })
    });
    known.or_else(|| text::fit(fitter, scope, ids))
}

/// All that decides how the text comes out. `None` if it is long, or if that takes in other parts
/// of the face.
fn key(fitter: &Fitter, scope: &Scope) -> Option<Digest> {
    let element = scope.element;
    let length = |child: &Node| match child {
        Node::Text(text, _) => Some(text.len()),
        Node::Element(_) => None,
    };
    let length: usize = element.children.iter().map(length).sum::<Option<_>>()?;
    let has_frame = (element.get("shape-inside")).or_else(|| element.get("shape-subtract"));
    if (element.varies && length > LONGEST)
        || has_frame.is_some()
        || scope.spares_ink
        || SharedSize::of(scope).is_some()
    {
        return None;
    }
    let (file, start, _) = element.place.identity();
    let flags = [element.varies, scope.is_definition, scope.in_picture];
    let sizes = [fitter.size, scope.viewport];
    let mut key = (element.digest.bytes(file.unwrap_or_default()))
        .number(start as u64)
        .bytes(flags.map(u8::from))
        .floats(sizes.map(|size| [size.width, size.height]).as_flattened())
        .floats(&[scope.font_size])
        .bytes(fitter.shape.name())
        .transform(scope.to_piece)
        .and(scope.language.digest());
    for outer in scope.outwards().skip(1).map(|outer| outer.element) {
        key = key.bytes(&*outer.name);
        key = (outer.fonts.iter()).fold(key, |key, fonts| key.and(fonts.digest));
        for attribute in &outer.attributes {
            key = key.bytes(&*attribute.name).bytes(&*attribute.value);
        }
    }
    Some(key)
}
