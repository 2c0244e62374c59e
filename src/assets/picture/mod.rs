//! Photographs and other pictures made of pixels, as cameras and editors really save them.

mod damage;
mod header;
mod jpeg;
mod kind;
mod orientation;
mod pixels;
mod profile;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};

use self::damage::UNREADABLE;
use self::header::{Header, decoder};
use self::jpeg::Reduction;
pub(crate) use self::kind::format_of;
use self::orientation::{is_sideways, to_stored};
pub(crate) use self::pixels::Pixels;
use self::pixels::is_grainy;
use self::profile::{is_for_inks, needs_converting, to_srgb};
use super::files::{Bytes, Entry, Files};
use super::pdf::Clipping;
use crate::base::digest::Digest;
use crate::base::geometry::Rect;
use crate::base::limits;
use crate::base::problem::{Code, Problem};

/// Files are kept in memory up to this many bytes in all; the rest are read again when they are
/// drawn.
const KEPT_BYTES: usize = 4 << 20;

/// A part of a PDF has no pixels of its own, and counts as having 1,200 DPI.
const CLIPPING_PIXELS_PER_MM: f64 = 1200.0 / 25.4;

const SMOOTH: ResizeAlg = ResizeAlg::Convolution(FilterType::CatmullRom);

#[derive(Debug)]
pub(crate) struct Picture {
    pub name: String,
    /// Where it was read, unless it was inside another file.
    pub entry: Option<Entry>,
    pub digest: Digest,
    /// In pixels, once it is upright.
    pub width: u32,
    pub height: u32,
    pub orientation: Orientation,
    /// The colour channels of a JPEG that a PDF can hold untouched.
    pub jpeg_channels: Option<u8>,
    pub profile: Option<Vec<u8>>,
    /// Whether any of it could be transparent.
    pub has_alpha: bool,
    is_white_cutout: OnceLock<bool>,
    /// None for a part of a PDF.
    format: Option<ImageFormat>,
    store: Store,
}

#[derive(Debug)]
enum Store {
    Kept(Arc<Vec<u8>>),
    File(Arc<Files>, Entry),
    Pdf(Arc<Clipping>),
}

impl Picture {
    /// `kept` counts the bytes of the pictures that are held in memory.
    pub fn from_file(
        files: &Arc<Files>,
        entry: &Entry,
        bytes: Bytes,
        kept: &AtomicUsize,
    ) -> Result<Self, Problem> {
        let room = kept.fetch_add(bytes.len(), Ordering::Relaxed) + bytes.len() <= KEPT_BYTES;
        let picture = Self {
            entry: Some(entry.clone()),
            ..Self::from_bytes(entry.shown(), bytes.into_owned())?
        };
        Ok(if room {
            picture
        } else {
            Self {
                store: Store::File(files.clone(), entry.clone()),
                ..picture
            }
        })
    }

    /// Reads the header and checks that the file is whole, without decoding it.
    pub fn from_bytes(name: String, bytes: Vec<u8>) -> Result<Self, Problem> {
        let format = format_of(&bytes).ok_or_else(|| kind::refusal(&name, &bytes))?;
        let (header, channels) = match format {
            ImageFormat::Jpeg => {
                let channels = damage::jpeg(&bytes).map_err(|why| damaged(&name, why))?;
                (jpeg::header(&bytes), channels)
            }
            _ => (Header::read(&bytes, format), 0),
        };
        let Header {
            size: (width, height),
            orientation,
            profile,
            has_alpha,
        } = header.ok_or_else(|| {
            let why = damage::container(&bytes, format).err();
            damaged(&name, why.unwrap_or(UNREADABLE))
        })?;
        if u64::from(width) * u64::from(height) > limits::PICTURE_PIXELS
            || width == 0
            || height == 0
        {
            let limit = limits::PICTURE_PIXELS / 1_000_000;
            return Err(Problem::error(
                Code::PastLimit,
                format!(
                    "the picture {name} has {width} x {height} pixels, and the limit is {limit} \
                     megapixels"
                ),
            )
            .help("scale it down; 1500 x 2100 pixels is plenty for a whole card"));
        }
        damage::container(&bytes, format).map_err(|why| damaged(&name, why))?;
        let profile = profile.filter(|profile| needs_converting(profile, channels == 4));
        let (width, height) = if is_sideways(orientation) {
            (height, width)
        } else {
            (width, height)
        };
        let jpeg_channels = Some(channels).filter(|channels| [1, 3].contains(channels));
        Ok(Self {
            name,
            entry: None,
            digest: Digest::of(&bytes),
            width,
            height,
            orientation,
            jpeg_channels,
            profile,
            has_alpha,
            is_white_cutout: OnceLock::new(),
            format: Some(format),
            store: Store::Kept(Arc::new(bytes)),
        })
    }

