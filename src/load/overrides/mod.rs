//! A player's changes to a game, kept in files of their own.

mod ledger;
mod lend;
mod notes;
mod proxies;
mod read;
mod rows;
mod settings;
mod unused;

use std::path::Path;

use rustc_hash::FxHashMap;

pub(crate) use self::ledger::{AppliedTable, Ledger, SetRecord, TableHeading};
pub(crate) use self::lend::lend_files;
pub(crate) use self::notes::note_shifting;
pub(crate) use self::read::{of_translation, read_all};
use self::rows::RowFinder;
pub(crate) use self::rows::{FOR_ROW, RowCells, name_as_id};
pub(crate) use self::unused::report_unused;
use super::definition::{Definition, Row};
use super::ids;
use crate::assets::files::Entry;
use crate::base::limits;
use crate::base::names::{excerpt, fold, slug};
use crate::base::problem::{Code, Place, Problem};
use crate::model::fields::{Field, Fields};
use crate::model::game::Kind;

/// In place of a piece's id: every piece of the set.
pub(crate) const EVERY_PIECE: &str = "*";

/// The text that a file is about to hold.
#[derive(Clone, Copy)]
pub(crate) struct Unsaved<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

#[derive(Clone, Default)]
pub(super) struct Overrides {
    tables: Vec<Override>,
    /// Each file outside the game, by its name in messages, with its folder.
    outside: Vec<(String, Entry)>,
    /// The ids of sets that have versions, with those of the versions.
    families: Vec<(String, String)>,
    /// Kept only for a game that is being edited.
    ledger: Option<Ledger>,
}

/// One `[set.piece]` table.
#[derive(Clone)]
struct Override {
    /// Later files win.
    file: usize,
    set: String,
    set_place: Place,
    /// `None` for keys that are straight under `[set]`.
    piece: Option<String>,
    piece_place: Place,
    adds: bool,
    /// The cells of the spreadsheet row that it was made for.
    row: Option<RowCells>,
    fields: Fields,
    reach: Reach,
    /// Whether its set is that of a folder of proxies, which stands for any deck of the sources.
    is_of_proxies: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Nothing,
    Set,
    Piece,
}

/// The overrides of one set.
#[derive(Default)]
pub(super) struct SetOverrides {
    /// Fields for the piece at an index, or for all, each with its rank.
    layers: FxHashMap<Option<usize>, Vec<(usize, Fields)>>,
}

impl SetOverrides {
    /// The layers for one piece, lowest first.
    pub fn of(&self, index: usize) -> impl Iterator<Item = &Fields> {
        let mut layers: Vec<_> = [None, Some(index)]
            .iter()
            .filter_map(|key| self.layers.get(key))
            .flatten()
            .collect();
        layers.sort_by_key(|(rank, _)| *rank);
        layers.into_iter().map(|(_, fields)| fields)
    }
}

impl Override {
    fn heading(&self) -> TableHeading {
        TableHeading {
            file: self.set_place.file().unwrap_or_default().to_owned(),
            set: self.set.clone(),
            piece: self.piece.clone(),
        }
    }

    fn names_set(&self, id: &str) -> bool {
        self.is_of_proxies || names_set(&self.set, id)
    }

    /// To TOML, `stock = { ... }` under `[box]` is the heading `[box.stock]`. It means the field,
    /// unless one of `ids` is that word.
    fn take_heading_as_field(&mut self, key: &str, ids: &[String]) {
        let is_field = |piece: &mut String| piece == key && !ids.contains(piece);
        if self.piece.take_if(is_field).is_some() {
            let field = Field::new(key, self.fields.to_json(), self.piece_place.clone());
            self.fields = Fields::distinct(vec![field]);
        }
    }
}

impl Overrides {
    pub fn keep_ledger(&mut self) {
        self.ledger = Some(Ledger::default());
    }

    pub fn take_ledger(&mut self) -> Ledger {
        let strays = self.tables.iter();
        let strays = strays.filter(|table| table.reach < Reach::Piece);
        Ledger {
            strays: (strays.map(|table| (table.heading(), table.row.clone()))).collect(),
            ..self.ledger.take().unwrap_or_default()
        }
    }

    /// Starts the ledger's record of the set that is selected next.
    pub fn record(&mut self, definition: &Definition, id: &str, rows: &[Row], copies: Option<u64>) {
        let Some(ledger) = &mut self.ledger else {
            return;
        };
        let twins = definition.twins.iter();
        ledger.sets.push(SetRecord {
            id: id.into(),
            family: definition.naming.id.clone(),
            rows: rows.to_vec(),
            twins: twins.map(|[_, column]| column.clone()).collect(),
            copies,
            tables: Vec::new(),
        });
    }

