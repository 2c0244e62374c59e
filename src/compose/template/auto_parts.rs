//! The `auto` of a template, in the language that is printed.

use std::sync::{Arc, OnceLock};

use minijinja::value::Object;

use super::bindings::FaceFacts;
use crate::assets::files::{Files, Wanted};
use crate::model::fields::{Fields, Value};
use crate::model::framing::is_framing;
use crate::model::headers::{self, Purpose};
use crate::model::theme::Styling;
use crate::model::words::{Dictionary, REMINDERS_KEY};
use crate::model::{auto, expression};

/// Worked out only if it is read.
#[derive(Debug)]
pub(super) struct AutoParts {
    pub face: Arc<FaceFacts>,
    pub files: Arc<Files>,
    pub styling: Arc<Styling>,
    pub sorted: OnceLock<minijinja::Value>,
}

impl Object for AutoParts {
    fn get_value(self: &Arc<Self>, key: &minijinja::Value) -> Option<minijinja::Value> {
        let sorted = self
            .sorted
            .get_or_init(|| expression::from_json(&self.parts()));
        sorted
            .get_item(key)
            .ok()
            .filter(|value| !value.is_undefined())
    }
}

impl AutoParts {
    fn parts(&self) -> Value {
        let face = &self.face;
        let mut parts = self.sort(&face.fields);
        if face.wording.dictionary.is_translation {
            // A card is the same colour in every language.
            let mut own = self.sort(&face.original_fields());
            if own["rank"] != "" {
                parts = self.playing_card();
            }
            for key in ["color", "tint"] {
                parts[key] = own[key].take();
            }
            for field in face.fields.iter() {
                let label = headers::label(field);
                relabel(&mut parts, &label, &face.wording.dictionary);
            }
        }
        parts
    }

    /// A queen of hearts is drawn as one whatever she is called, and only her index is translated.
    fn playing_card(&self) -> Value {
        let face = &self.face;
        let kept = face
            .original
            .iter()
            .filter(|field| auto::names_rank_or_suit(field));
        let mut parts = self.sort(&face.fields.with(&Fields::distinct(kept.cloned().collect())));
        if let Some(index) = auto::translated_index(&face.fields, &face.original) {
            parts["index"] = index.into();
        }
        parts
    }

    fn sort(&self, fields: &Fields) -> Value {
        let is_picture = |name: &str| self.files.look_for(name, Wanted::Picture, None).is_some();
        let is_icon = |name: &str| {
            let file = self.files.look_for(name, Wanted::Icon, None);
            file.is_some_and(|file| {
                file.path()
                    .parent()
                    .is_some_and(|folder| folder.ends_with("icons"))
            })
        };
        let glossary = &self.face.wording.glossary;
        let mut printed = Vec::with_capacity(fields.iter().len());
        for field in fields.iter() {
            let is_switch = &*field.key == REMINDERS_KEY && !glossary.keywords.is_empty();
            if is_switch || is_framing(field, fields) {
                continue;
            }
            let mut field = field.clone();
            if !glossary.symbols.is_empty()
                && headers::purpose(&field) == Purpose::Cost
                && let Some(short) = glossary.shortened(&field.text())
            {
                field.value = short.into();
            }
            printed.push(field);
        }
        auto::sort_in(
            &self.styling,
            &Fields::distinct(printed),
            &is_picture,
            &is_icon,
        )
    }
}

/// Translates `label` where it is a stat's, and where it leads a line in bold.
fn relabel(part: &mut Value, label: &str, dictionary: &Dictionary) {
    let Some(meant) = dictionary.look_up(label) else {
        return;
    };
    match part {
        Value::String(text) if text.contains("**") => {
            for end in ["**", ":**"] {
                *text = text.replace(&format!("**{label}{end}"), &format!("**{meant}{end}"));
            }
        }
        Value::Array(items) => {
            for item in items {
                relabel(item, label, dictionary);
            }
        }
        Value::Object(entries) => {
            for (key, item) in entries {
                match key == "label" && item == label {
                    true => *item = meant.into(),
                    false => relabel(item, label, dictionary),
                }
            }
        }
        _ => {}
    }
}
