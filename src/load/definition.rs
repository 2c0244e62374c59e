//! A set as it is written, before its rows become pieces.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::board::BoardPlan;
use super::keys::Heading;
use super::map::Deal;
use crate::base::geometry::Shape;
use crate::base::problem::{Place, Problem};
use crate::base::units::Size;
use crate::model::fields::{Field, Fields};
use crate::model::game::Kind;
use crate::model::theme::Styling;
use crate::model::words::Languages;

pub(super) struct Definition {
    pub heading: &'static Heading,
    pub naming: Naming,
    pub kind: Kind,
    pub size: Size,
    pub shape: Shape,
    /// The millimetres that its templates and pictures are said to hold.
    pub bleed: Option<f32>,
    /// The set's `size`, or else its heading.
    pub place: Place,
    pub total: Option<Total>,
    pub styling: Styling,
    /// Only a map has one.
    pub layout: Option<MapLayout>,
    /// Only a board with a grid or a track has one.
    pub board: Option<BoardPlan>,
    /// Only dividers have one.
    pub dividing: Option<Dividing>,
    /// The set's `template` and `back`, then its `defaults`.
    pub defaults: Fields,
    pub versions: Vec<Version>,
    pub rows: Vec<Row>,
    /// Whether an error has kept some rows out.
    pub lost_rows: bool,
    /// Keys of columns that are also the `name` or the `count`, each after that key.
    pub twins: Vec<[Arc<str>; 2]>,
    /// The same for the translations of those columns.
    pub translated_twins: Vec<[Arc<str>; 2]>,
    pub languages: Languages,
    /// Names in a bare spreadsheet's Template and Back columns that are passed over.
    pub absent_templates: FxHashSet<String>,
    /// Cells of a Back column that are words to print, and name no file.
    pub worded_backs: FxHashSet<String>,
    pub read_keys: BTreeSet<String>,
    pub problems: Vec<Problem>,
}

pub(super) struct Naming {
    pub id: String,
    pub title: String,
    /// The `id`, or else the heading.
    pub place: Place,
}

pub(super) struct Total {
    pub copies: u32,
    pub place: Place,
}

pub(super) struct Version {
    pub naming: Naming,
    pub total: Option<Total>,
    pub fields: Fields,
}

#[derive(Clone)]
pub(crate) struct Row {
    /// This row's share of its `each`.
    pub combination: Fields,
    pub fields: Arc<Fields>,
    pub place: Place,
    pub from_spreadsheet: bool,
}

impl Row {
    pub fn new(fields: Fields, place: Place) -> Self {
        Self {
            combination: Fields::default(),
            fields: Arc::new(fields),
            place,
            from_spreadsheet: false,
        }
    }
}

impl Definition {
    /// A set of poker cards, or of that heading's size, with no rows.
    pub fn new(heading: &'static Heading, naming: Naming) -> Self {
        Self {
            heading,
            place: naming.place.clone(),
            naming,
            kind: Kind::Deck,
            size: heading.size,
            shape: Shape::Square,
            bleed: None,
            total: None,
            styling: Styling::default(),
            layout: None,
            board: None,
            dividing: None,
            defaults: Fields::default(),
            versions: Vec::new(),
            rows: Vec::new(),
            lost_rows: false,
            twins: Vec::new(),
            translated_twins: Vec::new(),
            languages: Languages::default(),
            absent_templates: FxHashSet::default(),
            worded_backs: FxHashSet::default(),
            read_keys: heading
                .row_keys
                .iter()
                .map(|key| (*key).to_owned())
                .collect(),
            problems: Vec::new(),
        }
    }
}

/// What a set of dividers takes from other sets.
pub(super) struct Dividing {
    /// Its `for`.
    pub sets: Option<Field>,
    /// The column that has a divider for each of its values.
    pub by: Option<Field>,
    /// Whether it has a `size` of its own.
    pub has_size: bool,
}

/// How a map's sections are laid on the table.
pub(super) struct MapLayout {
    pub deal: Deal,
    pub joins: Option<(String, Place)>,
}
