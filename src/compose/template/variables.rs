//! The names that a template sees: a piece's fields, and what cardpress knows of the piece.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use minijinja::Value;
use minijinja::value::Object;

use super::auto_parts::AutoParts;
use super::bindings::{Bindings, FaceFacts, OF_EVERY_PIECE};
use super::theme::ThemeFacts;
use crate::assets::files::{Files, Wanted};
use crate::base::units::rounded;
use crate::compose::request::FaceRequest;
use crate::compose::svg::write::path_data;
use crate::model::game::Role;
use crate::model::{auto, expression, framing};

/// Those that are the same on every face.
pub(crate) fn of_game(files: Arc<Files>, low_ink: bool) -> Arc<Bindings> {
    let exists = Value::from_function(move |name: Value| {
        name.as_str()
            .is_some_and(|name| files.look_for(name, Wanted::Picture, None).is_some())
    });
    Arc::new(Bindings::new(vec![
        ("low_ink".into(), low_ink.into()),
        ("exists".into(), exists),
    ]))
}

/// Those of one face, inside `game`. `is_numbered` is set if the template reads its place in the
/// set.
pub(crate) fn of_face(
    game: &Arc<Bindings>,
    files: &Arc<Files>,
    face: &FaceRequest,
    is_numbered: Arc<AtomicBool>,
) -> Arc<Bindings> {
    let piece = face.piece;
    let size = face.size;
    let theme = Arc::new(ThemeFacts::new(piece.origin.styling.clone()));
    let side = match face.role {
        Role::Foot | Role::Side(_) => Role::Front,
        role => role,
    };
    let facts = [
        ("theme", Value::from_dyn_object(theme.clone())),
        ("width", Value::from(rounded(size.width, 4))),
        ("height", rounded(size.height, 4).into()),
        ("shape", face.shape.name().into()),
        ("side", side.name().into()),
        ("number", piece.number.into()),
        ("of", piece.origin.rows.into()),
        ("game", piece.origin.game_title.as_str().into()),
        ("language", piece.origin.language.code.as_str().into()),
        ("set", piece.origin.set_title.as_str().into()),
        (
            "color",
            auto::color(&piece.origin.color).unwrap_or_default().into(),
        ),
    ];
    let wording = &piece.origin.wording;
    // Of the game's own fields, only these say how a card looks. The others are not to be printed.
    let mut fields = face.fields.clone();
    for field in wording.fields.iter() {
        let is_look = &*field.key == "color" || framing::picture_key(&field.key).is_some();
        if is_look && fields.get(&field.key).is_none_or(|own| own.value == "") {
            fields.set(field.clone());
        }
    }
    let known = Arc::new(FaceFacts {
        fields,
        original: piece.original().cloned().unwrap_or_default(),
        role: face.role,
        low_ink: game.lookup("low_ink").is_some_and(Value::is_true),
        wording: wording.clone(),
    });
    let auto = AutoParts {
        face: known.clone(),
        files: files.clone(),
        styling: piece.origin.styling.clone(),
        sorted: OnceLock::new(),
    };
    let shape = face.shape;
    let outline = move |inset: f64| {
        shape
            .outline(size, -inset as f32)
            .as_ref()
            .map(path_data)
            .unwrap_or_default()
    };
    let own = [
        Value::from_object(PieceFacts {
            facts,
            face: known.clone(),
            is_numbered,
        }),
        Value::from_object(auto),
        Value::from_function(outline),
    ];
    // The first value of a name counts, so a row's field hides the game's.
    let fields = face.fields.iter().chain(wording.fields.iter());
    let (hidden_name, dictionary) = expression::in_language(&wording.dictionary);
    let values = (OF_EVERY_PIECE.into_iter().map(Arc::<str>::from).zip(own))
        .chain(fields.map(|field| (field.key.clone(), expression::from_field(&field.value))))
        .chain([(hidden_name.into(), dictionary)]);
    theme.quoting(Bindings::of_row(game, values.collect(), known))
}

/// The `piece` of a template.
#[derive(Debug)]
struct PieceFacts {
    facts: [(&'static str, Value); 11],
    face: Arc<FaceFacts>,
    /// Is set when the piece's place in its set is read.
    is_numbered: Arc<AtomicBool>,
}

impl Object for PieceFacts {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        if key.as_str() == Some("original") {
            let fields = self.face.original_fields();
            let values = fields
                .iter()
                .map(|field| (&*field.key, expression::from_field(&field.value)));
            return Some(Value::from_pairs(values));
        }
        self.is_numbered.fetch_or(
            matches!(key.as_str(), Some("number" | "of")),
            Ordering::Relaxed,
        );
        self.facts
            .iter()
            .find(|(name, _)| Some(*name) == key.as_str())
            .map(|(_, value)| value.clone())
    }
}
