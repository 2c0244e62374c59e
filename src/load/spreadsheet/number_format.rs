//! A workbook's cell under its number format.
//!
//! `ssfmt` parses a format, and writes digits and dates. The section and the sign are chosen here,
//! since it gets them wrong beside conditions, `General` and `@`.

use ssfmt::ast::{Condition, DatePart, FormatPart};
use ssfmt::{DateSystem, FormatOptions, NumberFormat, Section};

/// A number with more decimals than a cell shows is a quotient, and not one that was typed.
const SHOWN_DECIMALS: usize = 9;
/// Excel allows no longer format.
const CODE_CHARS: usize = 255;
/// The day after 9999-12-31.
pub(super) const END_OF_DATES: f64 = 2_958_466.0;

/// To the 15 digits that a spreadsheet keeps, so that `0.1 + 0.2` is `0.3`; but a third is `0.333`.
pub(super) fn general(number: f64) -> String {
    let kept = if number.fract() == 0.0 {
        number
    } else {
        format!("{number:.14e}").parse().unwrap_or(number)
    };
    let text = (kept + 0.0).to_string();
    if !is_quotient(&text) {
        return text;
    }
    let short = if kept.abs() < 1.0 {
        format!("{kept:.2e}")
    } else {
        format!("{kept:.3}")
    };
    short.parse().unwrap_or(kept).to_string()
}

pub(super) fn is_quotient(text: &str) -> bool {
    text.rsplit_once(['.', ',']).is_some_and(|(_, decimals)| {
        decimals.len() > SHOWN_DECIMALS && decimals.bytes().all(|digit| digit.is_ascii_digit())
    })
}

/// Such as `0%`, `+0;-0` or `d mmm yyyy`.
pub(super) struct CellFormat {
    for_numbers: Vec<Section>,
    for_text: Option<Section>,
    options: FormatOptions,
}

impl CellFormat {
    /// `None` if the file does not say how the cell looks.
    pub fn of(format: &calamine::NumberFormat, counts_from_1904: bool) -> Option<Self> {
        let code = match (format.format_id, &*format.format_code) {
            // These dates follow the settings of whichever computer shows them.
            (Some(14 | 22), _) => return None,
            (Some(47), _) => "mm:ss.0",
            (_, code) if code.eq_ignore_ascii_case("general") => return None,
            (_, code) if code.chars().count() > CODE_CHARS => return None,
            (_, code) => code,
        };
        let mut for_numbers = NumberFormat::parse(&plainly(code))
            .ok()?
            .sections()
            .to_vec();
        let is_for_text = for_numbers.len() == 4 || for_numbers.last()?.has_text_placeholder();
        let for_text = is_for_text.then(|| for_numbers.pop()).flatten();
        let date_system = if counts_from_1904 {
            DateSystem::Date1904
        } else {
            DateSystem::Date1900
        };
        Some(Self {
            for_numbers,
            for_text,
            options: FormatOptions {
                date_system,
                ..FormatOptions::default()
            },
        })
    }

    pub fn text(&self, text: &str) -> Option<String> {
        let part = |part: &FormatPart| match part {
            FormatPart::TextPlaceholder => text.to_owned(),
            FormatPart::Literal(words) | FormatPart::EscapedLiteral(words) => {
                words.replace(GENERAL, text)
            }
            _ => String::new(),
        };
        Some(self.for_text.as_ref()?.parts.iter().map(part).collect())
    }

    /// `None` if the format has no way to show that number.
    pub fn number(&self, number: f64) -> Option<String> {
        let (section, is_signed) = self.section_for(number)?;
        let is_date = section.has_date_parts();
        if is_date && (number.abs() >= END_OF_DATES || has_foreign_words(section)) {
            return None;
        }
        if section.parts.is_empty() {
            return Some(String::new());
        }
        let mut alone = Section {
            condition: None,
            ..section.clone()
        };
        let size = if is_date {
            number.abs()
        } else {
            scaled(number.abs(), &mut alone.parts)
        };
        let alone = NumberFormat::from_sections(vec![alone]);
        let write = |size: f64| alone.try_format(size, &self.options).ok();
        let text = write(size)?;
        let shows_size = text.contains(GENERAL) || Some(&text) != write(0.0).as_ref();
        let sign = if number < 0.0 && is_signed && shows_size {
            "-"
        } else {
            ""
        };
        let text = without_idle_point(text, section);
        let text = text.replace(GENERAL, &general(number.abs()));
        // Spaces that line up a column's digits have no use on a card.
        let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
        Some(format!("{sign}{}", words.join(" ")))
    }

