//! Gives black ink alone to the thin black marks in a face's pixels: icons, rules, and words that
//! could not be lifted off as paths. Broad black areas keep the profile's deeper black.

use std::collections::VecDeque;

use super::inks::{Separation, is_black};
use super::profile::{Inks, Rgb};
use crate::base::geometry::IntRect;
use crate::render::PixelGrid;

/// A patch of black that holds a square of this many millimetres is an area, and not a mark.
const BROAD_MM: f32 = 1.5;
/// Pixels beside a mark that smoothing may have darkened.
const FRINGE: usize = 2;
/// How far a pixel's channels may be from a plain mix of its ground with black.
const TOLERANCE: f32 = 28.0;

pub(super) fn overprint_marks(
    colors: &[Rgb],
    inks: &mut [Inks],
    grid: PixelGrid,
    photographs: &[IntRect],
    separation: &Separation,
) {
    let width = grid.width as usize;
    let neighbours = |at: usize| {
        let left = (!at.is_multiple_of(width)).then(|| at - 1);
        let right = (!(at + 1).is_multiple_of(width)).then_some(at + 1);
        let below = Some(at + width).filter(|below| *below < colors.len());
        [left, right, at.checked_sub(width), below]
            .into_iter()
            .flatten()
    };
    let mut is_mark: Vec<bool> = colors.iter().map(|color| is_black(*color)).collect();
    let mut areas = broad_spots(&is_mark, width, (BROAD_MM * grid.across).ceil() as u16);
    while let Some(at) = areas.pop() {
        if std::mem::take(&mut is_mark[at]) {
            areas.extend(neighbours(at).filter(|next| is_mark[*next]));
        }
    }
    // A photograph's shadows are no marks.
    for area in photographs {
        for y in area.top() as usize..area.bottom() as usize {
            is_mark[y * width..][area.left() as usize..area.right() as usize].fill(false);
        }
    }

    let mut zone: Vec<usize> = (0..colors.len()).filter(|at| is_mark[*at]).collect();
    let mut rim = 0;
    for _ in 0..FRINGE {
        let end = zone.len();
        for index in rim..end {
            let outside = neighbours(zone[index]);
            zone.extend(outside.filter(|next| !std::mem::replace(&mut is_mark[*next], true)));
        }
        rim = end;
    }

    // From the outside in, each pixel learns the nearest one that shows the bare ground.
    let mut waiting: VecDeque<(usize, usize)> = zone[rim..]
        .iter()
        .filter_map(|at| Some((*at, neighbours(*at).find(|next| !is_mark[*next])?)))
        .collect();
    while let Some((at, ground)) = waiting.pop_front() {
        if !std::mem::take(&mut is_mark[at]) {
            continue;
        }
        waiting.extend(
            neighbours(at)
                .filter(|it| is_mark[*it])
                .map(|it| (it, ground)),
        );
        if let Some(share) = darkening(colors[at], colors[ground]) {
            let mut mixed = inks[ground];
            mixed[3] += (f32::from(255 - mixed[3]) * share).round() as u8;
            inks[at] = separation.leaving_room(mixed, mixed[3]);
        }
    }
}

/// The bottom right pixel of each square of that side that is all set.
fn broad_spots(is_set: &[bool], width: usize, side: u16) -> Vec<usize> {
    let mut spots = Vec::new();
    // For each column, the rows up to this one in which a long enough run ends there.
    let mut depths = vec![0u16; width];
    for (y, row) in is_set.chunks_exact(width).enumerate() {
        let mut run = 0u16;
        for (x, (is_set, depth)) in row.iter().zip(&mut depths).enumerate() {
            run = if *is_set { run.saturating_add(1) } else { 0 };
            *depth = if run >= side {
                depth.saturating_add(1)
            } else {
                0
            };
            // The rest of the column is joined to this spot.
            if *depth == side {
                spots.push(y * width + x);
            }
        }
    }
    spots
}

/// The share of `ground` that black must cover to give `color`, if that can give it.
fn darkening(color: Rgb, ground: Rgb) -> Option<f32> {
    /// How light a channel of solid black ink is.
    const SOLID: f32 = 36.0;
    let level = |color: Rgb| color.iter().map(|it| f32::from(*it)).sum::<f32>() / 3.0;
    // On a ground that is nearly black itself, there is no edge to blur.
    let depth = Some(level(ground) - SOLID).filter(|depth| *depth > SOLID)?;
    let share = ((level(ground) - level(color)) / depth).clamp(0.0, 1.0);
    let fits = |(own, under): (&u8, &u8)| {
        let mixed = f32::from(*under) * (1.0 - share) + level(color).min(SOLID) * share;
        (mixed - f32::from(*own)).abs() <= TOLERANCE
    };
    color.iter().zip(&ground).all(fits).then_some(share)
}
