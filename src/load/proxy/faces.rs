//! The faces that the built-in templates give a proxy.

use crate::base::problem::Place;
use crate::load::scan;
use crate::model::fields::{Field, Fields};
use crate::model::game::{Face, FileName, Role};

pub(super) const TEXT_TEMPLATE: &str = "plain-card.svg";

pub(super) const BACK_TEMPLATE: &str = "plain-back.svg";

pub(super) fn face(role: Role, template: &str) -> Face {
    Face {
        role,
        template: FileName {
            name: template.into(),
            place: Place::Nowhere,
        },
        changes: Fields::default(),
    }
}

/// A face that is just that picture.
pub(super) fn picture_face(role: Role, picture: &str) -> Face {
    let changes = Fields::distinct(vec![Field::new(
        "scan",
        picture,
        Place::File(picture.into()),
    )]);
    Face {
        changes,
        ..face(role, scan::TEMPLATE)
    }
}
