//! The colours of the usual kinds of gradient, from a table.

use std::ops::RangeInclusive;

use usvg::{ColorInterpolation, Paint, SpreadMethod, Stop};

use crate::base::geometry::{Transform, mapped};
use crate::render::pixel::{self, Pixel, STEP, Step};

const COLORS: usize = 1024;
const LAST: f32 = (COLORS - 1) as f32;
/// A table would show bands in a change that is steeper than this many levels at each entry.
const STEEPEST: f32 = 2.0;

pub(super) struct Gradient<'a> {
    /// From pixels to where the gradient runs from 0 to 1: along x, or outwards from the origin.
    from_pixels: Transform,
    is_radial: bool,
    stops: &'a [Stop],
    opacity: f32,
    colors: Box<[Pixel; COLORS]>,
    /// The entries that lie on a sharp change, whose place the table would not keep.
    sharp: Vec<RangeInclusive<usize>>,
}

impl<'a> Gradient<'a> {
    /// `None` for any other kind of fill. `to_pixels` is from the path's coordinates.
    pub fn new(fill: &'a usvg::Fill, to_pixels: Transform) -> Option<Self> {
        let (base, unit, is_radial): (&usvg::BaseGradient, _, _) = match fill.paint() {
            Paint::LinearGradient(line) => {
                let (across, down) = (line.x2() - line.x1(), line.y2() - line.y1());
                let unit = Transform::from_row(across, down, -down, across, line.x1(), line.y1());
                (line, unit, false)
            }
            Paint::RadialGradient(round)
                if (round.fx(), round.fy(), round.fr().get()) == (round.cx(), round.cy(), 0.0) =>
            {
                let radius = round.r().get();
                let unit = Transform::from_row(radius, 0.0, 0.0, radius, round.cx(), round.cy());
                (round, unit, true)
            }
            _ => return None,
        };
        if base.spread_method() != SpreadMethod::Pad
            || base.color_interpolation() == ColorInterpolation::LinearRGB
            || unit.sx.hypot(unit.ky) < 1e-3
        {
            return None;
        }
        let (stops, opacity) = (base.stops(), fill.opacity().get());
        let to_pixels = to_pixels.pre_concat(base.transform()).pre_concat(unit);
        Some(Self {
            from_pixels: to_pixels.invert()?,
            is_radial,
            stops,
            opacity,
            colors: table(stops, opacity)?,
            sharp: stops.windows(2).filter_map(sharp_entries).collect(),
        })
    }

    /// Those of the pixels from `x` onwards in row `y`.
    #[inline(always)]
    pub fn colors_from(&self, x: usize, y: u32) -> Step {
        /// Adding this leaves a whole number in the low bits of a float. A cast is much slower.
        const ROUNDER: f32 = (1 << 23) as f32;
        let Transform { sx, ky, .. } = self.from_pixels;
        let start = mapped(self.from_pixels, x as f32 + 0.5, y as f32 + 0.5);
        let mut along = [0.0; STEP];
        for (step, along) in along.iter_mut().enumerate() {
            *along = start.x + step as f32 * sx;
        }
        if self.is_radial {
            for (step, along) in along.iter_mut().enumerate() {
                let aside = start.y + step as f32 * ky;
                *along = (*along * *along + aside * aside).sqrt();
            }
        }
        let mut entries = [0; STEP];
        for (entry, along) in entries.iter_mut().zip(along) {
            *entry = (along.clamp(0.0, 1.0) * LAST + ROUNDER).to_bits() % COLORS as u32;
        }
        let mut colors = [[0; 4]; STEP];
        for (color, entry) in colors.iter_mut().zip(entries) {
            *color = self.colors[entry as usize % COLORS];
        }
        for sharp in &self.sharp {
            for step in (0..STEP).filter(|step| sharp.contains(&(entries[*step] as usize))) {
                colors[step] = self.exact(along[step]).unwrap_or(colors[step]);
            }
        }
        colors
    }

    fn exact(&self, along: f32) -> Option<Pixel> {
        let passed = self
            .stops
            .partition_point(|stop| stop.offset().get() <= along);
        let from = self.stops.get(passed.saturating_sub(1))?;
        let to = self.stops.get(passed).unwrap_or(from);
        Some(Slope::new(from, to, self.opacity).at(along * LAST))
    }
}

/// The change from one stop to the next. Places are entries of the table.
struct Slope {
    start: f32,
    from: [f32; 4],
    per_entry: [f32; 4],
}

impl Slope {
    fn new(from: &Stop, to: &Stop, opacity: f32) -> Self {
        let (start, length) = (place(from), (place(to) - place(from)).max(1e-6));
        let (from, to) = (channels(from, opacity), channels(to, opacity));
        Self {
            start,
            from,
            per_entry: std::array::from_fn(|channel| (to[channel] - from[channel]) / length),
        }
    }

    /// Rounding comes before premultiplying, so that all channels step together. That makes a
    /// smaller PDF.
    #[inline]
    fn at(&self, place: f32) -> Pixel {
        let level = |channel: usize| {
            (self.from[channel] + self.per_entry[channel] * (place - self.start) + 0.5) as u8
        };
        pixel::scaled([level(0), level(1), level(2), 255], level(3))
    }
}

fn place(stop: &Stop) -> f32 {
    stop.offset().get() * LAST
}

fn channels(stop: &Stop, opacity: f32) -> [f32; 4] {
    let color = stop.color();
    let alpha = stop.opacity().get() * opacity * 255.0;
    [
        color.red.into(),
        color.green.into(),
        color.blue.into(),
        alpha,
    ]
}

fn sharp_entries(pair: &[Stop]) -> Option<RangeInclusive<usize>> {
    let slope = Slope::new(&pair[0], &pair[1], 1.0);
    let is_sharp = slope.per_entry.iter().any(|change| change.abs() > STEEPEST);
    is_sharp.then(|| place(&pair[0]) as usize..=place(&pair[1]).ceil() as usize)
}

fn table(stops: &[Stop], opacity: f32) -> Option<Box<[Pixel; COLORS]>> {
    let own = |stop: &Stop| Slope::new(stop, stop, opacity).at(0.0);
    let mut colors = Box::new([own(stops.first()?); COLORS]);
    for pair in stops.windows(2) {
        let slope = Slope::new(&pair[0], &pair[1], opacity);
        let [first, after] = [&pair[0], &pair[1]].map(|stop| place(stop).ceil() as usize);
        let last = own(&pair[1]);
        let sloping = if slope.per_entry == [0.0; 4] {
            first
        } else {
            after.max(first)
        };
        for (index, color) in colors.iter_mut().enumerate().take(sloping).skip(first) {
            *color = slope.at(index as f32);
        }
        colors[sloping..].fill(last);
    }
    Some(colors)
}
