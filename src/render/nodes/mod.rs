//! Has resvg draw a tree, but for what it does slowly. It composites a clipped or faded group in
//! floating point, works out a gradient afresh for each pixel, and sets up its whole machinery for
//! each pixel of a soft edge. The shapes themselves are always found by its tiny-skia.

mod canvas;
mod gradient;
mod paths;

use resvg::tiny_skia::{IntRect, Pixmap, PixmapMut};
use usvg::{BlendMode, Group, Node};

use self::canvas::{on_canvas, rows};
use super::coverage::Coverage;
use super::pixel::{self, STEP};
use super::tree::sole_path;
use crate::base::geometry::{Rect, Transform};

pub(super) fn draw(tree: &usvg::Tree, transform: Transform, canvas: &mut PixmapMut) {
    if can_be_parted(tree.root()) {
        children(tree.root(), transform, canvas);
    } else {
        resvg::render(tree, transform, canvas);
    }
}

/// resvg will not draw a node by itself unless it has an area, which a straight line lacks.
fn can_be_parted(group: &Group) -> bool {
    group.children().iter().all(|node| match node {
        Node::Path(path) => {
            let is_plain = |stroke: &usvg::Stroke| matches!(stroke.paint(), usvg::Paint::Color(_));
            path.stroke().is_none_or(is_plain) || node.abs_layer_bounding_box().is_some()
        }
        Node::Text(_) => node.abs_layer_bounding_box().is_some(),
        _ => true,
    })
}

fn children(group: &Group, transform: Transform, canvas: &mut PixmapMut) {
    for node in group.children() {
        let drawn = match node {
            Node::Group(group) => quick_group(group, transform, canvas),
            Node::Path(path) => paths::draw(path, transform, canvas),
            _ => None,
        };
        if drawn.is_none() {
            by_resvg(node, transform, canvas);
        }
    }
}

fn by_resvg(node: &Node, transform: Transform, canvas: &mut PixmapMut) -> Option<()> {
    // resvg moves the node by its own corner, which must be undone.
    let corner = node.abs_layer_bounding_box()?;
    let transform = transform.pre_translate(corner.x(), corner.y());
    resvg::render_node(node, transform, canvas)
}

/// `None` if it is left to resvg.
fn quick_group(group: &Group, transform: Transform, canvas: &mut PixmapMut) -> Option<()> {
    let is_plain = group.filters().is_empty()
        && group.mask().is_none()
        && group.blend_mode() == BlendMode::Normal;
    if !is_plain || !can_be_parted(group) {
        return None;
    }
    let transform = transform.pre_concat(group.transform());
    if !group.should_isolate() {
        children(group, transform, canvas);
        return Some(());
    }
    let clip = match group.clip_path() {
        Some(clip) if clip.clip_path().is_some() => return None,
        Some(clip) => Some(sole_path(clip.root(), clip.transform())?),
        None => None,
    };
    let mut bounds = Some(group.layer_bounding_box()?.to_rect());
    if let Some((outline, _)) = &clip {
        bounds = bounds.and_then(|bounds| bounds.intersect(&outline.bounds()));
    }
    let Some(area) = bounds.and_then(|bounds| on_canvas(bounds, transform, canvas)) else {
        return Some(());
    };
    let mut layer = Pixmap::new(area.width(), area.height())?;
    let inside = transform.post_translate(-area.x() as f32, -area.y() as f32);
    children(group, inside, &mut layer.as_mut());
    let mut coverage = match &clip {
        Some((outline, rule)) => Coverage::of(outline, paths::rule(*rule), transform, area)?,
        None => Coverage::whole(area),
    };
    coverage.fade(group.opacity().to_u8());
    let width = area.width() as usize;
    let drawn = layer.data().as_chunks().0.chunks_exact(width);
    for ((row, top), shares) in rows(canvas, area).zip(drawn).zip(coverage.rows()) {
        let (steps, rest) = top.as_chunks::<STEP>();
        let mut last = [[0; 4]; STEP];
        last[..rest.len()].copy_from_slice(rest);
        pixel::each_covered(shares, row, |x, shares, under| {
            pixel::blend_through(steps.get(x / STEP).unwrap_or(&last), shares, under)
        });
    }
    Some(())
}

/// One node of a tree alone, as RGBA that is not premultiplied, and the pixels that it takes up.
/// `transform` is from its parent's coordinates to pixels.
pub(crate) fn alone(
    node: &Node,
    bounds: Rect,
    transform: Transform,
    limit: Rect,
) -> Option<(Vec<u8>, IntRect)> {
    let area = bounds
        .transform(transform)?
        .intersect(&limit)?
        .round_out()?;
    let mut pixmap = Pixmap::new(area.width(), area.height())?;
    let transform = transform.post_translate(-area.x() as f32, -area.y() as f32);
    by_resvg(node, transform, &mut pixmap.as_mut())?;
    Some((pixmap.take_demultiplied(), area))
}

#[cfg(test)]
mod tests;
