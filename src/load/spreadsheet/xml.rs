//! The XML files inside a workbook, read one tag at a time.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::events::BytesStart;
use quick_xml::{Reader, XmlVersion};

pub(super) type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn archive(bytes: &[u8]) -> Option<Archive<'_>> {
    zip::ZipArchive::new(Cursor::new(bytes)).ok()
}

/// Every element has a start and an end, even an empty one.
pub(super) fn reader<'a>(
    archive: &'a mut Archive,
    path: &str,
) -> Option<Reader<impl BufRead + 'a>> {
    let mut reader = Reader::from_reader(BufReader::new(archive.by_name(path).ok()?));
    reader.config_mut().expand_empty_elements = true;
    Some(reader)
}

/// By its name without any prefix.
pub(super) fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .flatten()
        .find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::default()).ok()?.into())
}

pub(super) fn whole(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}
