//! Puts pages and their resources into a document. This is the only file that knows printpdf.
//!
//! printpdf copies every stream that it is given, so it makes the document with one blank page, and each stream
//! goes straight to the spool.

use lopdf::{
    Bookmark, Dictionary, Document, Object, ObjectId, StringFormat, dictionary, text_string,
};
use printpdf::{Mm, PdfDocument, PdfPage, PdfSaveOptions};
use rustc_hash::FxHashMap;

use super::resource::{Resource, numbers};
use super::writer::{Pdf, Spool};
use crate::assets::files::cause;
use crate::base::digest::Digest;
use crate::base::problem::Problem;
use crate::base::units::{MM_PER_POINT, Size};
use crate::model::print::Backs;

pub(super) struct Assembly {
    document: Document,
    spool: Spool,
    ids: FxHashMap<Digest, ObjectId>,
    /// Every page starts as a copy of this.
    blank_page: Dictionary,
    pages: Vec<Object>,
    identity: Digest,
}

impl Assembly {
    pub fn new(title: &str) -> Result<Self, Problem> {
        let mut skeleton = PdfDocument::new(title);
        skeleton
            .pages
            .push(PdfPage::new(Mm(1.0), Mm(1.0), Vec::new()));
        let mut document = skeleton.to_lopdf_document(&PdfSaveOptions::default(), &mut Vec::new());
        let blank_page = take_page(&mut document).map_err(malformed)?;
        // No date and no random id, so that the same input gives the same bytes.
        let info = document
            .trailer
            .get(b"Info")
            .and_then(Object::as_reference)
            .map_err(malformed)?;
        document.set_object(
            info,
            dictionary! { "Title" => text_string(title), "Producer" => text_string("cardpress") },
        );
        Ok(Self {
            blank_page,
            pages: Vec::new(),
            document,
            spool: Spool::new().map_err(no_room)?,
            ids: FxHashMap::default(),
            identity: Digest::of(title),
        })
    }

    /// Stores it and all that it links to, unless that has been done.
    pub fn add(&mut self, resource: &Resource) -> Result<ObjectId, Problem> {
        if let Some(id) = self.ids.get(&resource.digest) {
            return Ok(*id);
        }
        let dictionary = self.linked(resource)?;
        let id = self.document.new_object_id();
        self.ids.insert(resource.digest, id);
        let stored = match &resource.stream {
            Some(bytes) => self.spool.stream(id, dictionary, bytes),
            None => self.spool.object(id, &dictionary.into()),
        };
        stored.map(|()| id).map_err(no_room)
    }

    /// `content` is a stream with the page's `/Resources` in its dictionary.
    pub fn add_page(
        &mut self,
        size: Size,
        content: &Resource,
        bookmark: Option<&str>,
    ) -> Result<(), Problem> {
        let id = self.document.new_object_id();
        let stream = self.document.new_object_id();
        self.pages.push(id.into());
        self.identity = self.identity.and(content.digest);
        bookmark.map(|title| {
            self.document
                .add_bookmark(Bookmark::new(title.into(), [0.0; 3], 0, id), None)
        });
        let mut page = self.blank_page.clone();
        let mut dictionary = self.linked(content)?;
        page.set("Contents", stream);
        page.set(
            "Resources",
            dictionary
                .remove(b"Resources")
                .unwrap_or_else(|| Dictionary::new().into()),
        );
        // printpdf would round the size to whole points, which puts backs up to 0.2 mm off.
        page.set(
            "MediaBox",
            numbers(&[
                0.0,
                0.0,
                size.width / MM_PER_POINT,
                size.height / MM_PER_POINT,
            ]),
        );
        self.spool
            .stream(
                stream,
                dictionary,
                content.stream.as_deref().map_or(&[], Vec::as_slice),
            )
            .map_err(no_room)?;
        self.spool.object(id, &page.into()).map_err(no_room)
    }

    pub fn finish(self, duplex: Option<Backs>) -> Result<Pdf, Problem> {
        let Self {
            mut document,
            mut spool,
            identity,
            blank_page,
            pages,
            ..
        } = self;
        let tree = blank_page.get(b"Parent").and_then(Object::as_reference);
        let tree = tree
            .and_then(|id| document.get_dictionary_mut(id))
            .map_err(malformed)?;
        tree.set("Count", pages.len() as i64);
        tree.set("Kids", pages);
        let outline = document.build_outline();
        let catalog = document.catalog_mut().map_err(malformed)?;
        if let Some(outline) = outline {
            catalog.set("Outlines", outline);
            catalog.set("PageMode", "UseOutlines");
        }
        let duplex = match duplex {
            Some(Backs::ShortEdge) => "DuplexFlipShortEdge",
            Some(_) => "DuplexFlipLongEdge",
            None => "Simplex",
        };
        let preferences = dictionary! {
            "PrintScaling" => "None", "Duplex" => duplex, "PickTrayByPDFSize" => true, "DisplayDocTitle" => true,
        };
        catalog.set("ViewerPreferences", preferences);
        let halves = [identity, identity.number(1)].map(|half| half.0.to_be_bytes());
        document.trailer.set(
            "ID",
            vec![Object::String(halves.concat(), StringFormat::Hexadecimal); 2],
        );
        document
            .objects
            .iter()
            .try_for_each(|(id, object)| spool.object(*id, object))
            .map_err(no_room)?;
        spool.finish(document.trailer).map_err(no_room)
    }

    /// Its dictionary, with real references in place of links.
    fn linked(&mut self, resource: &Resource) -> Result<Dictionary, Problem> {
        fn resolve(object: &mut Object, ids: &[ObjectId]) {
            match object {
                Object::Reference(id) => *id = ids.get(id.0 as usize).copied().unwrap_or_default(),
                Object::Array(items) => {
                    for item in items.iter_mut() {
                        resolve(item, ids);
                    }
                }
                Object::Dictionary(entries) => {
                    for (_, value) in entries.iter_mut() {
                        resolve(value, ids);
                    }
                }
                _ => {}
            }
        }
        let ids = resource
            .links
            .iter()
            .map(|link| self.add(link))
            .collect::<Result<Vec<_>, _>>()?;
        let mut dictionary = resource.dictionary.clone();
        for (_, value) in dictionary.iter_mut() {
            resolve(value, &ids);
        }
        Ok(dictionary)
    }
}

/// Removes the only page, and returns what it has in common with any other.
fn take_page(document: &mut Document) -> Result<Dictionary, lopdf::Error> {
    let id = document.page_iter().next().unwrap_or_default();
    let mut page = document.get_dictionary(id)?.clone();
    document.objects.remove(&id);
    for own in ["Contents", "Resources", "TrimBox", "CropBox", "Annots"] {
        page.remove(own.as_bytes())
            .and_then(|value| document.objects.remove(&value.as_reference().ok()?));
    }
    Ok(page)
}

fn malformed(error: lopdf::Error) -> Problem {
    Problem::error(format!("the PDF cannot be put together: {error}"))
}

fn no_room(error: std::io::Error) -> Problem {
    Problem::error(format!(
        "this large PDF cannot be kept in the folder for temporary files: {}",
        cause(&error)
    ))
    .help(format!(
        "make room in {}, or name another folder in TMPDIR (TMP on Windows)",
        std::env::temp_dir().display()
    ))
}
