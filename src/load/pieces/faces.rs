//! Which pictures a piece needs, from its `template`, `back` and `faces`.

use crate::assets::files::is_bitmap;
use crate::base::problem::{Code, Place, Problem};
use crate::load::definition::Definition;
use crate::load::each;
use crate::model::auto;
use crate::model::fields::{Field, Fields, Value, value_of};
use crate::model::framing::without_framing;
use crate::model::game::{Face, FileName, Kind, Role};
use crate::model::theme::CARD_TEMPLATE;

const FOOT_TEMPLATE: &str = "plain-foot.svg";

/// The faces. `faults` gains what went wrong, with the key at fault.
pub(super) fn of(
    set: &Definition,
    fields: &Fields,
    faults: &mut Vec<(&str, Problem)>,
) -> Vec<Face> {
    let given = |key| fields.get(key).filter(|field| is_given(set, field));
    let front = given("template").map(|field| named(Role::Front, field));
    let front = front.and_then(|front| {
        front
            .map_err(|problem| faults.push(("template", problem)))
            .ok()
    });
    let front = front.unwrap_or_else(|| Face::drawn_by(Role::Front, set.heading.template));
    if let Kind::Dice { .. } = set.kind {
        return sides(fields.get("faces"), &front).unwrap_or_else(|problem| {
            faults.push(("faces", problem));
            sides(None, &front).unwrap_or_default()
        });
    }
    if let Kind::Box(_) = set.kind {
        return panels(set, fields, front, faults);
    }
    let back = given("back").and_then(|field| {
        back(set, field, &front)
            .map_err(|problem| faults.push(("back", problem)))
            .ok()?
    });
    let is_back_free = given("back").is_none() && &*front.template.name == CARD_TEMPLATE;
    let back = back.or_else(|| {
        let words = is_back_free
            .then(|| auto::back_words(&without_framing(fields)))
            .flatten();
        words.map(worded_back)
    });
    match set.kind {
        Kind::Standees { .. } => {
            let back = back.unwrap_or_else(|| Face {
                role: Role::Back,
                ..front.clone()
            });
            vec![front, back, Face::drawn_by(Role::Foot, FOOT_TEMPLATE)]
        }
        _ => std::iter::once(front).chain(back).collect(),
    }
}

/// Each panel of a box is drawn by the template that its key names, or else by the built-in one.
fn panels(
    set: &Definition,
    fields: &Fields,
    front: Face,
    faults: &mut Vec<(&str, Problem)>,
) -> Vec<Face> {
    const KEYS: [(Role, &str); 6] = [
        (Role::Back, "back"),
        (Role::Left, "sides"),
        (Role::Right, "sides"),
        (Role::Top, "ends"),
        (Role::Bottom, "ends"),
        (Role::Flap, "flaps"),
    ];
    let mut faces = vec![front.clone()];
    for (role, key) in KEYS {
        let usual = Face::drawn_by(role, set.heading.template);
        let face = match fields.get(key).filter(|field| is_given(set, field)) {
            None => Ok(usual.clone()),
            // With nothing on it, a panel has only the colour of the flaps.
            Some(field) => back(set, field, &front).map(|face| match face {
                Some(face) => Face { role, ..face },
                None => Face {
                    changes: Fields::distinct(vec![Field::new("blank", true, Place::Nowhere)]),
                    ..usual.clone()
                },
            }),
        };
        let face = face.map_err(|problem| faults.push((key, problem)));
        faces.push(face.unwrap_or(usual));
    }
    faults.dedup_by_key(|(key, _)| *key);
    faces
}

fn is_given(set: &Definition, field: &Field) -> bool {
    let passed_over = field.header.is_some() && !set.absent_templates.is_empty();
    field.value != "" && !(passed_over && set.absent_templates.contains(&field.text()))
}

pub(crate) fn named(role: Role, field: &Field) -> Result<Face, Problem> {
    let Some(name) = field.value.as_str().map(str::trim) else {
        return Err(Problem::error(
            Code::BadValue,
            format!("`{}` must be the name of an SVG file", field.key),
        )
        .at(field.place.clone())
        .help(format!("write it like `{} = \"card.svg\"`", field.key)));
    };
    Ok(if is_bitmap(name) {
        Face::of_picture(role, name, field.place.clone())
    } else {
        Face {
            role,
            template: FileName {
                name: name.into(),
                place: field.place.clone(),
            },
            changes: Fields::default(),
        }
    })
}

/// The built-in card shows only its field `back_words`, where there is one.
fn worded_back(words: Field) -> Face {
    Face {
        changes: Fields::distinct(vec![words]),
        ..Face::drawn_by(Role::Back, CARD_TEMPLATE)
    }
}

fn back(set: &Definition, field: &Field, front: &Face) -> Result<Option<Face>, Problem> {
    let hint = format!(
        "write `{0} = \"{0}.svg\"`, `{0} = {{}}` to repeat the front, or `{0} = \"none\"`",
        field.key
    );
    match &field.value {
        _ if field.header.is_some() && set.worded_backs.contains(&field.text()) => {
            let words = Field::new("back_words", field.text(), field.place.clone());
            Ok(Some(worded_back(words)))
        }
        Value::Bool(false) => Ok(None),
        Value::String(name) if name.trim().eq_ignore_ascii_case("none") => Ok(None),
        Value::Object(_) => changed(Role::Back, &field.value, field, front).map(Some),
        _ => named(Role::Back, field)
            .map(Some)
            .map_err(|problem| problem.help(hint)),
    }
}

/// The front with the fields of a table, or with any other value as `face`.
fn changed(role: Role, value: &Value, within: &Field, front: &Face) -> Result<Face, Problem> {
    let field = |key: &str, value: &Value| Field::new(key, value.clone(), within.place.clone());
    let mut changes = match value {
        Value::Object(entries) => Fields::distinct(
            entries
                .iter()
                .map(|(key, value)| field(key, value))
                .collect(),
        ),
        _ => Fields::distinct(vec![field("face", value)]),
    };
    let face = changes
        .remove("template")
        .map_or_else(|| Ok(front.clone()), |field| named(role, &field))?;
    let changes = if face.changes.iter().len() == 0 {
        changes
    } else {
        face.changes.with(&changes)
    };
    Ok(Face {
        role,
        template: face.template,
        changes,
    })
}

/// A die with no `faces` is numbered.
fn sides(faces: Option<&Field>, front: &Face) -> Result<Vec<Face>, Problem> {
    let numbered = Field::new("faces", "1..6", Place::Nowhere);
    let faces = faces.filter(|faces| faces.value != "").unwrap_or(&numbered);
    let values: Vec<Value> = match &faces.value {
        Value::Array(values) => values.clone(),
        Value::String(text) => each::range(text).map_or_else(
            || {
                text.split([',', ';', '\n'])
                    .map(|face| value_of(face.trim()))
                    .collect()
            },
            |values| values.take(1000).collect(),
        ),
        other => vec![other.clone()],
    };
    if values.len() != 6 {
        return Err(Problem::error(
            Code::BadValue,
            format!("a die has 6 faces, and this one has {}", values.len()),
        )
        .at(faces.place.clone())
        .help(
            "list six, as `faces = [1, 2, 3, \"sword\", \"sword\", \"\"]`; \"\" is a blank face",
        ));
    }
    (0..)
        .zip(&values)
        .map(|(side, value)| changed(Role::Side(side), value, faces, front))
        .collect()
}
