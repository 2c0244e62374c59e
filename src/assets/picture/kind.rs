//! Tells what a file really is, whatever its name says.

use image::ImageFormat;

use crate::base::problem::{Code, Problem};

/// The format of a picture that can be read.
pub(crate) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let readable = [
        ImageFormat::Png,
        ImageFormat::Jpeg,
        ImageFormat::WebP,
        ImageFormat::Gif,
    ];
    image::guess_format(bytes)
        .ok()
        .filter(|format| readable.contains(format))
}

/// The error for a file that is no such picture.
pub(super) fn refusal(name: &str, bytes: &[u8]) -> Problem {
    const CONVERT: &str = "open it in a picture editor and save it as PNG or JPEG";
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]).to_lowercase();
    let other = match bytes {
        [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', ..] => Some("an AVIF"),
        [
            _,
            _,
            _,
            _,
            b'f',
            b't',
            b'y',
            b'p',
            b'h' | b'm',
            b'e' | b'i',
            ..,
        ] => Some("an HEIC"),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => Some("a TIFF"),
        [b'B', b'M', ..] => Some("a BMP"),
        [b'8', b'B', b'P', b'S', ..] => Some("a Photoshop"),
        [b'%', b'P', b'D', b'F', ..] => Some("a PDF or Illustrator"),
        _ => None,
    };
    let (what, advice) = match other {
        Some(other) => (
            format!("is {other} file, which cardpress cannot read"),
            CONVERT,
        ),
        None if bytes.is_empty() => ("is an empty file".into(), "copy or download it again"),
        None if start.contains("<html") || start.contains("<!doctype html") => (
            "is really a web page".into(),
            "open the page, and save the picture that is on it",
        ),
        None if start.starts_with("version https://git-lfs") => (
            "is only a placeholder from Git LFS".into(),
            "run `git lfs pull` to fetch the real one",
        ),
        None => ("is not a PNG, JPEG, WebP, GIF or SVG".into(), CONVERT),
    };
    Problem::error(
        Code::PictureUnreadable,
        format!("the picture {name} {what}"),
    )
    .about(name)
    .help(advice)
}
