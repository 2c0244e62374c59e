//! Judges what a person gives for a folder of proxies, before it is saved there.

use super::settings::Settings;
use super::{database, deck, list};
use crate::assets::files::ending_of;
use crate::base::encoding;
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem, Source};
use crate::load::LIST_ENDINGS;
use crate::load::pdf::Stated;

/// Whether that file names cards, and does not say what is on them.
pub(crate) fn is_list(name: &str, bytes: &[u8]) -> bool {
    let ending = ending_of(name);
    LIST_ENDINGS.contains(&&*ending)
        || (ending == "json"
            && bytes.len() <= limits::DECK_FILE_BYTES
            && list::is_deck(&encoding::decode(bytes).text))
}

/// Whether that file is so large that only the listed cards are read from it.
pub(crate) fn is_database(name: &str, bytes: usize) -> bool {
    matches!(&*ending_of(name), "json" | "jsonl") && bytes as u64 > database::SMALL_BYTES
}

/// The text of a list, with Unix line ends.
pub(crate) fn list_in(name: &str, bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > limits::DECK_FILE_BYTES {
        let megabytes = limits::DECK_FILE_BYTES / 1_000_000;
        let message = format!("{name} is past the limit of {megabytes} MB for a list");
        return Err(Problem::error(Code::PastLimit, message).help("save the deck by itself"));
    }
    let text = encoding::decode(bytes).text.replace("\r\n", "\n");
    list::not_a_list(&Source::new(name, &*text)).map_or(Ok(text), Err)
}

/// An error for the first value that the `new` settings cannot have, unless the `old` had it too.
pub(crate) fn refuse_new_mistakes(old: &str, new: &str) -> Result<(), Problem> {
    let mistakes = |text: &str| {
        let mut problems = Vec::new();
        let settings = Settings::read(&Source::new("proxies.toml", text), &mut problems);
        let is_readable = settings.is_some();
        if let Some(settings) = settings {
            problems.extend(settings.size.and_then(|size| deck::card_size(&size).err()));
            problems.extend(
                settings
                    .bleed
                    .and_then(|it| deck::impossible_bleed(it.mm())),
            );
            problems.extend(Stated::new(&settings.pdf, None).err());
        }
        (problems, is_readable)
    };
    let (mut known, is_readable) = mistakes(old);
    // Nothing may be added to a file of a newer format.
    if !is_readable && !known.is_empty() {
        return Err(known.remove(0));
    }
    let is_new = |problem: &Problem| known.iter().all(|old| old.message() != problem.message());
    match mistakes(new).0.into_iter().find(is_new) {
        Some(problem) => Err(problem.at(Place::Nowhere)),
        None => Ok(()),
    }
}
