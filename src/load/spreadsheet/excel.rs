//! What calamine leaves out of XLSX and XLS files: which rows and columns are hidden.

use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};

use super::grid::Hidden;
use super::xml::{self, Archive, attribute};

/// `None` if the file is damaged.
pub(super) fn hidden_in_xlsx(bytes: &[u8], sheet: &str) -> Option<Hidden> {
    let mut archive = xml::archive(bytes)?;
    let path = path_of(&mut archive, sheet)?;
    let mut hidden = Hidden::default();
    let mut row = 0u32;
    each_tag(&mut archive, &path, |tag| {
        let is_hidden = |size| {
            attribute(tag, "hidden").is_some_and(|flag| flag == "1" || flag == "true")
                || attribute(tag, size).is_some_and(|size| size.parse() == Ok(0.0))
        };
        match tag.local_name().as_ref() {
            "row" => {
                row = xml::whole(tag, "r").unwrap_or(row.saturating_add(1));
                hidden.rows.extend(is_hidden("ht").then_some(row..=row));
            }
            "col" if is_hidden("width") => {
                let ends = xml::whole(tag, "min").zip(xml::whole(tag, "max"));
                hidden.columns.extend(ends.map(|(min, max)| min..=max));
            }
            _ => {}
        }
    })?;
    Some(hidden)
}

fn path_of(archive: &mut Archive, sheet: &str) -> Option<String> {
    let mut look_up = |path, [key, value]: [&str; 2], wanted| {
        let mut found = None;
        each_tag(archive, path, |tag| {
            if found.is_none() && attribute(tag, key).as_deref() == Some(value) {
                found = attribute(tag, wanted);
            }
        })?;
        found
    };
    let link = look_up("xl/workbook.xml", ["name", sheet], "id")?;
    let target = look_up("xl/_rels/workbook.xml.rels", ["Id", &link], "Target")?;
    Some(match target.strip_prefix('/') {
        Some(path) => path.to_owned(),
        None => format!("xl/{target}"),
    })
}

fn each_tag(archive: &mut Archive, path: &str, mut visit: impl FnMut(&BytesStart)) -> Option<()> {
    let mut reader = xml::reader(archive, path)?;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) => visit(&tag),
            Event::Eof => return Some(()),
            _ => {}
        }
    }
}

/// For the sheet at that index among all of the workbook's. `None` if the file is damaged.
pub(super) fn hidden_in_xls(bytes: &[u8], sheet: usize) -> Option<Hidden> {
    const SHEET: u16 = 0x85;
    const COLUMNS: u16 = 0x7d;
    const ROW: u16 = 0x208;
    let mut stream = Vec::new();
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
    let workbook = file.open_stream("Workbook").ok()?;
    let mut workbook = workbook.take(bytes.len() as u64);
    workbook.read_to_end(&mut stream).ok()?;
    let (_, entry) = records(&stream)
        .filter(|(kind, _)| *kind == SHEET)
        .nth(sheet)?;
    let start = u32::from_le_bytes(*entry.first_chunk()?) as usize;
    let mut hidden = Hidden::default();
    for (kind, data) in records(stream.get(start..)?) {
        let from_one = |at| Some(u32::from(word(data, at)?) + 1);
        match kind {
            COLUMNS if word(data, 8)? & 0x01 != 0 => {
                hidden.columns.push(from_one(0)?..=from_one(2)?)
            }
            ROW if word(data, 12)? & 0x20 != 0 => hidden.rows.push(from_one(0)?..=from_one(0)?),
            _ => {}
        }
    }
    Some(hidden)
}

/// Each record's kind and data, up to the one that ends this part of an XLS file.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    const END: u16 = 0x0a;
    std::iter::from_fn(move || {
        let kind = word(stream, 0).filter(|kind| *kind != END)?;
        let length = word(stream, 2)?.into();
        let (data, rest) = stream[4..].split_at_checked(length)?;
        stream = rest;
        Some((kind, data))
    })
}

fn word(data: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*data.get(at..)?.first_chunk()?))
}
