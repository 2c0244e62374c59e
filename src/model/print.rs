//! How to print: the choices that a game, a saved printer and the command line can each make.

use std::str::FromStr;

use super::finishing::{Cutter, Marks, Skipped};
use crate::base::limits;
use crate::base::names::{excerpt, fold};
use crate::base::units::{Length, Size};

const LETTER: Size = Size::new(215.9, 279.4);
const A4: Size = Size::new(210.0, 297.0);
/// Where Letter is usual. Everywhere else it is A4.
pub(crate) const LETTER_COUNTRIES: &str = "US CA MX PH CL CO CR GT NI PA PR SV VE BZ DO";
const PAPERS: &[(&str, Size)] = &[
    ("Letter", LETTER),
    ("A4", A4),
    ("Legal", Size::new(215.9, 355.6)),
    ("A3", Size::new(297.0, 420.0)),
    ("A5", Size::new(148.0, 210.0)),
    ("Tabloid", Size::new(279.4, 431.8)),
];

/// A sheet of paper, parsed from a name such as `a4` or a size such as `12 x 18 in`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(pub(crate) Size);

impl Paper {
    /// What is usual in a locale such as `de-DE`; Letter if it names no country.
    pub(crate) fn for_locale(locale: &str) -> Self {
        let mut parts = locale
            .split(['.', '@'])
            .next()
            .unwrap_or_default()
            .split(['-', '_'])
            .skip(1);
        let country = parts.find(|part| part.len() == 2);
        Self(
            if country.is_none_or(|country| LETTER_COUNTRIES.contains(&country.to_uppercase())) {
                LETTER
            } else {
                A4
            },
        )
    }

    /// What is usual where this computer is.
    pub(crate) fn usual() -> Self {
        Self::for_locale(&paper_locale())
    }

    /// The named papers, smallest first.
    pub(crate) fn named() -> Vec<Self> {
        let mut papers: Vec<Self> = PAPERS.iter().map(|(_, size)| Self(*size)).collect();
        papers.sort_by(|a, b| (a.0.width * a.0.height).total_cmp(&(b.0.width * b.0.height)));
        papers
    }
}

impl FromStr for Paper {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = Size::parse(text, PAPERS, "210 x 297 mm")?;
        let range = limits::PAPER_MM;
        if range.contains(&size.width) && range.contains(&size.height) {
            return Ok(Self(size));
        }
        Err(format!(
            "paper of {size} is past the limit; each side must be from {} to {} mm",
            range.start(),
            range.end()
        ))
    }
}

impl std::fmt::Display for Paper {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match PAPERS.iter().find(|(_, size)| *size == self.0) {
            Some((name, _)) => f.write_str(name),
            None => self.0.fmt(f),
        }
    }
}

/// How backs get behind their fronts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backs {
    /// Two-sided, flipped on the long edge.
    #[default]
    LongEdge,
    /// Two-sided, flipped on the short edge.
    ShortEdge,
    /// All fronts, then all backs in the same order, mirrored as for the long edge.
    Separate,
    /// Fronts and backs on one side, mirrored about the middle of the page.
    Fold,
    /// Fronts only.
    None,
}

impl FromStr for Backs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*fold(text) {
            "longedge" => Ok(Self::LongEdge),
            "shortedge" => Ok(Self::ShortEdge),
            "separate" => Ok(Self::Separate),
            "fold" => Ok(Self::Fold),
            "none" => Ok(Self::None),
            _ => Err(format!(
                "`{}` is not one of long-edge, short-edge, separate, fold and none",
                excerpt(text)
            )),
        }
    }
}

/// How far back pages are moved right and down, parsed from text such as `1.5mm,-2mm`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offset {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (x, y) = pair(text).ok_or_else(|| {
            format!(
                "`{}` is not two lengths such as `1.5mm,-2mm`",
                excerpt(text)
            )
        })?;
        let x = x.parse::<Length>()?.mm();
        let y = y.parse::<Length>()?.mm();
        if x.abs().max(y.abs()) > 25.0 {
            return Err("an offset can be at most 25 mm each way".into());
        }
        Ok(Self { x, y })
    }
}

