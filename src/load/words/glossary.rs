//! The `[[keyword]]`s and `[symbols]` of `game.toml`.

use rustc_hash::FxHashMap;

use super::translate;
use crate::base::color::Color;
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::load::keys;
use crate::load::toml_file::{Item, Table};
use crate::model::expression::{self, ANY_NUMBER, not_a_colour};
use crate::model::words::{Keyword, Languages, Symbol, Wording};

/// Each with the place of its reminder.
#[derive(Default)]
pub(super) struct Entries {
    keywords: Vec<(Keyword, Place)>,
    symbols: Vec<(Symbol, Place)>,
}

impl Entries {
    pub fn reminders(&mut self) -> Vec<(&mut String, &Place)> {
        let of_keywords = self.keywords.iter_mut();
        let of_symbols = self.symbols.iter_mut();
        of_keywords
            .map(|(keyword, place)| (&mut keyword.reminder, &*place))
            .chain(of_symbols.map(|(symbol, place)| (&mut symbol.reminder, &*place)))
            .collect()
    }

    pub fn terms(&self) -> (Vec<Keyword>, Vec<Symbol>) {
        let keywords = self.keywords.iter().map(|(keyword, _)| keyword.clone());
        let symbols = self.symbols.iter().map(|(symbol, _)| symbol.clone());
        (keywords.collect(), symbols.collect())
    }

    /// An error for each reminder that cannot be filled in.
    pub fn failures(&self, wording: &Wording) -> Vec<Problem> {
        let failure = |(keyword, place): &(Keyword, Place)| {
            let fill = |number| expression::reminder(&keyword.reminder, number, wording);
            let problem = match expression::check_length(&keyword.reminder) {
                Ok(()) => expression::explain(&fill("1").and_then(|_| fill(ANY_NUMBER)).err()?),
                Err(problem) => problem,
            };
            Some(problem.at(place.clone()).help(format!(
                "a reminder can use the game's `[fields]`, and `{{{{ n }}}}` for the keyword's \
                 number, which may be `{ANY_NUMBER}`"
            )))
        };
        self.keywords.iter().filter_map(failure).collect()
    }
}

pub(super) fn read(top: &Table, languages: &Languages, problems: &mut Vec<Problem>) -> Entries {
    let keywords = top.read("keyword", problems, |item| item.tables("keyword"));
    let keywords = keywords.unwrap_or_default();
    let symbols = top.read("symbols", problems, Item::table);
    let symbols: Vec<Item> = symbols.iter().flat_map(Table::items).collect();
    let mut entries = Entries::default();
    let mut taken = FxHashMap::default();
    for table in keywords.iter().take(limits::TERMS) {
        let Some(keyword) = keyword(table, languages, problems) else {
            continue;
        };
        let mut forms: Vec<&String> = keyword.forms.iter().chain([&keyword.name]).collect();
        forms.truncate(limits::TERMS + 1);
        for form in forms {
            let first = taken.entry(form.to_lowercase()).or_insert(table.place());
            if first.identity() != table.place().identity() {
                let message = format!("two keywords are written `{}`", excerpt(form));
                problems.push(
                    Problem::error(Code::DuplicateId, message)
                        .at(table.place())
                        .related(first.clone(), "the first")
                        .help("remove or rename one of them"),
                );
            }
        }
        entries
            .keywords
            .push((keyword, reminder_place(table, languages)));
        if taken.len() > limits::TERMS {
            break;
        }
    }
    if taken.len().max(keywords.len()) + symbols.len() > limits::TERMS {
        let message = format!(
            "the glossary has more keywords, forms and symbols than the limit of {}",
            limits::TERMS
        );
        problems.push(Problem::error(Code::PastLimit, message).at(top.place()));
        return Entries::default();
    }
    let symbols = symbols
        .iter()
        .filter_map(|item| symbol(item, languages, problems));
    entries.symbols.extend(symbols);
    entries
}

fn keyword(table: &Table, languages: &Languages, problems: &mut Vec<Problem>) -> Option<Keyword> {
    let worded = ["name", "forms", "reminder"];
    let known = translate::keys(table, keys::KEYWORD, &worded, languages);
    table.allow_only(&known, "a keyword", |_| None, problems);
    let name = translate::text(table, "name", languages, problems);
    let Some(name) = name.filter(|name| !name.trim().is_empty()) else {
        problems.push(
            Problem::error(Code::BadValue, "this keyword has no `name`")
                .at(table.place())
                .help("add one, as `name = \"Ward\"`"),
        );
        return None;
    };
    // The forms of one language mean nothing beside the name in another.
    let forms = match translate::item(table, "name", languages) {
        Some(_) if languages.translation().is_some() => translate::item(table, "forms", languages),
        _ => translate::item_or_own(table, "forms", languages),
    };
    let forms = forms.and_then(|item| super::list(&item).map_err(|bad| problems.push(bad)).ok());
    let mut flag = |key| table.read(key, problems, Item::flag);
    Some(Keyword {
        name: name.trim().to_owned(),
        forms: forms
            .iter()
            .flatten()
            .map(|form| form.trim().to_owned())
            .collect(),
        matches_case: flag("match_case").unwrap_or(false),
        bold: flag("bold").unwrap_or(true),
        italic: flag("italic").unwrap_or(false),
        color: table.read("color", problems, color),
        icon: table.read("icon", problems, icon),
        reminder: translate::text(table, "reminder", languages, problems).unwrap_or_default(),
    })
}

fn symbol(
    item: &Item,
    languages: &Languages,
    problems: &mut Vec<Problem>,
) -> Option<(Symbol, Place)> {
    let plain = |icon| Symbol {
        typed: item.key.to_owned(),
        icon,
        color: None,
        reminder: String::new(),
    };
    let Ok(table) = item.table() else {
        let icon = icon(item).map_err(|problem| problems.push(problem)).ok()?;
        return Some((plain(icon), item.place()));
    };
    let known = translate::keys(&table, keys::SYMBOL, &["reminder"], languages);
    table.allow_only(&known, "a symbol", |_| None, problems);
    if table.get("icon").is_none() {
        problems.push(
            item.error("this symbol has no `icon`")
                .help("add one, as `icon = \"fire\"`"),
        );
    }
    let symbol = Symbol {
        color: table.read("color", problems, color),
        reminder: translate::text(&table, "reminder", languages, problems).unwrap_or_default(),
        ..plain(table.read("icon", problems, icon)?)
    };
    Some((symbol, reminder_place(&table, languages)))
}

fn reminder_place(table: &Table, languages: &Languages) -> Place {
    translate::item_or_own(table, "reminder", languages).map_or(table.place(), |item| item.place())
}

fn color(item: &Item) -> Result<Color, Problem> {
    let text = item.text()?;
    text.parse()
        .map_err(|_| not_a_colour(&text).at(item.place()))
}

/// An icon's name, with or without its colons.
fn icon(item: &Item) -> Result<String, Problem> {
    match item.text()?.trim().trim_matches(':') {
        "" => Err(item
            .error("no icon is named")
            .help("write its name, as `\"fire\"`")),
        name => Ok(name.to_owned()),
    }
}
