//! Saves new values in `proxies.toml`, where whatever else it holds stays.

use toml_edit::{DocumentMut, Item, Value};

use crate::app::open_game::OpenGame;
use crate::app::session::Session;
use crate::app::storage;
use crate::base::encoding;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::proxy::{self, ListKind};

/// Such as `size` or `pdf.grid`, each with its value, or with none to be removed.
pub(super) type Keys = Vec<(&'static str, Option<Value>)>;

/// `prepare` gives what Undo calls the change, and the keys.
pub(super) fn write(
    session: &Session,
    _tab: &str,
    prepare: impl Fn() -> Result<(&'static str, Keys), Problem>,
) -> Result<(), Report> {
    let file = session.game.proxies_file()?;
    let before = storage::read(file)?;
    let old = encoding::decode(before.as_deref().unwrap_or_default()).text;
    let busy = || Problem::error(Code::EditConflict, "proxies.toml cannot be changed now");
    let mut document: DocumentMut = old.parse().map_err(|_| busy())?;
    let (_, keys) = prepare()?;
    let is_of_cutting = |(key, _): &(&str, _)| key.starts_with("pdf.") || *key == "bleed";
    let recuts = keys.iter().all(is_of_cutting);
    apply(&mut document, keys)?;
    proxy::refuse_new_mistakes(&old, &document.to_string())?;
    if recuts {
        let lists = renumbered(&session.game, &document.to_string())?;
        apply(&mut document, lists)?;
    }
    let new = document.to_string();
    storage::keep_inside(&file.folder(), file)?;
    let is_unchanged = || storage::read(file).is_ok_and(|now| now == before);
    match storage::replace(file, Some(new.as_bytes()), is_unchanged)? {
        true => Ok(()),
        false => Err(busy().into()),
    }
}

fn apply(document: &mut DocumentMut, keys: Keys) -> Result<(), Problem> {
    let busy = || Problem::error(Code::EditConflict, "proxies.toml cannot be changed now");
    for (key, value) in keys {
        let mut table = document.as_item_mut();
        let key = match key.split_once('.') {
            Some((_, _)) if value.is_none() && table.get("pdf").is_none() => continue,
            Some((heading, key)) => {
                table = table[heading].or_insert(toml_edit::table());
                key
            }
            None => key,
        };
        let table = table.as_table_like_mut().ok_or_else(busy)?;
        match value {
            Some(value) => table.insert(key, Item::Value(value)),
            None => table.remove(key),
        };
    }
    Ok(())
}

/// The lists that go on meaning the same cards of a PDF once the settings are `text`.
fn renumbered(open: &OpenGame, text: &str) -> Result<Keys, Problem> {
    let old = open.proxies()?;
    let new = open.proxies_with(Some(text))?;
    let mut keys = Keys::new();
    for (kind, key, file) in [
        (ListKind::Wanted, "list", "list_file"),
        (ListKind::Owned, "except", "except_file"),
    ] {
        if let Some(list) = old.list_for(&new, kind) {
            keys.extend([(key, Some(list.into())), (file, None)]);
        }
    }
    Ok(keys)
}
