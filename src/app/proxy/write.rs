//! Saves new values in `proxies.toml`, where whatever else it holds stays.

use toml_edit::Value;

use crate::app::edits::{Document, FileChange, Part, UserFile};
use crate::app::open_game::OpenGame;
use crate::app::session::Session;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::load::proxy::{self, ListKind};

/// Such as `size` or `pdf.grid`, each with its value, or with none to be removed.
pub(super) type Keys = Vec<(&'static str, Option<Value>)>;

/// Saves one step that `tab` can undo. `prepare` gives what Undo calls it, and the keys.
pub(super) fn write(
    session: &Session,
    tab: &str,
    prepare: impl Fn() -> Result<(&'static str, Keys), Problem>,
) -> Result<(), Report> {
    let file = UserFile::in_own_folder(session.game.proxies_file()?.clone());
    let step = || {
        let before = file.read()?;
        let mut document = before.document().map_err(|_| file.unreadable())?;
        let (label, keys) = prepare()?;
        let is_of_cutting = |(key, _): &(&str, _)| key.starts_with("pdf.") || *key == "bleed";
        let recuts = keys.iter().all(is_of_cutting);
        apply(&mut document, keys)?;
        let text = document.to_string();
        proxy::refuse_new_mistakes(&before.lines(), &text)?;
        if recuts {
            apply(&mut document, renumbered(&session.game, &text)?)?;
        }
        let change = FileChange {
            file: file.clone(),
            after: before.rewritten(&document)?,
            before,
        };
        Ok((label.to_owned(), vec![change]))
    };
    session.change(|histories| histories.save(tab, step))
}

fn apply(document: &mut Document, keys: Keys) -> Result<(), Problem> {
    for (key, value) in keys {
        let (path, key) = match key.split_once('.') {
            Some((heading, key)) => (vec![Part::Key(heading.into())], key),
            None => (Vec::new(), key),
        };
        match value {
            Some(value) => document.set(&path, key, value)?,
            None => _ = document.remove(&path, key),
        }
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
