//! Bytes to text, whichever way an editor or spreadsheet saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub(crate) struct Decoded {
    pub text: String,
    /// The legacy encoding that was guessed, if the bytes were not Unicode.
    pub guessed: Option<&'static Encoding>,
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    let unicode = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| unmarked_utf16(bytes))
        .or_else(|| std::str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let encoding = unicode.unwrap_or_else(|| {
        let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, chardetng::Utf8Detection::Deny)
    });
    Decoded {
        text: encoding.decode(bytes).0.into_owned(),
        guessed: unicode.is_none().then_some(encoding),
    }
}

/// UTF-16 with no byte order mark gives itself away by the zero bytes of spaces, digits and commas.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(4096)];
    let zeros = |skip| {
        start
            .iter()
            .skip(skip)
            .step_by(2)
            .filter(|byte| **byte == 0)
            .count()
    };
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > start.len() / 20 && odd > even * 4 => Some(UTF_16LE),
        (even, odd) if even > start.len() / 20 && even > odd * 4 => Some(UTF_16BE),
        _ => None,
    }
}
