//! The way up that a camera recorded for a photo.

use image::metadata::Orientation;

use crate::base::geometry::Transform;

/// From shares of the upright picture to shares of it as it lies in the file.
pub(super) fn to_stored(orientation: Orientation) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = match orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Orientation::Rotate90 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
        Orientation::Rotate270 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
    };
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}

pub(super) fn is_sideways(orientation: Orientation) -> bool {
    use Orientation::Rotate90;
    use Orientation::Rotate90FlipH;
    use Orientation::Rotate270;
    use Orientation::Rotate270FlipH;
    matches!(
        orientation,
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH
    )
}
