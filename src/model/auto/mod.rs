//! Sorts a row's fields into the parts of a card, for templates that know no field names.

mod back;
mod playing_card;
mod prose;
mod tint;
mod values;

use serde::Serialize;

pub(crate) use self::back::{back_words, has_back_words};
use self::playing_card::PlayingCard;
pub(crate) use self::playing_card::{names_rank_or_suit, translated_index};
use self::prose::{Form, Prose};
pub(crate) use self::tint::{deal_colors, main_type, type_of};
pub(crate) use self::values::{color, is_color_code, is_file_name};
use super::fields::{Field, Fields, Value, is_stat};
use super::game::{BOARD_GEOMETRY, RESERVED_KEYS, SPACE_TEXT};
use super::headers::{self, Purpose, Topic, header_has, label, purpose};
use super::theme::Styling;
use crate::base::problem::Place;

/// Characters that fit a cost's badge, a stat's label, the type line and a detail.
const COST_CHARS: usize = 20;
const LABEL_CHARS: usize = 18;
const TYPE_CHARS: usize = 48;
const DETAIL_CHARS: usize = 28;
/// Characters past which rules read as a paragraph, and then as a page, and not as a saying.
const BRIEF_CHARS: usize = 110;
const LONG_CHARS: usize = 300;
/// Numbers after these many are details.
const STATS: usize = 8;

/// Fields of the built-in backs, which say nothing on a front.
const BACK_KEYS: &[&str] = &["back_color", "back_icon", "back_title", "back_words"];

#[derive(Default, Serialize)]
struct Parts<'a> {
    r#type: String,
    cost: String,
    stats: Vec<Stat>,
    stat_line: String,
    text: String,
    details: String,
    body: String,
    small_print: String,
    is_numbered: bool,
    is_brief: bool,
    is_long: bool,
    flavor: String,
    initial: String,
    title: String,
    rank: String,
    /// The rank as the corners show it, which a translation may change.
    index: String,
    suit: String,
    picture: String,
    placeholder: String,
    icon: String,
    color: String,
    tint: String,
    #[serde(skip)]
    lacks_picture: bool,
    #[serde(skip)]
    prose: Prose,
    #[serde(skip)]
    left_off: Vec<(&'a Field, Omission)>,
}

#[derive(Serialize)]
struct Stat {
    label: String,
    value: String,
}

/// Why a field that holds something has no part in `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Omission {
    /// An id, a link or a colour code.
    NotForPlayers,
    Remarks,
    MissingPicture,
    SparePicture,
    BackWords,
    /// Artwork or flavour for the back.
    BackExtras,
}

/// Whether there is a picture, or an icon, of that name.
type Lookup<'a> = &'a dyn Fn(&str) -> bool;

/// The `auto` of `docs/templates.md`. Every key is always there.
pub(crate) fn sort(fields: &Fields, is_picture: Lookup, is_icon: Lookup) -> Value {
    sort_in(&Styling::default(), fields, is_picture, is_icon)
}

/// The same with a set's colours, and without the fields that its look prints in another place.
pub(crate) fn sort_in(
    styling: &Styling,
    fields: &Fields,
    is_picture: Lookup,
    is_icon: Lookup,
) -> Value {
    serde_json::to_value(Parts::of(styling, fields, is_picture, is_icon)).unwrap_or_default()
}

/// The fields that [`sort`] has no place for.
pub(crate) fn left_off<'a>(
    fields: &'a Fields,
    is_picture: Lookup,
    is_icon: Lookup,
) -> Vec<(&'a Field, Omission)> {
    Parts::of(&Styling::default(), fields, is_picture, is_icon).left_off
}

/// Whether it is a link, an id or a colour's code, which may be left off for that alone.
pub(crate) fn is_code(text: &str) -> bool {
    is_color_code(text) || values::is_for_machines(text)
}

/// Who has the first claim on the picture, the icon, the colour and the type line: the lowest.
fn claim(purpose: Purpose, field: &Field) -> u8 {
    let is_file = field.value.as_str().is_some_and(is_file_name);
    match purpose {
        Purpose::Color | Purpose::Icon => 0,
        Purpose::Picture => 1,
        _ if is_file && (header_has(field, Topic::Ornament) || header_has(field, Topic::Icon)) => 4,
        _ if is_file && header_has(field, Topic::Picture) => 2,
        _ if headers::is_subtype(field) => 4,
        _ => 3,
    }
}

