//! The `piece.theme` of a template.

use std::sync::{Arc, OnceLock};

use minijinja::Value;
use minijinja::value::Object;

use super::bindings::Bindings;
use crate::model::expression;
use crate::model::theme::Styling;

const BOLD: u16 = 700;
/// Picks a family's bold if it has one, and is content with its regular if not, as many fonts for
/// headings have no other.
const BOLD_IF_ANY: u16 = 580;

#[derive(Debug)]
pub(super) struct ThemeFacts {
    pub styling: Arc<Styling>,
    collector_line: OnceLock<Value>,
}

impl ThemeFacts {
    pub fn new(styling: Arc<Styling>) -> Self {
        Self {
            styling,
            collector_line: OnceLock::new(),
        }
    }

    /// Fills in the collector line from a face's `bindings`, and gives them back.
    pub fn quoting(&self, bindings: Arc<Bindings>) -> Arc<Bindings> {
        if let Some(line) = &self.styling.collector_line {
            // One line serves the whole set, so a field that only some rows have is left blank.
            let is_lacking =
                |name: &&String| bindings.lookup(name).is_none() && !expression::is_built_in(name);
            let lacking = line.program.names.iter().filter(is_lacking);
            let blanks = lacking.map(|name| (name.as_str().into(), "".into()));
            let context = Value::from_dyn_object(Bindings::inside(&bindings, blanks.collect()));
            let filled = line.program.run(context).unwrap_or_else(Value::from);
            self.collector_line.get_or_init(|| filled);
        }
        bindings
    }
}

impl Object for ThemeFacts {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let key = key.as_str()?;
        Some(match key {
            "collector_line" => self.collector_line.get().cloned().unwrap_or("".into()),
            "title_weight" if self.styling.title_font.is_some() => BOLD_IF_ANY.into(),
            "title_weight" => BOLD.into(),
            _ => {
                let settings = self.styling.settings();
                settings.iter().find(|(name, _)| *name == key)?.1.into()
            }
        })
    }
}
