//! Sorts a row's fields into the parts of a card, for templates that know no field names.

mod values;

use serde::Serialize;

pub(crate) use self::values::color;
use super::fields::{Field, Fields, Value, is_stat};
use super::game::RESERVED_KEYS;
use super::headers::{self, Purpose, label, purpose};
use crate::base::problem::Place;

/// Characters that fit a cost's badge, a stat's label, the type line and a detail.
const COST_CHARS: usize = 10;
const LABEL_CHARS: usize = 18;
const TYPE_CHARS: usize = 48;
const DETAIL_CHARS: usize = 28;
/// Numbers after these many are details.
const STATS: usize = 8;

/// Fields of the built-in backs, which say nothing on a front.
const BACK_KEYS: &[&str] = &["back_color", "back_icon", "back_title", "back_words"];

#[derive(Default, Serialize)]
struct Parts {
    r#type: String,
    cost: String,
    stats: Vec<Stat>,
    stat_line: String,
    text: String,
    details: String,
    flavor: String,
    picture: String,
    placeholder: String,
    icon: String,
    color: String,
    tint: String,
}

#[derive(Serialize)]
struct Stat {
    label: String,
    value: String,
}

/// The `auto` of `docs/templates.md`. Every key is always there.
pub(crate) fn sort(
    fields: &Fields,
    is_picture: &dyn Fn(&str) -> bool,
    is_icon: &dyn Fn(&str) -> bool,
) -> Value {
    let mut parts = Parts::default();
    let mut shown: Vec<_> = fields
        .iter()
        .filter(|field| is_shown(field, fields))
        .map(|f| (purpose(f), f))
        .collect();
    // A column called Color or Image has the first claim on that part.
    let is_artwork = |purpose| matches!(purpose, Purpose::Color | Purpose::Picture | Purpose::Icon);
    shown.sort_by_key(|(purpose, field)| (!is_artwork(*purpose), headers::is_subtype(field)));
    for (purpose, field) in shown {
        let text = values::readable(&field.value);
        // An icon wants room round it, whichever column names it.
        let is_emblem = purpose == Purpose::Picture
            && parts.icon.is_empty()
            && !text.is_empty()
            && is_icon(&text);
        let purpose = if is_emblem { Purpose::Icon } else { purpose };
        let done = text.is_empty()
            || purpose == Purpose::Id
            || (purpose == Purpose::Remarks && field.header.is_some())
            || parts.take_color(purpose, field, &text)
            || parts.take_picture(purpose, field, &text, &|name| {
                is_picture(name) || is_icon(name)
            });
        if !done {
            parts.take_words(purpose, field, text);
        }
    }
    let name = fields.get("name").map(Field::text).unwrap_or_default();
    parts.tint = if parts.color.is_empty() {
        values::tint(&parts.r#type, &name).into()
    } else {
        parts.color.clone()
    };
    serde_json::to_value(parts).unwrap_or_default()
}

fn is_shown(field: &Field, fields: &Fields) -> bool {
    let gave = |key| {
        let is_typed = |reserved: &&Field| {
            matches!(
                reserved.place,
                Place::Cell { column: 1.., .. } | Place::Text(..)
            )
        };
        fields
            .get(key)
            .filter(is_typed)
            .is_some_and(|reserved| reserved.place.identity() == field.place.identity())
    };
    // Only a column can give the name or count. The fields of a `back` table share a place, and
    // give nothing.
    let is_used_up = field.header.is_some() && (gave("name") || gave("count"));
    !RESERVED_KEYS.contains(&&*field.key) && !BACK_KEYS.contains(&&*field.key) && !is_used_up
}

impl Parts {
    /// Whether nothing is left to print. A column that says `Red` is printed too, for grey
    /// printers.
    fn take_color(&mut self, purpose: Purpose, field: &Field, text: &str) -> bool {
        let offered = purpose == Purpose::Color || (text.starts_with('#') && text.len() == 7);
        // A misspelt `#12345` or `grean` is handed on, for drawing to report.
        let is_slip =
            || text.starts_with('#') || (field.header.is_none() && values::is_nearly_a_color(text));
        let misspelt = || (purpose == Purpose::Color && is_slip()).then(|| text.to_owned());
        match color(text)
            .or_else(misspelt)
            .filter(|_| offered && self.color.is_empty())
        {
            Some(color) => self.color = color,
            None => return false,
        }
        field.header.is_none() || !text.chars().all(char::is_alphabetic)
    }

    fn take_picture(
        &mut self,
        purpose: Purpose,
        field: &Field,
        text: &str,
        exists: &dyn Fn(&str) -> bool,
    ) -> bool {
        let named = matches!(purpose, Purpose::Picture | Purpose::Icon)
            && text.contains(char::is_alphanumeric);
        if !named && !values::has_picture_ending(text) {
            return false;
        }
        // A spreadsheet often lists art that is yet to be drawn. In game.toml it is a slip, which
        // drawing reports.
        let drawn = field.header.is_none() || exists(text);
        let vacant = self.picture.is_empty() && self.placeholder.is_empty();
        let part = match (drawn, purpose == Purpose::Icon) {
            (true, false) if vacant => &mut self.picture,
            (false, false) if vacant => &mut self.placeholder,
            (true, _) if self.icon.is_empty() => &mut self.icon,
            _ => return false,
        };
        *part = if drawn {
            text.to_owned()
        } else {
            values::literal(text)
        };
        true
    }

    fn take_words(&mut self, purpose: Purpose, field: &Field, text: String) {
        let label = label(field);
        let fits = |text: &str, limit| text.chars().count() <= limit && !text.contains('\n');
        let labelled = |space: char| format!("**{}:**{space}{text}", values::literal(&label));
        let cost = values::without_braces(&text);
        let is_in_type = |part: &str| {
            self.r#type
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word.eq_ignore_ascii_case(part))
        };
        match purpose {
            // Databases give a type line, and its words again one by one.
            Purpose::Type if field.value.is_array() && text.split(", ").all(is_in_type) => {}
            Purpose::Type if fits(&format!("{}{text}", self.r#type), TYPE_CHARS) => {
                add(&mut self.r#type, " · ", &text)
            }
            Purpose::Cost if self.cost.is_empty() && fits(&cost, COST_CHARS) => self.cost = cost,
            Purpose::Text => add(&mut self.text, "\n", &text),
            _ if values::names_itself(&field.value) => add(&mut self.text, "\n", &text),
            Purpose::Flavor => add(&mut self.flavor, "\n", &text),
            _ if is_stat(&text) && fits(&label, LABEL_CHARS) && self.stats.len() < STATS => {
                let label = if headers::says_nothing(field) {
                    String::new()
                } else {
                    values::literal(&label)
                };
                let lead = if label.is_empty() {
                    String::new()
                } else {
                    format!("**{label}**\u{a0}")
                };
                let stat = Stat {
                    label,
                    value: values::literal(&text),
                };
                add(&mut self.stat_line, " · ", &format!("{lead}{}", stat.value));
                self.stats.push(stat);
            }
            _ if headers::says_nothing(field) => add(&mut self.text, "\n", &text),
            _ if field.value == true => add(
                &mut self.details,
                " · ",
                &format!("**{}**", values::literal(&label)),
            ),
            _ if fits(&text, DETAIL_CHARS) => add(&mut self.details, " · ", &labelled('\u{a0}')),
            _ => add(&mut self.text, "\n", &labelled(' ')),
        }
    }
}

fn add(part: &mut String, joint: &str, more: &str) {
    if !part.is_empty() {
        part.push_str(joint);
    }
    part.push_str(more);
}

#[cfg(test)]
mod tests;