/// A correction for a printer that stretches, parsed from percentages across and down:
/// `100.4%,99.8%`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Default for Scale {
    fn default() -> Self {
        Self { x: 1.0, y: 1.0 }
    }
}

impl FromStr for Scale {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let share = |part: &str| {
            let percent = part
                .trim()
                .trim_end_matches('%')
                .trim()
                .replace(',', ".")
                .parse::<f32>()
                .ok();
            let percent = percent.filter(|percent| (90.0..=110.0).contains(percent));
            let wanted = "one or two percentages from 90 to 110, such as `100.4%,99.8%`";
            percent
                .map(|percent| percent / 100.0)
                .ok_or_else(|| format!("`{}` is not {wanted}", excerpt(text)))
        };
        let (x, y) = pair(text).unwrap_or((text, text));
        Ok(Self {
            x: share(x)?,
            y: share(y)?,
        })
    }
}

/// The two halves of `X,Y`, which may themselves have decimal commas.
fn pair(text: &str) -> Option<(&str, &str)> {
    let after_unit = text
        .match_indices([',', ';'])
        .find(|(at, _)| !text[..*at].ends_with(|c: char| c.is_ascii_digit()));
    after_unit
        .map(|(at, _)| (&text[..at], &text[at + 1..]))
        .or_else(|| text.split_once([',', ';']))
}

/// Choices about printing. What is left `None` comes from the game, and then from the defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// The paper; by default the locale's.
    pub paper: Option<Paper>,
    /// How backs are printed.
    pub backs: Option<Backs>,
    /// The space between pieces, which their bleed fills.
    pub gap: Option<Length>,
    /// A shift of back pages, against the printer's drift.
    pub offset: Option<Offset>,
    /// A stretch of every page, against the printer's own.
    pub scale: Option<Scale>,
    /// Dots per inch of faces drawn as pixels; 300 by default.
    pub dpi: Option<u32>,
    /// Draw faces as paths and text.
    pub vector: Option<bool>,
    /// Never store pixels as JPEG.
    pub lossless: Option<bool>,
    /// Spare toner.
    pub low_ink: Option<bool>,
    /// One bookmarked PDF for the whole game.
    pub combine: Option<bool>,
    /// Let sets share sheets, in one PDF for the whole game.
    pub pack: Option<bool>,
    /// The slots of each sheet that stay empty, counted from 1 in reading order.
    pub skip: Option<Vec<u32>>,
    /// What fills the last sheet: `blank`, the name or id of a piece, or `none`.
    pub fill: Option<String>,
    /// How near the printer gets to the paper's edge. Pieces keep 5 mm from it by default.
    pub margin: Option<Length>,
    /// What shows where to cut rectangles.
    pub marks: Option<Marks>,
    /// The radius of cards' corners, for their guides and cut files; 3 mm by default.
    pub corner_radius: Option<Length>,
    /// The machine that the sheets and their cut files are made for.
    pub cutter: Option<Cutter>,
}

impl PrintOptions {
    /// These choices, with the gaps filled from `fallback`.
    #[must_use]
    pub fn or(&self, fallback: &Self) -> Self {
        Self {
            paper: self.paper.or(fallback.paper),
            backs: self.backs.or(fallback.backs),
            gap: self.gap.or(fallback.gap),
            offset: self.offset.or(fallback.offset),
            scale: self.scale.or(fallback.scale),
            dpi: self.dpi.or(fallback.dpi),
            vector: self.vector.or(fallback.vector),
            lossless: self.lossless.or(fallback.lossless),
            low_ink: self.low_ink.or(fallback.low_ink),
            combine: self.combine.or(fallback.combine),
            pack: self.pack.or(fallback.pack),
            skip: self.skip.clone().or_else(|| fallback.skip.clone()),
            fill: self.fill.clone().or_else(|| fallback.fill.clone()),
            margin: self.margin.or(fallback.margin),
            marks: self.marks.or(fallback.marks),
            corner_radius: self.corner_radius.or(fallback.corner_radius),
            cutter: self.cutter.or(fallback.cutter),
        }
    }

