//! What to make proxies of, and how they look.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::problem::Source;
use crate::base::units::Length;
use crate::load::options::OpenOptions;
use crate::load::pdf::PdfOptions;

/// Millimetres by which a slip is narrower and shorter than its card, so that it slides into a full
/// sleeve.
pub(super) const SLIP_CLEARANCE: f32 = 2.0;

/// What to make proxies of, and how they look.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProxyOptions {
    /// Games, spreadsheets, JSON card files, PDFs and folders of scans. A card comes from the first
    /// that has it.
    pub sources: Vec<PathBuf>,
    /// A file with the deck list. With neither this nor `pasted`, every card is printed.
    pub list: Option<PathBuf>,
    /// The deck list itself, as text in any encoding.
    pub pasted: Option<Vec<u8>>,
    /// A file that lists copies to leave out.
    pub except: Option<PathBuf>,
    /// Print text proxies with only these fields and the name.
    pub fields: Vec<String>,
    /// An SVG for every front, or `plain` for text proxies.
    pub template: Option<PathBuf>,
    /// An SVG or picture for every back, `plain` or `none`.
    pub back: Option<PathBuf>,
    /// A preset or a size such as `63 x 88 mm`; by default the game's or the PDF's, or `poker`.
    pub size: Option<String>,
    /// The bleed that the pictures and the template already hold on each side. By default it is
    /// told from their sizes.
    pub bleed: Option<Length>,
    /// Print undersized, in low ink and with no backs, to go in a sleeve in front of a spare card.
    pub slips: bool,
    /// How the sources are read.
    pub open: OpenOptions,
    /// How the PDFs among them are cut.
    pub pdf: PdfOptions,
    /// The lists that a `proxies.toml` holds itself.
    pub(super) written_list: Option<Arc<Source>>,
    pub(super) written_except: Option<Arc<Source>>,
}

impl ProxyOptions {
    /// How much smaller than its card a proxy is printed.
    pub(super) fn clearance(&self) -> f32 {
        if self.slips { SLIP_CLEARANCE } else { 0.0 }
    }

    /// Whether a list says which cards to print.
    pub(super) fn is_listed(&self) -> bool {
        self.list.is_some() || self.pasted.is_some() || self.written_list.is_some()
    }
}
