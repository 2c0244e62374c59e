//! What to export, and what came of it.

use std::path::PathBuf;
use std::str::FromStr;

use crate::base::names::{excerpt, nearest};
use crate::base::report::Report;

/// What an export is for. It parses from, and displays as, its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// `png`: a trimmed picture of each face.
    Png,
    /// `svg`: a drawing of each face that needs no other file.
    Svg,
    /// `mpc`: pictures with bleed, a list of counts, and an order file for MPC Autofill.
    MakePlayingCards,
    /// `tgc`: pictures with bleed, and a list of counts.
    TheGameCrafter,
    /// `tts`: a saved object and its pictures.
    TabletopSimulator,
    /// `press`: a PDF of each set, with one face on each page, for a print shop.
    Press,
}

impl Target {
    const ALL: [Self; 6] = [
        Self::Png,
        Self::Svg,
        Self::MakePlayingCards,
        Self::TheGameCrafter,
        Self::TabletopSimulator,
        Self::Press,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::MakePlayingCards => "mpc",
            Self::TheGameCrafter => "tgc",
            Self::TabletopSimulator => "tts",
            Self::Press => "press",
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|target| target.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| {
                let names = Self::ALL.map(Self::name);
                let advice = match nearest(text, names) {
                    _ if text.eq_ignore_ascii_case("pdf") => {
                        "`cardpress build` makes PDFs to print at home, and `--to press` for a shop"
                            .into()
                    }
                    Some(name) => format!("did you mean `{name}`?"),
                    None => format!("choose one of {}", names.join(", ")),
                };
                format!("there is no export to `{}`; {advice}", excerpt(text))
            })
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// The choices that only an export has.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportOptions {
    /// What the export is for.
    pub target: Target,
    /// For Tabletop Simulator: the web address of the folder that will hold the pictures.
    /// Without one, the saved object points to the files on this computer.
    pub url: Option<String>,
    /// For a press: the shop's CMYK profile, which makes the PDFs CMYK PDF/X-1a. Without one, they
    /// are RGB.
    pub profile: Option<PathBuf>,
    /// With a profile: the most ink in one spot, in per cent; 300 by default.
    pub ink_limit: Option<u32>,
}

impl ExportOptions {
    /// The usual choices for that target.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            url: None,
            profile: None,
            ink_limit: None,
        }
    }
}

/// What an export wrote and found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exported {
    /// The sets that were written.
    pub sets: Vec<ExportedSet>,
    /// Whether everything that was asked for was written, but for sets that a shop cannot make.
    pub is_complete: bool,
    /// The problems that were found.
    pub report: Report,
}

/// A set that was exported.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedSet {
    /// The set's id.
    pub id: String,
    /// Its folder; for a press, its PDF; for Tabletop Simulator, the saved object that all the sets
    /// share.
    pub path: PathBuf,
    /// What is in it, in words: `67 cards`.
    pub contents: String,
    /// For a print shop: what to order, as `Poker Deck (63.5 x 88.9 mm)`.
    pub product: Option<String>,
}