    /// What applies to the set `set_id`, which is `definition` or a version of it. Also returns
    /// the rows that are added, whose ids join `ids`.
    pub fn select(
        &mut self,
        definition: &Definition,
        set_id: &str,
        rows: &[Row],
        ids: &mut Vec<String>,
        problems: &mut Vec<Problem>,
    ) -> (SetOverrides, Vec<Row>) {
        let family = &definition.naming.id;
        self.families.push((family.clone(), set_id.to_owned()));
        let is_deck = matches!(definition.kind, Kind::Deck);
        let applies = |table: &&mut Override| match table.is_of_proxies {
            // A card is added to the first deck only.
            true => is_deck && !(table.adds && table.reach == Reach::Piece),
            false => table.names_set(set_id) || table.names_set(family),
        };
        let mut tables: Vec<&mut Override> = self.tables.iter_mut().filter(applies).collect();
        let mut patches = SetOverrides::default();
        let mut added = Vec::new();
        let own_rows = ids.len();
        if tables.is_empty() {
            return (patches, added);
        }
        if matches!(definition.kind, Kind::Box(_)) {
            for table in &mut tables {
                table.take_heading_as_field("stock", ids);
            }
        }
        // Within a file, the more particular table wins.
        tables.sort_by_key(|table| {
            (
                table.file,
                table.piece.as_deref() != Some(EVERY_PIECE),
                table.names_set(set_id),
            )
        });
        let mut indices: FxHashMap<String, usize> =
            ids.iter().map(|id| id.to_lowercase()).zip(0..).collect();
        let mut finder = RowFinder::new(rows, definition.kind.noun());
        let mut record = (self.ledger.as_mut()).and_then(|ledger| ledger.sets.last_mut());
        for (rank, table) in tables.into_iter().enumerate() {
            table.reach = table.reach.max(Reach::Set);
            let is_one_piece = definition.heading.row.is_none();
            let Some(piece) = table
                .piece
                .as_deref()
                .or(is_one_piece.then_some(EVERY_PIECE))
            else {
                continue;
            };
            // Proxies that would share an id have their deck's in front of it.
            let own = piece.strip_prefix(set_id).filter(|_| table.is_of_proxies);
            let by_id = indices
                .get(&piece.to_lowercase())
                .or_else(|| indices.get(own?.strip_prefix('-')?))
                .or_else(|| indices.get(&slug(piece)))
                .copied();
            let found = match &table.row {
                Some(cells) => finder.find(cells, piece),
                None if table.adds => by_id,
                None => by_id.or_else(|| finder.by_former_id(piece)),
            };
            let refusal = |message: String, hint: &str| {
                Problem::error(Code::BadOverride, message)
                    .at(table.piece_place.clone())
                    .help(hint)
            };
            let target = match found {
                _ if piece == EVERY_PIECE => None,
                Some(index) if table.adds && index < own_rows => {
                    let message = format!(
                        "`{}` cannot be added, because the set already has it",
                        excerpt(piece)
                    );
                    problems.push(refusal(
                        message,
                        "remove `add = true` to change that piece, or choose another id",
                    ));
                    found
                }
                Some(_) => found,
                None if !table.adds => continue,
                None if is_one_piece || ids.len() >= limits::ROWS || slug(piece).is_empty() => {
                    let message = format!("`{}` cannot be added to `{set_id}`", excerpt(piece));
                    let hint = if is_one_piece {
                        "a board, box or booklet is one piece; add another set to game.toml"
                    } else if ids.len() >= limits::ROWS {
                        "the set is at its limit of rows"
                    } else {
                        "give it an id with a letter or digit"
                    };
                    problems.push(refusal(message, hint));
                    table.reach = Reach::Piece;
                    continue;
                }
                None => {
                    let name = Field::new("name", ids::as_title(piece), table.piece_place.clone());
                    added.push(Row::new(
                        Fields::distinct(vec![name]),
                        table.piece_place.clone(),
                    ));
                    ids.push(ids::made_safe(piece));
                    indices.insert(ids::made_safe(piece).to_lowercase(), ids.len() - 1);
                    Some(ids.len() - 1)
                }
            };
            table.reach = Reach::Piece;
            if let Some(record) = &mut record {
                record.tables.push(AppliedTable {
                    heading: table.heading(),
                    piece: target.or(is_one_piece.then_some(0)),
                    is_shared: definition.versions.len() > 1 && table.names_set(family),
                    adds: table.adds,
                });
            }
            patches
                .layers
                .entry(target)
                .or_default()
                .push((rank, table.fields.clone()));
        }
        (patches, added)
    }
}

/// Whether the first key of a heading means the set with that id.
pub(crate) fn names_set(key: &str, id: &str) -> bool {
    // The cards of `aux.csv` go by the file's name, though their id cannot.
    ids::allowed_on_windows(key).eq_ignore_ascii_case(id)
        || (key.contains(' ') && fold(key) == fold(id))
}
