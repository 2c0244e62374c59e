//! An open PDF, whose pages can be traced, drawn and copied.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning, TransformExt};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use kurbo::{Affine, Size};
use lopdf::{Object, ObjectId, Stream};

use super::page::{PageImage, Tracing};
use super::soundness::{self, Flaw};
use super::{objects, tracer};
use crate::base::digest::Digest;
use crate::base::limits;
use crate::base::problem::{Advice, Code, Problem, hint};

/// About 150 DPI.
const PIXELS_PER_MM: f64 = 6.0;
/// A page larger than A3 is drawn less finely.
const PAGE_PIXELS: f64 = 4.5e6;
/// hayro keeps the content of each page that it has read. Past this many bytes of that, the file is
/// parsed afresh.
const KEPT_CONTENT: usize = 8 << 20;
const MEND: &str = "download it again, or open it in a PDF viewer and print it to a new PDF";

pub(crate) struct Document {
    name: String,
    digest: Digest,
    pages: usize,
    parsed: Mutex<Arc<Pdf>>,
    kept_content: AtomicUsize,
}

impl Document {
    pub fn open(name: String, bytes: Vec<u8>) -> Result<Self, Problem> {
        let refusal = |why: &str| Problem::error(Code::PdfUnreadable, format!("{name} {why}"));
        if let Some(why) = soundness::of_file(&bytes) {
            return Err(refusal(why).help("download or copy it again"));
        }
        let digest = Digest::of(&bytes);
        let pdf = match catch_unwind(|| Pdf::new(bytes)) {
            Ok(Ok(pdf)) if !pdf.pages().is_empty() => pdf,
            Ok(Ok(_)) => return Err(refusal("has no pages").help(MEND)),
            Ok(Err(LoadPdfError::Decryption(_))) => {
                return Err(refusal("is locked with a password").help(
                    "open it with its password in a PDF viewer, and save a copy that has none",
                ));
            }
            _ => return Err(refusal("is damaged").help(MEND)),
        };
        let pages = pdf.pages().len();
        if pages > limits::PDF_PAGES {
            let limit = limits::PDF_PAGES;
            let message = format!("{name} has {pages} pages, and the limit is {limit}");
            return Err(Problem::error(Code::PastLimit, message).help("split it into several"));
        }
        Ok(Self {
            name,
            digest,
            pages,
            parsed: Mutex::new(Arc::new(pdf)),
            kept_content: AtomicUsize::new(0),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn digest(&self) -> Digest {
        self.digest
    }

    pub fn pages(&self) -> usize {
        self.pages
    }

    /// In millimetres. Nothing on the page is read.
    pub fn size(&self, index: usize) -> Option<Size> {
        let measure = || self.pdf().pages().get(index).map(size);
        let size = catch_unwind(AssertUnwindSafe(measure)).ok().flatten();
        size.filter(|size| size.is_finite() && size.min_side() > 0.0)
    }

    /// Also finds whether the page is whole and within the limits, so it comes before any drawing.
    pub fn trace(&self, index: usize) -> Result<Tracing, Problem> {
        self.with_page(index, |page| {
            soundness::of_page(page, size(page))?;
            Ok(tracer::trace(page, to_mm(page), size(page)))
        })
    }

    /// Opaque RGBA. `to_pixels` is from the page's millimetres.
    pub fn draw(
        &self,
        index: usize,
        to_pixels: Affine,
        width: u32,
        height: u32,
    ) -> Result<Vec<u8>, Problem> {
        self.with_page(index, |page| draw(page, to_pixels, width, height))
    }

    pub fn image(&self, index: usize) -> Result<PageImage, Problem> {
        self.with_page(index, |page| {
            let size = size(page);
            let pixels_per_mm = PIXELS_PER_MM.min((PAGE_PIXELS / size.area()).sqrt());
            let [width, height] =
                [size.width, size.height].map(|side| ((side * pixels_per_mm) as u32).max(1));
            Ok(PageImage {
                size,
                pixels_per_mm,
                width: width as usize,
                height: height as usize,
                rgba: draw(page, Affine::scale(pixels_per_mm), width, height)?,
            })
        })
    }

    /// The page as a form that is not compressed, and the way from its units to millimetres. Its
    /// references are for [`Self::object`].
    pub fn form(&self, index: usize) -> Result<(Stream, Affine), Problem> {
        self.with_page(index, |page| Ok((objects::form(page), to_mm(page))))
    }

    pub fn object(&self, id: ObjectId) -> Result<Object, Problem> {
        catch_unwind(AssertUnwindSafe(|| objects::find(&self.pdf(), id))).map_err(|_| {
            Problem::error(Code::PdfUnreadable, format!("{} is damaged", self.name)).help(MEND)
        })
    }

    fn pdf(&self) -> Arc<Pdf> {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        if self.kept_content.load(Ordering::Relaxed) > KEPT_CONTENT
            && let Ok(fresh) = Pdf::new(parsed.data().clone())
        {
            *parsed = Arc::new(fresh);
            self.kept_content.store(0, Ordering::Relaxed);
        }
        parsed.clone()
    }

    fn with_page<T>(
        &self,
        index: usize,
        read: impl for<'a> FnOnce(&'a Page<'a>) -> Result<T, Flaw>,
    ) -> Result<T, Problem> {
        let attempt = || {
            let pdf = self.pdf();
            let page = pdf.pages().get(index).ok_or(Flaw::Damaged)?;
            let result = read(page)?;
            let content = page.page_stream().map_or(0, <[u8]>::len);
            self.kept_content.fetch_add(content, Ordering::Relaxed);
            Ok(result)
        };
        let result = catch_unwind(AssertUnwindSafe(attempt)).unwrap_or(Err(Flaw::Damaged));
        result.map_err(|flaw| {
            let page = format!("page {} of {}", index + 1, self.name);
            let leave_out = hint!["choose the other pages with ", Advice::option("pages")];
            match flaw {
                Flaw::Damaged => Problem::error(Code::PdfUnreadable, format!("{page} is damaged"))
                    .help(hint!["download the file again, or ", leave_out]),
                Flaw::PastLimit(why) => {
                    Problem::error(Code::PastLimit, format!("{page} {why}")).help(leave_out)
                }
            }
        })
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Document").field(&self.name).finish()
    }
}

fn mm_per_unit(page: &Page) -> f64 {
    let points = page.raw().get::<f64>("UserUnit").filter(|unit| *unit > 0.0);
    points.unwrap_or(1.0) * 25.4 / 72.0
}

fn size(page: &Page) -> Size {
    let (width, height) = page.render_dimensions();
    Size::new(width.into(), height.into()) * mm_per_unit(page)
}

fn to_mm(page: &Page) -> Affine {
    Affine::scale(mm_per_unit(page)) * page.initial_transform(true).to_kurbo()
}

fn draw<'a>(
    page: &'a Page<'a>,
    to_pixels: Affine,
    width: u32,
    height: u32,
) -> Result<Vec<u8>, Flaw> {
    let (Ok(width), Ok(height)) = (u16::try_from(width), u16::try_from(height)) else {
        let why = format!("cannot be drawn with a side of over {} pixels", u16::MAX);
        return Err(Flaw::PastLimit(why));
    };
    let lacks_picture = Arc::new(AtomicBool::new(false));
    let flag = lacks_picture.clone();
    let settings = InterpreterSettings {
        warning_sink: Arc::new(move |warning| {
            if matches!(warning, InterpreterWarning::ImageDecodeFailure) {
                flag.store(true, Ordering::Relaxed);
            }
        }),
        ..InterpreterSettings::default()
    };
    let look = hayro::RenderSettings {
        hinting: false,
        ..Default::default()
    };
    let mut context = RenderContext::new(width, height);
    let cache = hayro::RenderCache::new();
    let transform = to_pixels * to_mm(page);
    hayro::render_into(page, &cache, &settings, &look, &mut context, transform);
    if lacks_picture.load(Ordering::Relaxed) {
        return Err(Flaw::Damaged);
    }
    context.flush();
    let mut pixmap = Pixmap::new(width, height);
    let on_paper = RasterizerSettings {
        target_init: TargetInit::Clear(WHITE),
        ..Default::default()
    };
    context.render_with(&mut pixmap, &mut Resources::default(), on_paper);
    Ok(pixmap.data_as_u8_slice().to_vec())
}
