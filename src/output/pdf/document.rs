//! Has printpdf build the pages, bookmarks and metadata, and fills in what it has only placed.

use std::sync::Arc;

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use printpdf::{PageAnnotId, PageAnnotation, PdfDocument, PdfSaveOptions};
use rayon::prelude::*;

use super::contents::PdfContents;
use super::ops::{self, Ops};
use super::page::{self, PLACEHOLDER, Placed};
use super::resource::{Resource, ResourceKind};
use super::writer::PdfWriter;
use crate::base::problem::{Code, Problem};
use crate::model::print::Backs;

/// Pages are drawn this many at a time, and then written and forgotten. Each may hold nine photos.
const PAGES_PER_THREAD: usize = 4;

/// Draws what a placeholder stands for.
type Draw<'a> = dyn Fn(&Placed, &mut Ops) -> Result<(), Problem> + Sync + 'a;

/// A PDF with placeholders for its faces and marks.
pub(super) struct Document<'a> {
    pdf: lopdf::Document,
    pages: Vec<EmptyPage<'a>>,
    duplex: &'static str,
    language: &'a str,
}

/// A page that has only placeholders.
struct EmptyPage<'a> {
    /// The index of the page that has its operations: itself, or an earlier one that is laid out alike.
    model: usize,
    /// What the placeholders stand for.
    placed: Vec<Placed<'a>>,
}

/// A page with its placeholders filled in.
struct FilledPage {
    dictionary: Dictionary,
    content_id: ObjectId,
    content: Arc<Resource>,
}

impl<'a> Document<'a> {
    pub fn build(contents: &PdfContents<'a>) -> Self {
        let mut document = PdfDocument::new(contents.title);
        document.metadata.info.producer = "cardpress".into();
        let mut pages: Vec<EmptyPage> = Vec::new();
        for (index, (section, page)) in contents.pages().enumerate() {
            let (mut drawn, placed) = page::draw(page, section, contents.settings);
            // A page is mostly laid out as the last front or the last back is.
            let mut recent = pages.iter().rev().take(2).map(|page| page.model);
            let model = recent.find(|model| document.pages[*model].ops == drawn.ops);
            if model.is_some() {
                drawn.ops = Vec::new();
            }
            document.pages.push(drawn);
            pages.push(EmptyPage {
                model: model.unwrap_or(index),
                placed,
            });
        }
        if contents.sections.len() > 1 {
            document.bookmarks.map = bookmarks(contents).collect();
        }
        let options = PdfSaveOptions {
            // This would copy every page, to look for text that it does not have.
            optimize: false,
            ..PdfSaveOptions::default()
        };
        Self {
            pdf: document.to_lopdf_document(&options, &mut Vec::new()),
            pages,
            language: contents.language,
            duplex: match contents.settings.backs {
                _ if !contents.two_sided => "Simplex",
                Backs::ShortEdge => "DuplexFlipShortEdge",
                _ => "DuplexFlipLongEdge",
            },
        }
    }

    /// The highest number that any of its objects has.
    pub fn last_number(&self) -> u32 {
        self.pdf.max_id
    }

    pub fn write(mut self, draw: &Draw, mut writer: PdfWriter) -> Result<(), Problem> {
        let ids: Vec<ObjectId> = self.pdf.page_iter().collect();
        let layouts = ids.iter().map(|id| self.layout(*id).map_err(malformed));
        let layouts = layouts.collect::<Result<Vec<_>, _>>()?;
        let batch = PAGES_PER_THREAD * rayon::current_num_threads();
        for (ids, pages) in ids.chunks(batch).zip(self.pages.chunks(batch)) {
            let filled = (ids.par_iter().zip(pages))
                .map(|(id, page)| self.fill(*id, &layouts[page.model], &page.placed, draw));
            for (id, page) in ids.iter().zip(filled.collect::<Result<Vec<_>, _>>()?) {
                let FilledPage {
                    mut dictionary,
                    content_id,
                    content,
                } = page;
                let unused = dictionary.get(b"Resources").and_then(Object::as_reference);
                for written in [*id, content_id, unused.map_err(malformed)?] {
                    self.pdf.objects.remove(&written);
                }
                dictionary.set("Resources", writer.page_content(content_id, &content)?);
                writer.object(*id, &dictionary.into())?;
                content.release();
            }
        }
        self.mend_metadata().map_err(malformed)?;
        for (id, object) in &self.pdf.objects {
            writer.object(*id, object)?;
        }
        writer.finish(self.pdf.trailer)
    }

    /// The operations that printpdf wrote for a page.
    fn layout(&self, page: ObjectId) -> lopdf::Result<Vec<u8>> {
        let content = self
            .pdf
            .get_dictionary(page)?
            .get_deref(b"Contents", &self.pdf)?;
        Ok(content.as_stream()?.content.clone())
    }

    /// `layout` is that of the page's model.
    fn fill(
        &self,
        page: ObjectId,
        layout: &[u8],
        placed: &[Placed],
        draw: &Draw,
    ) -> Result<FilledPage, Problem> {
        let mut dictionary = self.pdf.get_dictionary(page).map_err(malformed)?.clone();
        // A trim box would tell a print shop that the sheet is the finished piece.
        for needless in ["TrimBox", "CropBox", "Annots"] {
            dictionary.remove(needless.as_bytes());
        }
        let content_id = dictionary.get(b"Contents").and_then(Object::as_reference);
        let content_id = content_id.map_err(malformed)?;

        let mut ops = Ops::default();
        let mut placed = placed.iter();
        for line in layout.split(|byte| *byte == b'\n') {
            if line == PLACEHOLDER
                && let Some(next) = placed.next()
            {
                draw(next, &mut ops)?;
            } else {
                ops.bytes.extend_from_slice(line);
                ops.bytes.push(b'\n');
            }
        }
        let content = ops::drawn(ResourceKind::XObject, Dictionary::new(), ops);
        Ok(FilledPage {
            dictionary,
            content_id,
            content,
        })
    }

    fn mend_metadata(&mut self) -> lopdf::Result<()> {
        let catalog = self.pdf.catalog_mut()?;
        if catalog.has(b"Outlines") {
            // printpdf writes this as a string, where a reader wants a name.
            catalog.set("PageMode", "UseOutlines");
        }
        if !self.language.is_empty() {
            catalog.set("Lang", Object::string_literal(self.language));
        }
        let preferences = dictionary! {
            "PrintScaling" => "None",
            "Duplex" => self.duplex,
            "PickTrayByPDFSize" => true,
            "DisplayDocTitle" => true,
        };
        catalog.set("ViewerPreferences", preferences);

        // The rest are empty, or are dates in 1970.
        let info = self.pdf.trailer.get(b"Info")?.as_reference()?;
        let info = self.pdf.get_dictionary_mut(info)?.as_hashmap_mut();
        info.retain(|key, _| matches!(&key[..], b"Title" | b"Producer"));
        Ok(())
    }
}

/// One for each section, at its first page.
fn bookmarks(contents: &PdfContents) -> impl Iterator<Item = (PageAnnotId, PageAnnotation)> {
    let mut next_page = 1;
    contents.sections.iter().map(move |section| {
        let bookmark = PageAnnotation {
            name: section.title.into(),
            page: next_page,
        };
        next_page += section.pages.len();
        (PageAnnotId(bookmark.page.to_string()), bookmark)
    })
}

fn malformed(error: lopdf::Error) -> Problem {
    let message = format!("the PDF cannot be put together: {error}");
    Problem::error(Code::CannotDraw, message)
}
