//! A part of a page, cut out as a picture.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};

use super::Document;
use crate::base::digest::Digest;
use crate::base::problem::Problem;

/// How far inside an edge its colour is taken, so as to miss an outline or a neighbour's fringe.
const EDGE_DEPTH: f64 = 0.5;

#[derive(Debug)]
pub(crate) struct Clipping {
    pub document: Arc<Document>,
    /// Counted from 0.
    pub page: usize,
    /// What the picture spans.
    pub frame: Rect,
    /// The part of the frame that is taken from the page. The rest is its edge, carried outwards.
    pub own: Rect,
    /// Quarter turns clockwise.
    pub turns: u8,
    /// Whether the page's drawing can go into another PDF as it is.
    pub is_self_contained: bool,
}

impl Clipping {
    pub fn digest(&self) -> Digest {
        let sides = [self.frame, self.own].map(|rect| [rect.x0, rect.y0, rect.x1, rect.y1]);
        let sides = sides.as_flattened().iter().map(|side| side.to_bits());
        sides
            .chain([self.page as u64, self.turns.into()])
            .fold(self.document.digest(), Digest::number)
    }

    /// From the page to shares of the upright picture.
    pub fn to_shares(&self) -> Affine {
        let quarter = Affine::new([0.0, 1.0, -1.0, 0.0, 1.0, 0.0]);
        let lying = Affine::scale_non_uniform(1.0 / self.frame.width(), 1.0 / self.frame.height())
            * Affine::translate(-self.frame.origin().to_vec2());
        (0..self.turns).fold(lying, |so_far, _| quarter * so_far)
    }

    /// The line along which the colours of the edge are taken.
    pub fn edge(&self) -> Rect {
        self.own.inset(-EDGE_DEPTH).abs()
    }

    /// The part `crop`, given in shares of the whole, as opaque RGBA.
    pub fn pixels(&self, crop: Rect, width: u32, height: u32) -> Result<Vec<u8>, Problem> {
        let across = f64::from(width) / crop.width();
        let down = f64::from(height) / crop.height();
        let to_pixels = Affine::scale_non_uniform(across, down)
            * Affine::translate(-crop.origin().to_vec2())
            * self.to_shares();
        let mut rgba = self.document.draw(self.page, to_pixels, width, height)?;
        let own = to_pixels.transform_rect_bbox(self.own);
        let edge = to_pixels.transform_rect_bbox(self.edge());
        let width = width as usize;
        let height = height as usize;
        let pixels = rgba.as_chunks_mut::<4>().0;
        for y in 0..height {
            for x in 0..width {
                let centre = Point::new(x as f64 + 0.5, y as f64 + 0.5);
                if !own.contains(centre) {
                    let near_x = (centre.x.max(edge.x0).min(edge.x1) as usize).min(width - 1);
                    let near_y = (centre.y.max(edge.y0).min(edge.y1) as usize).min(height - 1);
                    pixels[y * width + x] = pixels[near_y * width + near_x];
                }
            }
        }
        Ok(rgba)
    }
}
