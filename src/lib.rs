//! Print-and-play PDFs from TOML and SVG.
//!
//! A [`Project`] is a game that has been read. It can be listed, checked and built. The library
//! never prints or exits: whatever is wrong comes back as a [`Problem`], with its file and line.
//!
//! ```
//! use cardpress::{BuildOptions, OpenOptions, Project};
//!
//! # let folder = tempfile::tempdir()?;
//! let project = Project::open("system-shock", &OpenOptions::default())?;
//! let mut options = BuildOptions::default();
//! options.out = folder.path().into();
//! options.print.paper = Some("a4".parse()?);
//! options.only = vec!["Power".into()];
//!
//! let built = project.build(&options);
//! assert!(built.is_complete, "{}", built.report);
//! assert_eq!((built.files[0].pieces, built.files[0].sheets), (21, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program needs no disk: [`Project::from_files`] reads a game from memory,
//! [`Project::write_pdf`] writes into any [`Write`](std::io::Write), and [`Project::face`] gives
//! one face as PNG or SVG bytes.

// What only the preview needs of the other stages is unused without it.
#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports))]

#[cfg(any(feature = "server", static_site))]
mod app;
mod assets;
mod base;
mod check;
mod compose;
mod impose;
mod load;
mod model;
mod output;
mod project;
mod render;
#[cfg(feature = "server")]
mod server;
#[cfg(test)]
mod tests;
#[cfg(static_site)]
mod worker;

#[cfg(feature = "server")]
pub use app::PreviewOptions;
pub use assets::files::MemoryFiles;
pub use assets::fonts::{FontFamily, FontSource};
pub use base::problem::{Advice, Problem, Severity};
pub use base::report::{Report, ShrunkText};
pub use base::units::Length;
pub use load::OpenOptions;
pub use load::ThemeOptions;
pub use load::pdf::{PdfCut, PdfOptions, PdfPage};
pub use load::proxy::ProxyOptions;
pub use model::finishing::{Cutter, Marks};
pub use model::game::Role;
pub use model::print::{Backs, Offset, Paper, PrintOptions, Scale};
pub use model::theme::{Theme, themes};
pub use project::CutFile;
pub use project::disk::pause_writing;
pub use project::scaffold::new_themed_game;
pub use project::{
    BuildOptions, Built, BuiltFile, ExportOptions, Exported, ExportedSet, FaceImage, OldPiece,
    PieceListing, Project, SetListing, SetStats, StatsOptions, Tally, TallyRow, Target, WrittenPdf,
    calibrate, font_families, new_game, printing_guide,
};
#[cfg(feature = "server")]
pub use server::Preview;
