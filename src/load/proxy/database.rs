//! A large JSON file of cards, cut down to those that the lists name.

use rustc_hash::FxHashSet;

use super::options::ProxyOptions;
use super::{index, list};
use crate::assets::files::{Entry, Store};
use crate::base::limits;
use crate::base::names::slug;
use crate::base::problem::Problem;
use crate::load::spreadsheet::{Sieve, Skipped};

/// A file of no more bytes is read whole, as that takes no time.
pub(super) const SMALL_BYTES: u64 = 1_000_000;

/// The file to read in its place, and what that lacks; `None` if it is to be read whole.
pub(super) fn cut_down(
    file: &Entry,
    store: &Store,
    options: &ProxyOptions,
) -> Result<Option<(Entry, Skipped)>, Problem> {
    if !file.ending().starts_with("json") {
        return Ok(None);
    }
    let size = file.size_up_to(limits::DATABASE_BYTES)?;
    if size <= SMALL_BYTES {
        return Ok(None);
    }
    let Some(wanted) = wanted_keys(store, options) else {
        let size = file.size_up_to(limits::TEXT_FILE_BYTES as u64);
        return size.map(|_| None).map_err(|problem| {
            problem.help("give a list of the cards that you need, and only those are read")
        });
    };
    let is_listed = |name: &str| wanted.contains(&index::key(name));
    let is_wanted = |name: &str| {
        let name = without_tags(name);
        is_listed(&name)
            || (name.contains(" // ") && name.split(" // ").any(is_listed))
            || ((!name.is_ascii() || name.contains('&')) && is_listed(&slug(&name)))
    };
    let sieve = Sieve {
        is_wanted: &is_wanted,
        name_key: options.open.name_column.as_deref(),
    };
    let could_be_read_whole = size <= limits::TEXT_FILE_BYTES as u64;
    match sieve.sift(file, could_be_read_whole) {
        Ok((extract, skipped)) => Ok(Some((file.cut_down_to(extract), skipped))),
        // That knows other encodings, and shows the line of a mistake.
        Err(_) if could_be_read_whole => Ok(None),
        Err(problem) => Err(problem),
    }
}

/// The keys of every name that a list or an override may mean; `None` if there is no list.
fn wanted_keys(store: &Store, options: &ProxyOptions) -> Option<FxHashSet<String>> {
    // A file that cannot be read is reported when it is read in earnest.
    let lists = [
        Some(list::wanted(store, options)?),
        list::owned(store, options),
    ];
    let lists = lists.into_iter().flatten().flatten();
    let mut names: Vec<String> = lists.flat_map(|text| list::mentions(&text)).collect();
    let overrides = options.open.overrides.iter();
    for source in overrides.filter_map(|path| store.entry(path).text().ok()) {
        let quoted = source.text.split(['"', '\n']);
        let bare = source.text.split(['[', ']', '.', '=', '\n']);
        names.extend(quoted.chain(bare).map(str::to_owned));
    }
    // `goblin-2` is the id of the second Goblin, and `Goblin 2` may be a slip for two of them.
    let unnumbered = names.iter().filter_map(|name| {
        let (stem, number) = name.trim().rsplit_once(['-', ' '])?;
        number.parse::<u32>().is_ok().then_some(stem)
    });
    let all = names.iter().map(String::as_str).chain(unnumbered);
    Some(all.map(index::key).filter(|key| !key.is_empty()).collect())
}

/// A list does not write the `<i>` of a name.
fn without_tags(name: &str) -> String {
    let mut parts = name.split('<');
    let start = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once('>').map_or(part, |(_, after)| after));
    std::iter::once(start).chain(rest).collect()
}
