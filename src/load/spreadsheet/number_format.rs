//! A workbook's number as its cell shows it.

/// A number with more decimals than a cell shows is a quotient, and not one that was typed.
const SHOWN_DECIMALS: usize = 9;

/// To the 15 digits that a spreadsheet keeps, so that `0.1 + 0.2` is `0.3`; but a third is `0.333`.
pub(super) fn general(number: f64) -> String {
    let kept = if number.fract() == 0.0 {
        number
    } else {
        format!("{number:.14e}").parse().unwrap_or(number)
    };
    let text = (kept + 0.0).to_string();
    if text
        .split_once('.')
        .is_none_or(|(_, decimals)| decimals.len() <= SHOWN_DECIMALS)
    {
        return text;
    }
    let short = if kept.abs() < 1.0 {
        format!("{kept:.2e}")
    } else {
        format!("{kept:.3}")
    };
    short.parse().unwrap_or(kept).to_string()
}

/// Under a format such as `0%`, `000`, `+0;-0` or `0.0 "kg"`. Thousands are not grouped, so that it
/// stays a number.
pub(super) fn formatted(number: f64, format: &str) -> String {
    let sections: Vec<&str> = format.split(';').collect();
    let index = match sections[..] {
        [_, _, ..] if number < 0.0 => 1,
        [_, _, zero, ..] if number == 0.0 && zero.contains('0') => 2,
        _ => 0,
    };
    let section = sections[index];
    let Some([before, digits, after]) = parts(section) else {
        return general(number);
    };
    let number = if section.contains('%') {
        number * 100.0
    } else {
        number
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let most = fraction.len().min(15);
    let least = fraction.matches('0').count().min(15);
    let scale = 10f64.powi(most as i32);
    let width = whole.matches('0').count().min(30) + if most > 0 { most + 1 } else { 0 };
    let mut text = format!("{:0width$.most$}", (number.abs() * scale).round() / scale);
    let idle = text
        .bytes()
        .rev()
        .take(most - least)
        .take_while(|digit| *digit == b'0')
        .count();
    text.truncate(text.len() - idle);
    // A section that only colours a negative number must not lose its sign in print.
    let shows_sign = index == 1 && (before.contains(['-', '−', '(']) || after.contains('-'));
    let sign = if number < 0.0 && !shows_sign { "-" } else { "" };
    format!("{sign}{before}{}{after}", text.trim_end_matches('.'))
}

/// The text before the digits, their pattern and the text after; nothing for a format of another
/// sort.
fn parts(section: &str) -> Option<[String; 3]> {
    let mut parts = [String::new(), String::new(), String::new()];
    let mut signs = section.chars();
    while let Some(sign) = signs.next() {
        let literal = if parts[1].is_empty() { 0 } else { 2 };
        match sign {
            '0' | '#' | '.' if parts[2].is_empty() => parts[1].push(sign),
            ',' if literal == 2 => {}
            '"' => parts[literal].extend(signs.by_ref().take_while(|sign| *sign != '"')),
            '\\' => parts[literal].extend(signs.next()),
            '_' | '*' => {
                signs.next();
            }
            '[' => {
                let inside: String = signs.by_ref().take_while(|sign| *sign != ']').collect();
                parts[literal].extend(
                    inside
                        .strip_prefix('$')
                        .and_then(|currency| currency.split('-').next()),
                );
            }
            _ if sign.is_ascii_alphanumeric() || "#?/@".contains(sign) => return None,
            _ => parts[literal].push(sign),
        }
    }
    (!parts[1].is_empty()).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_their_cells_show_them() {
        let cases = [
            (0.1 + 0.2, "General", "0.3"),
            (1.0 / 3.0, "General", "0.333"),
            (-200.0 / 3.0, "General", "-66.667"),
            (0.015625, "General", "0.015625"),
            (0.25, "0%", "25%"),
            (7.0, "000", "007"),
            (2.0, "\\+0;\\-0;0", "+2"),
            (-2.0, "+0;-0;0", "-2"),
            (0.0, "+0;-0;0", "0"),
            (-2.0, "0;[Red]0", "-2"),
            (2.5, "0", "3"),
            (1234.5, "#,##0.00\\ [$€-407]", "1234.50 €"),
            (1.5, "0.0# \"kg\"", "1.5 kg"),
            (3.0, "0.##", "3"),
            (1.5, "# ?/?", "1.5"),
        ];
        for (number, format, shown) in cases {
            assert_eq!(formatted(number, format), shown, "{format}");
        }
    }
}
