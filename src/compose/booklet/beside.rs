//! A picture at one side of the column, and the lines that run beside it.

use super::slice::Slice;
use crate::base::geometry::Point;
use crate::compose::text::{Border, FlowArea};

/// A picture that text is still running beside.
pub(super) struct Beside {
    /// The picture and the lines so far, which stay together.
    slice: Slice,
    /// What the picture takes from the lines, with the space between them.
    pub width: f32,
    pub is_on_right: bool,
    /// Where the lines so far end; `None` before the first.
    end: Option<f32>,
}

impl Beside {
    pub fn new(picture: Slice, width: f32, is_on_right: bool) -> Self {
        Self {
            slice: picture,
            width,
            is_on_right,
            end: None,
        }
    }

    pub fn is_alone(&self) -> bool {
        self.end.is_none()
    }

    pub fn is_in(&self, quotation: Option<usize>) -> bool {
        self.slice.quotation == quotation
    }

    /// How much of the picture is left below a space of `gap` after the lines so far.
    pub fn height_left(&self, gap: f32) -> f32 {
        self.slice.height - self.top_after(gap)
    }

    fn top_after(&self, gap: f32) -> f32 {
        self.end.map_or(0.0, |end| end + gap)
    }

    /// What the picture leaves to a paragraph of that width, which starts after `gap`.
    pub fn room(&self, width: f32, gap: f32) -> FlowArea {
        let (left, right) = match self.is_on_right {
            true => (width - self.width, width + 1.0),
            false => (-1.0, self.width),
        };
        let bottom = self.height_left(gap);
        let corners = [(left, -1.0), (right, -1.0), (right, bottom), (left, bottom)];
        let corners = corners.map(|(x, y)| Point::from_xy(x, y));
        let edges = (0..4).map(|side| (corners[side], corners[(side + 1) % 4]));
        FlowArea {
            inside: None,
            outside: vec![Border {
                edges: edges.collect(),
                distance: 0.0,
            }],
            rectangle: None,
        }
    }

    /// Puts the line beside the picture, if it starts above the picture's foot.
    pub fn take(&mut self, line: &Slice) -> bool {
        if self.height_left(line.gap) <= 0.01 {
            return false;
        }
        let top = self.top_after(line.gap);
        self.slice.layers.extend(line.layers_at(0.0, top));
        self.slice.heading = self.slice.heading.or(line.heading);
        self.slice.keeps_with_next = line.keeps_with_next;
        self.end = Some(top + line.height);
        true
    }

    /// All of it as one slice, and how far that reaches below its last line.
    pub fn finish(self) -> (Slice, f32) {
        let end = self.end.unwrap_or_default();
        let height = self.slice.height.max(end);
        let slice = Slice {
            height,
            ..self.slice
        };
        (slice, height - end)
    }
}
