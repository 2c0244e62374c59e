//! What tells a person how the parts of a board go together: join lines and a diagram.

use super::layout::quarter_turn;
use super::margins::{HEAD, Margins};
use super::page::Mark;
use super::seams::Strip;
use super::sheet::SheetSide;
use super::split::Split;
use super::stroke::{BLACK, CUT_WIDTH, Stroke, WHITE, rectangle, segments};
use crate::base::geometry::{Transform, mapped};
use crate::base::problem::column_letters;
use crate::base::units::Size;
use crate::model::label::Label;
use crate::model::print::Settings;

/// The white patch on a flap that names the part to be glued there.
const PATCH: Size = Size::new(22.0, 3.6);
/// The sides that a diagram may have, the best first.
const DIAGRAM_SIZES: [f32; 6] = [16.0, 13.0, 10.0, 7.0, 5.0, 3.0];
/// With more parts than this, the diagram names only the one on its page.
const NAMED_PARTS: usize = 6;

/// A part's column and row, from 0.
type PartPosition = (usize, usize);

pub(super) fn part_name((column, row): PartPosition) -> String {
    format!("{}{}", column_letters(column as u32 + 1), row + 1)
}

/// Marks the right and the bottom flap, given the part that covers each. All of it ends up hidden.
pub(super) fn joins(
    sheet_side: &mut SheetSide,
    split: &Split,
    this: PartPosition,
    to_page: Transform,
    [right, below]: [Option<PartPosition>; 2],
) {
    let step = split.step(this);
    let part = split.part(this);
    // In a flap's own coordinates, x runs along the join and y into the flap.
    let flaps = [
        (
            right,
            Transform::from_row(0.0, -1.0, 1.0, 0.0, step.width, part.height),
            part.height,
            part.width - step.width,
        ),
        (
            below,
            Transform::from_translate(0.0, step.height),
            part.width,
            part.height - step.height,
        ),
    ];
    for (next, to_part, length, depth) in flaps {
        let Some(next) = next else { continue };
        let to_page = to_page.pre_concat(to_part);
        sheet_side.draw(
            Stroke::Join,
            segments([[0.0, CUT_WIDTH / 2.0, length, CUT_WIDTH / 2.0]]),
            to_page,
        );
        if depth >= PATCH.height + 1.4 && length > PATCH.width {
            let middle = to_page.pre_translate(length / 2.0, depth / 2.0);
            sheet_side.fill(
                WHITE,
                rectangle(-PATCH.width / 2.0, -PATCH.height / 2.0, PATCH),
                middle,
            );
            sheet_side.marks.push(centred(
                format!("Glue {} here", part_name(next)),
                middle,
                2.6,
                PATCH.width - 1.0,
                BLACK,
            ));
        }
    }
}

/// Draws every part in small, lying as the board does on the page, with `this` one black.
pub(super) fn diagram(
    sheet_side: &mut SheetSide,
    split: &Split,
    settings: &Settings,
    this: PartPosition,
) {
    let mut margins = Margins::around(sheet_side, settings);
    let claim = |side| Some((margins.claim(Size::new(side, side), HEAD)?, side));
    let Some((spot, side)) = DIAGRAM_SIZES.into_iter().find_map(claim) else {
        return;
    };
    let columns = split.columns.len() as f32;
    let rows = split.rows.len() as f32;
    // The cells of a long board would be slivers in its true proportions.
    let span = |strips: &[Strip]| strips.iter().map(|strip| strip.step).sum::<f32>();
    let shape = (span(&split.columns) / span(&split.rows)).clamp(0.5, 2.0);
    let whole = Size::new(side * shape.min(1.0), side / shape.max(1.0));
    let cell = Size::new(whole.width / columns, whole.height / rows);
    let middle = mapped(spot, side / 2.0, side / 2.0);
    let to_page = quarter_turn(Size::new(0.0, 0.0), split.turned)
        .post_translate(middle.x, middle.y)
        .pre_translate(-whole.width / 2.0, -whole.height / 2.0);
    let corner = |(column, row): PartPosition| {
        to_page.pre_translate(column as f32 * cell.width, row as f32 * cell.height)
    };

    let down = (0..=split.columns.len())
        .map(|column| column as f32 * cell.width)
        .map(|x| [x, 0.0, x, whole.height]);
    let across = (0..=split.rows.len())
        .map(|row| row as f32 * cell.height)
        .map(|y| [0.0, y, whole.width, y]);
    sheet_side.draw(Stroke::Plain, segments(down.chain(across)), to_page);
    sheet_side.fill(BLACK, rectangle(0.0, 0.0, cell), corner(this));
    let places =
        (0..split.parts()).map(|part| (part % split.columns.len(), part / split.columns.len()));
    let legible = cell.width.min(cell.height) >= 3.0;
    for place in places.filter(|place| legible && (*place == this || split.parts() <= NAMED_PARTS))
    {
        let middle = corner(place).pre_translate(cell.width / 2.0, cell.height / 2.0);
        let grey = if place == this { WHITE } else { BLACK };
        sheet_side.marks.push(centred(
            part_name(place),
            middle,
            2.6,
            cell.width - 0.6,
            grey,
        ));
    }
}

/// Bold text whose middle is the origin of `to_page`.
fn centred(text: String, to_page: Transform, size: f32, max_width: f32, grey: f32) -> Mark {
    let label = Label::new(
        text,
        to_page.pre_translate(0.0, size / 3.0),
        size,
        max_width,
    );
    Mark::Label(Label {
        anchor: 0.5,
        bold: true,
        grey,
        ..label
    })
}