/// Whether the field is one of a numbered run, such as `Line 1` and `Line 2`, that holds more than
/// numbers. All of those are paragraphs, however short.
fn is_in_run_of_words(field: &Field, fields: &Fields) -> bool {
    fn stem(key: &str) -> impl Iterator<Item = char> {
        key.chars().filter(|c| !c.is_ascii_digit() && *c != '_')
    }
    let run = || {
        fields
            .iter()
            .filter(|other| stem(&other.key).eq(stem(&field.key)))
    };
    let is_words = |other: &Field| {
        other
            .value
            .as_str()
            .is_some_and(|text| !text.is_empty() && !is_stat(text))
    };
    run().count() > 1 && run().any(is_words)
}

/// Whether the field is the column that gives the name or the count.
pub(crate) fn is_used_up(field: &Field, fields: &Fields) -> bool {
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
    field.header.is_some() && (gave("name") || gave("count"))
}

fn is_shown(field: &Field, fields: &Fields) -> bool {
    let is_geometry =
        matches!(field.place, Place::Nowhere) && BOARD_GEOMETRY.contains(&&*field.key);
    !RESERVED_KEYS.contains(&&*field.key)
        && !is_geometry
        && !field.key.starts_with(SPACE_TEXT)
        && !BACK_KEYS.contains(&&*field.key)
        && !is_used_up(field, fields)
}

