//! How a set is made up on paper, where its faces alone do not settle that.

use serde::{Deserialize, Serialize};

use super::print_job::PrintJob;
use super::split::Split;
use crate::base::units::Size;
use crate::model::game::{Kind, Set};
use crate::model::print::Settings;

/// Build records store it, so the names stay as they are.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Form {
    Cube,
    Stickers,
    /// A board in parts, which overlap by that many millimetres.
    Overlap(f32),
    /// A booklet with one page on each sheet.
    OneSided,
    /// A booklet with two.
    TwoSided,
    /// A booklet with four, which is folded.
    Saddle,
}

/// `None` if the faces say it all. A standee's foot is a face.
pub(crate) fn form(set: &Set, settings: &Settings) -> Option<Form> {
    let job = PrintJob::new(set, settings);
    match set.kind {
        Kind::Dice { stickers: false } => Some(Form::Cube),
        Kind::Dice { stickers: true } => Some(Form::Stickers),
        Kind::Board { overlap } => {
            let split = Split::fewest(set.size, Size::of_rect(job.printable()?), overlap, &[])?;
            (split.parts() > 1).then_some(Form::Overlap(overlap))
        }
        Kind::Rules { .. } if set.kind.is_saddle_bound() => Some(Form::Saddle),
        Kind::Rules { .. } if job.prints_reverse() => Some(Form::TwoSided),
        Kind::Rules { .. } => Some(Form::OneSided),
        Kind::Box(_) | Kind::Dividers(_) => None,
        Kind::Deck | Kind::Tokens | Kind::Tiles | Kind::Map | Kind::Standees { .. } => None,
    }
}
