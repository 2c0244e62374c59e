//! Attributes that one step of composing leaves on an element for a later step. None is ever drawn.

/// On a picture's box: the shares of the spare room that go to the picture's left and above it.
pub(crate) const FOCUS: &str = "data-picture-focus";

/// On a picture's box: the picture's magnification.
pub(crate) const ZOOM: &str = "data-picture-zoom";

/// Marks a `<tspan>` whose fill comes from markup or the glossary.
pub(crate) const OWN_COLOR: &str = "data-own-color";

/// Marks the last copy of a repeat that counts a field, with that field's name.
pub(crate) const LAST_COPY: &str = "data-last-copy";

/// Marks lettering that the template calls ornament.
pub(crate) const ORNAMENT: &str = "data-ornament";

/// Marks lettering with a stroke, which shows on any ground.
pub(crate) const OUTLINED: &str = "data-outlined";

/// Marks the `<svg>` of a picture, which takes no styles from outside.
pub(crate) const PICTURE_ROOT: &str = "data-picture";

/// Marks a stack with the share of their size at which its texts are set.
pub(crate) const STACK_SCALE: &str = "data-stack-scale";
