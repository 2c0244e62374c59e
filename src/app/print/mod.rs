//! The Print view: the sheets as they will print, their PDFs, the exports and the calibration.

mod choices;
mod downloads;
mod errors;
mod exports;
mod printer;
mod request;
mod sheets;

pub(super) use self::choices::choices;
pub(super) use self::downloads::calibration;
pub(super) use self::downloads::{cut_files, pdf, pdfs};
pub(super) use self::exports::{export, export_plan};
pub(super) use self::printer::{corrections, save_corrections};
pub(super) use self::sheets::sheets;
