//! Deck files that were named among the sources of cards.

use std::io::Read;

use super::deck_file;
use crate::assets::files::{Entry, Store};
use crate::base::encoding;
use crate::base::problem::{Advice, Code, Place, Problem, Source, hint};
use crate::load::proxy::options::ProxyOptions;

/// Bytes that are read of each source. Any deck is shorter, and a save shows what it is sooner.
const START: u64 = 250_000;
const SAVE: &str = "a Tabletop Simulator save";

/// In `--from cards.csv deck.cod`, the deck file is the list.
pub(crate) fn with_list_apart(store: &Store, options: &ProxyOptions) -> ProxyOptions {
    let mut options = options.clone();
    if !options.is_listed() && options.sources.len() > 1 {
        let mut sources = options.sources.iter();
        let deck = sources.rposition(|path| format_of(&store.entry(path)).is_some());
        options.list = deck.map(|at| options.sources.remove(at));
    }
    options
}

pub(crate) fn is_deck_file(file: &Entry) -> bool {
    format_of(file).is_some()
}

/// An error if the file only names cards, and so cannot give them.
pub(crate) fn refuse_as_source(file: &Entry) -> Result<(), Problem> {
    let Some(format) = format_of(file) else {
        return Ok(());
    };
    let name = file.shown();
    let (lack, other_way) = match format {
        SAVE => (
            "and cardpress does not fetch its pictures from the web",
            "give a spreadsheet or a folder of the cards' pictures after ",
        ),
        _ => (
            "which lists cards but does not say what is on them",
            "give a spreadsheet, a card database or a folder of scans after ",
        ),
    };
    let problem = Problem::error(Code::NotASource, format!("{name} is {format}, {lack}"));
    Err(problem.at(Place::File(name.as_str().into())).help(hint![
        other_way,
        Advice::option("from"),
        ", and this file as the list: ",
        Advice::command(format!("proxy {name} --from cards.csv"))
    ]))
}

/// A file that cannot be read is reported when it is read in earnest.
fn format_of(file: &Entry) -> Option<&'static str> {
    let size = file.size_up_to(u64::MAX).ok()?;
    let mut bytes = Vec::new();
    file.stream()
        .ok()?
        .take(START)
        .read_to_end(&mut bytes)
        .ok()?;
    if size > START {
        let start = String::from_utf8_lossy(&bytes);
        return deck_file::is_saved_table(start.trim_start_matches('\u{feff}')).then_some(SAVE);
    }
    let text = encoding::decode(&bytes).text;
    if deck_file::is_saved_table(&text) {
        return Some(SAVE);
    }
    let deck = deck_file::read(&Source::new(file.shown(), text))?;
    deck.ok().map(|deck| deck.format)
}