    pub(crate) fn resolve(&self) -> Result<Settings, String> {
        let dpi = self.dpi.unwrap_or(300);
        let dpis = limits::DPI;
        if !dpis.contains(&dpi) {
            return Err(format!(
                "{dpi} DPI is past the limit; use {} to {}",
                dpis.start(),
                dpis.end()
            ));
        }
        if self
            .gap
            .is_some_and(|gap| !(0.0..=100.0).contains(&gap.mm()))
        {
            return Err("the gap must be from 0 to 100 mm".into());
        }
        for (name, length) in [
            ("margin", self.margin),
            ("corner radius", self.corner_radius),
        ] {
            let range = limits::MARGIN_MM;
            if length.is_some_and(|length| !range.contains(&length.mm())) {
                return Err(format!("the {name} must be from 0 to {} mm", range.end()));
            }
        }
        let pack = self.pack.unwrap_or_default();
        Ok(Settings {
            paper: self.paper.unwrap_or_else(Paper::usual),
            backs: self.backs.unwrap_or_default(),
            gap: self.gap.map(Length::mm),
            offset: self.offset.unwrap_or_default(),
            scale: self.scale.unwrap_or_default(),
            dpi,
            vector: self.vector.unwrap_or_default(),
            lossless: self.lossless.unwrap_or_default(),
            low_ink: self.low_ink.unwrap_or_default(),
            combine: pack || self.combine.unwrap_or_default(),
            pack,
            skip: Skipped::new(self.skip.as_deref().unwrap_or_default())?,
            margin: self.margin.map(Length::mm),
            marks: self.marks,
            corner_radius: self.corner_radius.map(Length::mm),
            cutter: self.cutter.unwrap_or_default(),
            is_for_paper: true,
        })
    }
}

/// POSIX has a locale for paper alone, which may differ from the language's.
fn paper_locale() -> String {
    let set = |name: &&str| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["LC_ALL", "LC_PAPER", "LANG"]
        .iter()
        .find_map(set)
        .or_else(sys_locale::get_locale)
        .unwrap_or_default()
}

/// [`PrintOptions`] with every choice made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub paper: Paper,
    pub backs: Backs,
    /// Millimetres; with none, each kind of set has its own.
    pub gap: Option<f32>,
    pub offset: Offset,
    pub scale: Scale,
    pub dpi: u32,
    pub vector: bool,
    pub lossless: bool,
    pub low_ink: bool,
    /// Whether the sets go into one PDF, as packed sets do too.
    pub combine: bool,
    pub pack: bool,
    pub skip: Skipped,
    /// Millimetres; with none, pieces and marks each have their own.
    pub margin: Option<f32>,
    /// With none, they depend on the margin and the corner radius.
    pub marks: Option<Marks>,
    pub corner_radius: Option<f32>,
    pub cutter: Cutter,
    /// False for exported pictures, which no paper limits.
    pub is_for_paper: bool,
}

impl Settings {
    /// Whether the fronts of every set come before the backs of any.
    pub fn has_all_backs_last(&self) -> bool {
        self.pack && self.backs == Backs::Separate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paper_follows_the_locale() {
        let paper = |locale| Paper::for_locale(locale).to_string();
        assert_eq!(
            ["de_DE.UTF-8", "zh-Hans-CN", "en-US", "C.UTF-8", ""].map(paper),
            ["A4", "A4", "Letter", "Letter", "Letter"]
        );
    }

    #[test]
    fn pairs_may_have_decimal_commas() {
        for text in ["1.5mm,-2mm", "1,5mm, -2mm", "1,5 mm; -0,2cm"] {
            assert_eq!(text.parse(), Ok(Offset { x: 1.5, y: -2.0 }));
        }
        assert_eq!("0,1mm".parse(), Ok(Offset { x: 0.0, y: 1.0 }));
        assert_eq!("101%".parse(), Ok(Scale { x: 1.01, y: 1.01 }));
    }
}
