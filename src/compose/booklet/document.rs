//! What a booklet says, as blocks of words, pictures and tables.

use unicode_bidi::{Direction, get_base_direction};

use crate::base::problem::Place;
use crate::compose::text::Align;
use crate::compose::text::markup::{Emphasis, Marked};

/// Text with its emphasis, and whether each part is code.
#[derive(Clone, Default)]
pub(super) struct Words(pub Vec<(Marked, Emphasis, bool)>);

pub(super) struct Figure {
    pub source: String,
    /// The start of the image's title, which gives its width.
    pub width: String,
    /// `Some` if text runs beside it.
    pub is_on_right: Option<bool>,
    pub caption: Words,
}

pub(super) enum Body {
    /// Level 0 is a paragraph, and 1 the largest heading.
    Text {
        level: usize,
        words: Words,
    },
    Figures(Vec<Figure>),
    /// A picture that the next blocks run beside.
    Beside(Figure),
    Contents {
        levels: usize,
    },
    /// The first row is the head.
    Table {
        aligns: Vec<Align>,
        rows: Vec<Vec<Words>>,
    },
    PageBreak,
}

pub(super) struct Block {
    pub body: Body,
    pub place: Place,
    /// How many lists it is inside.
    pub depth: usize,
    /// The bullet or number of the item that it starts.
    pub marker: Option<String>,
    /// Which quotation it is in, counted through the file.
    pub quotation: Option<usize>,
}

impl Words {
    pub fn plain(text: impl Into<String>) -> Self {
        Self(vec![(
            Marked::Text(text.into()),
            Emphasis::default(),
            false,
        )])
    }

    /// The text without its icons or code.
    pub fn prose(&self) -> String {
        self.0
            .iter()
            .filter_map(|part| {
                if let (Marked::Text(text), _, false) = part {
                    Some(&**text)
                } else {
                    None
                }
            })
            .collect()
    }

    /// What is inside the braces, if it is one `{{ }}` and nothing else.
    pub fn lone_expression(&self) -> Option<String> {
        let prose = self.prose();
        let inside = prose.trim().strip_prefix("{{")?.strip_suffix("}}")?;
        Some(inside.trim().to_owned())
    }

    /// Going by its first letter, if it has any.
    pub fn is_right_to_left(&self) -> Option<bool> {
        match get_base_direction(&*self.prose()) {
            Direction::Ltr => Some(false),
            Direction::Rtl => Some(true),
            Direction::Mixed => None,
        }
    }

    /// A line that ends in a colon brings in what follows.
    pub fn leads_on(&self) -> bool {
        self.prose().ends_with(':')
    }

    pub fn is_blank(&self) -> bool {
        self.0
            .iter()
            .all(|(part, ..)| matches!(part, Marked::Text(text) if text.trim().is_empty()))
    }
}

impl Figure {
    /// A title that does not start with a width is only a title, whatever its last word.
    pub fn new(source: &str, title: &str) -> Self {
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let sided = title.trim().rsplit_once(is_gap).and_then(|(width, side)| {
            let is_on_right = ["left", "right"]
                .iter()
                .position(|it| side.eq_ignore_ascii_case(it))?;
            let is_width = width.starts_with(|c: char| c.is_ascii_digit());
            is_width.then_some((width.trim_end_matches(is_gap), is_on_right == 1))
        });
        Self {
            source: source.into(),
            width: sided.map_or(title, |(width, _)| width).into(),
            is_on_right: sided.map(|(_, is_on_right)| is_on_right),
            caption: Words::default(),
        }
    }
}

/// Whether most of the paragraphs and headings read from the right.
pub(super) fn is_right_to_left(blocks: &[Block]) -> bool {
    let directions = blocks.iter().filter_map(|block| match &block.body {
        Body::Text { words, .. } => words.is_right_to_left(),
        _ => None,
    });
    directions
        .map(|is_turned| if is_turned { 1 } else { -1 })
        .sum::<i64>()
        > 0
}
