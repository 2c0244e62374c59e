//! A game with every default, combination and override worked out. Nothing here reads a file.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::booklet::Binding;
use super::carton::{Carton, Tabs};
use super::fields::{Field, Fields};
use super::language::Language;
use super::print::PrintOptions;
pub use super::role::Role;
use super::theme::Styling;
use super::words::{Languages, Wording};
use crate::base::geometry::Shape;
use crate::base::problem::{Affected, Place, Problem};
use crate::base::units::Size;

/// Keys of a row that mean something whether or not a template reads them.
pub(crate) const RESERVED_KEYS: &[&str] = &[
    "id", "name", "count", "template", "back", "each", "aliases", "notes", "origin",
];

/// Fills a piece with the picture in its field `scan`.
pub(crate) const SCAN_TEMPLATE: &str = "plain-scan.svg";
/// The fields that a board's grid or track gives its template.
pub(crate) const BOARD_GEOMETRY: [&str; 4] = ["area", "spaces", "arrows", "track_path"];

/// Starts the key under which a board's faces hold the text of a `[[board.space]]`, so that a
/// problem with that text can point to where it is written.
pub(crate) const SPACE_TEXT: &str = "space.text.";

#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    /// The folder's name or the spreadsheet's stem; safe as a folder name.
    pub id: String,
    pub title: String,
    pub languages: Languages,
    /// Whether `[[Warden]]` quotes that piece.
    pub has_references: bool,
    /// The fields whose changes are not worth a reprint.
    pub overlooked: Vec<String>,
    /// Whether its cards are proxies on thin paper, to slide into sleeves.
    pub has_slips: bool,
    pub print: PrintOptions,
    pub sets: Vec<Set>,
    /// What was found while loading and belongs to no one set. An error here stops every set.
    pub problems: Vec<Problem>,
}

/// What becomes one PDF.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    /// Safe as a file name.
    pub id: String,
    pub title: String,
    pub kind: Kind,
    /// The trimmed size of a piece; for a standee one side, for a die one face, and for a box its
    /// front.
    pub size: Size,
    pub shape: Shape,
    /// Pieces with a count of 0 are kept, so that overrides and proxy lists can find them.
    pub pieces: Vec<Piece>,
    /// The set's `size`, or else its heading.
    pub place: Place,
    /// Keys that loading has read: those of the kind, of `each`, and in `{{ }}` inside values.
    pub read_keys: BTreeSet<String>,
    /// What was found while loading.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Deck,
    Tokens,
    Tiles,
    Map,
    /// One piece; `overlap` is in millimetres.
    Board {
        overlap: f32,
    },
    /// `foot` is the depth of each foot in millimetres.
    Standees {
        foot: f32,
    },
    Dice {
        stickers: bool,
    },
    /// One piece.
    Box(Carton),
    /// The set's size takes in the tab.
    Dividers(Tabs),
    /// One piece, whose front is the page's template, until the Markdown in `file` is flowed.
    Rules {
        file: FileName,
        makeup: Box<Makeup>,
    },
}

impl Kind {
    /// The name of the table in `game.toml`.
    pub fn name(&self) -> &'static str {
        self.words().0
    }

    /// What one piece is called.
    pub fn noun(&self) -> &'static str {
        self.words().1
    }

    /// Whether it is a booklet whose sheets are folded inside each other.
    pub fn is_saddle_bound(&self) -> bool {
        matches!(self, Self::Rules { makeup, .. } if makeup.binding == Binding::Saddle)
    }

    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Deck => ("deck", "card"),
            Self::Tokens => ("tokens", "token"),
            Self::Tiles => ("tiles", "tile"),
            Self::Map => ("map", "section"),
            Self::Board { .. } => ("board", "board"),
            Self::Standees { .. } => ("standees", "standee"),
            Self::Dice { .. } => ("dice", "die"),
            Self::Box(_) => ("box", "box"),
            Self::Dividers(_) => ("dividers", "divider"),
            Self::Rules { .. } => ("rules", "page"),
        }
    }
}

/// How a rule booklet's pages are made up.
#[derive(Clone, Debug)]
pub(crate) struct Makeup {
    pub binding: Binding,
    /// In each of the template's frames; at least 1.
    pub columns: usize,
    pub cover: Option<Face>,
    pub back_cover: Option<Face>,
    /// Whether its text reads from the right, which is known once that has been flowed.
    pub is_right_to_left: bool,
}

impl Default for Makeup {
    fn default() -> Self {
        Self {
            binding: Binding::Side,
            columns: 1,
            cover: None,
            back_cover: None,
            is_right_to_left: false,
        }
    }
}

