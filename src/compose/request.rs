//! What is needed to compose one face.

use crate::base::geometry::Shape;
use crate::base::units::Size;
use crate::model::fields::Fields;
use crate::model::game::{FileName, Piece, Role};

/// A face to draw.
pub(crate) struct FaceRequest<'a> {
    pub template: &'a FileName,
    pub fields: &'a Fields,
    pub piece: &'a Piece,
    pub role: Role,
    pub size: Size,
    pub shape: Shape,
}
