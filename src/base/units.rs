//! Lengths and sizes as people write them.

use std::str::FromStr;

use super::names::{excerpt, fold, nearest};

pub(crate) const MM_PER_INCH: f32 = 25.4;
pub(crate) const MM_PER_POINT: f32 = MM_PER_INCH / 72.0;

/// A distance on paper, parsed from text such as `3mm`, `0.3 cm`, `1/8 in` or `9pt`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Length(f32);

impl Length {
    /// That many millimetres.
    pub fn from_mm(mm: f32) -> Self {
        Self(mm)
    }

    /// The length in millimetres.
    pub fn mm(self) -> f32 {
        self.0
    }
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match measure(text) {
            Some((number, Some(unit))) => Ok(Self(number * unit)),
            Some((0.0, None)) => Ok(Self(0.0)),
            Some((number, None)) => Err(format!(
                "`{}` has no unit; write `{number}mm` or `{number}in`",
                text.trim()
            )),
            None => Err(format!(
                "`{}` is not a length such as `3mm`, `0.125in` or `9pt`",
                excerpt(text)
            )),
        }
    }
}

/// A number, and the millimetres in its unit if it has one.
fn measure(text: &str) -> Option<(f32, Option<f32>)> {
    let text = text
        .trim()
        .to_lowercase()
        .replace(',', ".")
        .replace('−', "-");
    let (number, unit) = text.split_at(
        text.find(|c: char| c.is_alphabetic() || "\"”″".contains(c))
            .unwrap_or(text.len()),
    );
    let unit = match unit {
        "" => None,
        "mm" => Some(1.0),
        "cm" => Some(10.0),
        "in" | "inch" | "inches" | "\"" | "”" | "″" => Some(MM_PER_INCH),
        "pt" => Some(MM_PER_POINT),
        _ => return None,
    };
    let parse = |digits: &str| digits.trim().parse::<f32>().ok();
    let number = match number.split_once('/') {
        Some((above, below)) => parse(above)? / parse(below)?,
        None => parse(number)?,
    };
    (number.abs() < 1e9).then_some((number, unit))
}

/// A width and a height in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub width: f32,
    pub height: f32,
}

pub(crate) const POKER: Size = Size::new(63.5, 88.9);

const CARD_SIZES: &[(&str, Size)] = &[
    ("poker", POKER),
    ("trading", Size::new(63.0, 88.0)),
    ("trading-card", Size::new(63.0, 88.0)),
    ("bridge", Size::new(57.15, 88.9)),
    ("tarot", Size::new(69.85, 120.65)),
    ("mini", Size::new(41.0, 63.0)),
    ("mini-us", Size::new(41.0, 63.0)),
    ("mini-euro", Size::new(44.0, 68.0)),
    ("euro", Size::new(59.0, 92.0)),
    ("square", Size::new(70.0, 70.0)),
    ("jumbo", Size::new(88.9, 139.7)),
];

impl Size {
    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height }
    }

    pub fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }

    /// Turned, if need be, so that it is no wider than it is high.
    pub fn upright(self) -> Self {
        Self::new(self.width.min(self.height), self.width.max(self.height))
    }

    /// The least size that covers both.
    pub fn around(self, other: Self) -> Self {
        Self::new(self.width.max(other.width), self.height.max(other.height))
    }

    /// A piece's size: a preset, `63 x 88 mm`, or `25 mm` for a square.
    pub fn of_piece(text: &str) -> Result<Self, String> {
        Self::parse(text, CARD_SIZES, "63 x 88 mm")
    }

    /// One of `presets`, perhaps followed by `landscape`, or a measured size like `example`.
    pub fn parse(text: &str, presets: &[(&str, Self)], example: &str) -> Result<Self, String> {
        let folded = fold(text);
        let (name, landscape) = folded
            .strip_suffix("landscape")
            .map_or((&*folded, false), |name| (name, true));
        if let Some((_, size)) = presets
            .iter()
            .find(|(preset, _)| fold(preset) == name.trim_end_matches("portrait"))
        {
            return Ok(if landscape { size.turned() } else { *size });
        }
        let (first, second) = text
            .split_once(['x', 'X', '×', '*'])
            .unwrap_or((text, text));
        match (measure(first), measure(second)) {
            (Some((width, own)), Some((height, Some(unit)))) => {
                Ok(Self::new(width * own.unwrap_or(unit), height * unit))
            }
            (Some(_), Some(_)) => Err(format!(
                "`{0}` has no unit; write `{0} mm` or `{0} in`",
                text.trim()
            )),
            _ => {
                let names = || presets.iter().map(|(name, _)| *name);
                let advice = nearest(text, names()).map_or_else(
                    || {
                        format!(
                            "write one like `{example}`, or one of {}",
                            names().collect::<Vec<_>>().join(", ")
                        )
                    },
                    |name| format!("did you mean `{name}`?"),
                );
                Err(format!("`{}` is not a size; {advice}", excerpt(text)))
            }
        }
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} x {} mm",
            rounded(self.width, 2),
            rounded(self.height, 2)
        )
    }
}

/// `value` to so many decimal places, for messages.
pub(crate) fn rounded(value: f32, places: i32) -> f64 {
    let scale = 10f64.powi(places);
    (f64::from(value) * scale).round() / scale + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_and_sizes_are_read_as_people_write_them() {
        assert_eq!("1/8 in".parse(), Ok(Length(3.175)));
        assert_eq!(" -1,5 MM".parse(), Ok(Length(-1.5)));
        assert_eq!(
            "3".parse::<Length>(),
            Err("`3` has no unit; write `3mm` or `3in`".into())
        );
        assert_eq!(Size::of_piece("2.5in × 88.9mm"), Ok(POKER));
        assert_eq!(Size::of_piece("Poker Landscape"), Ok(POKER.turned()));
        assert_eq!(Size::of_piece("2.5 cm"), Ok(Size::new(25.0, 25.0)));
        assert_eq!(
            Size::of_piece("pokre"),
            Err("`pokre` is not a size; did you mean `poker`?".into())
        );
    }
}
