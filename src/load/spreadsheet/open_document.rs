//! What calamine leaves out of an ODS file: how its cells are shown, and which are merged or
//! hidden.

use std::ops::Range;

use calamine::Dimensions;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::grid::Hidden;
use super::xml::{self, attribute};

/// Rows and columns count from 0, but for those that are `hidden`.
#[derive(Default)]
pub(super) struct Looks {
    /// In the order of the sheet.
    texts: Vec<StoredText>,
    pub merged: Vec<Dimensions>,
    pub hidden: Hidden,
}

/// What equal cells show for the value that they hold.
struct StoredText {
    rows: Range<u32>,
    columns: Range<u32>,
    lines: Vec<String>,
}

impl Looks {
    pub fn text(&self, row: u32, column: u32) -> Option<String> {
        let is_before = |text: &StoredText| {
            text.rows.end <= row || (text.rows.start <= row && text.columns.end <= column)
        };
        let text = self.texts.get(self.texts.partition_point(is_before))?;
        (text.rows.contains(&row) && text.columns.contains(&column)).then(|| text.lines.join("\n"))
    }
}

/// `None` if the file is damaged.
pub(super) fn looks(bytes: &[u8], sheet: &str) -> Option<Looks> {
    let mut archive = xml::archive(bytes)?;
    let mut reader = xml::reader(&mut archive, "content.xml")?;
    let mut buffer = Vec::new();
    let mut walk = SheetWalk::default();
    let mut is_inside = false;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) if tag.name().0 == "table:table" => {
                is_inside = attribute(&tag, "name").as_deref() == Some(sheet)
            }
            Event::Eof => return Some(walk.looks),
            _ if !is_inside => {}
            // Comments and drawings have paragraphs of their own.
            Event::Start(tag)
                if tag.name().0 == "office:annotation" || tag.name().0.starts_with("draw:") =>
            {
                reader.read_to_end_into(tag.name(), &mut Vec::new()).ok()?;
            }
            Event::Start(tag) => walk.start(&tag),
            Event::Text(text) => walk.write(&text),
            Event::GeneralRef(name) => walk.write(&unescape(&format!("&{};", &*name)).ok()?),
            Event::End(tag) if tag.name().0 == "table:table" => return Some(walk.looks),
            Event::End(tag) => walk.end(tag.name().0),
            _ => {}
        }
    }
}

#[derive(Default)]
struct SheetWalk {
    looks: Looks,
    rows: Range<u32>,
    columns: Range<u32>,
    /// The paragraphs so far of a cell that has a value besides.
    lines: Option<Vec<String>>,
    is_in_paragraph: bool,
}

impl SheetWalk {
    fn start(&mut self, tag: &BytesStart) {
        let times = |name| xml::whole(tag, name).unwrap_or(1).max(1);
        let after = |last: &Range<u32>, name| last.end..last.end.saturating_add(times(name));
        let if_hidden = |range: &Range<u32>| {
            let is_hidden = attribute(tag, "visibility").is_some_and(|how| how != "visible");
            is_hidden.then(|| range.start.saturating_add(1)..=range.end)
        };
        match tag.name().0 {
            "table:table-column" => {
                self.columns = after(&self.columns, "number-columns-repeated");
                self.looks.hidden.columns.extend(if_hidden(&self.columns));
            }
            "table:table-row" => {
                self.rows = after(&self.rows, "number-rows-repeated");
                self.columns = 0..0;
                self.looks.hidden.rows.extend(if_hidden(&self.rows));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                self.columns = after(&self.columns, "number-columns-repeated");
                let start = (self.rows.start, self.columns.start);
                let below = times("number-rows-spanned") - 1;
                let end = (start.0.saturating_add(below), start.1);
                if below > 0 {
                    self.looks.merged.push(Dimensions { start, end });
                }
                // A tick box stays TRUE or FALSE, in whatever language it is shown.
                let has_value = ["value", "date-value", "time-value", "string-value"]
                    .iter()
                    .any(|name| attribute(tag, name).is_some());
                self.lines = has_value.then(Vec::new);
            }
            "text:p" => {
                self.is_in_paragraph = true;
                if let Some(lines) = &mut self.lines {
                    lines.push(String::new());
                }
            }
            "text:s" | "text:tab" => self.write(" "),
            "text:line-break" => self.write("\n"),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        let line = self.lines.as_mut().and_then(|lines| lines.last_mut());
        if let Some(line) = line.filter(|_| self.is_in_paragraph) {
            line.push_str(text);
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "text:p" => self.is_in_paragraph = false,
            "table:table-cell" | "table:covered-table-cell" => {
                let lines = self.lines.take().filter(|lines| !lines.is_empty());
                self.looks.texts.extend(lines.map(|lines| StoredText {
                    rows: self.rows.clone(),
                    columns: self.columns.clone(),
                    lines,
                }));
            }
            _ => {}
        }
    }
}
