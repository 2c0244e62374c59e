//! Finds the patches of ink on a page, and divides one that is several cards side by side.

use kurbo::{Rect, Size};

use super::layout::{crossed, spans};
use super::sheet::{FAINT, Sheet, contrast, runs};
use super::sizes::{self, SMALLEST};
use crate::assets::pdf::{Axis, Line};
use crate::base::limits;

/// The bounds of each patch that is large enough to be a card.
pub(super) fn find(sheet: &Sheet) -> Vec<Rect> {
    let ink = with_lines(sheet);
    let width = sheet.image.width;
    let scale = sheet.image.pixels_per_mm;
    let mut patches = patches(&ink, width);
    patches.retain(|patch| patch.size().min_side() >= SMALLEST * scale);
    patches.sort_by(|a, b| b.area().total_cmp(&a.area()));
    patches.truncate(400);
    let blocks = patches
        .into_iter()
        .filter_map(|patch| squared(patch, &ink, width));
    blocks
        .map(|block| snapped(block.scale_from_origin(1.0 / scale), sheet))
        .filter(|block| block.size().min_side() >= SMALLEST)
        .collect()
}

/// The page's ink with its long lines drawn solid, since they may be dashed or very faint.
fn with_lines(sheet: &Sheet) -> Vec<bool> {
    let image = &sheet.image;
    let mut ink = sheet.ink.clone();
    for axis in Axis::BOTH {
        let lines = sheet.lines(axis);
        for line in lines.filter(|line| line.to - line.from >= SMALLEST) {
            for step in image.index(line.from)..=image.index(line.to) {
                let (x, y) = axis.place(image.index(line.at), step);
                ink[y.min(image.height - 1) * image.width + x.min(image.width - 1)] = true;
            }
        }
    }
    ink
}

/// The bounds, in pixels, of each patch of ink that hangs together.
fn patches(ink: &[bool], width: usize) -> Vec<Rect> {
    // Each run of ink starts as a patch, and is then joined to those that it touches above.
    let mut bounds: Vec<Rect> = Vec::new();
    let mut joined_to: Vec<usize> = Vec::new();
    let mut above: Vec<(usize, usize, usize)> = Vec::new();
    for (y, row) in ink.chunks(width).enumerate() {
        let mut here = Vec::new();
        for (from, to) in runs(row) {
            let mut own = bounds.len();
            bounds.push(Rect::new(from as f64, y as f64, to as f64, y as f64 + 1.0));
            joined_to.push(own);
            let first = above.partition_point(|run| run.1 < from);
            for &(_, _, mut other) in above[first..].iter().take_while(|run| run.0 <= to) {
                while joined_to[other] != other {
                    joined_to[other] = joined_to[joined_to[other]];
                    other = joined_to[other];
                }
                let older = own.min(other);
                bounds[older] = bounds[own].union(bounds[other]);
                joined_to[own.max(other)] = older;
                own = older;
            }
            here.push((from, to, own));
        }
        above = here;
    }
    let all = bounds.into_iter().enumerate();
    all.filter_map(|(index, patch)| (joined_to[index] == index).then_some(patch))
        .collect()
}

/// The patch without what sticks out of it, such as a mark or a caption.
fn squared(patch: Rect, ink: &[bool], width: usize) -> Option<Rect> {
    let ends = |axis: Axis| {
        let (from, to) = axis.span(patch);
        let (first, last) = axis.other().span(patch);
        let is_solid = |lane: &usize| {
            let places = (first as usize..last as usize).map(|step| axis.place(*lane, step));
            places.filter(|(x, y)| ink[y * width + x]).count() as f64 > 0.15 * (last - first)
        };
        let lanes = from as usize..to as usize;
        Some((
            lanes.clone().find(is_solid)? as f64,
            lanes.rev().find(is_solid)? as f64 + 1.0,
        ))
    };
    let (left, right) = ends(Axis::Across)?;
    let (top, bottom) = ends(Axis::Down)?;
    Some(Rect::new(left, top, right, bottom))
}

/// Each side moved to the middle of the line that draws it, or else of the blur at its edge.
fn snapped(block: Rect, sheet: &Sheet) -> Rect {
    let side = |axis: Axis, at: f64, inward: f64| {
        let (first, last) = axis.other().span(block);
        let nearest = |lines: &[Line]| {
            let along = lines
                .iter()
                .filter(|line| line.to.min(last) - line.from.max(first) >= SMALLEST);
            let near = along
                .map(|line| line.at)
                .filter(|line| (line - at).abs() < 0.55);
            near.min_by(|a, b| (a - at).abs().total_cmp(&(b - at).abs()))
        };
        let past_blur = || {
            let pixel = inward / sheet.image.pixels_per_mm;
            let depths = [0.5, 1.5, 2.5].map(|steps| {
                let points = (1..20).map(|step| first + (last - first) * f64::from(step) / 20.0);
                let colours =
                    points.map(|along| sheet.image.at(axis.place(at + steps * pixel, along)));
                colours
                    .map(|colour| f64::from(contrast(colour, sheet.paper)))
                    .sum::<f64>()
            });
            let full = depths.into_iter().fold(1.0, f64::max);
            let rising = depths.into_iter().take_while(|depth| *depth < full);
            at + pixel * rising.map(|depth| 1.0 - depth / full).sum::<f64>()
        };
        nearest(&sheet.tracing.lines[axis as usize])
            .or_else(|| nearest(&sheet.hairlines[axis as usize]))
            .unwrap_or_else(past_blur)
    };
    Rect::new(
        side(Axis::Across, block.x0, 1.0),
        side(Axis::Down, block.y0, 1.0),
        side(Axis::Across, block.x1, -1.0),
        side(Axis::Down, block.y1, -1.0),
    )
}