    pub fn of_clipping(name: &str, clipping: &Arc<Clipping>) -> Self {
        let size = clipping.frame.size() * CLIPPING_PIXELS_PER_MM;
        let mut sides = [size.width, size.height].map(|side| (side as u32).clamp(1, 30_000));
        sides.rotate_left(usize::from(clipping.turns % 2));
        Self {
            name: name.into(),
            entry: None,
            digest: clipping.digest(),
            width: sides[0],
            height: sides[1],
            orientation: Orientation::NoTransforms,
            jpeg_channels: None,
            profile: None,
            has_alpha: false,
            is_white_cutout: OnceLock::new(),
            format: None,
            store: Store::Pdf(clipping.clone()),
        }
    }

    /// The part of a PDF that it is, if another PDF can hold that untouched.
    pub fn carried(&self) -> Option<&Clipping> {
        match &self.store {
            Store::Pdf(clipping) if clipping.is_self_contained => Some(clipping),
            _ => None,
        }
    }

    /// The file as it is. A part of a PDF has none.
    pub fn bytes(&self) -> Result<Arc<Vec<u8>>, Problem> {
        match &self.store {
            Store::Kept(bytes) => Ok(bytes.clone()),
            Store::Pdf(_) => Ok(Arc::default()),
            Store::File(files, entry) => match files.read(entry)? {
                bytes if Digest::of(&bytes) == self.digest => Ok(Arc::new(bytes.into_owned())),
                _ => Err(Problem::error(
                    Code::FileUnreadable,
                    format!("the picture {} changed while it was being read", self.name),
                )
                .help("try again")),
            },
        }
    }

    /// Finds the damage that only decoding shows.
    pub fn verify(&self) -> Result<(), Problem> {
        match self.store {
            // Its page was drawn when its cards were looked for.
            Store::Pdf(_) => Ok(()),
            _ => self.pixels(None, 1, 1).map(drop),
        }
    }

    /// Whether it is a white shape on a clear ground, which would not show on paper.
    pub fn is_white_cutout(&self) -> bool {
        self.has_alpha
            && *self.is_white_cutout.get_or_init(|| {
                self.pixels(None, 32, 32)
                    .is_ok_and(|small| small.is_white_cutout())
            })
    }

    /// In pixels, as it lies in its file.
    pub fn stored_size(&self) -> (u32, u32) {
        if is_sideways(self.orientation) {
            (self.height, self.width)
        } else {
            (self.width, self.height)
        }
    }

    /// The part `crop`, given in shares of the whole, scaled to `width` by `height`.
    pub fn pixels(&self, crop: Option<Rect>, width: u32, height: u32) -> Result<Pixels, Problem> {
        let (across, down) = crop.map_or((1.0, 1.0), |crop| (crop.width(), crop.height()));
        let excess = (across * self.width as f32 / width as f32)
            .min(down * self.height as f32 / height as f32);
        let reduction = match self.jpeg_channels {
            Some(_) => Reduction::for_excess(excess),
            None => Reduction::NONE,
        };
        self.scaled(crop, width, height, SMOOTH, reduction)
    }

    /// The whole of it, scaled from every one of its pixels. This is for measurements that go into
    /// a face's digest, which must be the same in every release.
    pub fn measured_pixels(&self, width: u32, height: u32) -> Result<Pixels, Problem> {
        self.scaled(None, width, height, SMOOTH, Reduction::NONE)
    }

    /// Like [`Self::pixels`], with each pixel enlarged to a sharp square.
    pub fn blocks(&self, crop: Rect, width: u32, height: u32) -> Result<Pixels, Problem> {
        let sharp = ResizeAlg::Nearest;
        Ok(Pixels {
            photographic: false,
            ..self.scaled(Some(crop), width, height, sharp, Reduction::NONE)?
        })
    }

