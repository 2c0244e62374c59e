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
/// A side of a letter shows if this share of it does.
const SHOWING_SHARE: f32 = 0.55;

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
    /// Which of the letter's sides faces that way: 0 and 1 are left and right.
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
        let sides: Vec<_> = (0..4).map(|side| self.side(side, drawn)).collect();
        // A shadow sets off one side and the foot, and that is enough to read a letter by.
        let is_lost = |opposite: &&[Option<Color>]| opposite.iter().all(Option::is_some);
        sides.chunks(2).find(is_lost)?[0]
    }

    /// The colour round one side, if that side does not show.
    fn side(&self, side: usize, drawn: &Raster) -> Option<Color> {
        let crossings = self.crossings.iter().filter(|each| each.side == side);
        let profile = |Crossing { at, across, .. }: &Crossing| -> Option<Vec<Color>> {
            let point = |depth| Point::from_xy(at.x + across.x * depth, at.y + across.y * depth);
            let colors = self
                .depths
                .iter()
                .map(|depth| drawn.at(point(*depth)).map(on_paper));
            colors.collect()
        };
        let profiles: Vec<Vec<Color>> = crossings.filter_map(profile).collect();
        // The median leaves out the grain of a photograph, which would pass for contrast.
        let median = |depth: usize| {
            let mut colors: Vec<Color> = profiles.iter().map(|profile| profile[depth]).collect();
            colors.sort_by(|a, b| color::luminance(*a).total_cmp(&color::luminance(*b)));
            colors.get(colors.len() / 2).copied()
        };
        let usual: Vec<Color> = (0..self.depths.len()).map(median).collect::<Option<_>>()?;
        if !has_contrast(&usual) {
            return usual.first().copied();
        }
        let faint: Vec<_> = profiles
            .iter()
            .filter(|profile| !has_contrast(profile))
            .collect();
        let is_lost = faint.len() as f32 > (1.0 - SHOWING_SHARE) * profiles.len() as f32;
        faint.first().filter(|_| is_lost)?.first().copied()
    }
}

/// Only the two colours that differ most count, since the pixels between red and green are darker
/// than either.
fn has_contrast(profile: &[Color]) -> bool {
    let distance = |(one, other): &(Color, Color)| {
        color::differences(*one, *other)
            .into_iter()
            .map(u16::from)
            .sum::<u16>()
    };
    let pairs = profile
        .iter()
        .flat_map(|one| profile.iter().map(|other| (*one, *other)));
    let farthest = pairs.max_by_key(distance);
    farthest.is_some_and(|(one, other)| color::contrast_ratio(one, other) >= LEAST_CONTRAST)
}
