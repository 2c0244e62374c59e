//! Words that cardpress itself prints, such as those in a sheet's margins.

use crate::base::geometry::{Point, Transform, mapped};

/// One line of plain text in the default font.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub text: String,
    /// On the baseline.
    pub at: Point,
    /// Where `at` is along the text: 0 at its start, 0.5 in its middle, 1 at its end.
    pub anchor: f32,
    /// Degrees clockwise about `at`.
    pub angle: f32,
    /// The font size.
    pub size: f32,
    /// Longer text is set smaller.
    pub max_width: f32,
    pub bold: bool,
    pub grey: f32,
}

impl Label {
    /// Black text that starts at the origin of `to_page` and runs along its x axis.
    pub fn new(text: impl Into<String>, to_page: Transform, size: f32, max_width: f32) -> Self {
        let at = mapped(to_page, 0.0, 0.0);
        let angle = to_page.ky.atan2(to_page.sx).to_degrees().round();
        Self {
            text: text.into(),
            at,
            anchor: 0.0,
            angle,
            size,
            max_width,
            bold: false,
            grey: 0.0,
        }
    }
}
