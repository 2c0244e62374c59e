//! A workbook's cell as the text that it shows, and the number that this stands for.

use calamine::{Data, ExcelDateTime};

use super::number_format::{self, CellFormat, END_OF_DATES};

pub(super) struct Shown {
    pub text: String,
    /// For text that does not tell its number by itself, as `1,200` and a dash for 0 do not.
    pub number: Option<f64>,
}

impl Shown {
    pub fn under(format: Option<&CellFormat>, value: Data) -> Self {
        let text = format.and_then(|format| match &value {
            Data::String(text) => format.text(text),
            Data::DateTime(date) => format.number(date.as_f64()),
            other => format.number(number_in(other)?),
        });
        match text {
            Some(text) => Self::as_text(text, &value),
            None => Self::words(unformatted(value)),
        }
    }

    /// For a file that stores each cell's text beside its value.
    pub fn as_text(text: String, value: &Data) -> Self {
        let Some(number) = number_in(value) else {
            return Self::words(text);
        };
        let text = match reading(&text, number) {
            Some(_) if number_format::is_quotient(&text) => {
                let point = if text.contains(',') { "," } else { "." };
                number_format::general(number).replace('.', point)
            }
            _ => text,
        };
        let number = if text.contains(char::is_numeric) {
            reading(&text, number).filter(|number| text.trim().parse() != Ok(*number))
        } else {
            Some(number)
        };
        Self { text, number }
    }

    pub fn words(text: String) -> Self {
        Self { text, number: None }
    }
}

fn number_in(value: &Data) -> Option<f64> {
    match value {
        Data::Float(number) => Some(*number),
        Data::Int(number) => Some(*number as f64),
        _ => None,
    }
}

/// What plain digits say. `value`, which they may round, tells whether their last point or comma
/// marks decimals or thousands.
fn reading(text: &str, value: f64) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    let text = text.replace(|c: char| c.is_whitespace() || "'’".contains(c), "");
    let whole = text.replace(['.', ','], "").parse::<i64>().ok()? as f64;
    let Some((before, decimals)) = text.rsplit_once(['.', ',']) else {
        return Some(whole);
    };
    let decimal = format!("{}.{decimals}", before.replace(['.', ','], ""));
    let decimal: f64 = decimal.parse().ok()?;
    let is_grouped = decimals.len() == 3 && (whole - value).abs() < (decimal - value).abs();
    Some(if is_grouped { whole } else { decimal })
}

fn unformatted(value: Data) -> String {
    match value {
        Data::DurationIso(text) => seconds_in(&text).map_or(text, clock),
        Data::String(text) | Data::DateTimeIso(text) => text,
        Data::Float(number) => number_format::general(number),
        Data::Int(number) => number.to_string(),
        Data::Bool(flag) => flag.to_string().to_uppercase(),
        Data::DateTime(date) => calendar(date),
        Data::Error(error) => error.to_string(),
        Data::Empty => String::new(),
    }
}

fn calendar(date: ExcelDateTime) -> String {
    let days = date.as_f64();
    if date.is_duration() || days < 1.0 {
        return clock(days * 86_400.0);
    }
    if days >= END_OF_DATES {
        return number_format::general(days);
    }
    match date.to_ymd_hms_milli() {
        (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, ..) => {
            format!("{year}-{month:02}-{day:02} {hour}:{minute:02}")
        }
    }
}

/// `PT00H01M30S` is 90.
fn seconds_in(duration: &str) -> Option<f64> {
    let parts = duration
        .strip_prefix("PT")?
        .split_inclusive(['H', 'M', 'S']);
    let seconds = |part: &str| {
        [('H', 3600.0), ('M', 60.0), ('S', 1.0)]
            .into_iter()
            .find_map(|(unit, length)| Some(part.strip_suffix(unit)?.parse::<f64>().ok()? * length))
    };
    parts.map(seconds).sum()
}

fn clock(seconds: f64) -> String {
    let sign = if seconds.round() < 0.0 { "-" } else { "" };
    let seconds = seconds.abs().round() as u64;
    let minutes = format!("{sign}{}:{:02}", seconds / 3600, seconds / 60 % 60);
    if seconds.is_multiple_of(60) {
        minutes
    } else {
        format!("{minutes}:{:02}", seconds % 60)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_duration_has_one_sign_if_it_is_negative() {
        let shown = [5400.0, -5400.0, -90.0, -0.2].map(super::clock);
        assert_eq!(shown, ["1:30", "-1:30", "-0:01:30", "0:00"]);
    }
}