impl<'a> Parts<'a> {
    fn of(styling: &Styling, fields: &'a Fields, is_picture: Lookup, is_icon: Lookup) -> Self {
        let mut parts = Self::default();
        let has_suits = styling.theme().has_suits;
        let card = has_suits
            .then(|| PlayingCard::of(fields, is_icon))
            .flatten();
        let is_index = |field: &Field| card.as_ref().is_some_and(|card| card.shows(field));
        // A type or cost keeps its own place, though the collector line has it too.
        let is_quoted =
            |field: &Field| styling.quotes(&field.key) && purpose(field) == Purpose::Other;
        let mut shown: Vec<_> = fields
            .iter()
            .filter(|field| is_shown(field, fields) && !is_index(field) && !is_quoted(field))
            .enumerate()
            .map(|(position, field)| (position, purpose(field), field))
            .collect();
        shown.sort_by_cached_key(|(_, purpose, field)| claim(*purpose, field));
        let exists = |name: &str| is_picture(name) || is_icon(name);
        // An icon wants room round it, whichever column names it.
        let emblem = shown.iter().find(|(_, purpose, field)| {
            let text = values::readable(&field.value);
            !text.is_empty()
                && (*purpose == Purpose::Icon && exists(&text)
                    || *purpose == Purpose::Picture && is_icon(&text))
        });
        let emblem = emblem.map(|(position, ..)| *position);
        for (position, purpose, field) in shown {
            let text = values::readable(&field.value);
            let purpose = if emblem == Some(position) {
                Purpose::Icon
            } else {
                purpose
            };
            let done = parts.pass_over(purpose, field, &text)
                || parts.take_color(purpose, field, &text)
                || parts.take_picture(purpose, field, &text, &exists);
            if !done {
                parts.take_words(
                    position,
                    purpose,
                    field,
                    text,
                    is_in_run_of_words(field, fields),
                );
            }
        }
        parts.text = parts.prose.paragraphs();
        parts.details = parts.prose.details();
        [parts.body, parts.small_print] = parts.prose.in_order();
        let name = fields.get("name").map(Field::text).unwrap_or_default();
        parts.tint = if parts.color.is_empty() {
            tint::of(styling, &parts.r#type, &name)
        } else {
            parts.color.clone()
        };
        parts.initial = values::initial(&name);
        if !fields.get("name").is_some_and(is_index) {
            parts.title = name;
        }
        if let Some(card) = card {
            parts.index = card.rank.clone();
            parts.rank = card.rank;
            parts.suit = card.suit;
        }
        parts.judge_length();
        parts
    }

    fn judge_length(&mut self) {
        let all = [&self.body, &self.small_print, &self.flavor];
        let length: usize = all.iter().map(|part| part.chars().count()).sum();
        let rules = self.body.chars().count();
        let is_list = self.is_numbered || self.body.contains('•') || self.body.contains("<li>");
        self.is_brief = !is_list && (if rules > 0 { rules } else { length }) < BRIEF_CHARS;
        self.is_long = length >= LONG_CHARS;
    }

    /// Whether the field has nothing for a front.
    fn pass_over(&mut self, purpose: Purpose, field: &'a Field, text: &str) -> bool {
        let why = match purpose {
            _ if text.is_empty() && !field.value.as_str().is_some_and(values::is_for_machines) => {
                return true;
            }
            _ if text.is_empty() => Omission::NotForPlayers,
            Purpose::Id => Omission::NotForPlayers,
            Purpose::Remarks if field.header.is_some() => Omission::Remarks,
            _ if back::is_back_words(field) => Omission::BackWords,
            _ if headers::back_part(&field.key).is_some() => Omission::BackExtras,
            _ => return false,
        };
        self.left_off.push((field, why));
        true
    }

    /// Whether nothing is left to print. A column that says `Red` is printed too, for grey
    /// printers.
    fn take_color(&mut self, purpose: Purpose, field: &'a Field, text: &str) -> bool {
        let offered = purpose == Purpose::Color || (text.starts_with('#') && text.len() == 7);
        // A misspelt `#12345` or `grean` is handed on, for drawing to report.
        let is_slip =
            || text.starts_with('#') || (field.header.is_none() && values::is_nearly_a_color(text));
        let misspelt = || (purpose == Purpose::Color && is_slip()).then(|| text.to_owned());
        let is_code = is_color_code(text)
            || (values::may_be_color_code(text) && header_has(field, Topic::Color));
        let is_wanted = offered && self.color.is_empty();
        match is_wanted.then(|| color(text).or_else(misspelt)).flatten() {
            Some(color) => self.color = color,
            None if is_code => self.left_off.push((field, Omission::NotForPlayers)),
            None => return false,
        }
        is_code || field.header.is_none() || !text.chars().all(char::is_alphabetic)
    }

    fn take_picture(
        &mut self,
        purpose: Purpose,
        field: &'a Field,
        text: &str,
        exists: Lookup,
    ) -> bool {
        let named = matches!(purpose, Purpose::Picture | Purpose::Icon)
            && text.contains(char::is_alphanumeric);
        let has_spaces = text.contains(char::is_whitespace);
        let is_path = purpose == Purpose::Picture
            && !has_spaces
            && text.contains(['/', '\\', '_'])
            && text.len() > 3;
        // Rules may well end by naming a file.
        let is_sentence = has_spaces && matches!(purpose, Purpose::Text | Purpose::Flavor);
        let is_file = is_path || (is_file_name(text) && !is_sentence);
        if !named && !is_file {
            return false;
        }
        // A spreadsheet often lists art that is yet to be drawn. In game.toml it is a slip, which
        // drawing reports.
        let drawn = field.header.is_none() || exists(text);
        let vacant = self.picture.is_empty() && self.placeholder.is_empty() && !self.lacks_picture;
        let is_main = vacant && purpose != Purpose::Icon;
        match (drawn, is_file) {
            (true, _) if is_main => self.picture = text.to_owned(),
            (true, _) if self.icon.is_empty() => self.icon = text.to_owned(),
            (true, true) => self.left_off.push((field, Omission::SparePicture)),
            (false, true) => {
                // Another column's picture is still only an icon.
                self.lacks_picture |= is_main;
                self.left_off.push((field, Omission::MissingPicture));
            }
            (false, false) if is_main => self.placeholder = values::literal(text),
            (_, false) => return false,
        }
        true
    }

    fn take_words(
        &mut self,
        position: usize,
        purpose: Purpose,
        field: &Field,
        text: String,
        is_in_run: bool,
    ) {
        let label = label(field);
        let fits = |text: &str, limit| text.chars().count() <= limit && !text.contains('\n');
        let labelled = |space: char| format!("**{}:**{space}{text}", values::literal(&label));
        let cost = values::without_braces(&text);
        let is_in_type = |part: &str| {
            self.r#type
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word.eq_ignore_ascii_case(part))
        };
        self.is_numbered |= is_in_run && purpose == Purpose::Other;
        let mut write = |form, words| self.prose.add(position, field, form, words);
        match purpose {
            // Databases give a type line, and its words again one by one.
            Purpose::Type if field.value.is_array() && text.split(", ").all(is_in_type) => {}
            Purpose::Type if fits(&format!("{}{text}", self.r#type), TYPE_CHARS) => {
                add(&mut self.r#type, " · ", &text)
            }
            Purpose::Cost if self.cost.is_empty() && fits(&values::as_wide(&cost), COST_CHARS) => {
                self.cost = cost
            }
            Purpose::Text => write(Form::Rules, text),
            _ if values::names_itself(&field.value) => write(Form::Rules, text),
            Purpose::Flavor => add(&mut self.flavor, "\n", &text),
            _ if is_in_run && !headers::says_nothing(field) => {
                write(Form::Paragraph, labelled(' '))
            }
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
            _ if headers::says_nothing(field) => write(Form::Paragraph, text),
            _ if field.value == true => {
                write(Form::Detail, format!("**{}**", values::literal(&label)))
            }
            _ if fits(&text, DETAIL_CHARS) => write(Form::Detail, labelled('\u{a0}')),
            _ => write(Form::Paragraph, labelled(' ')),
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
