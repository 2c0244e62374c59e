//! Choices about how sheets are filled and cut.

use std::str::FromStr;

use crate::base::limits;
use crate::base::names::{excerpt, fold};

/// What shows where to cut rectangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marks {
    /// Crop marks in the margins.
    Margins,
    /// Those, and a small cross at every corner.
    Corners,
    /// Those, and an arc for each rounded corner of a card.
    Rounded,
}

impl FromStr for Marks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*fold(text) {
            "margins" | "margin" => Ok(Self::Margins),
            "corners" | "corner" => Ok(Self::Corners),
            "rounded" => Ok(Self::Rounded),
            _ => Err(format!(
                "`{}` is not one of margins, corners and rounded",
                excerpt(text)
            )),
        }
    }
}

/// What cuts the sheets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutter {
    /// A person, with a knife or scissors.
    #[default]
    None,
    /// A Silhouette, which reads three registration marks.
    Silhouette,
    /// A Cricut, which cuts within its Print Then Cut area.
    Cricut,
}

impl FromStr for Cutter {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match &*fold(text) {
            "silhouette" => Ok(Self::Silhouette),
            "cricut" => Ok(Self::Cricut),
            "none" => Ok(Self::None),
            _ => Err(format!(
                "`{}` is not one of silhouette, cricut and none",
                excerpt(text)
            )),
        }
    }
}

/// The slots of a sheet that stay empty, counted from 1 in reading order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Skipped([u64; limits::SLOTS / 64 + 1]);

impl Skipped {
    pub fn new(slots: &[u32]) -> Result<Self, String> {
        let mut skipped = Self::default();
        for slot in slots.iter().map(|slot| *slot as usize) {
            if !(1..=limits::SLOTS).contains(&slot) {
                return Err(format!(
                    "there is no slot {slot} to skip; slots are counted from 1, up to {}",
                    limits::SLOTS
                ));
            }
            skipped.0[slot / 64] |= 1 << (slot % 64);
        }
        Ok(skipped)
    }

    pub fn contains(&self, slot: usize) -> bool {
        let word = self.0.get(slot / 64);
        word.is_some_and(|word| word & (1 << (slot % 64)) != 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The highest, or 0 if there is none.
    pub fn last(&self) -> usize {
        let mut words = self.0.iter().enumerate();
        let last = words.rfind(|(_, word)| **word != 0);
        last.map_or(0, |(index, word)| index * 64 + word.ilog2() as usize)
    }
}
