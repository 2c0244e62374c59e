//! What calamine leaves out of an ODS file: how its numbers are shown, and which cells are merged.

use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::number_format;
use crate::base::limits;

/// Rows and columns count from 0.
#[derive(Default)]
pub(super) struct Looks {
    /// Numbers with a sign, a unit or padding, such as `+2`, `25%` and `007`.
    pub dressed: FxHashMap<(u32, u32), String>,
    pub merged: Vec<Dimensions>,
}

/// A number's cell, while its text is being read.
struct Number {
    value: f64,
    shown: String,
}

/// `None` if the file is damaged.
pub(super) fn looks(bytes: &[u8], sheet: &str) -> Option<Looks> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut reader =
        quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").ok()?));
    reader.config_mut().expand_empty_elements = true;
    let mut looks = Looks::default();
    let mut buffer = Vec::new();
    let mut is_inside = false;
    let mut rows = 0..0u32;
    let mut columns = 0..0u32;
    let mut number = None;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) => match tag.name().0 {
                "table:table" => {
                    is_inside = attribute(&tag, "table:name").as_deref() == Some(sheet)
                }
                _ if !is_inside => {}
                "table:table-row" => {
                    rows = rows.end
                        ..rows
                            .end
                            .saturating_add(times(&tag, "table:number-rows-repeated"));
                    columns = 0..0;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = columns.end
                        ..columns
                            .end
                            .saturating_add(times(&tag, "table:number-columns-repeated"));
                    let start = (rows.start, columns.start);
                    let below = times(&tag, "table:number-rows-spanned") - 1;
                    let end = (start.0.saturating_add(below), start.1);
                    if below > 0 {
                        looks.merged.push(Dimensions { start, end });
                    }
                    let value =
                        attribute(&tag, "office:value").and_then(|value| value.parse().ok());
                    number = value.map(|value| Number {
                        value,
                        shown: String::new(),
                    });
                }
                _ => {}
            },
            Event::Text(text) => {
                for number in number.iter_mut() {
                    number.shown.push_str(&text);
                }
            }
            Event::End(tag) => match tag.name().0 {
                // A comment comes before the cell's own text.
                "office:annotation" => {
                    for number in number.iter_mut() {
                        number.shown.clear();
                    }
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let Some(Number { shown, .. }) = number.take().filter(Number::is_dressed)
                    else {
                        continue;
                    };
                    let room = (limits::ROWS * 20).saturating_sub(looks.dressed.len());
                    let cells = rows
                        .clone()
                        .flat_map(|row| columns.clone().map(move |column| (row, column)));
                    looks
                        .dressed
                        .extend(cells.take(room).map(|cell| (cell, shown.trim().to_owned())));
                }
                "table:table" if is_inside => return Some(looks),
                _ => {}
            },
            Event::Eof => return Some(looks),
            _ => {}
        }
    }
}

impl Number {
    /// A decimal comma or grouped thousands is no dress: such a cell stays a number that templates
    /// can add up.
    fn is_dressed(&self) -> bool {
        let shown = self.shown.trim();
        let is_plain = |c: char| c.is_ascii_digit() || c.is_whitespace() || ".,'’-−".contains(c);
        let is_padded = shown.starts_with('0') && self.value.abs() >= 1.0;
        let is_rounded =
            shown.parse::<i64>().is_ok() && shown != number_format::general(self.value);
        shown.len() < 40
            && shown.contains(char::is_numeric)
            && (is_padded || is_rounded || !shown.chars().all(is_plain))
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(
        tag.try_get_attribute(name)
            .ok()??
            .normalized_value(XmlVersion::default())
            .ok()?
            .into_owned(),
    )
}

fn times(tag: &BytesStart, name: &str) -> u32 {
    attribute(tag, name)
        .and_then(|times| times.parse().ok())
        .unwrap_or(1)
        .max(1)
}
