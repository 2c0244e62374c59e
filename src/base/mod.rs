//! Small things that know nothing of games: problems and reports, lengths, geometry, colour,
//! digests and limits.

pub(crate) mod color;
pub(crate) mod digest;
pub(crate) mod encoding;
pub(crate) mod geometry;
pub(crate) mod json;
pub(crate) mod limits;
pub(crate) mod memo;
pub(crate) mod names;
pub(crate) mod problem;
pub(crate) mod report;
pub(crate) mod units;