/// The equal cards that `block` is made of, if it shows seams, repeats itself, or divides into a
/// likely size.
pub(super) fn divide(block: Rect, sheet: &Sheet, expected: &[Size]) -> Vec<Rect> {
    let [columns, rows] = Axis::BOTH.map(|axis| divisions(block, axis, sheet));
    let pairs = columns
        .iter()
        .flat_map(|across| rows.iter().map(move |down| (across, down)));
    let scored = pairs.filter_map(|(&(columns, across), &(rows, down))| {
        let size = Size::new(block.width() / columns as f64, block.height() / rows as f64);
        let bleed = 2.0 * sizes::bleed_in(size).unwrap_or(0.0);
        let likelihood = sizes::likelihood(size - Size::new(bleed, bleed), expected);
        // What could be one card has a picture and a text, which may be of one size.
        let is_several = !sizes::is_card_like(block.size());
        let is_shown =
            across.min(down) >= 0.3 || (sizes::is_standard(size) && across.max(down) > 0.6);
        // Of divisions that show equally well, the finest leaves no seam unexplained.
        let fineness = 0.2 * ((columns * rows) as f64).ln();
        let size_merit = (likelihood - 0.85).max(-0.05) * 2.5;
        ((is_shown && is_several) || likelihood > 1.2).then_some((
            across + down + size_merit + fineness,
            columns,
            rows,
            size,
        ))
    });
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, columns, rows, size)) if columns * rows > 1 => crossed(
            &spans(block.x0, size.width, 0.0, columns),
            &spans(block.y0, size.height, 0.0, rows),
        ),
        _ => Vec::new(),
    }
}

/// Each number of parts along `axis`, with how well it shows, from 0 to 1.
fn divisions(block: Rect, axis: Axis, sheet: &Sheet) -> Vec<(usize, f64)> {
    let (from, to) = axis.span(block);
    let most = (((to - from) / SMALLEST) as usize).min(limits::PDF_GRID as usize);
    let edges = edges(block, axis, sheet);
    let slack = sheet.image.index(0.6);
    let shows = |parts: usize| {
        let pitch = edges.len() as f64 / parts as f64;
        let seam = |index: usize| {
            let at = (index as f64 * pitch) as usize;
            let near = edges
                .iter()
                .skip(at.saturating_sub(slack))
                .take(2 * slack + 1);
            near.copied().fold(0.0, f64::max)
        };
        let seams: Vec<f64> = (1..parts).map(seam).collect();
        let weakest = seams.iter().copied().fold(1.0, f64::min);
        let strongest = seams.iter().copied().fold(0.0, f64::max);
        // Where the last row is short, so are some seams.
        let by_seams = ((weakest - 0.15) / 0.3).min((strongest - 0.45) / 0.3);
        let by_repeats = (likeness(&edges, pitch.round() as usize) - 0.35) / 0.6;
        by_seams.max(by_repeats).clamp(0.0, 1.0)
    };
    let divided = (2..=most).map(|parts| (parts, shows(parts)));
    [(1, 0.5)].into_iter().chain(divided).collect()
}

/// For each pixel along `axis`, the share of the way across the block that has an edge there.
fn edges(block: Rect, axis: Axis, sheet: &Sheet) -> Vec<f64> {
    let image = &sheet.image;
    let (from, to) = axis.span(block);
    let (first, last) = axis.other().span(block);
    let steps = (image.index(first)..image.index(last)).step_by(9);
    let pixel = |lane: usize, step: usize| {
        let (x, y) = axis.place(lane, step);
        image.pixel(x, y)
    };
    let share = |lane: usize| {
        let is_edge = |step: &usize| {
            contrast(pixel(lane.saturating_sub(1), *step), pixel(lane + 1, *step)) > FAINT
        };
        let flags: Vec<bool> = steps.clone().map(|step| is_edge(&step)).collect();
        // The tops of letters make an edge too, but a broken one.
        let long = runs(&flags)
            .map(|(from, to)| to - from)
            .filter(|length| *length >= 5);
        long.sum::<usize>() as f64 / flags.len().max(1) as f64
    };
    let mut edges: Vec<f64> = (image.index(from)..image.index(to)).map(share).collect();
    for line in sheet.lines(axis) {
        let length = line.to.min(last) - line.from.max(first);
        if let Some(edge) = edges.get_mut(image.index(line.at - from)) {
            *edge = edge.max(length / (last - first));
        }
    }
    edges
}

/// How alike `values` are to themselves moved by `shift`, up to 1.
fn likeness(values: &[f64], shift: usize) -> f64 {
    let smooth: Vec<f64> = values.windows(3).map(|near| near.iter().sum()).collect();
    // The block's own sides have nothing to repeat them.
    let inner = smooth
        .get(4..smooth.len().saturating_sub(4))
        .unwrap_or_default();
    let mean = inner.iter().sum::<f64>() / inner.len().max(1) as f64;
    let pairs = inner.iter().zip(inner.iter().skip(shift));
    let [both, one, other] = pairs.fold([0.0; 3], |[both, one, other], (a, b)| {
        let a = a - mean;
        let b = b - mean;
        [both + a * b, one + a * a, other + b * b]
    });
    both / f64::sqrt(one * other).max(1e-6)
}
