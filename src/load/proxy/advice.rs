//! Advice for a folder of proxies, which has keys in place of the command's options.

use std::path::Path;

use crate::assets::files::Entry;
use crate::base::problem::{Advice, Problem};

/// The keys of `proxies.toml`, by the options of `cardpress proxy`.
const KEYS: &[(&str, &str)] = &[
    ("from", "from"),
    ("fields", "fields"),
    ("back", "back"),
    ("size", "size"),
    ("bleed", "bleed"),
    ("pages", "pdf.pages"),
    ("cards", "pdf.cards"),
    ("grid", "pdf.grid"),
    ("source-size", "pdf.size"),
    ("source-margin", "pdf.margin"),
    ("source-gap", "pdf.gap"),
    ("source-backs", "pdf.backs"),
];

/// Only the printed hint names keys. Its parts stay options, for a page to put into its own words.
pub(super) fn name_keys(problem: &mut Problem, home: &Entry) {
    let mut hint = String::new();
    for part in &mut problem.0.advice {
        let key = |option: &str| KEYS.iter().find(|(own, _)| *own == option).map(|it| it.1);
        if let Advice::Option {
            name: "back",
            value: Some(file),
        } = part
        {
            *file = from_home(file, home);
        }
        hint += &match &*part {
            Advice::Option {
                name: "show-cuts", ..
            } => "`cardpress serve`".into(),
            Advice::Option { name, value } => match (key(name), value) {
                (Some(key), Some(value)) => format!("`{key} = {}`", toml::Value::from(&**value)),
                (Some(key), None) => format!("`{key}`"),
                (None, _) => part.to_string(),
            },
            _ => part.to_string(),
        };
    }
    if problem.0.hint.is_some() {
        problem.0.hint = Some(hint);
    }
}

/// `shown` is as messages name a file.
fn from_home(shown: &str, home: &Entry) -> String {
    let file = Path::new(shown);
    let within = file.strip_prefix(home.shown()).unwrap_or(file);
    within.to_string_lossy().replace('\\', "/")
}
