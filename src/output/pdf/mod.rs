//! Imposed pages and their faces to a PDF.

mod contents;
mod deflate;
mod document;
mod faces;
mod fonts;
mod images;
mod ops;
mod paint;
mod paths;
mod raster;
mod resource;
mod rows;
mod seams;
mod vector;
mod writer;

use lopdf::Dictionary;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::contents::BATCH;
pub(crate) use self::contents::{PdfContents, Section};
use self::document::Assembly;
pub(crate) use self::faces::SharedImages;
use self::faces::{Plate, Press};
use self::fonts::Subsets;
use self::ops::Ops;
use self::resource::ResourceKind;
pub(crate) use self::writer::Pdf;
use crate::base::digest::Digest;
use crate::base::geometry::Transform;
use crate::base::problem::Problem;
use crate::base::units::MM_PER_POINT;
use crate::compose::text::label;
use crate::impose::{Mark, Page};
use crate::model::artwork::{Content, Layer};
use crate::model::label::Label;

impl Pdf {
    pub fn new(contents: &PdfContents, shared: &mut SharedImages) -> Result<Self, Problem> {
        let plates = Plate::all(contents.sections, contents.settings);
        let (labels, label_order) = labels(contents);
        let in_margins = label_order
            .iter()
            .filter_map(|key| match &labels.get(key)?.content {
                Content::Text(lettering) => Some(&**lettering),
                _ => None,
            });
        let subsets = Subsets::new(
            plates
                .iter()
                .flat_map(|plate| plate.artwork.letterings().map(|(lettering, _)| lettering))
                .chain(in_margins),
        )?;
        let pages: Vec<_> = contents
            .sections
            .iter()
            .flat_map(|section| {
                section
                    .pages
                    .iter()
                    .enumerate()
                    .map(move |(index, page)| (section, index, page))
            })
            .collect();
        let mut assembly = Assembly::new(contents.title)?;
        let press = Press::new(contents, plates, &subsets, shared, &mut assembly)?;
        let content = |&(section, _, page): &(&Section, usize, &Page)| {
            let mut ops = Ops::default();
            let scale = MM_PER_POINT.recip();
            ops.transform(
                Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, page.size.height * scale)
                    .pre_concat(page.correction),
            );
            for (index, placement) in page.placements.iter().enumerate() {
                let Some(plate) = Plate::new(section, placement, contents.settings) else {
                    continue;
                };
                // Only pixels are sure to hide what is under them.
                let later = if contents.settings.vector {
                    &[]
                } else {
                    &page.placements[index + 1..]
                };
                ops.op("q")
                    .transform(placement.transform)
                    .rect(seams::tucked(placement, later))
                    .op("W n");
                press.write(
                    &plate,
                    placement
                        .outline
                        .iter()
                        .fold(&mut ops, |ops, outline| ops.clip(outline)),
                )?;
                ops.op("Q");
            }
            for mark in page.marks.iter() {
                write_mark(&mut ops, mark, &labels, &subsets);
            }
            Ok(ops::drawn(ResourceKind::XObject, Dictionary::new(), ops))
        };
        for batch in pages.chunks(BATCH) {
            let streams = batch
                .par_iter()
                .map(content)
                .collect::<Result<Vec<_>, Problem>>()?;
            for ((section, index, page), content) in batch.iter().zip(streams) {
                assembly.add_page(
                    page.size,
                    &content,
                    (*index == 0 && contents.sections.len() > 1).then_some(section.title),
                )?;
            }
        }
        assembly.finish(contents.two_sided.then_some(contents.settings.backs))
    }
}

fn label_key(label: &Label) -> Digest {
    let Label {
        at,
        anchor,
        angle,
        size,
        max_width,
        bold,
        grey,
        ..
    } = *label;
    Digest::of(&label.text).floats(&[
        at.x,
        at.y,
        anchor,
        angle,
        size,
        max_width,
        f32::from(bold),
        grey,
    ])
}

/// Each distinct label, set once, and their keys in the order in which they first appear.
fn labels(contents: &PdfContents) -> (FxHashMap<Digest, Layer>, Vec<Digest>) {
    let mut labels = FxHashMap::default();
    let mut order = Vec::new();
    for mark in contents
        .sections
        .iter()
        .flat_map(|section| section.pages)
        .flat_map(|page| &page.marks)
    {
        let Mark::Label(label) = mark else { continue };
        let key = label_key(label);
        if !labels.contains_key(&key) {
            labels.extend(
                label::layer(label, label::grey(label.grey), contents.fonts)
                    .map(|layer| (key, layer)),
            );
            order.push(key);
        }
    }
    (labels, order)
}

fn write_mark(ops: &mut Ops, mark: &Mark, labels: &FxHashMap<Digest, Layer>, subsets: &Subsets) {
    match mark {
        Mark::Fill { path, grey } => {
            ops.number(*grey).op("g").path(path).op("f");
        }
        Mark::Line {
            path,
            width,
            grey,
            dashes,
        } => {
            ops.number(*grey)
                .op("G")
                .number(*width)
                .op("w [")
                .numbers(dashes)
                .op("] 0 d")
                .path(path)
                .op("S");
        }
        Mark::Label(label) => {
            if let Some(Layer {
                content: Content::Text(lettering),
                transform,
                ..
            }) = labels.get(&label_key(label))
            {
                subsets.write(ops.op("q").transform(*transform), lettering, true);
                ops.op("Q");
            }
        }
    }
}
