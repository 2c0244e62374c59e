//! The overrides of a folder of proxies, which reach the cards in its sources.

use super::{AppliedTable, EVERY_PIECE, Ledger, Override, Overrides, SetRecord};
use crate::assets::files::Entry;
use crate::base::names::slug;
use crate::base::problem::Place;
use crate::model::fields::Fields;
use crate::model::game::{Game, Set};

impl Overrides {
    /// Makes `[proxy.card]` mean that card in whichever deck of a source has it. `own` is the
    /// folder's file, whose pictures the sources may then read.
    pub fn lend_to_sources(&mut self, own: Option<Entry>) {
        for table in &mut self.tables {
            let number = table.set.strip_prefix("proxy-");
            table.is_of_proxies =
                table.set == "proxy" || number.is_some_and(|number| number.parse::<u32>().is_ok());
        }
        self.outside
            .extend(own.map(|file| (file.shown(), file.folder())));
    }

    /// Adds `later`, whose tables win.
    pub fn append(&mut self, later: &Self) {
        let files = self.tables.iter().map(|table| table.file).max();
        for table in &later.tables {
            let mut table = table.clone();
            table.file += files.unwrap_or_default();
            self.tables.push(table);
        }
        self.outside.extend(later.outside.iter().cloned());
    }

    /// The id of each edited proxy, or none for all of them, with its heading and its fields.
    /// Later ones win.
    pub fn of_proxies(&self) -> Vec<(Option<&str>, &Place, &Fields)> {
        let tables = self.tables.iter().filter(|table| table.is_of_proxies);
        let mut edits = Vec::new();
        for table in tables {
            let Some(piece) = table.piece.as_deref() else {
                continue;
            };
            let id = Some(piece).filter(|piece| *piece != EVERY_PIECE);
            edits.push((id, &table.piece_place, &table.fields));
        }
        edits.sort_by_key(|(id, ..)| id.is_some());
        edits
    }

    /// Which of these tables reach each of the proxies in `game`.
    pub fn ledger_of_proxies(&self, game: &Game) -> Ledger {
        let applied = |table: &Override, set: &Set| {
            let piece = match table.piece.as_deref().filter(|_| table.is_of_proxies)? {
                EVERY_PIECE => None,
                key => Some(
                    set.pieces
                        .iter()
                        .position(|own| own.id == key || own.id == slug(key))?,
                ),
            };
            Some(AppliedTable {
                heading: table.heading(),
                piece,
                is_shared: false,
                adds: table.adds,
            })
        };
        let record = |set: &Set| {
            let tables = self.tables.iter().filter_map(|table| applied(table, set));
            let mut tables: Vec<AppliedTable> = tables.collect();
            tables.sort_by_key(|table| table.piece.is_some());
            SetRecord {
                id: set.id.clone(),
                family: set.id.clone(),
                rows: Vec::new(),
                twins: Vec::new(),
                copies: None,
                tables,
            }
        };
        Ledger {
            sets: game.sets.iter().map(record).collect(),
            strays: Vec::new(),
        }
    }
}
