//! Whether a letter of a drawn face can be told from what is round it.

use kurbo::{ParamCurve, PathSeg};

use super::glance::on_paper;
use crate::base::color::{self, Color, LEAST_CONTRAST};
use crate::base::geometry::{Point, curves, magnification, mapped};
use crate::compose::placed_text::{Letter, PlacedText};
use crate::render::Raster;

/// Ems between the points at which an edge is looked at.
const STEP: f64 = 0.04;
/// Ems from the edge, on both of its sides, at which the face's colour is taken.
const DEPTHS: [f32; 7] = [-0.09, -0.05, -0.025, 0.0, 0.025, 0.05, 0.09];
/// In fewer pixels to the em, a letter is too blurred to judge.
const LEAST_PIXELS: f32 = 8.0;
/// A shadow sets off two sides of a letter, and that is enough to read it by.
const SIDES_NEEDED: usize = 2;

/// Points along a letter's outline, in millimetres on the piece.
pub(super) struct Edge {
    crossings: Vec<Crossing>,
    /// Millimetres in an em.
    em: f32,
    /// The depths at which to look, in ems, with those just past the text's stroke.
    depths: Vec<f32>,
    middle: Point,
}

struct Crossing {
    at: Point,
    /// One em straight across the edge.
    across: Point,
    /// Which of the letter's four sides faces that way.
    side: usize,
}

impl Edge {
    pub fn of(letter: &Letter, text: &PlacedText) -> Self {
        let to_piece = text.transform.pre_concat(letter.placement());
        let place = |point: kurbo::Point| mapped(to_piece, point.x as f32, point.y as f32);
        let mut crossings = Vec::new();
        // How far along the next line the next point falls.
        let mut ahead = STEP / 2.0;
        let outline = letter.run.font.outline(letter.glyph.id);
        let mut lines = kurbo::BezPath::new();
        kurbo::flatten(
            outline.iter().flat_map(|outline| curves(outline)),
            STEP / 8.0,
            |element| lines.push(element),
        );
        for segment in lines.segments() {
            let PathSeg::Line(line) = segment else {
                continue;
            };
            let length = line.length();
            let normal = ((line.p1 - line.p0) / length).turn_90();
            let side = if normal.x.abs() > normal.y.abs() {
                usize::from(normal.x > 0.0)
            } else {
                2 + usize::from(normal.y > 0.0)
            };
            while ahead < length {
                let point = line.eval(ahead / length);
                let at = place(point);
                let across = place(point + normal) - at;
                crossings.push(Crossing { at, across, side });
                ahead += STEP;
            }
            ahead -= length;
        }
        let past_stroke = text
            .stroke
            .map(|stroke| stroke.width / 2.0 / letter.run.size + 0.05);
        let past_stroke = past_stroke.into_iter().flat_map(|depth| [-depth, depth]);
        Self {
            crossings,
            em: magnification(to_piece),
            depths: DEPTHS.into_iter().chain(past_stroke).collect(),
            middle: letter.spots(text.transform)[1],
        }
    }

    /// The share of it of which `is_so` holds.
    pub fn share(&self, is_so: impl Fn(Point) -> bool) -> f32 {
        let points = self.crossings.iter().filter(|crossing| is_so(crossing.at));
        points.count() as f32 / self.crossings.len().max(1) as f32
    }

    /// The colour round the letter, if the letter does not show against it.
    pub fn lost_in(&self, drawn: &Raster) -> Option<Color> {
        // Off the piece it is reported for that.
        drawn.at(self.middle)?;
        if self.crossings.is_empty() || self.em * drawn.grid.across < LEAST_PIXELS {
            return None;
        }
        let sides: Vec<Vec<Color>> = (0..4).map(|side| self.profile(side, drawn)).collect();
        let shows = |profile: &&Vec<Color>| {
            let lights = profile.iter().map(|color| color::luminance(*color));
            let lightest = lights.clone().fold(0.0, f32::max);
            profile.is_empty() || lightest / lights.fold(f32::MAX, f32::min) >= LEAST_CONTRAST
        };
        if sides.iter().filter(shows).count() >= SIDES_NEEDED {
            return None;
        }
        // One end of a profile is in the letter and the other outside, but they are alike.
        let lost = sides.iter().find(|profile| !shows(profile))?;
        lost.first().copied()
    }

    /// The usual colour at each depth along one side. Taking the median leaves out the grain of a
    /// photograph, which would pass for contrast.
    fn profile(&self, side: usize, drawn: &Raster) -> Vec<Color> {
        let median = |depth: &f32| {
            let crossings = self.crossings.iter().filter(|each| each.side == side);
            let points = crossings.map(|Crossing { at, across, .. }| {
                Point::from_xy(at.x + across.x * depth, at.y + across.y * depth)
            });
            let mut colors: Vec<Color> =
                points.filter_map(|at| drawn.at(at)).map(on_paper).collect();
            colors.sort_by(|a, b| color::luminance(*a).total_cmp(&color::luminance(*b)));
            colors.get(colors.len() / 2).copied()
        };
        self.depths.iter().filter_map(median).collect()
    }
}
