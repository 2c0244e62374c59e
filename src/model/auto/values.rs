//! What a value is, going by its looks.

use crate::assets::files::PICTURE_ENDINGS;
use crate::base::color::{Color, css};
use crate::base::names::misspelling_of;
use crate::model::fields::{Value, shown_text, text_of};
use crate::model::headers::{Purpose, label_for, purpose_of};

/// The screen colours that these words mean in SVG are too harsh to print.
const INKS: &[(&str, &str)] = &[
    ("red", "#a8322d"),
    ("blue", "#28598f"),
    ("green", "#356e45"),
    ("purple", "#65428a"),
    ("orange", "#b3591c"),
    ("teal", "#1d6f73"),
    ("brown", "#75522f"),
    ("pink", "#a83f6c"),
    ("yellow", "#e0b02c"),
    ("black", "#26272b"),
    ("white", "#e9e4d6"),
];

/// As `#rrggbb`, from any colour that SVG knows, or from six digits that lack their `#`.
pub(crate) fn color(text: &str) -> Option<String> {
    match ink(text) {
        _ if text.is_empty() => None,
        Some(ink) => Some(ink.to_owned()),
        None => {
            let color = text
                .replace("light ", "light")
                .replace("dark ", "dark")
                .parse::<Color>()
                .ok()
                .or_else(|| format!("#{text}").parse().ok().filter(|_| text.len() == 6));
            let color = color.filter(|color| color.alpha > 0)?;
            Some(css(Color {
                alpha: 255,
                ..color
            }))
        }
    }
}

pub(super) fn is_nearly_a_color(text: &str) -> bool {
    misspelling_of(text, INKS.iter().map(|(name, _)| *name)).is_some()
}

/// The ink that a word such as `Red` names.
pub(super) fn ink(word: &str) -> Option<&'static str> {
    let found = INKS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, ink)| *ink)
}

/// The capital that a name starts with, or all of a name that is a short number. Nothing if it
/// starts with a sign, a digit or a letter that cannot stand alone.
pub(super) fn initial(name: &str) -> String {
    if name.len() <= 3 && name.bytes().all(|byte| byte.is_ascii_digit()) {
        return name.to_owned();
    }
    let stands_alone = |c: &char| c.is_lowercase() || c.is_uppercase() || *c >= '\u{3040}';
    let first = name.chars().next().filter(stands_alone);
    first.into_iter().flat_map(char::to_uppercase).collect()
}

/// `text` with two characters for each `:icon:`, which is about as wide as that.
pub(super) fn as_wide(text: &str) -> String {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "-_./".contains(c))
    };
    let mut wide = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(':') {
        let icon = after.split_once(':').filter(|(name, _)| is_name(name));
        wide.push_str(before);
        wide.push_str(if icon.is_some() { "::" } else { ":" });
        rest = icon.map_or(after, |(_, after)| after.trim_start_matches(' '));
    }
    wide + rest
}

/// Of artwork, whether or not it can be drawn.
pub(crate) fn is_file_name(text: &str) -> bool {
    const OTHER_ENDINGS: &[&str] = &[
        "psd", "ai", "pdf", "eps", "tif", "tiff", "bmp", "xcf", "afdesign", "kra", "avif", "heic",
    ];
    let is_known = |ending: &str| {
        let mut endings = PICTURE_ENDINGS.iter().chain(OTHER_ENDINGS);
        endings.any(|known| known.eq_ignore_ascii_case(ending))
    };
    text.rsplit_once('.')
        .is_some_and(|(_, ending)| is_known(ending))
}

