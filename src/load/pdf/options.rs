//! What a person can say of a PDF whose cards are not found, or not all wanted.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use kurbo::Size;

use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::base::units::{self, Length};

/// How the PDFs among the sources of proxies are cut. What is not given is found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PdfOptions {
    /// The pages to read, such as `2-9,12`.
    pub pages: Option<String>,
    /// The cards to print, by the numbers that they are given, such as `1-9,14`.
    pub cards: Option<String>,
    /// Columns and rows on a page, such as `3x3`.
    pub grid: Option<String>,
    /// A card as it lies on the page: a preset, or a size such as `63 x 88 mm`.
    pub size: Option<String>,
    /// From the page's left and top to the first card, such as `10mm,15mm`, or one length for both.
    pub margin: Option<String>,
    /// Between columns and between rows, written like `margin`.
    pub gap: Option<String>,
    /// Where the backs are: `long-edge`, `short-edge`, `last`, `none`, pages such as `7-12`, or
    /// another PDF.
    pub backs: Option<PathBuf>,
}

impl PdfOptions {
    /// Whether that value of `backs` is a word or pages, and so names no file.
    pub(crate) fn is_place_for_backs(text: &str) -> bool {
        !matches!(SourceBacks::new(Path::new(text)), SourceBacks::File(_))
    }
}

/// Numbers from 1, as in a print dialogue.
#[derive(Clone, Debug)]
pub(crate) struct Numbers(Vec<RangeInclusive<usize>>);

#[derive(Clone, Debug)]
pub(super) enum SourceBacks {
    LongEdge,
    ShortEdge,
    Last,
    None,
    Pages(Numbers),
    File(PathBuf),
}

/// [`PdfOptions`] as understood. Pairs are across, then down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stated {
    pub cards: Option<Numbers>,
    pub(super) pages: Option<Numbers>,
    pub(super) grid: Option<[usize; 2]>,
    pub(super) size: Option<Size>,
    pub(super) margin: Option<[f64; 2]>,
    pub(super) gap: Option<[f64; 2]>,
    pub(super) bleed: Option<f64>,
    pub(super) backs: Option<SourceBacks>,
}

/// Where the cards are on a page, as far as that is known. Pairs are across, then down.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Grid {
    pub count: Option<[usize; 2]>,
    pub size: Option<[f64; 2]>,
    pub margin: Option<[f64; 2]>,
    pub gap: Option<[f64; 2]>,
}

impl Stated {
    pub fn partial_grid(&self) -> Grid {
        Grid {
            count: self.grid,
            size: self.size.map(|size| [size.width, size.height]),
            margin: self.margin,
            gap: self.gap,
        }
    }

    pub fn new(options: &PdfOptions, bleed: Option<Length>) -> Result<Self, Problem> {
        let numbers = ("1-9,12", Numbers::parse as fn(&str) -> _);
        let lengths = ("10mm,15mm", lengths as fn(&str) -> _);
        Ok(Self {
            cards: read("cards", &options.cards, numbers)?,
            pages: read("pages", &options.pages, numbers)?,
            grid: read("grid", &options.grid, ("3x3", grid))?,
            size: read("source-size", &options.size, ("63 x 88 mm", size))?,
            margin: read("source-margin", &options.margin, lengths)?,
            gap: read("source-gap", &options.gap, lengths)?,
            bleed: bleed.map(|bleed| bleed.mm().into()),
            backs: options.backs.as_deref().map(SourceBacks::new),
        })
    }

    /// Whether anything is said of where the cards are.
    pub(super) fn has_layout(&self) -> bool {
        self.grid.is_some() || self.size.is_some() || self.margin.is_some() || self.gap.is_some()
    }
}

/// How a value is written, and what reads it.
type Form<T> = (&'static str, fn(&str) -> Result<T, String>);

fn read<T>(
    option: &'static str,
    text: &Option<String>,
    (example, parse): Form<T>,
) -> Result<Option<T>, Problem> {
    text.as_deref().map(parse).transpose().map_err(|why| {
        Problem::error(Code::BadValue, why).help(hint![
            "write it like ",
            Advice::option_with(option, example)
        ])
    })
}

fn grid(text: &str) -> Result<[usize; 2], String> {
    let most = limits::PDF_GRID as usize;
    let count = |digits: &str| {
        digits
            .trim()
            .parse()
            .ok()
            .filter(|n| (1..=most).contains(n))
    };
    text.split_once(['x', 'X', '×', '*'])
        .and_then(|(columns, rows)| Some([count(columns)?, count(rows)?]))
        .ok_or_else(|| {
            format!(
                "`{}` is not columns by rows, each from 1 to {most}",
                excerpt(text)
            )
        })
}

fn size(text: &str) -> Result<Size, String> {
    let size = units::Size::of_piece(text)?;
    if limits::PIECE_MM.contains(&size.width) && limits::PIECE_MM.contains(&size.height) {
        Ok(Size::new(size.width.into(), size.height.into()))
    } else {
        Err(format!("a card cannot be {size}"))
    }
}

fn lengths(text: &str) -> Result<[f64; 2], String> {
    let length = |text: &str| match text.parse::<Length>()?.mm() {
        mm if mm < 0.0 => Err(format!("`{}` is less than nothing", excerpt(text))),
        mm => Ok(f64::from(mm)),
    };
    // `2,5mm` is one length with a decimal comma, but `0,5mm` is two, since 0 needs no unit.
    let comma = text.match_indices(',').map(|(at, _)| at).find(|at| {
        text[..*at].trim() == "0" || !text[..*at].ends_with(|c: char| c.is_ascii_digit())
    });
    match comma {
        Some(at) => Ok([length(&text[..at])?, length(&text[at + 1..])?]),
        None => Ok([length(text)?; 2]),
    }
}

impl Numbers {
    fn parse(text: &str) -> Result<Self, String> {
        let number = |digits: &str, or: usize| match digits.trim() {
            "" => Some(or),
            digits => digits.parse().ok().filter(|number| *number > 0),
        };
        let range = |part: &str| {
            let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
            let range = number(first, 1)?..=number(last, usize::MAX)?;
            (!range.is_empty() && part.contains(|c: char| c.is_ascii_digit())).then_some(range)
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        let mistake = || {
            format!(
                "`{}` is not numbers from 1, or ranges of them",
                excerpt(text)
            )
        };
        ranges.map(Self).ok_or_else(mistake)
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// A number that is named though it is past `last`.
    pub fn past(&self, last: usize) -> Option<usize> {
        let ends = self
            .0
            .iter()
            .flat_map(|range| [*range.start(), *range.end()]);
        ends.filter(|end| *end != usize::MAX)
            .find(|end| *end > last)
    }
}

impl SourceBacks {
    fn new(name: &Path) -> Self {
        match &*name.to_string_lossy() {
            "long-edge" => Self::LongEdge,
            "short-edge" => Self::ShortEdge,
            "last" => Self::Last,
            "none" => Self::None,
            text => Numbers::parse(text).map_or_else(|_| Self::File(name.into()), Self::Pages),
        }
    }
}
