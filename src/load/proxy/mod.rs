//! A deck list and some sources of cards to a `Game` that holds just those cards.

mod advice;
mod card;
mod catalogue;
mod choices;
mod choose;
mod columns;
mod common_backs;
mod database;
mod deck;
mod edits;
mod faces;
mod folder;
mod home;
mod index;
mod intake;
mod list;
mod look;
mod options;
mod pairs;
mod pdf_cards;
mod renumber;
mod repeats;
mod scan_names;
mod scans;
mod settings;
mod sides;
mod source;

pub(crate) use self::catalogue::Offer;
pub(crate) use self::choices::{Copies, ListState};
pub(crate) use self::deck::Deck;
pub(crate) use self::folder::{ProxyFolder, SourceKind};
pub(crate) use self::home::ADDED_FOLDER;
pub(crate) use self::intake::{is_database, is_list, list_in, refuse_new_mistakes};
pub(crate) use self::list::ListKind;
pub use self::options::ProxyOptions;
pub(crate) use self::settings::{FORMAT, Written};
use self::source::CardPool;
use crate::assets::files::Store;

pub(crate) fn load(store: &Store, options: &ProxyOptions) -> Deck {
    let options = &list::with_list_apart(store, options);
    let pool = CardPool::default().gather(store, options, None);
    let mut problems = Vec::new();
    let cards = deck::chosen(&pool, store, options, &mut problems);
    deck::assemble(pool, cards, store, options, problems)
}
