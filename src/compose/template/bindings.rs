//! The names that a template's expressions see.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::Object;

use crate::model::fields::{Field, Fields};
use crate::model::game::Role;
use crate::model::words::Wording;

/// The names that cardpress gives each piece, which come before a row's own fields of those names.
pub(crate) const OF_EVERY_PIECE: [&str; 3] = ["piece", "auto", "outline"];

/// What filling a face in needs besides its names.
#[derive(Debug)]
pub(crate) struct FaceFacts {
    pub fields: Fields,
    /// In a translation, those that differ in the game's own language.
    pub original: Fields,
    pub role: Role,
    pub low_ink: bool,
    pub wording: Arc<Wording>,
}

impl FaceFacts {
    /// The piece's field or else the game's, unless it is empty.
    pub fn field(&self, key: &str) -> Option<&Field> {
        let mut found = [&self.fields, &self.wording.fields]
            .into_iter()
            .filter_map(|all| all.get(key));
        found.find(|field| field.value != "")
    }

    /// Its fields in the game's own language.
    pub fn original_fields(&self) -> Fields {
        self.fields.with(&self.original)
    }
}

/// Named values, inside those of an outer `data-repeat`, `data-let` or row.
#[derive(Debug, Default)]
pub(crate) struct Bindings {
    values: Vec<(Arc<str>, Value)>,
    outer: Option<Arc<Self>>,
    /// For a `data-let` that has no value: the missing field that it names.
    stands_for: Option<Arc<str>>,
    /// Set on those of a row.
    face: Option<Arc<FaceFacts>>,
}

impl Bindings {
    pub fn new(values: Vec<(Arc<str>, Value)>) -> Self {
        Self {
            values,
            ..Self::default()
        }
    }

    pub fn inside(outer: &Arc<Self>, values: Vec<(Arc<str>, Value)>) -> Arc<Self> {
        Arc::new(Self {
            values,
            outer: Some(outer.clone()),
            ..Self::default()
        })
    }

    /// Those of a row, inside those of the `game`.
    pub fn of_row(
        game: &Arc<Self>,
        values: Vec<(Arc<str>, Value)>,
        face: Arc<FaceFacts>,
    ) -> Arc<Self> {
        Arc::new(Self {
            values,
            outer: Some(game.clone()),
            stands_for: None,
            face: Some(face),
        })
    }

    pub fn face(&self) -> Option<&FaceFacts> {
        self.face.as_deref().or_else(|| self.outer.as_ref()?.face())
    }

    /// With `name` standing for the field `missing`.
    pub fn without(outer: &Arc<Self>, name: &Arc<str>, missing: Option<Arc<str>>) -> Arc<Self> {
        Arc::new(Self {
            values: vec![(name.clone(), Value::UNDEFINED)],
            outer: Some(outer.clone()),
            stands_for: missing,
            face: None,
        })
    }

    /// The field whose absence leaves `name` with no value, if it has none.
    pub fn missing(&self, name: &Arc<str>) -> Option<Arc<str>> {
        match (self.values.iter().find(|(key, _)| key == name), &self.outer) {
            (Some(_), _) => self.stands_for.clone(),
            (None, Some(outer)) => outer.missing(name),
            (None, None) => Some(name.clone()),
        }
    }

    /// Whether `name` is the row's own, which are the outermost but for those that every piece has.
    pub fn is_field(&self, name: &str) -> bool {
        self.outer.as_ref().is_some_and(|outer| {
            if self.values.iter().any(|(key, _)| &**key == name) {
                outer.outer.is_none()
            } else {
                outer.is_field(name)
            }
        })
    }

    pub fn lookup(&self, name: &str) -> Option<&Value> {
        let own = self
            .values
            .iter()
            .find(|(key, _)| &**key == name)
            .map(|(_, value)| value);
        own.or_else(|| self.outer.as_ref()?.lookup(name))
    }

    /// Like [`Self::lookup`], but passing over [`OF_EVERY_PIECE`].
    pub fn of_the_row(&self, name: &str) -> Option<&Value> {
        let is_row = self
            .outer
            .as_ref()
            .is_some_and(|outer| outer.outer.is_none());
        let mut values = self
            .values
            .iter()
            .skip(if is_row { OF_EVERY_PIECE.len() } else { 0 });
        values
            .find(|(key, _)| &**key == name)
            .map(|(_, value)| value)
            .or_else(|| self.outer.as_ref()?.of_the_row(name))
    }

    pub fn names(&self) -> Vec<&str> {
        self.values
            .iter()
            .map(|(name, _)| &**name)
            .chain(self.outer.iter().flat_map(|outer| outer.names()))
            .collect()
    }
}

impl Object for Bindings {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        self.lookup(key.as_str()?).cloned()
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Value> {
        self.lookup(key).cloned()
    }
}
