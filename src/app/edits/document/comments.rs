//! Reads the comments and blank lines round a key or a heading.

use toml_edit::{Decor, Item, RawString, TableLike};

pub(super) fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

pub(super) fn in_decor(decor: &Decor) -> impl Iterator<Item = String> {
    let lines = raw(decor.prefix())
        .lines()
        .chain(raw(decor.suffix()).lines());
    lines
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
}

/// The comments above and beside an entry, and those inside it if it is a table.
pub(super) fn comments_of(table: &dyn TableLike, key: &str, comments: &mut Vec<String>) {
    comments.extend(
        table
            .key(key)
            .into_iter()
            .flat_map(|key| in_decor(key.leaf_decor())),
    );
    match table.get(key) {
        Some(Item::Value(value)) => comments.extend(in_decor(value.decor())),
        Some(Item::Table(inner)) => {
            comments.extend(in_decor(inner.decor()));
            for (key, _) in inner.iter() {
                comments_of(inner, key, comments);
            }
        }
        _ => {}
    }
}
