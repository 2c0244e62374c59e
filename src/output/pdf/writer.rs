//! The bytes of a PDF, written object by object.

use std::io::{self, BufWriter, Write};

use lopdf::{Dictionary, Object, ObjectId, StringFormat};
use rustc_hash::FxHashMap;

use super::resource::Resource;
use crate::assets::files::cause;
use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem};

pub(in crate::output) struct PdfWriter<'a> {
    out: BufWriter<&'a mut dyn Write>,
    length: u64,
    /// Where each object starts, by its number.
    offsets: Vec<Option<u64>>,
    /// The resources that are written, by their digests.
    resources: FxHashMap<Digest, ObjectId>,
    digest: Digest,
}

impl<'a> PdfWriter<'a> {
    /// A PDF of that `version`, such as `1.7`. Resources are numbered after `last_number`.
    pub fn new(out: &'a mut dyn Write, version: &str, last_number: u32) -> Result<Self, Problem> {
        let mut writer = Self {
            out: BufWriter::with_capacity(1 << 16, out),
            length: 0,
            offsets: vec![None; last_number as usize + 1],
            resources: FxHashMap::default(),
            digest: Digest::default(),
        };
        writer.put(format!("%PDF-{version}\n").as_bytes())?;
        writer.put(b"%\xbb\xad\xc0\xde\n")?;
        Ok(writer)
    }

    pub fn object(&mut self, id: ObjectId, object: &Object) -> Result<(), Problem> {
        let bytes = self.start(id, object)?;
        self.digest = self.digest.bytes(bytes);
        self.put(b"\nendobj\n")
    }

    /// Writes it as a new object.
    pub fn add(&mut self, dictionary: Dictionary) -> Result<ObjectId, Problem> {
        let id = self.reserve();
        self.object(id, &dictionary.into()).map(|()| id)
    }

    /// Writes a new stream of `bytes`, which are deflated already.
    pub fn add_deflated(
        &mut self,
        mut dictionary: Dictionary,
        bytes: &[u8],
    ) -> Result<ObjectId, Problem> {
        dictionary.set("Filter", "FlateDecode");
        self.digest = self.digest.bytes(bytes);
        let id = self.reserve();
        self.stream(id, dictionary, bytes).map(|()| id)
    }

    /// A number for an object that is about to be written.
    pub fn reserve(&mut self) -> ObjectId {
        self.offsets.push(None);
        (self.offsets.len() as u32 - 1, 0)
    }

    /// The same, for an object that drawing knows as `resource`.
    pub(super) fn reserve_for(&mut self, resource: &Resource) -> ObjectId {
        let id = self.reserve();
        self.resources.insert(resource.digest, id);
        self.digest = self.digest.and(resource.digest);
        id
    }

    /// Writes it and all that it links to, unless that has been done.
    pub(super) fn resource(&mut self, resource: &Resource) -> Result<ObjectId, Problem> {
        if let Some(id) = self.resources.get(&resource.digest) {
            return Ok(*id);
        }
        let dictionary = self.linked(resource)?;
        let id = self.reserve_for(resource);
        match &*resource.stream() {
            Some(bytes) => self.stream(id, dictionary, bytes)?,
            None => self.object(id, &dictionary.into())?,
        }
        Ok(id)
    }

    /// Writes a page's `content` as the object `id`, and returns the resources that the page must name.
    pub(super) fn page_content(
        &mut self,
        id: ObjectId,
        content: &Resource,
    ) -> Result<Object, Problem> {
        let mut dictionary = self.linked(content)?;
        let names = dictionary.remove(b"Resources");
        self.digest = self.digest.and(content.digest);
        self.stream(
            id,
            dictionary,
            content.stream().as_deref().map_or(&[], Vec::as_slice),
        )?;
        Ok(names.unwrap_or_else(|| Dictionary::new().into()))
    }

    pub fn finish(mut self, mut trailer: Dictionary) -> Result<(), Problem> {
        // In place of a random one, so that the same input gives the same bytes.
        let halves = [0, 1].map(|half| self.digest.number(half).0.to_be_bytes());
        let id = Object::String(halves.concat(), StringFormat::Hexadecimal);
        trailer.set("ID", vec![id; 2]);
        self.write_index(trailer).map_err(unwritable)
    }

    /// Writes what it links to, and returns its dictionary with references to those.
    fn linked(&mut self, resource: &Resource) -> Result<Dictionary, Problem> {
        let links = resource.links.iter().map(|link| self.resource(link));
        let links = links.collect::<Result<Vec<_>, _>>()?;
        let mut dictionary = resource.dictionary.clone();
        resolve_links(&mut dictionary, &links);
        Ok(dictionary)
    }

    pub fn stream(
        &mut self,
        id: ObjectId,
        mut dictionary: Dictionary,
        bytes: &[u8],
    ) -> Result<(), Problem> {
        dictionary.set("Length", bytes.len() as i64);
        self.start(id, &dictionary.into())?;
        self.put(b"\nstream\n")?;
        self.put(bytes)?;
        self.put(b"\nendstream\nendobj\n")
    }

    fn put(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        self.length += bytes.len() as u64;
        self.out.write_all(bytes).map_err(unwritable)
    }

    /// Returns what it wrote.
    fn start(&mut self, (number, _): ObjectId, object: &Object) -> Result<Vec<u8>, Problem> {
        self.offsets[number as usize] = Some(self.length);
        let mut bytes = format!("{number} 0 obj\n").into_bytes();
        lopdf::Writer::write_object(&mut bytes, object).map_err(unwritable)?;
        self.put(&bytes)?;
        Ok(bytes)
    }

    fn write_index(&mut self, mut trailer: Dictionary) -> io::Result<()> {
        write!(self.out, "xref\n0 {}\n", self.offsets.len())?;
        for offset in &self.offsets {
            match offset {
                Some(offset) => writeln!(self.out, "{offset:010} 00000 n ")?,
                None => writeln!(self.out, "0000000000 65535 f ")?,
            }
        }
        trailer.set("Size", self.offsets.len() as i64);
        writeln!(self.out, "trailer")?;
        lopdf::Writer::write_object(&mut self.out, &trailer.into())?;
        write!(self.out, "\nstartxref\n{}\n%%EOF\n", self.length)?;
        self.out.flush()
    }
}

/// Puts real references in place of a resource's, which are indexes into `links`.
fn resolve_links(dictionary: &mut Dictionary, links: &[ObjectId]) {
    let mut values: Vec<&mut Object> = dictionary.iter_mut().map(|(_, value)| value).collect();
    while let Some(value) = values.pop() {
        match value {
            Object::Reference(id) => *id = links.get(id.0 as usize).copied().unwrap_or_default(),
            Object::Array(items) => values.extend(items),
            Object::Dictionary(entries) => resolve_links(entries, links),
            _ => {}
        }
    }
}

fn unwritable(error: io::Error) -> Problem {
    let message = format!("the PDF cannot be written: {}", cause(&error));
    Problem::error(Code::CannotWrite, message)
}
