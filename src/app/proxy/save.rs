//! A choice on the page, as new values for keys of `proxies.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml_edit::{Array, Value};

use super::write::{Keys, write};
use crate::app::session::Session;
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::proxy::{Copies, ListKind, ProxyFolder, SourceKind};

/// The keys that have a control, each with what Undo calls a change to it.
const CONTROLS: &[(&str, &str)] = &[
    ("set", "the deck"),
    ("sheet", "the sheet"),
    ("name_column", "the column of names"),
    ("count_column", "the column of copies"),
    ("slips", "cards or slips"),
    ("template", "the fronts"),
    ("fields", "the fields"),
    ("theme", "the theme"),
    ("back", "the backs"),
    ("size", "the size"),
    ("bleed", "the bleed"),
    ("pdf.grid", "the cuts"),
    ("pdf.size", "the cuts"),
    ("pdf.margin", "the cuts"),
    ("pdf.gap", "the cuts"),
    ("pdf.pages", "the pages"),
    ("pdf.cards", "the cards"),
    ("pdf.backs", "the backs"),
];
pub(super) const OF_SOURCE: &str = "the source";

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(in crate::app) enum Choice {
    /// A key with no value is removed.
    Settings {
        values: BTreeMap<String, Option<Setting>>,
    },
    Sources {
        from: Vec<String>,
    },
    /// `seen` is the text that the page last saw.
    Text {
        list: List,
        text: Option<String>,
        seen: Option<String>,
    },
    Counts {
        list: List,
        cards: Vec<CardCount>,
    },
    /// Each unknown name with its right spelling, or with none to be left out.
    Mend {
        list: List,
        names: BTreeMap<String, Option<String>>,
    },
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(in crate::app) enum Setting {
    Flag(bool),
    Text(String),
    Names(Vec<String>),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::app) enum List {
    List,
    Except,
}

#[derive(Deserialize)]
pub(in crate::app) struct CardCount {
    card: Option<usize>,
    name: String,
    count: u32,
}

impl List {
    fn kind(self) -> ListKind {
        match self {
            Self::List => ListKind::Wanted,
            Self::Except => ListKind::Owned,
        }
    }

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::List => "the list",
            Self::Except => "the cards that you own",
        }
    }

    /// A file that held the list is the user's own, and stays as it is.
    pub(super) fn keys(self, text: Option<String>, folder: &ProxyFolder) -> Keys {
        let text = text.map(Value::from);
        match self {
            Self::Except => vec![("except", text), ("except_file", None)],
            Self::List => {
                let mut keys = vec![("list", text), ("list_file", None)];
                let cards = card_sources(folder);
                if cards.len() < folder.sources.len() {
                    keys.push(("from", Some(Array::from_iter(cards).into())));
                }
                keys
            }
        }
    }
}

pub(in crate::app) fn save(session: &Session, tab: &str, choice: &Choice) -> Result<(), Report> {
    write(session, tab, || match choice {
        Choice::Settings { values } => settings(values),
        Choice::Sources { from } => {
            let keys = source_keys(from.clone(), &session.game.proxies()?);
            Ok((OF_SOURCE, keys))
        }
        Choice::Text { list, text, seen } => {
            let folder = session.game.proxies()?;
            let now = folder.list_text(list.kind());
            if now != *seen && now != *text {
                let message = format!("there is a newer save of {}", list.label());
                let problem = Problem::error(Code::EditConflict, message);
                return Err(problem.help("choose which of the two to keep"));
            }
            Ok((list.label(), list.keys(text.clone(), &folder)))
        }
        Choice::Counts { list, cards } => {
            let folder = session.game.proxies()?;
            let copies = cards.iter().map(|asked| Copies {
                card: asked.card,
                name: asked.name.clone(),
                count: asked.count.min(limits::COUNT),
            });
            let text = folder.list_with(list.kind(), &Vec::from_iter(copies))?;
            Ok((list.label(), list.keys(Some(text), &folder)))
        }
        Choice::Mend { list, names } => {
            let folder = session.game.proxies()?;
            let text = folder.list_mended(list.kind(), names)?;
            Ok((list.label(), list.keys(Some(text), &folder)))
        }
    })
}

fn settings(values: &BTreeMap<String, Option<Setting>>) -> Result<(&'static str, Keys), Problem> {
    let is_control = |key: &&String| CONTROLS.iter().any(|(own, _)| own == key);
    if let Some(key) = values.keys().find(|key| !is_control(key)) {
        let message = format!("the page cannot change `{}`", excerpt(key));
        return Err(Problem::error(Code::UnknownKey, message));
    }
    let mut label = None;
    let mut keys = Keys::new();
    for (key, words) in CONTROLS {
        let Some(setting) = values.get(*key) else {
            continue;
        };
        label.get_or_insert(*words);
        let value = setting.as_ref().map(|setting| match setting {
            Setting::Flag(flag) => (*flag).into(),
            Setting::Text(text) => text.into(),
            Setting::Names(names) => Array::from_iter(names).into(),
        });
        keys.push((key, value));
    }
    Ok((label.unwrap_or_default(), keys))
}

/// The sources that are not a deck program's file.
pub(super) fn card_sources(folder: &ProxyFolder) -> Vec<String> {
    let sources = folder.sources.iter();
    let sources = sources.filter(|(_, kind)| *kind != SourceKind::List);
    sources.map(|(name, _)| name.clone()).collect()
}

/// What was chosen for a source goes with it. The lists stay, as they may suit the new one.
pub(super) fn source_keys(from: Vec<String>, folder: &ProxyFolder) -> Keys {
    let mut keys = Keys::new();
    for (name, kind) in folder.sources.iter().filter(|(it, _)| !from.contains(it)) {
        let gone: &[&str] = match kind {
            SourceKind::Game => &["set", "fields"],
            SourceKind::Rows => &["fields", "sheet", "name_column", "count_column"],
            SourceKind::Pictures => &["bleed"],
            SourceKind::Pdf => &[
                "bleed",
                "pdf.grid",
                "pdf.size",
                "pdf.margin",
                "pdf.gap",
                "pdf.pages",
                "pdf.cards",
                "pdf.backs",
            ],
            SourceKind::List if folder.settings.list.is_none() => {
                keys.push(("list_file", Some(name.into())));
                &[]
            }
            SourceKind::List | SourceKind::Missing => &[],
        };
        keys.extend(gone.iter().map(|key| (*key, None)));
    }
    keys.push(("from", Some(Array::from_iter(from).into())));
    keys
}