    fn scaled(
        &self,
        crop: Option<Rect>,
        width: u32,
        height: u32,
        method: ResizeAlg,
        reduction: Reduction,
    ) -> Result<Pixels, Problem> {
        if let Store::Pdf(clipping) = &self.store {
            return drawn(clipping, crop, width, height);
        }
        // A 50-megapixel photo takes 200 MB to decode, so those take turns. A progressive JPEG
        // takes much even when it is reduced.
        static LARGE: Mutex<()> = Mutex::new(());
        let large = self.width * self.height / reduction.times() > 8_000_000;
        let _turn = large.then(|| LARGE.lock().unwrap_or_else(PoisonError::into_inner));
        let failed = || damaged(&self.name, UNREADABLE);
        let source = self.decoded(&self.bytes()?, reduction).ok_or_else(failed)?;
        let opaque = !self.has_alpha || source.pixels().all(|pixel| pixel[3] == 255);
        let photographic = self.format == Some(ImageFormat::Jpeg) || is_grainy(&source);

        // The last column and row of a reduced picture may be only partly inside it.
        let extent = |stored: u32, decoded: u32| {
            (f64::from(stored) / f64::from(reduction.times())).min(decoded.into())
        };
        let across = extent(self.stored_size().0, source.width());
        let down = extent(self.stored_size().1, source.height());
        let mut options = ResizeOptions::new()
            .resize_alg(method)
            .use_alpha(!opaque)
            .crop(0.0, 0.0, across, down);
        if let Some(crop) = crop.and_then(|crop| crop.transform(to_stored(self.orientation))) {
            let left = f64::from(crop.left()).clamp(0.0, 0.9999) * across;
            let top = f64::from(crop.top()).clamp(0.0, 0.9999) * down;
            let fitted = |share: f32, whole: f64, start: f64| {
                (f64::from(share) * whole).min(whole - start - 1e-9)
            };
            options = options.crop(
                left,
                top,
                fitted(crop.width(), across, left),
                fitted(crop.height(), down, top),
            );
        }
        let view = ImageRef::new(source.width(), source.height(), &source, PixelType::U8x4)
            .map_err(|_| failed())?;
        // It is turned once it is small, which spares a second copy of a large photo.
        let (across, down) = if is_sideways(self.orientation) {
            (height, width)
        } else {
            (width, height)
        };
        let mut scaled = Image::new(across, down, PixelType::U8x4);
        Resizer::new()
            .resize(&view, &mut scaled, &options)
            .map_err(|_| failed())?;
        let mut upright = DynamicImage::from(
            RgbaImage::from_raw(across, down, scaled.into_vec()).ok_or_else(failed)?,
        );
        upright.apply_orientation(self.orientation);
        let rgba = upright.into_bytes();
        let rgba = self
            .profile
            .as_ref()
            .and_then(|profile| to_srgb(&rgba, profile))
            .unwrap_or(rgba);
        Ok(Pixels {
            width,
            height,
            rgba,
            opaque,
            photographic,
        })
    }

    /// As it lies in the file. A picture with a CMYK profile gives its four inks in place of RGBA.
    fn decoded(&self, bytes: &[u8], reduction: Reduction) -> Option<RgbaImage> {
        match self.format? {
            ImageFormat::Jpeg => {
                let as_inks = self.profile.as_deref().is_some_and(is_for_inks);
                jpeg::decode(bytes, reduction, as_inks)
            }
            format => decoder(bytes, format)
                .and_then(DynamicImage::from_decoder)
                .ok()
                .map(DynamicImage::into_rgba8),
        }
    }
}

fn drawn(
    clipping: &Clipping,
    crop: Option<Rect>,
    width: u32,
    height: u32,
) -> Result<Pixels, Problem> {
    let sides = crop.map_or([0.0, 0.0, 1.0, 1.0], |crop| {
        [crop.left(), crop.top(), crop.right(), crop.bottom()].map(f64::from)
    });
    let [left, top, right, bottom] = sides;
    let rgba = clipping.pixels(kurbo::Rect::new(left, top, right, bottom), width, height)?;
    Ok(Pixels {
        width,
        height,
        photographic: is_grainy(&rgba),
        rgba,
        opaque: true,
    })
}

fn damaged(name: &str, why: &str) -> Problem {
    Problem::error(
        Code::PictureUnreadable,
        format!("the picture {name} is damaged: {why}"),
    )
    .about(name)
    .help("copy or download it again, or save it afresh from a picture editor")
}