/// Whether it is nothing but codes such as `#336699` or `rgb(51, 102, 153)`. `#123` is more likely
/// a card's number.
pub(crate) fn is_color_code(text: &str) -> bool {
    let is_code = |word: &str| {
        let digits = word.strip_prefix('#').or(word.strip_prefix("0x"));
        digits.is_some_and(|digits| {
            is_hex_color(digits) && (digits.len() > 4 || digits.contains(char::is_alphabetic))
        })
    };
    let is_function = ["rgb(", "rgba(", "hsl(", "hsla(", "cmyk("]
        .iter()
        .any(|start| {
            text.get(..start.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(start))
        });
    let mut words = text
        .split([' ', ',', ';', '\n'])
        .filter(|word| !word.is_empty())
        .peekable();
    (is_function && text.ends_with(')')) || (words.peek().is_some() && words.all(is_code))
}

/// The same under a header that speaks of colour, where `#123` and `336699` leave no doubt.
pub(super) fn may_be_color_code(text: &str) -> bool {
    is_hex_color(text.strip_prefix('#').unwrap_or(text))
        && (text.starts_with('#') || text.len() == 6)
}

fn is_hex_color(digits: &str) -> bool {
    matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// A link, or a long code such as a UUID.
pub(super) fn is_for_machines(text: &str) -> bool {
    let link = text.contains("://") || text.starts_with("www.") || text.starts_with("data:");
    let code = text.len() >= 24 && text.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    (link || code) && !text.contains(char::is_whitespace)
}

/// A value in words, without its links. A table in a list, such as one of several attacks, gets a
/// line.
pub(super) fn readable(value: &Value) -> String {
    let join = |parts: Vec<String>, joint| {
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(joint)
    };
    match value {
        Value::Bool(yes) => if *yes { "yes" } else { "" }.to_owned(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(items) => {
            let parts: Vec<String> = items.iter().map(words_inside).collect();
            let lines =
                items.iter().any(Value::is_object) || parts.iter().any(|part| part.ends_with('.'));
            join(parts, if lines { "\n" } else { ", " })
        }
        Value::Object(table) if shown_text(value).is_none() => summary(table),
        _ => Some(text_of(value).trim().to_owned())
            .filter(|text| !is_for_machines(text))
            .unwrap_or_default(),
    }
}

/// A part of a list or table, where a file or a colour cannot be drawn.
fn words_inside(value: &Value) -> String {
    match value.as_str() {
        Some(text) if is_file_name(text) || is_color_code(text) => String::new(),
        _ => readable(value),
    }
}

/// Its name and short values on one line, and then its text.
fn summary(table: &serde_json::Map<String, Value>) -> String {
    let mut head = Vec::<String>::new();
    let mut body = Vec::new();
    for (key, value) in table {
        let text = words_inside(value);
        match purpose_of(key, key) {
            _ if text.is_empty() => {}
            Purpose::Id => {}
            Purpose::Text => body.push(text),
            Purpose::Type if head.iter().any(|earlier| earlier.contains(&text)) => {}
            Purpose::Type | Purpose::Cost => head.push(text),
            _ if key == "name" || key == "title" => {
                head.insert(0, format!("**{}**", literal(&text)))
            }
            _ if key == "value" => head.push(text),
            _ => head.push(format!("{}\u{a0}{text}", literal(&label_for(key)))),
        }
    }
    body.splice(..0, Some(head.join(" · ")).filter(|head| !head.is_empty()));
    body.join("\n")
}

/// A list of tables that each have a name, and so need no label.
pub(super) fn names_itself(value: &Value) -> bool {
    value
        .as_array()
        .is_some_and(|items| items.iter().all(|item| item.get("name").is_some()))
}

/// `text`, safe from being read as markup.
pub(super) fn literal(text: &str) -> String {
    text.chars()
        .flat_map(|c| "*_:<\\".contains(c).then_some('\\').into_iter().chain([c]))
        .collect()
}

/// `{2}{W}{W}`, as card databases write a cost, is `2WW`.
pub(super) fn without_braces(cost: &str) -> String {
    let symbols = cost
        .strip_prefix('{')
        .and_then(|rest| rest.strip_suffix('}'));
    symbols.map_or_else(
        || cost.to_owned(),
        |symbols| symbols.replace("}{", if cost.contains('/') { " " } else { "" }),
    )
}
