//! The users' own pictures in a vector PDF, each stored once.

use std::sync::Arc;

use image::metadata::Orientation;
use rustc_hash::FxHashMap;

use super::images;
use super::ops::{self, Ops};
use super::resource::Resource;
use crate::base::digest::Digest;
use crate::base::geometry::{Rect, Transform};
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::base::units::MM_PER_INCH;
use crate::model::artwork::Photo;
use crate::model::print::Settings;

/// A picture with up to this many times the resolution that was asked for keeps all its pixels.
/// That spares a 600 DPI scan from being compressed a second time.
const MOST_EXCESS: f32 = 2.1;
/// A picture is shrunk by whole steps, so that it is stored once for places of nearly one size.
const STEPS_PER_HALVING: f32 = 4.0;

/// What draws each card of another PDF in a square of side 1, by its picture's digest.
pub(super) type Carried = FxHashMap<Digest, Ops>;

#[derive(Default)]
pub(super) struct Photos {
    images: Memo<Digest, Result<Stored, Problem>>,
    pub carried: Carried,
}

#[derive(Clone)]
struct Stored {
    image: Arc<Resource>,
    orientation: Orientation,
}

impl Photos {
    pub fn write(&self, ops: &mut Ops, photo: &Photo, settings: &Settings) -> Result<(), Problem> {
        let Some(whole) = photo.uncropped() else {
            return Ok(());
        };
        ops.op("q");
        if photo.crop.width() < 0.9999 || photo.crop.height() < 0.9999 {
            ops.rect(photo.rect).op("W n");
        }
        let place = Transform::from_row(
            whole.width(),
            0.0,
            0.0,
            whole.height(),
            whole.left(),
            whole.top(),
        );
        if let Some(card) = self.carried.get(&photo.picture.digest) {
            ops.transform(place);
            match Rect::from_xywh(0.0, 0.0, 1.0, 1.0).filter(|_| photo.opacity < 1.0) {
                // It fades as a whole, so that nothing shows through what is drawn over it.
                Some(square) => ops.name(&ops::form(card.clone(), square, true)).op("Do Q"),
                None => ops.append(card).op("Q"),
            };
            return Ok(());
        }
        let Stored { image, orientation } = self.stored(photo, whole, settings)?;
        ops.transform(place.pre_concat(upright(orientation)))
            .name(&image)
            .op("Do Q");
        Ok(())
    }

    /// `whole` is where the whole of the picture goes.
    fn stored(&self, photo: &Photo, whole: Rect, settings: &Settings) -> Result<Stored, Problem> {
        let picture = &photo.picture;
        let dots = photo.magnification / MM_PER_INCH * settings.dpi as f32;
        let excess = (picture.width as f32 / (whole.width() * dots))
            .min(picture.height as f32 / (whole.height() * dots));
        let steps = if excess > MOST_EXCESS {
            (excess.log2().min(16.0) * STEPS_PER_HALVING).floor()
        } else {
            0.0
        };
        let may_lose = !(settings.lossless || photo.is_blocky);
        if let Some(channels) = picture.jpeg_channels
            && (steps == 0.0 || !may_lose)
        {
            return self.images.get(picture.digest, || {
                Ok(Stored {
                    image: images::untouched(picture, channels)?,
                    orientation: picture.orientation,
                })
            });
        }
        let key = picture.digest.floats(&[steps, may_lose.into()]);
        self.images.get(key, || {
            let shrink = (steps / STEPS_PER_HALVING).exp2();
            let side = |pixels: u32| (pixels as f32 / shrink).ceil() as u32;
            let pixels = picture.pixels(None, side(picture.width), side(picture.height))?;
            Ok(Stored {
                image: images::from_pixels(&pixels, may_lose),
                orientation: Orientation::NoTransforms,
            })
        })
    }
}

/// From an image's unit square, in which y points up, to the upright picture's, in which it points
/// down.
fn upright(orientation: Orientation) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = match orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
    };
    Transform::from_row(sx, ky, kx, sy, tx, ty)
        .pre_concat(Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 1.0))
}
