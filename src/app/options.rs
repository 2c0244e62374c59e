//! What the preview shows, and where.

use std::path::PathBuf;

use crate::load::OpenOptions;
use crate::model::print::PrintOptions;

/// What a [`Preview`](crate::Preview) shows, and where.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PreviewOptions {
    /// The game, as for [`Project::open`](crate::Project::open). With none, the page offers those
    /// that [`Project::open_all`](crate::Project::open_all) finds.
    pub game: Option<PathBuf>,
    /// How it is read. Edits are saved in the last of its overrides files, which need not exist
    /// yet.
    pub open: OpenOptions,
    /// Choices that replace the game's.
    pub print: PrintOptions,
    /// The port, where 0 is any that is free. With none: 7727, or the next that is free.
    pub port: Option<u16>,
}
