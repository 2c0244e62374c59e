//! Finds the fields that give a picture its focus and zoom.

use std::sync::Arc;

use super::bindings::FaceFacts;
use super::compile::Template;
use crate::base::problem::Problem;
use crate::compose::fault::{Culprit, Fault};
use crate::compose::svg::{Element, FOCUS, Payload, ZOOM, measure};
use crate::model::fields::Field;
use crate::model::framing::{self, MAIN_PICTURE, picture_key};
use crate::model::game::Role;

/// Where a template shows a picture whose name it works out from fields.
pub(super) struct Shown<'a> {
    pub name: &'a str,
    pub payload: &'a Payload,
    /// The names in its expression.
    pub reads: &'a [Arc<str>],
    /// The files that it is in, outermost first.
    pub within: &'a [Arc<Template>],
}

#[derive(Default)]
pub(super) struct Framer {
    /// Whether `art_focus` or `art_zoom` has found its picture.
    has_main: bool,
    /// The likeliest main picture so far: whether it is named after the piece, its area, its name.
    likeliest: Option<(bool, f32, String)>,
    main: Option<String>,
}

fn settings<'a>(key: &'a str, face: &'a FaceFacts) -> impl Iterator<Item = &'a Field> {
    let fields = face.fields.iter();
    fields.filter(move |field| picture_key(&field.key) == Some(key) && field.value != "")
}

impl Framer {
    /// Leaves the picture's focus and zoom on `element`, and returns what is wrong with them.
    pub fn frame(&mut self, element: &mut Element, shown: &Shown, face: &FaceFacts) -> Vec<Fault> {
        let framed = face.fields.iter().filter(|field| field.value != "");
        let mut keys = framed.filter_map(|field| picture_key(&field.key));
        let name = shown.name.trim();
        let names_it = |key: &&str| {
            face.field(key).is_some_and(|field| {
                field.text().trim() == name || shown.reads.iter().any(|read| **read == **key)
            })
        };
        let is_main = self.main.as_deref() == Some(name);
        let Some(key) = keys.find(names_it).or(is_main.then_some(MAIN_PICTURE)) else {
            if settings(MAIN_PICTURE, face).next().is_some() {
                self.consider(element, shown, face);
            }
            return Vec::new();
        };
        self.has_main |= key == MAIN_PICTURE;
        // A template that reads the field has its own use for it.
        let is_free = |field: &&Field| {
            !shown
                .within
                .iter()
                .any(|file| file.names.contains(&field.key))
        };
        let mut faults = Vec::new();
        for field in settings(key, face).filter(is_free) {
            match annotation(field) {
                Ok((name, value)) => element.set(name, value),
                Err(problem) => {
                    let culprit = Culprit::Fields(vec![field.key.clone()]);
                    faults.push(Fault::new(problem, &element.place, culprit));
                }
            }
        }
        faults
    }

    fn consider(&mut self, element: &Element, shown: &Shown, face: &FaceFacts) {
        let name = shown.name.trim();
        let is_icon = matches!(shown.payload, Payload::Drawing(drawing) if drawing.is_icon);
        let art = face.field(MAIN_PICTURE);
        let own_word = art.or(face.field("id")).map(Field::text);
        let is_own = own_word.is_some_and(|word| name.contains(word.trim()));
        if is_icon
            || shown.within.len() > 1
            || !is_own && (art.is_some() || face.role == Role::Back)
        {
            return;
        }
        let side = |name| measure::length(element.get(name)?, 1.0, 100.0);
        let area = side("width").zip(side("height")).map(|(w, h)| w * h);
        let area = area.or(side("r").map(|r| 4.0 * r * r)).unwrap_or(0.0);
        if (self.likeliest.as_ref()).is_none_or(|(own, most, _)| (is_own, area) > (*own, *most)) {
            self.likeliest = Some((is_own, area, name.to_owned()));
        }
    }

    /// After a face is filled in: whether it has to be filled in again, because only now is it
    /// known which picture is the main one.
    pub fn settles_on_main(&mut self) -> bool {
        if self.has_main || self.main.is_some() {
            return false;
        }
        self.main = self.likeliest.take().map(|(.., name)| name);
        self.main.is_some()
    }
}

fn annotation(field: &Field) -> Result<(&'static str, String), Problem> {
    if field.key.ends_with("_zoom") {
        return framing::zoom(field).map(|zoom| (ZOOM, zoom.to_string()));
    }
    framing::focus(&field.text()).map(|(x, y)| (FOCUS, format!("{x} {y}")))
}
