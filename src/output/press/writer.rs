//! A PDF 1.4 file, written object by object, so that no deck has to fit in memory.

use std::io::{self, Write};

use lopdf::{Dictionary, Object, ObjectId, StringFormat};

use crate::base::digest::Digest;

pub(super) struct ObjectWriter<'a> {
    out: &'a mut dyn Write,
    length: usize,
    /// Where each object starts, from the first.
    offsets: Vec<usize>,
    digest: Digest,
}

impl<'a> ObjectWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> io::Result<Self> {
        let mut writer = Self {
            out,
            length: 0,
            offsets: Vec::new(),
            digest: Digest::default(),
        };
        writer.put(b"%PDF-1.4\n%\xbb\xad\xc0\xde\n")?;
        Ok(writer)
    }

    /// The number of an object that others refer to before it is [written](Self::write).
    pub fn reserve(&mut self) -> ObjectId {
        self.offsets.push(0);
        (self.offsets.len() as u32, 0)
    }

    pub fn write(&mut self, id: ObjectId, dictionary: Dictionary) -> io::Result<()> {
        self.start(id, dictionary)?;
        self.put(b"\nendobj\n")
    }

    pub fn add(&mut self, dictionary: Dictionary) -> io::Result<ObjectId> {
        let id = self.reserve();
        self.write(id, dictionary).map(|()| id)
    }

    pub fn add_deflated(
        &mut self,
        mut dictionary: Dictionary,
        bytes: &[u8],
    ) -> io::Result<ObjectId> {
        dictionary.set("Filter", "FlateDecode");
        dictionary.set("Length", bytes.len() as i64);
        let id = self.reserve();
        self.start(id, dictionary)?;
        self.put(b"\nstream\n")?;
        self.put(bytes)?;
        self.put(b"\nendstream\nendobj\n").map(|()| id)
    }

    pub fn finish(self, mut trailer: Dictionary) -> io::Result<()> {
        // In place of a random one, so that the same input gives the same bytes.
        let halves = [0, 1].map(|half| self.digest.number(half).0.to_be_bytes());
        let id = Object::String(halves.concat(), StringFormat::Hexadecimal);
        let size = self.offsets.len() + 1;
        trailer.set("ID", vec![id; 2]);
        trailer.set("Size", size as i64);
        let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n").into_bytes();
        for offset in &self.offsets {
            writeln!(index, "{offset:010} 00000 n ")?;
        }
        writeln!(index, "trailer")?;
        lopdf::Writer::write_object(&mut index, &trailer.into())?;
        write!(index, "\nstartxref\n{}\n%%EOF\n", self.length)?;
        self.out.write_all(&index)
    }

    fn start(&mut self, (number, _): ObjectId, dictionary: Dictionary) -> io::Result<()> {
        self.offsets[number as usize - 1] = self.length;
        let mut bytes = format!("{number} 0 obj\n").into_bytes();
        lopdf::Writer::write_object(&mut bytes, &dictionary.into())?;
        self.put(&bytes)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.length += bytes.len();
        self.digest = self.digest.bytes(bytes);
        self.out.write_all(bytes)
    }
}
