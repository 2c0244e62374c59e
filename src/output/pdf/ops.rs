//! Writes the operators of a content stream.

use std::sync::Arc;

use lopdf::{Dictionary, dictionary};

use super::resource::{Resource, ResourceKind, names, rectangle};
use crate::base::color::Color;
use crate::base::geometry::{Path, PathSegment, Point, Rect, Transform};

#[derive(Clone, Debug, Default)]
pub(super) struct Ops {
    pub bytes: Vec<u8>,
    /// The resources that it names, perhaps more than once.
    pub uses: Vec<Arc<Resource>>,
}

impl Ops {
    pub fn op(&mut self, operator: &str) -> &mut Self {
        self.bytes.extend_from_slice(operator.as_bytes());
        self.bytes.push(b'\n');
        self
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.bytes.extend_from_slice(&other.bytes);
        self.uses.extend(other.uses.iter().cloned());
        self
    }

    /// About six significant digits, and never an exponent, which PDF lacks.
    pub fn number(&mut self, number: f32) -> &mut Self {
        let size = f64::from(number.abs()).min(1e9);
        let (mut places, scale) = precision(size);
        let mut digits = (size * scale + 0.5) as u64;
        while places > 0 && digits.is_multiple_of(10) {
            digits /= 10;
            places -= 1;
        }
        let mut text = [b' '; 20];
        let mut at = 19;
        if number < 0.0 && digits > 0 {
            self.bytes.push(b'-');
        }
        loop {
            at -= 1;
            text[at] = b'0' + (digits % 10) as u8;
            digits /= 10;
            places -= 1;
            if places == 0 {
                at -= 1;
                text[at] = b'.';
            }
            if digits == 0 && places <= 0 {
                break;
            }
        }
        self.bytes.extend_from_slice(&text[at..]);
        self
    }

    pub fn numbers(&mut self, numbers: &[f32]) -> &mut Self {
        numbers.iter().fold(self, |ops, number| ops.number(*number))
    }

    pub fn name(&mut self, resource: &Arc<Resource>) -> &mut Self {
        self.bytes.extend_from_slice(b"/R");
        self.bytes.extend(
            (0..16)
                .rev()
                .map(|place| b"0123456789abcdef"[(resource.digest.0 >> (place * 4)) as usize & 15]),
        );
        self.bytes.push(b' ');
        if self
            .uses
            .last()
            .is_none_or(|last| last.digest != resource.digest)
        {
            self.uses.push(resource.clone());
        }
        self
    }

    pub fn transform(&mut self, by: Transform) -> &mut Self {
        if by.is_identity() {
            self
        } else {
            self.numbers(&[by.sx, by.ky, by.kx, by.sy, by.tx, by.ty])
                .op("cm")
        }
    }

    pub fn rect(&mut self, rect: Rect) -> &mut Self {
        self.numbers(&[rect.x(), rect.y(), rect.width(), rect.height()])
            .op("re")
    }

    pub fn path(&mut self, path: &Path) -> &mut Self {
        let mut pen = Point::zero();
        for segment in path.segments() {
            pen = match segment {
                PathSegment::MoveTo(to) => self.points(&[to], "m"),
                PathSegment::LineTo(to) => self.points(&[to], "l"),
                PathSegment::CubicTo(one, two, to) => self.points(&[one, two, to], "c"),
                PathSegment::QuadTo(via, to) => {
                    let [one, two] = cubic_handles(pen, via, to);
                    self.points(&[one, two, to], "c")
                }
                PathSegment::Close => self.points(&[], "h"),
            };
        }
        self
    }

    /// Returns the last of them.
    fn points(&mut self, points: &[Point], operator: &str) -> Point {
        points
            .iter()
            .fold(self, |ops, point| ops.number(point.x).number(point.y))
            .op(operator);
        points.last().copied().unwrap_or_default()
    }

    pub fn clip(&mut self, path: &Path) -> &mut Self {
        self.path(path).op("W n")
    }

    /// `operator` is `rg` for the fill or `RG` for the stroke. Alpha is not set.
    pub fn color(&mut self, color: Color, operator: &str) -> &mut Self {
        self.numbers(
            &[color.red, color.green, color.blue]
                .map(|channel| (f32::from(channel) / 0.255).round() / 1000.0),
        )
        .op(operator)
    }

    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.name(&Resource::new(
            ResourceKind::ExtGState,
            dictionary! { "ca" => opacity, "CA" => opacity },
            None,
            Vec::new(),
        ))
        .op("gs")
    }

    /// An image, the right way up in `rect`.
    pub fn image(&mut self, image: &Arc<Resource>, rect: Rect) -> &mut Self {
        let place = Transform::from_row(
            rect.width(),
            0.0,
            0.0,
            -rect.height(),
            rect.left(),
            rect.bottom(),
        );
        self.op("q").transform(place).name(image).op("Do Q")
    }
}

/// The decimal places that a number of that size keeps, and ten to that power.
fn precision(size: f64) -> (i32, f64) {
    if size >= 100.0 {
        (3, 1e3)
    } else if size >= 1.0 {
        (4, 1e4)
    } else {
        (7, 1e7)
    }
}

/// As [`Ops::number`] would write it.
pub(super) fn rounded(number: f32) -> f32 {
    let number = f64::from(number);
    let (_, scale) = precision(number.abs());
    ((number * scale).round() / scale) as f32 + 0.0
}

/// PDF has no quadratic curves, but a cubic one with these handles is the same.
pub(super) fn cubic_handles(from: Point, via: Point, to: Point) -> [Point; 2] {
    [from, to].map(|end| Point::from_xy((end.x + 2.0 * via.x) / 3.0, (end.y + 2.0 * via.y) / 3.0))
}

/// A form or pattern that is drawn by `ops`.
pub(super) fn drawn(kind: ResourceKind, mut dictionary: Dictionary, ops: Ops) -> Arc<Resource> {
    let (names, links) = names(ops.uses);
    dictionary.set("Resources", names);
    Resource::deflated(kind, dictionary, &ops.bytes, links)
}

/// `isolated` makes it a transparency group, which is faded or masked as a whole.
pub(super) fn form(ops: Ops, bounds: Rect, isolated: bool) -> Arc<Resource> {
    let mut dictionary = dictionary! { "Subtype" => "Form", "BBox" => rectangle(bounds) };
    if isolated {
        let group = dictionary! { "S" => "Transparency", "I" => true, "CS" => "DeviceRGB" };
        dictionary.set("Group", group);
    }
    drawn(ResourceKind::XObject, dictionary, ops)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_have_no_exponent() {
        let mut ops = Ops::default();
        ops.numbers(&[
            0.0,
            -0.5,
            0.001,
            12.0,
            63.5,
            100.0,
            1234.5678,
            -1e-9,
            1e20,
            f32::NAN,
        ]);
        assert_eq!(
            String::from_utf8(ops.bytes).unwrap(),
            "0 -.5 .001 12 63.5 100 1234.568 0 1000000000 1000000000 "
        );
    }
}
