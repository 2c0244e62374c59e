//! Keeps the text of a JSON file as a parser reads it, and lets parts be taken out again.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use crate::base::limits;

pub(super) struct Recording {
    text: RefCell<Vec<u8>>,
    /// Whether the line ends of what is taken out stay.
    keeps_lines: bool,
}

impl Recording {
    pub fn new(keeps_lines: bool) -> Self {
        Self {
            text: RefCell::default(),
            keeps_lines,
        }
    }

    /// What the parser should read. It fails once the recording is too long.
    pub fn reader<'a>(&'a self, file: impl Read + 'a) -> io::Result<impl Read + 'a> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        let mut file = BufReader::new(file);
        if file.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            file.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Recorder {
            bytes: file.bytes(),
            text: &self.text,
        })
    }

    /// Where the last value ended. To find the end of a number, the parser has read one sign more.
    pub fn position(&self) -> usize {
        let text = self.text.borrow();
        text.len() - usize::from(text.ends_with(b","))
    }

    pub fn take_out(&self, span: Range<usize>) {
        let mut text = self.text.borrow_mut();
        let lines = if self.keeps_lines {
            text[span.clone()]
                .iter()
                .filter(|byte| **byte == b'\n')
                .count()
        } else {
            0
        };
        text.splice(span, std::iter::repeat_n(b'\n', lines));
    }

    /// For the item after `position`, which is to be the first of its list or object.
    pub fn blank_comma(&self, position: usize) {
        let mut text = self.text.borrow_mut();
        let sign = text[position..]
            .iter_mut()
            .find(|byte| !byte.is_ascii_whitespace());
        if let Some(comma @ b',') = sign {
            *comma = b' ';
        }
    }

    pub fn is_too_long(&self) -> bool {
        self.text.borrow().len() > limits::TEXT_FILE_BYTES
    }

    pub fn finish(self) -> Vec<u8> {
        self.text.into_inner()
    }
}

struct Recorder<'a, R> {
    bytes: io::Bytes<BufReader<R>>,
    text: &'a RefCell<Vec<u8>>,
}

impl<R: Read> Read for Recorder<'_, R> {
    /// One byte at a time, so that the recording never runs ahead of the parser.
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut text = self.text.borrow_mut();
        if text.len() > limits::TEXT_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let Some(first) = buffer.first_mut() else {
            return Ok(0);
        };
        let Some(byte) = self.bytes.next() else {
            return Ok(0);
        };
        *first = byte?;
        text.push(*first);
        Ok(1)
    }
}
