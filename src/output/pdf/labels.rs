//! The words in the margins and on diagrams, each distinct one set once.

use std::collections::BTreeMap;

use super::contents::PdfContents;
use super::fonts::Subsets;
use super::ops::Ops;
use crate::base::digest::Digest;

use crate::compose::text::label;
use crate::impose::Mark;
use crate::model::artwork::{Content, Layer, Lettering};
use crate::model::label::Label;

pub(super) struct Labels(BTreeMap<Digest, Layer>);

impl Labels {
    pub fn of(contents: &PdfContents) -> Self {
        let mut layers = BTreeMap::new();
        for mark in contents.pages().flat_map(|(_, page)| &page.marks) {
            if let Mark::Label(label) = mark
                && !layers.contains_key(&key(label))
                && let Some(layer) = label::layer(label, label::grey(label.grey), contents.fonts)
            {
                layers.insert(key(label), layer);
            }
        }
        Self(layers)
    }

    pub fn letterings(&self) -> impl Iterator<Item = &Lettering> {
        self.0.values().filter_map(lettering)
    }

    pub fn write(&self, label: &Label, subsets: &Subsets, ops: &mut Ops) {
        if let Some(layer) = self.0.get(&key(label))
            && let Some(lettering) = lettering(layer)
        {
            subsets.write(ops.transform(layer.transform), lettering, true);
        }
    }
}

fn lettering(layer: &Layer) -> Option<&Lettering> {
    match &layer.content {
        Content::Text(lettering) => Some(lettering),
        _ => None,
    }
}

fn key(label: &Label) -> Digest {
    Digest::of(&label.text).floats(&[
        label.at.x,
        label.at.y,
        label.anchor,
        label.angle,
        label.size,
        label.max_width,
        f32::from(label.bold),
        label.grey,
    ])
}
