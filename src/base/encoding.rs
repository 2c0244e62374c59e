//! Bytes to text, whichever way an editor or spreadsheet saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub(crate) struct Decoded {
    pub text: String,
    /// The legacy encoding that was guessed, if the bytes were not Unicode.
    pub guessed: Option<&'static Encoding>,
}

/// A byte order mark overrules the guess.
pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    // The detector is slow, and most files are UTF-8.
    let likely = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    let (text, used, _) = likely.decode(bytes);
    Decoded {
        text: text.into_owned(),
        guessed: Some(used).filter(|used| ![UTF_8, UTF_16LE, UTF_16BE].contains(used)),
    }
}
