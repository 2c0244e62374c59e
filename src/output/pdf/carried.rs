//! Cards from someone else's PDF, carried over as they are drawn there.
//!
//! Each page is stored once, as a form, and a card is a window on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Affine;
use lopdf::{Object, ObjectId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::deflate;
use super::images;
use super::ops::Ops;
use super::photos::Carried;
use super::resource::{Resource, ResourceKind};
use super::rows::Channels;
use super::writer::PdfWriter;
use crate::assets::pdf::{Clipping, Document, PageImage};
use crate::base::digest::Digest;
use crate::base::geometry::{Rect, Transform};
use crate::base::problem::Problem;
use crate::model::artwork::Artwork;

/// Pages whose edges are held in memory at once.
const BATCH: usize = 16;
/// Millimetres by which made bleed lies over the card, so that no viewer shows a seam.
const OVERLAP: f64 = 0.05;

/// Writes the pages that `faces` show parts of.
pub(super) fn write<'a>(
    faces: impl Iterator<Item = &'a Artwork>,
    writer: &mut PdfWriter,
) -> Result<Carried, Problem> {
    let mut pages = BTreeMap::<_, BTreeMap<Digest, &Clipping>>::new();
    for photo in faces.flat_map(Artwork::photos) {
        if let Some(clipping) = photo.picture.carried() {
            let page = pages.entry((clipping.document.digest(), clipping.page));
            page.or_default().insert(photo.picture.digest, clipping);
        }
    }
    let pages: Vec<Vec<_>> = pages.into_values().map(Vec::from_iter).collect();
    let mut copier = Copier::default();
    let mut carried = Carried::default();
    for batch in pages.chunks(BATCH) {
        let bleeds = batch.par_iter().map(|cards| {
            let (_, first) = cards[0];
            let image = first.document.image(first.page)?;
            Ok(cards.iter().map(|(_, card)| bleed(card, &image)).collect())
        });
        let bleeds = bleeds.collect::<Result<Vec<Vec<Ops>>, Problem>>()?;
        for (cards, bleeds) in batch.iter().zip(bleeds) {
            let (_, first) = cards[0];
            let (form, to_mm) = copier.page(&first.document, first.page, writer)?;
            for ((digest, card), mut bleed) in cards.iter().zip(bleeds) {
                for strip in &mut bleed.uses {
                    writer.resource(strip)?;
                    *strip = strip.emptied();
                }
                carried.insert(*digest, window(card, &form, to_mm, &bleed));
            }
        }
    }
    Ok(carried)
}

fn window(card: &Clipping, form: &Arc<Resource>, to_mm: Affine, bleed: &Ops) -> Ops {
    let mut ops = Ops::default();
    ops.transform(transform(card.to_shares()));
    if let Some(own) = rect(card.own) {
        ops.op("q").rect(own).op("W n 1 g").rect(own).op("f");
        // A page counts on the pen with which every page starts.
        ops.op("0 g 0 G 1 w 0 J 0 j 10 M [] 0 d");
        ops.transform(transform(to_mm)).name(form).op("Do Q");
    }
    ops.append(bleed);
    ops
}

/// The card's edge, carried out to the frame wherever the page has no bleed of its own.
fn bleed(card: &Clipping, image: &PageImage) -> Ops {
    let Clipping { frame, own, .. } = *card;
    let inner = own.inset(-OVERLAP);
    let edge = card.edge();
    let strips = [
        (
            own.x0 - frame.x0,
            kurbo::Rect {
                x1: inner.x0,
                ..frame
            },
            true,
        ),
        (
            frame.x1 - own.x1,
            kurbo::Rect {
                x0: inner.x1,
                ..frame
            },
            true,
        ),
        (
            own.y0 - frame.y0,
            kurbo::Rect {
                y1: inner.y0,
                ..frame
            },
            false,
        ),
        (
            frame.y1 - own.y1,
            kurbo::Rect {
                y0: inner.y1,
                ..frame
            },
            false,
        ),
    ];
    let mut ops = Ops::default();
    for (depth, strip, is_upright) in strips {
        let Some(place) = rect(strip).filter(|_| depth > 0.01) else {
            continue;
        };
        let pixels = |length: f64| image.index(length).max(1);
        let (across, down) = if is_upright {
            (1, pixels(strip.height()))
        } else {
            (pixels(strip.width()), 1)
        };
        let colour = |index: usize| {
            let x = strip.x0 + strip.width() * ((index % across) as f64 + 0.5) / across as f64;
            let y = strip.y0 + strip.height() * ((index / across) as f64 + 0.5) / down as f64;
            let [red, green, blue] =
                image.at((x.max(edge.x0).min(edge.x1), y.max(edge.y0).min(edge.y1)));
            [red, green, blue, 255]
        };
        let rgba: Vec<u8> = (0..across * down).flat_map(colour).collect();
        if rgba.iter().any(|channel| *channel < 255) {
            let pixels = images::lossless(&rgba, across as u32, Channels::Color, None);
            ops.image(&pixels, place);
        }
    }
    ops
}

/// Copies each object once, however many pages use it.
#[derive(Default)]
struct Copier {
    /// Our numbers, by the document and its own.
    numbers: FxHashMap<(Digest, ObjectId), ObjectId>,
}

impl Copier {
    /// What stands for the page's form, and the way from its units to millimetres.
    fn page(
        &mut self,
        document: &Document,
        page: usize,
        writer: &mut PdfWriter,
    ) -> Result<(Arc<Resource>, Affine), Problem> {
        let (mut form, to_mm) = document.form(page)?;
        form.set_content(deflate::whole(&form.content));
        form.dict.set("Filter", "FlateDecode");
        let digest = document.digest().number(page as u64);
        let stand_in = Resource::stand_in(ResourceKind::XObject, digest);
        let mut waiting = Vec::new();
        let mut next = Some((writer.reserve_for(&stand_in), Object::Stream(form)));
        while let Some((id, mut object)) = next {
            renumber(&mut object, &mut |theirs| {
                let number = self.numbers.entry((document.digest(), theirs));
                *number.or_insert_with(|| {
                    let ours = writer.reserve();
                    waiting.push((ours, theirs));
                    ours
                })
            });
            match object {
                Object::Stream(stream) => writer.stream(id, stream.dict, &stream.content)?,
                object => writer.object(id, &object)?,
            }
            next = match waiting.pop() {
                Some((ours, theirs)) => Some((ours, document.object(theirs)?)),
                None => None,
            };
        }
        Ok((stand_in, to_mm))
    }
}

fn renumber(object: &mut Object, ours: &mut impl FnMut(ObjectId) -> ObjectId) {
    let mut values = vec![object];
    while let Some(value) = values.pop() {
        match value {
            Object::Reference(id) => *id = ours(*id),
            Object::Array(items) => values.extend(items),
            Object::Dictionary(entries) | Object::Stream(lopdf::Stream { dict: entries, .. }) => {
                values.extend(entries.iter_mut().map(|(_, value)| value));
            }
            _ => {}
        }
    }
}

fn transform(affine: Affine) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = affine.as_coeffs().map(|number| number as f32);
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}

fn rect(area: kurbo::Rect) -> Option<Rect> {
    let [left, top, right, bottom] = [area.x0, area.y0, area.x1, area.y1].map(|side| side as f32);
    Rect::from_ltrb(left, top, right, bottom)
}
