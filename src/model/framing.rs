//! `art_focus` and `art_zoom`: which part of a picture stays in view.

use std::borrow::Cow;

use super::auto::is_file_name;
use super::fields::{Field, Fields, as_number};
use super::headers::{Purpose, purpose};
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};

/// With no field of this name, its focus and zoom are those of the face's main picture.
pub(crate) const MAIN_PICTURE: &str = "art";

/// `art` for `art_focus` and `art_zoom`.
pub(crate) fn picture_key(key: &str) -> Option<&str> {
    key.strip_suffix("_focus").or(key.strip_suffix("_zoom"))
}

/// Whether the field frames a picture. `mana_focus` does not, and is a field like any other.
pub(crate) fn is_framing(field: &Field, fields: &Fields) -> bool {
    let names_picture = |other: &Field| {
        matches!(purpose(other), Purpose::Picture | Purpose::Icon)
            || other.value.as_str().is_some_and(is_file_name)
    };
    picture_key(&field.key)
        .is_some_and(|key| key == MAIN_PICTURE || fields.get(key).is_some_and(names_picture))
}

/// The fields that are left to print.
pub(crate) fn without_framing(fields: &Fields) -> Cow<'_, Fields> {
    if !fields.iter().any(|field| is_framing(field, fields)) {
        return Cow::Borrowed(fields);
    }
    let others = fields.iter().filter(|field| !is_framing(field, fields));
    Cow::Owned(Fields::distinct(others.cloned().collect()))
}

/// The shares of the spare room that go to the left and above, as in CSS's `object-position`.
pub(crate) fn focus(text: &str) -> Result<(f32, f32), Problem> {
    let share = |word: &str, ends: [&str; 2]| match word {
        "center" | "centre" | "middle" => Some(0.5),
        _ if word == ends[0] => Some(0.0),
        _ if word == ends[1] => Some(1.0),
        _ => {
            let percent: f32 = word.strip_suffix('%')?.replace(',', ".").parse().ok()?;
            (0.0..=100.0).contains(&percent).then_some(percent / 100.0)
        }
    };
    let point = |x, y| share(x, ["left", "right"]).zip(share(y, ["top", "bottom"]));
    let tidy = text.to_lowercase().replace(" %", "%").replace("%,", "% ");
    let words: Vec<&str> = tidy.split_whitespace().collect();
    let found = match words[..] {
        [one] => point(one, "center").or(point("center", one)),
        [one, other] => point(one, other).or(point(other, one)),
        _ => None,
    };
    found.ok_or_else(|| {
        let message = format!("`{}` is not a point of a picture", excerpt(text));
        Problem::error(Code::BadValue, message).help(
            "say how far across and how far down, from 0% to 100%, as `50% 20%`; or write words, \
             as `top` or `bottom left`",
        )
    })
}

/// A magnification, written as `1.5`, `1,5`, `1.5x` or `150%`.
pub(crate) fn zoom(field: &Field) -> Result<f32, Problem> {
    let text = field.text();
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    let zoom = as_number(&field.value).as_f64();
    let zoom = zoom.or_else(|| match text.trim().strip_suffix('%') {
        Some(percent) => Some(number(percent)? / 100.0),
        None => number(text.trim().trim_end_matches(['x', '×'])),
    });
    let zoom = zoom.map(|zoom| zoom as f32);
    zoom.filter(|zoom| limits::ZOOM.contains(zoom))
        .ok_or_else(|| {
            let message = format!("a picture's zoom cannot be `{}`", excerpt(&text));
            Problem::error(Code::BadValue, message).help(format!(
                "write a number from {} to {}; 1.5 makes it half as large again",
                limits::ZOOM.start(),
                limits::ZOOM.end()
            ))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_focus_is_read_as_css_reads_it() {
        assert_eq!(focus("50% 20%").ok(), Some((0.5, 0.2)));
        assert_eq!(focus("25 %, 75 %").ok(), Some((0.25, 0.75)));
        assert_eq!(focus("Top").ok(), Some((0.5, 0.0)));
        assert_eq!(focus("bottom left").ok(), Some((0.0, 1.0)));
        assert_eq!(focus("30%").ok(), Some((0.3, 0.5)));
        for bad in ["50 20", "120% 0%", "top bottom", "NaN%", "face"] {
            assert!(focus(bad).is_err(), "{bad}");
        }
    }
}
