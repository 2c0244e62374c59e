//! The pages, boxes and metadata of a PDF for a press.

use std::io::Write;

use lopdf::{Dictionary, Object, ObjectId, dictionary, text_string};
use rustc_hash::FxHashMap;

use super::face::{BLEED, IMAGE, KNOCK_OUT, OVERPRINT, PressFace, deflated};
use super::profile::PressProfile;
use crate::base::digest::Digest;
use crate::base::problem::Problem;
use crate::base::units::{MM_PER_POINT, Size, rounded};
use crate::output::pdf::writer::PdfWriter;

/// The one that PDF/X-1a:2003 is built on.
const VERSION: &str = "1.4";
/// PDF/X must have dates. They are fixed, so that the same input gives the same bytes.
const DATE: &str = "D:20000101000000Z";
/// Pages under one node, since an array in PDF 1.4 holds at most 8,191 things.
const BRANCH: usize = 1000;

/// What every page that shows one face refers to.
#[derive(Clone, Copy)]
pub(super) struct StoredFace {
    image: ObjectId,
    contents: ObjectId,
}

pub(super) struct PressDocument<'a> {
    writer: PdfWriter<'a>,
    /// Trimmed.
    size: Size,
    /// With one it is CMYK PDF/X-1a, and otherwise RGB.
    profile: Option<&'a PressProfile>,
    /// Faces that differ only in their words share an image.
    images: FxHashMap<Digest, ObjectId>,
}

impl<'a> PressDocument<'a> {
    pub fn new(
        out: &'a mut dyn Write,
        size: Size,
        profile: Option<&'a PressProfile>,
    ) -> Result<Self, Problem> {
        Ok(Self {
            writer: PdfWriter::new(out, VERSION, 0)?,
            size,
            profile,
            images: FxHashMap::default(),
        })
    }

    pub fn face(&mut self, face: &PressFace) -> Result<StoredFace, Problem> {
        let image = self.image(face)?;
        let contents = self.writer.add_deflated(Dictionary::new(), &face.operators);
        Ok(StoredFace {
            image,
            contents: contents?,
        })
    }

    fn image(&mut self, face: &PressFace) -> Result<ObjectId, Problem> {
        let digest = Digest::of(&face.pixels);
        if let Some(id) = self.images.get(&digest) {
            return Ok(*id);
        }
        let (space, channels) = match self.profile {
            Some(_) => ("DeviceCMYK", 4),
            None => ("DeviceRGB", 3),
        };
        let header = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Image",
            "Width" => face.grid.width,
            "Height" => face.grid.height,
            "ColorSpace" => space,
            "BitsPerComponent" => 8,
            "DecodeParms" => dictionary! {
                "Predictor" => 12,
                "Colors" => channels,
                "Columns" => face.grid.width,
            },
        };
        let id = self.writer.add_deflated(header, &face.pixels)?;
        self.images.insert(digest, id);
        Ok(id)
    }

    pub fn finish(mut self, title: &str, pages: &[StoredFace]) -> Result<(), Problem> {
        let trailer = self.trailer(title, pages)?;
        self.writer.finish(trailer)
    }

    /// Writes all that the trailer leads to, and returns it.
    fn trailer(&mut self, title: &str, pages: &[StoredFace]) -> Result<Dictionary, Problem> {
        let mut catalog = dictionary! { "Type" => "Catalog", "Pages" => self.page_tree(pages)? };
        let mut info = dictionary! {
            "Title" => text_string(title),
            "Creator" => text_string("cardpress"),
            "Producer" => text_string("cardpress"),
        };
        if let Some(profile) = self.profile {
            let header = dictionary! { "N" => 4 };
            let embedded = self
                .writer
                .add_deflated(header, &deflated(&profile.bytes))?;
            let intent = dictionary! {
                "Type" => "OutputIntent",
                "S" => "GTS_PDFX",
                "OutputConditionIdentifier" => text_string("Custom"),
                "OutputCondition" => text_string(&profile.description),
                "Info" => text_string(&profile.description),
                "DestOutputProfile" => embedded,
            };
            catalog.set("OutputIntents", vec![intent.into()]);
            info.set("GTS_PDFXVersion", text_string("PDF/X-1a:2003"));
            info.set("CreationDate", text_string(DATE));
            info.set("ModDate", text_string(DATE));
            info.set("Trapped", "False");
        }
        Ok(dictionary! { "Root" => self.writer.add(catalog)?, "Info" => self.writer.add(info)? })
    }

    fn page_tree(&mut self, pages: &[StoredFace]) -> Result<ObjectId, Problem> {
        let node = |kids: Vec<Object>, count: usize| {
            dictionary! { "Type" => "Pages", "Kids" => kids, "Count" => count as i64 }
        };
        let root = self.writer.reserve();
        let mut branches = Vec::new();
        for faces in pages.chunks(BRANCH) {
            let branch = self.writer.reserve();
            let mut leaves = Vec::new();
            for face in faces {
                let page = self.page(*face, branch);
                leaves.push(self.writer.add(page)?.into());
            }
            let mut dictionary = node(leaves, faces.len());
            dictionary.set("Parent", root);
            self.writer.object(branch, &dictionary.into())?;
            branches.push(branch.into());
        }
        self.writer
            .object(root, &node(branches, pages.len()).into())?;
        Ok(root)
    }

    fn page(&self, face: StoredFace, parent: ObjectId) -> Dictionary {
        let inset = |by: f32| -> Vec<Object> {
            let right = self.size.width + 2.0 * BLEED - by;
            let top = self.size.height + 2.0 * BLEED - by;
            let points = |mm: f32| Object::Real(rounded(mm / MM_PER_POINT, 3) as f32);
            [by, by, right, top].map(points).into()
        };
        let mut resources = dictionary! { "XObject" => dictionary! { IMAGE => face.image } };
        if self.profile.is_some() {
            // In mode 1, an ink of which a colour has none is left as it is.
            let state = |is_on: bool| {
                dictionary! { "Type" => "ExtGState", "OP" => is_on, "op" => is_on, "OPM" => 1 }
            };
            let states = dictionary! { OVERPRINT => state(true), KNOCK_OUT => state(false) };
            resources.set("ExtGState", states);
        }
        dictionary! {
            "Type" => "Page",
            "Parent" => parent,
            "MediaBox" => inset(0.0),
            "BleedBox" => inset(0.0),
            "TrimBox" => inset(BLEED),
            "Resources" => resources,
            "Contents" => face.contents,
        }
    }
}
