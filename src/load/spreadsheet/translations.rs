//! Columns such as `Text DE`, which follow their own column whatever role or key that is given.

use std::sync::Arc;

use super::choices::Choices;
use super::columns::rename;
use super::table::{CardTable, Column};
use crate::base::names::{field_key, fold};
use crate::load::definition::Definition;
use crate::model::words::Languages;

/// Takes them out, each with its index, so that none is guessed to hold the names or counts.
pub(super) fn set_aside(
    listing: &mut CardTable,
    choices: &Choices,
    languages: &Languages,
) -> Vec<(usize, Column)> {
    let is_named = |column: &Column| {
        let mut named = choices.columns.iter();
        named.any(|(_, chosen)| fold(&chosen.text) == fold(&column.header))
    };
    for index in 0..listing.columns.len() {
        // Beside `Text DE`, `Text EN` is simply the text.
        let column = &listing.columns[index];
        if let Some((stem, 0)) = languages.split(&column.key)
            && !is_named(column)
            && listing.columns.iter().all(|other| &*other.key != stem)
        {
            let header = without_ending(&column.header, stem).into();
            let key: Arc<str> = stem.into();
            rename(listing, index, key.clone());
            let fields = listing
                .records
                .iter_mut()
                .flat_map(|row| row.fields.iter_mut());
            for field in fields.filter(|field| field.key == key) {
                field.header = Some(Arc::clone(&header));
            }
            listing.columns[index].header = header;
        }
    }
    let all = std::mem::take(&mut listing.columns).into_iter().enumerate();
    let (aside, kept): (Vec<_>, Vec<_>) =
        all.partition(|(_, column)| languages.split(&column.key).is_some() && !is_named(column));
    listing.columns = kept.into_iter().map(|(_, column)| column).collect();
    aside
}

/// `Rules text` for `Rules text (EN)`, whose key without the language is `stem`.
fn without_ending<'a>(header: &'a str, stem: &str) -> &'a str {
    let mut starts = header.char_indices().map(|(at, _)| &header[..at]);
    starts
        .find(|start| field_key(start) == stem)
        .unwrap_or(header)
}

/// Puts them back, under the keys that their own columns have been given.
pub(super) fn put_back(listing: &mut CardTable, aside: Vec<(usize, Column)>, set: &mut Definition) {
    let languages = &set.languages;
    for (index, column) in aside {
        let old = column.key.clone();
        listing.columns.insert(index, column);
        let Some((stem, _)) = languages.split(&old) else {
            continue;
        };
        let ending = &old[stem.len()..];
        let own = listing.columns.iter().find(|column| {
            let key = field_key(&column.header);
            key == stem || languages.split(&key) == Some((stem, 0))
        });
        let own = own.map_or(stem, |column| &column.key).to_owned();
        if own != stem && languages.split(&own).is_none() {
            rename(listing, index, format!("{own}{ending}").into());
        }
        let roles = set.twins.iter().filter(|[_, column]| **column == *own);
        let twins = roles.map(|[role, _]| {
            [
                format!("{role}{ending}").into(),
                listing.columns[index].key.clone(),
            ]
        });
        set.translated_twins.extend(twins);
    }
}
