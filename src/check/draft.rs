//! The mark that `--draft` puts on a faulty piece, which must show on any art and in grey.

use crate::assets::fonts::FontBook;
use crate::base::color::Color;
use crate::base::geometry::Point;
use crate::compose::svg::write;
use crate::compose::text::label;
use crate::model::artwork::{Artwork, Layer};
use crate::model::label::Label;

pub(super) fn stamp(face: &Artwork, fonts: &FontBook) -> Vec<Layer> {
    let size = face.size;
    let unit = face.size.width.min(face.size.height) / 60.0;
    let outline = face
        .shape
        .outline(size, -unit)
        .map(|path| write::path_data(&path))
        .unwrap_or_default();
    let x = size.width / 2.0;
    let y = size.height * 0.38;
    let angle = -18.0;
    let svg = format!(
        r##"<g fill="none" stroke-width="{}"><path d="{outline}" stroke="#fff"/><path d="{outline}" stroke="#d00018" stroke-dasharray="{}"/></g>
<rect x="-17" y="-7.5" width="34" height="10" rx="1" fill="#d00018" stroke="#fff" stroke-width=".6" transform="translate({x} {y}) rotate({angle}) scale({unit})"/>"##,
        unit * 2.0,
        unit * 3.0
    );
    let word = Label {
        text: "FAULTY".into(),
        at: Point::from_xy(x, y),
        anchor: 0.5,
        angle,
        size: unit * 7.5,
        max_width: unit * 30.0,
        bold: true,
        grey: 1.0,
    };
    std::iter::once(Layer::of_svg(svg))
        .chain(label::layer(&word, Color::white(), fonts))
        .collect()
}
