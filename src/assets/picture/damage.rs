//! Finds files that were cut short or spoilt, which decoders fill with grey in silence.

use image::ImageFormat;

const CUT_SHORT: &str = "the file stops before the picture does";
pub(super) const UNREADABLE: &str = "part of the file cannot be read";

/// Returns how many colour channels it has.
pub(super) fn jpeg(bytes: &[u8]) -> Result<u8, &'static str> {
    let mut at = 2;
    let mut channels = 0;
    loop {
        // Some programs pad between segments.
        at += bytes
            .get(at..)
            .and_then(|rest| {
                rest.windows(2)
                    .position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 0xff))
            })
            .ok_or(CUT_SHORT)?;
        let [_, marker, high, low, ..] = bytes[at..] else {
            return Err(CUT_SHORT);
        };
        let end = at + 2 + usize::from(u16::from_be_bytes([high, low]));
        match marker {
            0xc0..=0xc2 => channels = *bytes.get(at + 9).ok_or(CUT_SHORT)?,
            0xda => {
                // The end marker cannot occur inside the data, and is nearly always last.
                let whole = bytes
                    .get(end..)
                    .is_some_and(|data| data.windows(2).rev().any(|pair| pair == [0xff, 0xd9]));
                return whole.then_some(channels).ok_or(CUT_SHORT);
            }
            _ => {}
        }
        at = end;
    }
}

pub(super) fn container(bytes: &[u8], format: ImageFormat) -> Result<(), &'static str> {
    let word = |at: usize| {
        bytes
            .get(at..)
            .and_then(<[u8]>::first_chunk::<4>)
            .copied()
            .ok_or(CUT_SHORT)
    };
    match format {
        ImageFormat::WebP if u32::from_le_bytes(word(4)?) as usize > bytes.len() - 8 => {
            Err(CUT_SHORT)
        }
        ImageFormat::Png => {
            let mut at = 8;
            while &word(at + 4)? != b"IEND" {
                let end = (at + 8).saturating_add(u32::from_be_bytes(word(at)?) as usize);
                let stored = u32::from_be_bytes(word(end)?);
                let mut sum = flate2::Crc::new();
                sum.update(&bytes[at + 4..end]);
                if &word(at + 4)? == b"IDAT" && sum.sum() != stored {
                    return Err(UNREADABLE);
                }
                at = end + 4;
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
