//! Crop marks, rulers and the words in the margins. Most are the same on every page, so each
//! distinct one is drawn once.

use std::collections::BTreeMap;
use std::sync::Arc;

use printpdf::{
    Color, Greyscale, LineDashPattern, Mm, Op, PaintMode, PdfDocument, PdfPage, PdfSaveOptions,
};

use super::contents::PdfContents;
use super::figures::{area, length, strokes};
use super::fonts::Subsets;
use super::ops::{Ops, rounded};
use crate::base::digest::Digest;
use crate::base::geometry::Path;
use crate::base::memo::Memo;
use crate::compose::text::label;
use crate::impose::Mark;
use crate::model::artwork::{Content, Layer, Lettering};
use crate::model::label::Label;

pub(super) struct MarkPainter {
    labels: BTreeMap<Digest, Layer>,
    /// The operators that printpdf wrote for each line or area.
    figures: Memo<Digest, Arc<Vec<u8>>>,
}

impl MarkPainter {
    pub fn new(contents: &PdfContents) -> Self {
        let mut labels = BTreeMap::new();
        for mark in contents.pages().flat_map(|(_, page)| &page.marks) {
            if let Mark::Label(label) = mark
                && !labels.contains_key(&label_key(label))
                && let Some(layer) = label::layer(label, label::grey(label.grey), contents.fonts)
            {
                labels.insert(label_key(label), layer);
            }
        }
        Self {
            labels,
            figures: Memo::default(),
        }
    }

    pub fn letterings(&self) -> impl Iterator<Item = &Lettering> {
        self.labels.values().filter_map(lettering)
    }

    pub fn write(&self, mark: &Mark, subsets: &Subsets, ops: &mut Ops) {
        let figure = match mark {
            Mark::Label(label) => return self.write_label(label, subsets, ops),
            Mark::Fill { path, grey } => self.figures.get(path_key(path).floats(&[*grey]), || {
                written(vec![
                    Op::SetFillColor { col: color(*grey) },
                    area(path, PaintMode::Fill),
                ])
            }),
            Mark::Line {
                path,
                width,
                grey,
                dashes,
            } => {
                let key = path_key(path).floats(&[*width, *grey]).floats(dashes);
                self.figures
                    .get(key, || written(line(path, *width, *grey, dashes)))
            }
        };
        ops.bytes.extend_from_slice(&figure);
        ops.bytes.push(b'\n');
    }

    fn write_label(&self, label: &Label, subsets: &Subsets, ops: &mut Ops) {
        if let Some(layer) = self.labels.get(&label_key(label))
            && let Some(lettering) = lettering(layer)
        {
            subsets.write(ops.op("q").transform(layer.transform), lettering, true);
            ops.op("Q");
        }
    }
}

fn line(path: &Path, width: f32, grey: f32, dashes: &[f32]) -> Vec<Op> {
    let dash = LineDashPattern {
        offset: 0.0,
        pattern: dashes.iter().copied().collect(),
    };
    let pen = [
        Op::SetOutlineColor { col: color(grey) },
        Op::SetOutlineThickness { pt: length(width) },
        Op::SetLineDashPattern { dash },
    ];
    pen.into_iter().chain(strokes(path)).collect()
}

fn color(grey: f32) -> Color {
    Color::Greyscale(Greyscale::new(rounded(grey), None))
}

/// printpdf writes operations only as a page, so they get one of their own.
fn written(ops: Vec<Op>) -> Arc<Vec<u8>> {
    let mut document = PdfDocument::new("");
    document.pages.push(PdfPage::new(Mm(1.0), Mm(1.0), ops));
    let pdf = document.to_lopdf_document(&PdfSaveOptions::default(), &mut Vec::new());
    let content = pdf
        .page_iter()
        .next()
        .map(|page| pdf.get_page_content(page));
    Arc::new(content.unwrap_or_default())
}

fn path_key(path: &Path) -> Digest {
    let verbs: Vec<u8> = path.verbs().iter().map(|verb| *verb as u8).collect();
    let points = path.points().iter().flat_map(|point| [point.x, point.y]);
    Digest::of(verbs).floats(&points.collect::<Vec<_>>())
}

fn lettering(layer: &Layer) -> Option<&Lettering> {
    match &layer.content {
        Content::Text(lettering) => Some(lettering),
        _ => None,
    }
}

fn label_key(label: &Label) -> Digest {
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
