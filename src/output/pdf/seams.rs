//! Hides the hairline of paper that a viewer or printer draws between two pictures that only just
//! touch.

use crate::base::geometry::Rect;
use crate::impose::Placement;

/// A pixel at 85 DPI.
const TUCK_MM: f32 = 0.3;
const TOLERANCE_MM: f32 = 0.01;
/// A neighbour is at most a row further on.
const LONGEST_ROW: usize = 100;

/// The window of `own`, reaching a little way under each of the `later` placements that lies along
/// a whole side.
pub(super) fn tucked(own: &Placement, later: &[Placement]) -> Rect {
    let edges = |rect: Rect| [rect.left(), rect.top(), -rect.right(), -rect.bottom()];
    let Some(from_page) = own.transform.invert().filter(|_| own.outline.is_none()) else {
        return own.window;
    };
    let mine = edges(own.window);
    let mut reach = edges(own.window);
    for other in later
        .iter()
        .take(LONGEST_ROW)
        .filter(|other| other.outline.is_none())
    {
        let Some(theirs) = other
            .window
            .transform(from_page.pre_concat(other.transform))
            .map(edges)
        else {
            continue;
        };
        for side in 0..4 {
            let touches = (mine[side] + theirs[(side + 2) % 4]).abs() < TOLERANCE_MM;
            if touches
                && [(side + 1) % 4, (side + 3) % 4]
                    .iter()
                    .all(|end| theirs[*end] < mine[*end] + TOLERANCE_MM)
            {
                reach[side] = mine[side] - TUCK_MM;
            }
        }
    }
    Rect::from_ltrb(reach[0], reach[1], -reach[2], -reach[3]).unwrap_or(own.window)
}
