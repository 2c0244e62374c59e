//! Finds damage and excess before a page is drawn. hayro draws what it can of a damaged page
//! without a word, and sets no limits.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::Filter;
use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::content::ops::TypedInstruction;
use hayro::hayro_syntax::object::{Dict, Name, Object, ObjectIdentifier, Stream};
use hayro::hayro_syntax::page::{Page, Resources};
use kurbo::Size;
use rustc_hash::FxHashMap;

use crate::base::limits;

/// hayro leaves out forms that lie deeper.
const NESTING: usize = 50;
/// What placing a form or picture counts for, in bytes of content, since it is slow even if small.
const PLACING: u64 = 200;

pub(super) enum Flaw {
    Damaged,
    /// The rest of a sentence that starts with the page.
    PastLimit(String),
}

/// What is wrong with the file's start or end, as the rest of a sentence.
pub(super) fn of_file(bytes: &[u8]) -> Option<&'static str> {
    let last = |bytes: &[u8], word: &[u8]| bytes.windows(word.len()).rposition(|part| part == word);
    if bytes.is_empty() {
        return Some("is an empty file");
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Some("is only a placeholder from Git LFS");
    }
    if last(&bytes[..bytes.len().min(2000)], b"%PDF-").is_none() {
        return Some("is not a PDF, whatever its name says");
    }
    let tail = &bytes[bytes.len().saturating_sub(1 << 20)..];
    let is_whole = last(tail, b"%%EOF").is_some_and(|end| last(&tail[end..], b" obj").is_none());
    (!is_whole).then_some("is damaged: its end is missing")
}

pub(super) fn of_page(page: &Page, size: Size) -> Result<(), Flaw> {
    let limit = *limits::PIECE_MM.end();
    if size.max_side() > limit.into() {
        let why = format!(
            "is {:.0} mm long, and the limit is {limit} mm",
            size.max_side()
        );
        return Err(Flaw::PastLimit(why));
    }
    let streams: Vec<Option<Stream>> = match page.raw().get::<Object>("Contents") {
        Some(Object::Array(parts)) => {
            let mut found = parts.iter::<Stream>();
            parts.raw_iter().map(|_| found.next()).collect()
        }
        Some(Object::Stream(stream)) => vec![Some(stream)],
        _ if page.raw().get_ref("Contents").is_some() => vec![None],
        _ => Vec::new(),
    };
    let mut unpacked = 0;
    for stream in streams {
        unpacked += unpacked_length(&stream.ok_or(Flaw::Damaged)?, limits::PDF_CONTENT_BYTES)?;
        within_limit(unpacked)?;
    }
    let content = page.page_stream().unwrap_or_default();
    weight(content, page.resources(), 0, &mut FxHashMap::default()).map(drop)
}

fn within_limit(bytes: u64) -> Result<u64, Flaw> {
    let limit = limits::PDF_CONTENT_BYTES;
    if bytes <= limit {
        return Ok(bytes);
    }
    let why = format!("is past the limit of {} MB of drawing", limit / 1_000_000);
    Err(Flaw::PastLimit(why))
}

/// The bytes of `content`, with those of each form as often as it is placed.
fn weight(
    content: &[u8],
    resources: &Resources,
    depth: usize,
    known: &mut FxHashMap<ObjectIdentifier, u64>,
) -> Result<u64, Flaw> {
    if depth > NESTING {
        return Err(Flaw::Damaged);
    }
    let mut total = within_limit(content.len() as u64)?;
    let mut instructions = TypedIter::new(content);
    while let Some(instruction) = instructions.next() {
        let TypedInstruction::XObject(placed) = instruction else {
            continue;
        };
        let stream = resources.get_x_object(placed.0).ok_or(Flaw::Damaged)?;
        let own = match known.get(&stream.obj_id()) {
            Some(own) => *own,
            None if is_picture(&stream) => check_picture(&stream).map(|()| 0)?,
            None => {
                within_limit(unpacked_length(&stream, limits::PDF_CONTENT_BYTES)?)?;
                let content = stream.decoded_data().map_err(|_| Flaw::Damaged)?;
                let inner = stream.dict().get::<Dict>("Resources").map(Resources::new);
                let inner = inner.unwrap_or_else(|| resources.clone());
                weight(&content, &inner, depth + 1, known)?
            }
        };
        known.insert(stream.obj_id(), own);
        total = within_limit(total + own + PLACING)?;
    }
    Ok(total)
}

fn is_picture(stream: &Stream) -> bool {
    stream.dict().get::<Name>("Subtype").as_deref() == Some(b"Image")
}

fn check_picture(picture: &Stream) -> Result<(), Flaw> {
    let mask = picture.dict().get::<Stream>("SMask");
    for stream in [picture].into_iter().chain(&mask) {
        let [width, height] =
            ["Width", "Height"].map(|side| stream.dict().get::<u32>(side).unwrap_or(0));
        let pixels = u64::from(width) * u64::from(height);
        if pixels > limits::PICTURE_PIXELS {
            return Err(Flaw::PastLimit(format!(
                "has a picture of {width} x {height} pixels, and the limit is {} megapixels",
                limits::PICTURE_PIXELS / 1_000_000
            )));
        }
        // Four inks of two bytes each, with room for a small picture's padding.
        let most = pixels * 9 + (1 << 20);
        if unpacked_length(stream, most)? > most {
            return Err(Flaw::Damaged);
        }
    }
    Ok(())
}

/// Counts no further than just past `most`, and keeps nothing.
fn unpacked_length(stream: &Stream, most: u64) -> Result<u64, Flaw> {
    let packed = stream.raw_data();
    let mut reader: Box<dyn Read> = Box::new(&packed[..]);
    let filters = stream.filters().into_iter();
    for _ in filters.take_while(|filter| *filter == Filter::FlateDecode) {
        reader = Box::new(ZlibDecoder::new(reader));
    }
    let mut reader = reader.take(most + 1);
    match io::copy(&mut reader, &mut io::sink()) {
        // Some programs leave off the checksum, which does no harm.
        Err(error) if error.kind() != io::ErrorKind::UnexpectedEof => Err(Flaw::Damaged),
        _ => Ok(most + 1 - reader.limit()),
    }
}
