//! The built-in looks.
