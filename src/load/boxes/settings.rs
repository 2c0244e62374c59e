//! Reads the value of each key of a `[[box]]`.

use super::stock;
use crate::base::limits;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Problem};
use crate::base::units::{Length, Size, rounded};
use crate::load::named_sets::Families;
use crate::model::carton::BoxStyle;
use crate::model::fields::{Field, Fields, Value};
use crate::model::game::Set;

pub(super) fn given<'a>(fields: &'a Fields, key: &str) -> Option<&'a Field> {
    fields.get(key).filter(|field| field.value != "")
}

/// It is only checked here, and used once the paper is known.
pub(super) fn optional(field: &Field) -> Result<(), Problem> {
    match field.value {
        Value::Bool(_) => Ok(()),
        _ => Err(Problem::bad_value(
            "`optional` must be true or false".into(),
        )),
    }
}

/// The thickness that `field` gives the pieces of each of `held`.
pub(super) fn stocks(
    field: &Field,
    held: &[&Set],
    families: &Families,
) -> Result<Vec<Option<f32>>, Problem> {
    let Value::Object(entries) = &field.value else {
        return Ok(vec![Some(stock::thickness(&field.value)?); held.len()]);
    };
    let mut stocks = vec![None; held.len()];
    for (id, value) in entries {
        let thickness = stock::thickness(value)?;
        let is_named = |at: &usize| families.names(id, held[*at]);
        let named = Vec::from_iter((0..held.len()).filter(is_named));
        if named.is_empty() {
            let message = format!("the box holds no set `{}`", excerpt(id));
            let meant = nearest(id, held.iter().map(|set| &*set.id));
            return Err(Problem::error(Code::UnknownSet, message)
                .suggest(meant, "add it to `holds`, or take it out of `stock`"));
        }
        for at in named {
            stocks[at] = Some(thickness);
        }
    }
    Ok(stocks)
}

pub(super) fn style(field: &Field) -> Result<BoxStyle, Problem> {
    let text = field.text();
    let styles = [BoxStyle::Tuck, BoxStyle::Tray];
    let found = styles.into_iter().find(|style| style.name() == fold(&text));
    found.ok_or_else(|| {
        Problem::bad_value(format!("`style` cannot be `{}`", excerpt(&text))).suggest(
            nearest(&text, styles.map(BoxStyle::name)),
            "write one of tuck, tray",
        )
    })
}

pub(super) fn size(field: &Field) -> Result<Size, Problem> {
    let text = field.text();
    let size = Size::of_piece(&text).map_err(|why| match text.matches(['x', '×']).count() {
        2 => Problem::bad_value("`size` has only a width and a height".into())
            .help("give the third length as `depth`"),
        _ => Problem::bad_value(why),
    })?;
    within_limits(size.width).and(within_limits(size.height))?;
    Ok(size)
}

pub(super) fn depth(field: &Field) -> Result<f32, Problem> {
    let length: Length = field.text().parse().map_err(Problem::bad_value)?;
    within_limits(length.mm())
}

fn within_limits(mm: f32) -> Result<f32, Problem> {
    let range = limits::PIECE_MM;
    if range.contains(&mm) {
        return Ok(mm);
    }
    let message = format!("a length of {} mm is past the limit", rounded(mm, 2));
    let help = format!("give one from {} to {} mm", range.start(), range.end());
    Err(Problem::error(Code::PastLimit, message).help(help))
}
