//! Weighs the ways in which a page could be cards, with what other pages and the options say.

use kurbo::{Rect, Shape, Size};

use super::layout::{Evidence, Layout, crossed, spans};
use super::options::Stated;
use super::sheet::{FAINT, Sheet, WHITE, around, contrast};
use super::{blocks, boxes, marks, sizes, spacing};
use crate::assets::pdf::Axis;
use crate::base::limits;

/// A page that is no larger may be one card.
const SMALL_PAGE: Size = Size::new(135.0, 185.0);

/// What the page says by itself. With anything stated, that is only what agrees with it.
pub(super) fn alone(sheet: &Sheet, stated: &Stated) -> Option<Layout> {
    let mut candidates = candidates(sheet, stated, stated.size.as_slice()).into_iter();
    if !stated.has_layout() {
        return candidates.next();
    }
    if stated.margin.is_some() || stated.gap.is_some() {
        return None;
    }
    let layout = candidates.find(|layout| {
        stated.grid.is_none_or(|grid| layout.grid() == grid)
            && stated
                .size
                .is_none_or(|size| sizes::are_alike(size, layout.size))
    })?;
    Some(Layout {
        size: stated
            .size
            .map_or(layout.size, |size| sizes::lying_as(size, layout.size)),
        is_sure: true,
        ..layout
    })
}

/// The page as cards like those of `model`, which is from a page of size `model_page`.
pub(super) fn like(
    sheet: &Sheet,
    stated: &Stated,
    model: &Layout,
    model_page: Size,
) -> Option<Layout> {
    let mut candidates = candidates(sheet, stated, &[model.size]).into_iter();
    let own = candidates.find(|layout| sizes::are_alike(layout.size, model.size));
    let borrowed = || {
        let mut cuts = model.slots.iter().flat_map(|slot| around(*slot, 200));
        let fits = stated.has_layout()
            || (sheet.share_within(&model.slots, 0.0) > 0.95
                && model.evidence == Evidence::Spacing
                && !cuts.any(|point| sheet.has_ink_at(point)));
        (fits && (sheet.image.size - model_page).to_vec2().hypot() < 1.0).then(|| Layout {
            evidence: Evidence::OtherPage,
            ..model.clone()
        })
    };
    own.or_else(borrowed).map(|layout| Layout {
        is_sure: model.is_sure,
        ..layout
    })
}

/// The likeliest first.
fn candidates(sheet: &Sheet, stated: &Stated, expected: &[Size]) -> Vec<Layout> {
    let page = sheet.bounds();
    let is_small =
        |size: Size| size.min_side() <= SMALL_PAGE.width && size.max_side() <= SMALL_PAGE.height;
    let trim = sheet.tracing.trim.filter(|trim| {
        let size = trim.size();
        is_small(size) && size.min_side() >= sizes::SMALLEST && page.width() - size.width > 0.5
    });
    let mut found =
        Vec::from_iter(trim.and_then(|trim| Layout::new(vec![trim], Evidence::TrimBox, false)));
    let mut blocks = blocks::find(sheet);
    match marks::find(sheet) {
        Some(marked) if is_small(marked.size) => found.push(marked),
        // Marks at the corners of the whole grid only.
        Some(marked) => blocks.extend(marked.slots),
        None => {}
    }
    // Cards may fill the page, with lines only between them.
    if sheet.ink_outside(&[page], -5.0) > page.perimeter(0.1) / 2.0 {
        blocks.push(page);
    }
    let divided = blocks
        .iter()
        .flat_map(|block| blocks::divide(*block, sheet, expected));
    let measured = divided.chain(blocks.iter().copied()).collect();
    let boxes = boxes::find(sheet, measured, expected, stated.bleed);
    let whole = Layout::new(vec![page], Evidence::WholePage, false)
        .filter(|_| is_small(page.size()) && page.size().min_side() >= sizes::SMALLEST)
        .map(|whole| whole.without_bleed(stated.bleed));
    if let Some(whole) = whole {
        // A card may also stand on a small page, with white all round it.
        let stands_alone = |layout: &&Layout| {
            !sizes::is_standard(whole.size)
                && contrast(sheet.paper, WHITE) <= FAINT
                && layout.area() > 0.45 * page.area()
                && sizes::is_card_like(layout.size)
                && sheet.ink_outside(&layout.slots, 3.0) == 0.0
        };
        found.extend(boxes.first().filter(stands_alone).map(|layout| Layout {
            is_sure: true,
            ..layout.clone()
        }));
        found.push(whole);
    }
    let is_doubtful = !found
        .iter()
        .chain(boxes.first())
        .any(|layout| layout.is_sure);
    found.extend(boxes);
    found.extend(is_doubtful.then(|| spacing::find(sheet)).flatten());
    found
}

/// The grid that the options give, with whatever they leave open filled in from the page. `None`
/// if they leave too much open, or it does not fit.
pub(super) fn as_stated(sheet: &Sheet, stated: &Stated) -> Option<Layout> {
    let seen = || candidates(sheet, stated, &[]).into_iter().next();
    let size = match (stated.size, stated.grid) {
        (None, None) => Some(seen()?.size),
        (size, _) => size,
    };
    let page = sheet.bounds();
    let printed = printed(sheet).filter(|_| stated.grid != Some([1, 1]));
    let along = |axis: Axis, size: Option<Size>| {
        let index = axis as usize;
        let (_, whole) = axis.span(page);
        let gap = stated.gap.map_or(0.0, |gap| gap[index]);
        let margin = stated.margin.map(|margin| margin[index]);
        let (from, to) = axis.span(printed.unwrap_or(page));
        let length = size.map(|size| axis.span(size.to_rect()).1);
        let count = match (stated.grid, length) {
            (Some(grid), _) => grid[index],
            (None, length) => {
                let room = whole - margin.unwrap_or(0.0);
                (((room + gap + 0.5) / (length? + gap)) as usize).min(limits::PDF_GRID as usize)
            }
        };
        let gaps = gap * (count as f64 - 1.0);
        let extent = margin.map_or(to - from, |margin| whole - 2.0 * margin);
        let length = length.unwrap_or((extent - gaps) / count as f64);
        let extent = length * count as f64 + gaps;
        let is_as_printed = (to - from - extent).abs() < 8.0;
        let middle = if is_as_printed {
            from.midpoint(to)
        } else {
            whole / 2.0
        };
        let start = margin.unwrap_or(middle - extent / 2.0);
        let fits = start > -1.0 && start + extent < whole + 1.0;
        (fits && length >= 5.0).then(|| spans(start, length, gap, count))
    };
    let lying = |size| {
        Some(crossed(
            &along(Axis::Across, size)?,
            &along(Axis::Down, size)?,
        ))
    };
    let slots = lying(size).or_else(|| lying(size.map(sizes::turned)))?;
    let layout = Layout::new(slots, Evidence::Stated, false)?;
    match stated.bleed.filter(|_| size.is_none()) {
        Some(bleed) => layout.trimmed(bleed),
        None => Some(layout),
    }
}

/// The bounds of what is large on the page, which leaves out headings and page numbers.
fn printed(sheet: &Sheet) -> Option<Rect> {
    let all = blocks::find(sheet).into_iter().reduce(|a, b| a.union(b));
    all.filter(|all| sheet.share_within(&[*all], 4.0) > 0.8)
}
