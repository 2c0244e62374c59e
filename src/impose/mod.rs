//! Sizes to sheets, as pure geometry.
//!
//! Each kind of set lays out [`Sheet`](sheet::Sheet)s, and `pages` turns them into labelled pages
//! in printing order. `sets` is the way in.

mod advice;
mod assembly;
mod batch;
mod bleed;
mod board;
mod booklet;
mod calibration;
mod carton;
mod corners;
mod crop;
mod cube;
mod cut_lines;
mod cutout;
mod cutter;
mod divider;
mod flat;
mod form;
mod lattice;
mod layout;
mod legend;
mod margins;
mod order;
mod oversize;
mod pack;
mod page;
mod pages;
mod paper;
mod print_job;
mod run;
mod seams;
mod sets;
mod sheet;
mod split;
mod standee;
mod stroke;

pub(crate) use self::advice::{Sides, Step, Stock};
pub(crate) use self::calibration::{TypedIn, calibration};
pub(crate) use self::cut_lines::CutLines;
pub(crate) use self::form::{Form, form};
pub(crate) use self::order::{Filler, Imposed, Order};
pub(crate) use self::page::{Mark, Page, PageSide, Placement};
pub(crate) use self::run::Run;
pub(crate) use self::sets::{impose_all, refusals};

#[cfg(test)]
mod tests;
