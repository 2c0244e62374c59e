//! The words in a card's body, in the order of their fields.

use crate::base::problem::Place;
use crate::model::fields::Field;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// A paragraph of the card's rules.
    Rules,
    /// A paragraph of some other field.
    Paragraph,
    /// Short enough to share a line.
    Detail,
}

#[derive(Default)]
pub(super) struct Prose(Vec<Entry>);

struct Entry {
    /// Among the row's fields.
    position: usize,
    form: Form,
    is_cell: bool,
    words: String,
}

impl Prose {
    pub fn add(&mut self, position: usize, field: &Field, form: Form, words: String) {
        let at = self.0.partition_point(|entry| entry.position < position);
        let is_cell = matches!(field.place, Place::Cell { .. });
        self.0.insert(
            at,
            Entry {
                position,
                form,
                is_cell,
                words,
            },
        );
    }

    pub fn paragraphs(&self) -> String {
        joined(self.0.iter().filter(|entry| entry.form != Form::Detail))
    }

    pub fn details(&self) -> String {
        joined(self.0.iter().filter(|entry| entry.form == Form::Detail))
    }

    /// The paragraphs with the details that must come before or among them, and then the others.
    pub fn in_order(&self) -> [String; 2] {
        let last = |is_kind: fn(Form) -> bool| {
            let entry = self.0.iter().rfind(|entry| is_kind(entry.form));
            entry.map(|entry| entry.position)
        };
        let last_of_all = last(|form| form != Form::Detail);
        let last_but_for_rules = last(|form| form == Form::Paragraph);
        // Defaults come first and databases sort their keys, so only a column is before the rules
        // on purpose.
        let is_in_body = |entry: &&Entry| {
            let end = if entry.is_cell {
                last_of_all
            } else {
                last_but_for_rules
            };
            entry.form != Form::Detail || Some(entry.position) < end
        };
        let (body, rest): (Vec<&Entry>, Vec<&Entry>) = self.0.iter().partition(is_in_body);
        [body, rest].map(joined)
    }
}

fn joined<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let mut text = String::new();
    let mut last = None;
    for entry in entries {
        match (last.replace(entry.form), entry.form) {
            (None, _) => {}
            (Some(Form::Detail), Form::Detail) => text.push_str(" · "),
            _ => text.push('\n'),
        }
        text.push_str(&entry.words);
    }
    text
}
