//! The bytes of a PDF, written object by object, so that a deck of any size need not fit in memory.

use std::io::{self, BufWriter, Seek, Write};

use lopdf::{Dictionary, Object, ObjectId, Writer};
use tempfile::SpooledTempFile;

/// A larger PDF waits in a nameless temporary file.
const MOST_IN_MEMORY: usize = 16 << 20;
const HEADER: &[u8] = b"%PDF-1.7\n%\xbb\xad\xc0\xde\n";

pub(super) struct Spool {
    file: BufWriter<SpooledTempFile>,
    length: u64,
    /// Where each object starts, by its number.
    offsets: Vec<Option<u64>>,
}

/// A finished PDF.
pub(crate) struct Pdf(SpooledTempFile);

impl Spool {
    pub fn new() -> io::Result<Self> {
        let file = BufWriter::new(tempfile::spooled_tempfile(MOST_IN_MEMORY));
        let mut spool = Self {
            file,
            length: 0,
            offsets: vec![None],
        };
        spool.put(HEADER).map(|()| spool)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len() as u64;
        self.file.write_all(bytes)
    }

    fn start(&mut self, (number, _): ObjectId, object: &Object) -> io::Result<()> {
        self.offsets
            .resize(self.offsets.len().max(number as usize + 1), None);
        self.offsets[number as usize] = Some(self.length);
        let mut bytes = format!("{number} 0 obj\n").into_bytes();
        Writer::write_object(&mut bytes, object)?;
        self.put(&bytes)
    }

    pub fn object(&mut self, id: ObjectId, object: &Object) -> io::Result<()> {
        self.start(id, object)?;
        self.put(b"\nendobj\n")
    }

    pub fn stream(
        &mut self,
        id: ObjectId,
        mut dictionary: Dictionary,
        bytes: &[u8],
    ) -> io::Result<()> {
        dictionary.set("Length", bytes.len() as i64);
        self.start(id, &dictionary.into())?;
        [b"\nstream\n", bytes, b"\nendstream\nendobj\n"]
            .into_iter()
            .try_for_each(|part| self.put(part))
    }

    pub fn finish(mut self, mut trailer: Dictionary) -> io::Result<Pdf> {
        write!(self.file, "xref\n0 {}\n", self.offsets.len())?;
        for offset in &self.offsets {
            match offset {
                Some(offset) => writeln!(self.file, "{offset:010} 00000 n ")?,
                None => writeln!(self.file, "0000000000 65535 f ")?,
            }
        }
        trailer.set("Size", self.offsets.len() as i64);
        writeln!(self.file, "trailer")?;
        Writer::write_object(&mut self.file, &trailer.into())?;
        write!(self.file, "\nstartxref\n{}\n%%EOF\n", self.length)?;
        Ok(Pdf(self.file.into_inner()?))
    }
}

impl Pdf {
    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        match self.0.into_inner() {
            tempfile::SpooledData::InMemory(bytes) => out.write_all(bytes.get_ref()),
            tempfile::SpooledData::OnDisk(mut file) => {
                file.rewind()?;
                io::copy(&mut io::BufReader::with_capacity(1 << 18, file), out).map(drop)
            }
        }
    }
}
