//! Text in columns that fit a terminal, whatever script it is in.

use unicode_bidi::{BidiClass, bidi_class};
use unicode_width::UnicodeWidthStr;

/// The columns of the narrowest terminal in common use.
pub(super) const WIDTH: usize = 80;
const GAP: &str = "  ";

pub(super) struct Column {
    pub heading: &'static str,
    /// One for each row. A line break in one is kept.
    pub cells: Vec<String>,
    pub is_number: bool,
}

/// The lines of the headings, and then those of each row. Cells are wrapped to fit `room`.
pub(super) fn lay_out(columns: &[Column], room: usize) -> (Vec<String>, Vec<Vec<String>>) {
    let natural = |column: &Column| {
        let lines = column.cells.iter().flat_map(|cell| cell.lines());
        let widths = lines.chain([column.heading]).map(|line| line.width());
        widths.max().unwrap_or(0).min(room)
    };
    let mut widths = Vec::from_iter(columns.iter().map(natural));
    let gaps = GAP.len() * columns.len().saturating_sub(1);
    for _ in room..widths.iter().sum::<usize>() + gaps {
        if let Some(widest) = widths.iter_mut().max() {
            *widest -= 1;
        }
    }
    let lines = |cells: Vec<&str>| {
        let wrap = |(cell, width): (&&str, &usize)| wrapped(cell, *width);
        let cells = Vec::from_iter(cells.iter().zip(&widths).map(wrap));
        let line = |index: usize| {
            let parts = columns.iter().zip(&widths).zip(&cells);
            let parts = parts.map(|((column, width), lines)| {
                padded(lines.get(index).map_or("", |line| line), *width, column)
            });
            Vec::from_iter(parts).join(GAP).trim_end().to_owned()
        };
        let height = cells.iter().map(Vec::len).max().unwrap_or(0);
        Vec::from_iter((0..height).map(line))
    };
    let rows = 0..columns.first().map_or(0, |column| column.cells.len());
    let row = |row: usize| lines(columns.iter().map(|column| &*column.cells[row]).collect());
    let headings = lines(columns.iter().map(|column| column.heading).collect());
    (headings, rows.map(row).collect())
}

fn padded(text: &str, width: usize, column: &Column) -> String {
    let spaces = " ".repeat(width.saturating_sub(text.width()));
    if column.is_number {
        return format!("{spaces}{text}");
    }
    // Without a left-to-right mark, the numbers after a Hebrew or Arabic name would swap with it.
    let reads_leftwards = |c| matches!(bidi_class(c), BidiClass::R | BidiClass::AL);
    let mark = if text.contains(reads_leftwards) {
        "\u{200e}"
    } else {
        ""
    };
    format!("{text}{mark}{spaces}")
}

/// Breaks between words, and inside one only if it is wider than a line.
pub(super) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split(' ').filter(|word| !word.is_empty()) {
            if !line.is_empty() && line.width() + 1 + word.width() > width {
                lines.push(std::mem::take(&mut line));
            } else if !line.is_empty() {
                line.push(' ');
            }
            for letter in word.chars() {
                line.push(letter);
                if line.width() > width && line.len() > letter.len_utf8() {
                    line.pop();
                    lines.push(std::mem::replace(&mut line, letter.into()));
                }
            }
        }
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn any_names_fit_lose_no_letter_and_keep_the_next_column_straight(
            names in proptest::collection::vec("[a-zЖ札カ한אe\u{301} ]{0,90}x", 1..5),
            room in 20usize..=WIDTH,
        ) {
            let column = |heading, cells, is_number| Column { heading, cells, is_number };
            let counts = vec!["7".to_owned(); names.len()];
            let columns = [column("File", names.clone(), false), column("Sheets", counts, true)];
            let (headings, rows) = lay_out(&columns, room);
            for (name, lines) in names.iter().zip(rows) {
                prop_assert!(lines.iter().all(|line| line.width() <= room));
                prop_assert_eq!(lines[0].width(), headings[0].width());
                let letters = lines.concat().replace([' ', '7', '\u{200e}'], "");
                prop_assert_eq!(letters, name.replace(' ', ""));
            }
        }
    }
}