/// A file's name as the user wrote it, and where.
#[derive(Clone, Debug)]
pub(crate) struct FileName {
    pub name: Arc<str>,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    /// Unique in its set, and safe as a file name.
    pub id: String,
    pub name: String,
    pub count: u32,
    pub aliases: Vec<String>,
    /// Defaults, version, row and overrides, expanded, with `id`, `name` and `count` among them.
    /// A field that nobody typed, such as a map's geometry, has [`Place::Nowhere`].
    pub fields: Fields,
    /// A map's `rooms` as they were typed, before geometry took their place.
    pub replaced: Option<Box<Field>>,
    pub faces: Vec<Face>,
    /// The row's heading or name.
    pub place: Place,
    /// The row's place in its set, from 1.
    pub number: usize,
    pub origin: Arc<Origin>,
}

/// Where a piece was defined, which a proxy deck or a selection must not change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub game_title: String,
    pub set_title: String,
    /// The `color` of that set's defaults or version, or nothing. Unlike a row's, it is no secret.
    pub color: String,
    /// The millimetres of bleed that its templates and pictures are said to hold.
    pub bleed: Option<f32>,
    pub language: Language,
    pub wording: Arc<Wording>,
    pub styling: Arc<Styling>,
    /// The number of rows in that set.
    pub rows: usize,
    /// Which of the project's folders holds the piece's files: 0, but for proxies from several
    /// sources.
    pub folder: usize,
}

/// One picture to draw for a piece.
#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub role: Role,
    pub template: FileName,
    /// Fields that replace the piece's on this face.
    pub changes: Fields,
}

impl Face {
    /// Drawn by a template that nobody has named in a file, such as a built-in one.
    pub fn drawn_by(role: Role, template: &str) -> Self {
        Self {
            role,
            template: FileName {
                name: template.into(),
                place: Place::Nowhere,
            },
            changes: Fields::default(),
        }
    }

    /// Just the picture of that name, which is written at `place`.
    pub fn of_picture(role: Role, picture: &str, place: Place) -> Self {
        Self {
            changes: Fields::distinct(vec![Field::new("scan", picture, place)]),
            ..Self::drawn_by(role, SCAN_TEMPLATE)
        }
    }
}

impl Game {
    /// Those of loading it, its sets' too.
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        let of_sets = self.sets.iter().flat_map(|set| &set.problems);
        let all = self.problems.iter().chain(of_sets);
        all.filter(|problem| problem.is_error())
    }
}

impl Set {
    pub fn copies(&self) -> usize {
        self.pieces.iter().map(|piece| piece.count as usize).sum()
    }

    /// Changes the origin that all of a game's set shares. Proxies have several, so it is not for
    /// them.
    pub fn change_origin(&mut self, change: impl FnOnce(&mut Origin)) {
        let Some(first) = self.pieces.first() else {
            return;
        };
        let mut origin = Origin::clone(&first.origin);
        change(&mut origin);
        let origin = Arc::new(origin);
        for piece in &mut self.pieces {
            piece.origin = origin.clone();
        }
    }

    /// The trimmed size of the faces in that role.
    pub fn face_size(&self, role: Role) -> Size {
        match (&self.kind, role) {
            (Kind::Standees { foot }, Role::Foot) => Size::new(self.size.width, *foot),
            (Kind::Box(carton), _) => carton.face_size(role),
            _ => self.size,
        }
    }

    /// Only a box has one.
    pub fn depth(&self) -> Option<f32> {
        match self.kind {
            Kind::Box(carton) => Some(carton.depth),
            _ => None,
        }
    }

    /// Its size in words, which for a box has the depth too.
    pub fn measures(&self) -> String {
        match self.kind {
            Kind::Box(carton) => carton.to_string(),
            _ => self.size.to_string(),
        }
    }

    /// Names `piece`, and perhaps one of its fields, for a problem.
    pub fn affected(&self, piece: &Piece, field: Option<&str>) -> Affected {
        Affected {
            set: self.id.clone(),
            id: piece.id.clone(),
            name: piece.name.clone(),
            field: field.map(str::to_owned),
            place: piece.place.clone(),
        }
    }
}

impl Piece {
    /// The fields that somebody typed.
    pub fn typed(&self) -> impl Iterator<Item = &Field> + Clone {
        self.fields
            .iter()
            .chain(self.replaced.as_deref())
            .filter(|field| !matches!(field.place, Place::Nowhere))
    }

    /// In a translation, the fields that differ in the game's own language.
    pub fn original(&self) -> Option<&Fields> {
        self.origin.wording.originals.get(&self.id)
    }

    /// All its fields as they are in the game's own language.
    pub fn original_fields(&self) -> Cow<'_, Fields> {
        match self.original() {
            Some(original) => Cow::Owned(self.fields.with(original)),
            None => Cow::Borrowed(&self.fields),
        }
    }

    pub fn face(&self, role: Role) -> Option<&Face> {
        self.faces.iter().find(|face| face.role == role)
    }
}
