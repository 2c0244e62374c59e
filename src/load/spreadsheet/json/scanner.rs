//! Steps through a JSON file of any size, keeps the text that it has passed, and lets parts of that
//! be taken out again.
//!
//! `serde_json` parses each value in a window on the file, since it takes a stream only byte by
//! byte, which is many times slower.

use std::io::Read;
use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::base::json;
use crate::base::limits;

/// The least that is read from the file at a time.
const CHUNK_BYTES: usize = if cfg!(test) { 3 } else { 1 << 20 };

pub(super) enum Stop {
    /// What is kept has outgrown the limit of a text file.
    TooLong,
    Unreadable(String),
}

pub(super) struct Scanner<'a> {
    file: Box<dyn Read + 'a>,
    window: Vec<u8>,
    /// How much of the window has been passed.
    at: usize,
    /// Bytes of the file before the window.
    before: usize,
    kept: Vec<u8>,
    /// Whether the line ends of what is taken out stay.
    keeps_lines: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(file: Box<dyn Read + 'a>, keeps_lines: bool) -> Result<Self, Stop> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        let mut scanner = Self {
            file,
            window: Vec::new(),
            at: 0,
            before: 0,
            kept: Vec::new(),
            keeps_lines,
        };
        scanner.read_more()?;
        if scanner.window.starts_with(BYTE_ORDER_MARK) {
            scanner.at = BYTE_ORDER_MARK.len();
        }
        Ok(scanner)
    }

    /// False at the end of the file.
    fn read_more(&mut self) -> Result<bool, Stop> {
        self.window.drain(..self.at);
        self.before += std::mem::take(&mut self.at);
        if self.kept.len() + self.window.len() > limits::TEXT_FILE_BYTES {
            return Err(Stop::TooLong);
        }
        let mut more = (&mut self.file).take(self.window.len().max(CHUNK_BYTES) as u64);
        let read = more.read_to_end(&mut self.window);
        Ok(read.map_err(|error| Stop::Unreadable(error.to_string()))? > 0)
    }

    fn pass(&mut self, length: usize) {
        self.kept
            .extend_from_slice(&self.window[self.at..self.at + length]);
        self.at += length;
    }

    fn mistake(&self, what: &str) -> Stop {
        Stop::Unreadable(format!("{what} after byte {}", self.before + self.at))
    }

    /// The next sign that is not space; `None` at the end of the file.
    pub fn peek(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            let rest = self.window[self.at..].trim_ascii_start();
            let sign = rest.first().copied();
            self.pass(self.window.len() - self.at - rest.len());
            if sign.is_some() || !self.read_more()? {
                return Ok(sign);
            }
        }
    }

    /// Passes that sign if it is the next.
    pub fn skip(&mut self, sign: u8) -> Result<bool, Stop> {
        let is_next = self.peek()? == Some(sign);
        self.pass(is_next.into());
        Ok(is_next)
    }

    fn expect(&mut self, sign: u8) -> Result<(), Stop> {
        match self.peek()? {
            Some(next) if next == sign => {
                self.pass(1);
                Ok(())
            }
            Some(_) => Err(self.mistake(&format!("expected `{}`", char::from(sign)))),
            None => Err(self.mistake("the file stops short")),
        }
    }

    /// Whether the list or object that `close` ends has another item.
    pub fn has_item(&mut self, close: u8, is_first: bool) -> Result<bool, Stop> {
        let has_item = !self.skip(close)?;
        if has_item && !is_first {
            self.expect(b',')?;
        }
        Ok(has_item)
    }

    /// The key of an object's next item, if it has another.
    pub fn key(&mut self, is_first: bool) -> Result<Option<String>, Stop> {
        if !self.has_item(b'}', is_first)? {
            return Ok(None);
        }
        let key = self.value()?;
        self.expect(b':')?;
        Ok(Some(key))
    }

    pub fn value<T: DeserializeOwned>(&mut self) -> Result<T, Stop> {
        let mut is_last_window = false;
        loop {
            let rest = &self.window[self.at..];
            let mut values = serde_json::Deserializer::from_slice(rest).into_iter();
            let value = values.next();
            let length = values.byte_offset();
            // The window may have cut the value short, which a number does not show.
            match value {
                Some(Ok(value)) if length < rest.len() || is_last_window => {
                    self.pass(length);
                    return Ok(value);
                }
                Some(Err(error))
                    if !error.is_eof()
                        && (is_last_window || rest.len() > limits::TEXT_FILE_BYTES / 2) =>
                {
                    return Err(self.mistake(&json::reason(&error)));
                }
                _ if is_last_window => return Err(self.mistake("the file stops short")),
                _ => is_last_window = !self.read_more()?,
            }
        }
    }

    /// The length of the text that is kept.
    pub fn position(&self) -> usize {
        self.kept.len()
    }

    pub fn take_out(&mut self, span: Range<usize>) {
        let lines = if self.keeps_lines {
            self.kept[span.clone()]
                .iter()
                .filter(|byte| **byte == b'\n')
                .count()
        } else {
            0
        };
        self.kept.splice(span, std::iter::repeat_n(b'\n', lines));
    }

    /// For the item after `position`, which is to be the first of its list or object.
    pub fn blank_comma(&mut self, position: usize) {
        let sign = self.kept[position..]
            .iter_mut()
            .find(|byte| !byte.is_ascii_whitespace());
        if let Some(comma @ b',') = sign {
            *comma = b' ';
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.kept
    }
}
