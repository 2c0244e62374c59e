//! A zlib stream made of parts that are compressed apart, so that a part can be used again.

use std::cell::RefCell;

use flate2::{Compress, Compression, FlushCompress};
use zlib_rs::adler32::{adler32, adler32_combine};

const HEADER: [u8; 2] = [0x78, 0x5e];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

thread_local! {
    /// Making a compressor costs more than a page of text does, and scatters the heap.
    static COMPRESSOR: RefCell<(Compress, Vec<u8>)> = RefCell::new((
        Compress::new(Compression::new(2), false),
        vec![0; 64 << 10],
    ));
}

/// Whole blocks that refer to nothing before them.
pub(super) struct DeflatedPart {
    pub blocks: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl DeflatedPart {
    /// Compresses all that `produce` hands to its argument, which may not itself compress.
    pub fn new(produce: impl FnOnce(&mut dyn FnMut(&[u8]))) -> Self {
        let mut part = Self {
            blocks: Vec::new(),
            checksum: 1,
            length: 0,
        };
        COMPRESSOR.with_borrow_mut(|(compressor, spill)| {
            compressor.reset();
            let mut feed = |mut bytes: &[u8], flush| {
                part.checksum = adler32(part.checksum, bytes);
                part.length += bytes.len() as u64;
                loop {
                    let read = compressor.total_in();
                    let written = compressor.total_out();
                    // It fails only if it is misused.
                    let is_sound = compressor.compress(bytes, spill, flush).is_ok();
                    let written = (compressor.total_out() - written) as usize;
                    part.blocks.extend_from_slice(&spill[..written]);
                    bytes = &bytes[(compressor.total_in() - read) as usize..];
                    if !is_sound || (bytes.is_empty() && written < spill.len()) {
                        break;
                    }
                }
            };
            produce(&mut |bytes| feed(bytes, FlushCompress::None));
            feed(&[], FlushCompress::Sync);
        });
        part
    }
}

pub(super) fn joined<'a>(parts: impl Iterator<Item = &'a DeflatedPart> + Clone) -> Vec<u8> {
    let mut stream =
        Vec::with_capacity(parts.clone().map(|part| part.blocks.len()).sum::<usize>() + 8);
    stream.extend(HEADER);
    let mut checksum = 1;
    for part in parts {
        stream.extend_from_slice(&part.blocks);
        checksum = adler32_combine(checksum, part.checksum, part.length);
    }
    stream.extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
    stream
}

pub(super) fn whole(bytes: &[u8]) -> Vec<u8> {
    joined([&DeflatedPart::new(|feed| feed(bytes))].into_iter())
}
