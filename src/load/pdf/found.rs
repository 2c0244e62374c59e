//! What was found on each page of a PDF, for a person to look at.

use std::sync::Arc;

use kurbo::{Rect, Size};

use super::options::Grid;
use crate::assets::pdf::{Clipping, Document};
use crate::base::digest::Digest;
use crate::model::game::Role;

/// A page of a PDF among the sources of proxies, from
/// [`Project::pdf_pages`](crate::Project::pdf_pages).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PdfPage {
    /// The PDF, as messages name it.
    pub file: String,
    /// Counted from 1.
    pub number: usize,
    /// Its width and height in millimetres, as a viewer shows it.
    pub size_mm: [f64; 2],
    /// The faces on it. A page of rules has none.
    pub cuts: Vec<PdfCut>,
    /// All of it, as a picture.
    pub(crate) whole: Arc<Clipping>,
    pub(crate) is_blank: bool,
    /// What would have to be stated for the same cuts.
    pub(crate) grid: Option<Grid>,
}

/// Where a face of a card is cut from its [`PdfPage`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PdfCut {
    /// The card's number, from 1. A back that several cards share has the first one's.
    pub card: usize,
    /// [`Role::Front`] or [`Role::Back`].
    pub role: Role,
    /// Its left, top, width and height, in millimetres from the page's top left corner.
    pub rect_mm: [f64; 4],
}

impl PdfPage {
    /// With no cuts yet.
    pub(super) fn new(
        document: &Arc<Document>,
        index: usize,
        size: Size,
        is_self_contained: bool,
    ) -> Self {
        Self {
            file: document.name().into(),
            number: index + 1,
            size_mm: [size.width, size.height],
            cuts: Vec::new(),
            whole: Arc::new(Clipping {
                document: document.clone(),
                page: index,
                frame: size.to_rect(),
                own: size.to_rect(),
                turns: 0,
                is_self_contained,
            }),
            is_blank: false,
            grid: None,
        }
    }

    /// Of its picture, whatever the cuts.
    pub(crate) fn digest(&self) -> Digest {
        self.whole.document.digest().number(self.number as u64)
    }

    pub(super) fn note(&mut self, card: usize, role: Role, cut: Rect) {
        let rect_mm = [cut.x0, cut.y0, cut.width(), cut.height()];
        if !self.cuts.iter().any(|known| known.rect_mm == rect_mm) {
            self.cuts.push(PdfCut {
                card,
                role,
                rect_mm,
            });
        }
    }
}
