//! The face of a proxy that is a picture.

use crate::base::problem::Place;
use crate::model::game::{Face, Role};

/// No file of the user's has its name written in it, so a problem points to the picture itself.
pub(super) fn picture_face(role: Role, picture: &str) -> Face {
    Face::of_picture(role, picture, Place::File(picture.into()))
}
