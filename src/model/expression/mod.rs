//! The language inside `{{ }}` and directives, which game files and templates share.
//!
//! It is MiniJinja, but for what cells mean: `values` marks the text that comes from a field,
//! `operators` says how such text compares and adds up, and `program` compiles every expression
//! to use those operators.

mod errors;
mod functions;
mod language;
mod operators;
mod program;
mod reminder;
mod tokens;
mod values;

pub(crate) use self::errors::{explain, not_a_colour};
pub(crate) use self::functions::{built_in, is_built_in};
pub(crate) use self::language::in_language;
pub(crate) use self::program::Program;
pub(crate) use self::reminder::{ANY_NUMBER, reminder};
pub(crate) use self::tokens::{check_length, equated_names};
pub(crate) use self::values::{from_field, from_json, printed, to_json};