    /// With whether a negative number needs a minus that the section does not write.
    fn section_for(&self, number: f64) -> Option<(&Section, bool)> {
        let sections = &self.for_numbers;
        let condition = |index: usize| match (sections[index].condition, index, sections.len()) {
            (Some(condition), ..) => Some(condition),
            (None, 0, 2) => Some(Condition::GreaterOrEqual(0.0)),
            (None, 0, 3) => Some(Condition::GreaterThan(0.0)),
            (None, 1, 3) => Some(Condition::LessThan(0.0)),
            _ => None,
        };
        let holds = |index: usize, number| condition(index).is_none_or(|it| it.evaluate(number));
        let takes = |number| (0..sections.len()).find(|index| holds(*index, number));
        let index = takes(number)?;
        let is_for_negatives = match condition(index) {
            Some(Condition::LessThan(most)) => most <= 0.0,
            Some(Condition::LessOrEqual(most) | Condition::Equal(most)) => most < 0.0,
            Some(_) => false,
            None => index == 1 && holds(0, f64::MIN_POSITIVE) && holds(0, f64::MAX),
        };
        let section = &sections[index];
        // Red is all that marks such a number as negative, and a card prints it in black.
        let is_only_coloured = section.color.is_some() && section.parts == sections[0].parts;
        Some((section, !is_for_negatives || is_only_coloured))
    }
}

/// The number whose digits are to be written. Each comma after the last digit divides it by a
/// thousand, and is taken out of `parts`, since `ssfmt` would not round the quotient.
fn scaled(mut size: f64, parts: &mut Vec<FormatPart>) -> f64 {
    let last_digit = parts
        .iter()
        .rposition(|part| matches!(part, FormatPart::Digit(_)));
    let next = last_digit.map_or(parts.len(), |at| at + 1);
    while parts.get(next) == Some(&FormatPart::ThousandsSeparator) {
        parts.remove(next);
        size /= 1000.0;
    }
    // A spreadsheet rounds the decimal that was typed: 1.005 is 1.01, though its float is less.
    if size.fract() == 0.0 {
        size
    } else {
        size * (1.0 + 2.0 * f64::EPSILON)
    }
}

/// Under `0.##`, three is `3` and not `3.`.
fn without_idle_point(mut text: String, section: &Section) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let has_decimals = section
        .parts
        .windows(2)
        .any(|pair| matches!(pair, [FormatPart::DecimalPoint, FormatPart::Digit(_)]));
    let point = text
        .match_indices('.')
        .map(|(at, _)| at)
        .find(|at| text[..*at].ends_with(is_digit));
    if let Some(at) = point.filter(|at| has_decimals && !text[at + 1..].starts_with(is_digit)) {
        text.remove(at);
    }
    text
}

/// Stands for `General` while `ssfmt` has the format. No cell's text holds it.
const GENERAL: &str = "\u{1}";

/// The code with each `General` as words to be replaced.
fn plainly(code: &str) -> String {
    let mut plain = String::new();
    let mut rest = code;
    while let Some(sign) = rest.chars().next() {
        let is_general = rest
            .get(..7)
            .is_some_and(|word| word.eq_ignore_ascii_case("general"));
        if is_general {
            plain.extend(["\"", GENERAL, "\""]);
            rest = &rest[7..];
            continue;
        }
        let up_to = |close: char| rest[1..].find(close).map_or(rest.len(), |at| at + 2);
        let length = match sign {
            '"' => up_to('"'),
            '[' => up_to(']'),
            '\\' | '_' | '*' => rest.ceil_char_boundary(2),
            _ => sign.len_utf8(),
        };
        plain.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    plain
}

/// Whether it names months or days in another language than English, which is all that `ssfmt` has.
fn has_foreign_words(section: &Section) -> bool {
    const LANGUAGE_BITS: u32 = 0x3ff;
    const ENGLISH: u32 = 9;
    let is_foreign = |part: &FormatPart| match part {
        FormatPart::Locale(locale) => locale.lcid.is_some_and(|id| id & LANGUAGE_BITS != ENGLISH),
        _ => false,
    };
    let is_word = |part: &FormatPart| {
        use DatePart::{DayAbbr, DayFull, MonthAbbr, MonthFull};
        matches!(
            part,
            FormatPart::DatePart(DayAbbr | DayFull | MonthAbbr | MonthFull)
        )
    };
    section.parts.iter().any(is_foreign) && section.parts.iter().any(is_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_with_no_format_is_as_short_as_it_was_typed() {
        let cases = [
            (0.1 + 0.2, "0.3"),
            (1.0 / 3.0, "0.333"),
            (-200.0 / 3.0, "-66.667"),
            (0.015625, "0.015625"),
        ];
        for (number, shown) in cases {
            assert_eq!(general(number), shown);
        }
    }
}
