//! The `size` and `shape` of a set.

use super::definition::Definition;
use super::toml_file::Table;
use crate::base::geometry::Shape;
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::base::units::Size;
use crate::model::print::Paper;

pub(super) fn read_size(set: &mut Definition, table: &Table) {
    const SHAPES: &[(&str, Shape)] = &[
        ("round", Shape::Round),
        ("square", Shape::Square),
        ("hex", Shape::Hex),
    ];
    if set.heading.keys().contains(&"shape") {
        let usual = if set.heading.name == "tokens" {
            Shape::Round
        } else {
            Shape::Square
        };
        set.shape = table
            .read("shape", &mut set.problems, |item| item.choice(SHAPES))
            .unwrap_or(usual);
    }
    let mut two_lengths = false;
    let is_die = set.heading.name == "dice";
    let given = table.read("size", &mut set.problems, |item| {
        set.place = item.place();
        let text = item.text()?;
        two_lengths = text.contains(['x', 'X', '×', '*']);
        // Booklets, boards and mats are measured in sheets of paper.
        let of_paper = |why| {
            text.parse()
                .map(|Paper(size)| size)
                .map_err(|_| item.error(why))
        };
        let size = Size::of_piece(&text).or_else(of_paper)?;
        let range = limits::PIECE_MM;
        if !range.contains(&size.width) || !range.contains(&size.height) {
            let hint = format!(
                "each side must be from {} to {} mm",
                range.start(),
                range.end()
            );
            return Err(Problem::error(
                Code::PastLimit,
                format!("a size of {size} is past the limit"),
            )
            .at(item.place())
            .help(hint));
        }
        if is_die && size.width != size.height {
            return Err(item
                .error("the faces of a die are square")
                .help("give one length, as `size = \"20 mm\"`"));
        }
        Ok(size)
    });
    set.size = given.unwrap_or(set.size);
    if set.shape == Shape::Hex && !two_lengths && set.size.width == set.size.height {
        set.size.height *= 2.0 / 3f32.sqrt();
    }
}
