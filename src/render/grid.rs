//! The pixels on which a face is drawn. The cut always falls between two of them.

use resvg::tiny_skia::IntRect;

use crate::base::digest::Digest;
use crate::base::geometry::{Rect, Transform};
use crate::base::limits;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::base::units::{MM_PER_INCH, Size};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PixelGrid {
    /// Pixels in a millimetre.
    pub across: f32,
    pub down: f32,
    /// The first pixel, counted from the trimmed corner; negative if there is bleed.
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
}

impl PixelGrid {
    /// The trimmed face in exactly that many pixels.
    pub fn exact(size: Size, width: u32, height: u32) -> Self {
        let width = width.max(1);
        let height = height.max(1);
        Self {
            across: width as f32 / size.width,
            down: height as f32 / size.height,
            left: 0,
            top: 0,
            width,
            height,
        }
    }

    /// The trimmed face.
    pub fn at_dpi(size: Size, dpi: u32) -> Self {
        let pixels = |mm: f32| (mm / MM_PER_INCH * dpi as f32).round() as u32;
        Self::exact(size, pixels(size.width), pixels(size.height))
    }

    /// The same pixels, but as many as it takes to cover `window`, in millimetres.
    pub fn covering(self, window: Rect) -> Self {
        let left = (window.left() * self.across + 0.01).floor();
        let top = (window.top() * self.down + 0.01).floor();
        let right = (window.right() * self.across - 0.01).ceil();
        let bottom = (window.bottom() * self.down - 0.01).ceil();
        Self {
            left: left as i32,
            top: top as i32,
            width: ((right - left) as u32).max(1),
            height: ((bottom - top) as u32).max(1),
            ..self
        }
    }

    /// The same pixels, in the middle of that many.
    pub fn centred_in(self, width: u32, height: u32) -> Self {
        let margin = |outer: u32, inner: u32| (outer as i32 - inner as i32) / 2;
        let left = self.left - margin(width, self.width);
        let top = self.top - margin(height, self.height);
        Self {
            left,
            top,
            width,
            height,
            ..self
        }
    }

    /// Only the pixels of `area`.
    pub fn part(self, area: IntRect) -> Self {
        Self {
            left: self.left + area.x(),
            top: self.top + area.y(),
            width: area.width(),
            height: area.height(),
            ..self
        }
    }

    /// Those of its pixels that `other`, another part of the same face, has too.
    pub fn overlap(&self, other: &Self) -> Option<IntRect> {
        let place = other
            .area()?
            .translate(other.left - self.left, other.top - self.top)?;
        self.area()?.intersect(&place)
    }

    /// From millimetres on the face to pixels.
    pub fn transform(&self) -> Transform {
        Transform::from_row(
            self.across,
            0.0,
            0.0,
            self.down,
            -self.left as f32,
            -self.top as f32,
        )
    }

    pub fn area(&self) -> Option<IntRect> {
        IntRect::from_xywh(0, 0, self.width, self.height)
    }

    /// Where those pixels are on the face.
    pub fn in_mm(&self, area: IntRect) -> Option<Rect> {
        area.to_rect().transform(self.transform().invert()?)
    }

    pub fn digest(&self) -> Digest {
        Digest::default().floats(&[
            self.across,
            self.down,
            self.left as f32,
            self.top as f32,
            self.width as f32,
            self.height as f32,
        ])
    }

    pub fn check(&self) -> Result<(), Problem> {
        if u64::from(self.width) * u64::from(self.height) <= limits::CANVAS_PIXELS {
            return Ok(());
        }
        let limit = limits::CANVAS_PIXELS / 1_000_000;
        Err(Problem::error(
            Code::PastLimit,
            format!(
                "a face of {} x {} pixels is past the limit of {limit} megapixels",
                self.width, self.height
            ),
        )
        .help(hint![
            "use a lower ",
            Advice::option("dpi"),
            ", or ",
            Advice::option("vector")
        ]))
    }
}
