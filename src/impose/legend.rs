//! What a sheet says in its margins: its name, the key to its lines, and rulers to check the scale.

use super::margins::{FOOT, HEAD, Margins};
use super::page::Mark;
use super::print_job::PrintJob;
use super::sheet::{Sheet, SheetSide};
use super::stroke::{Stroke, segments};
use crate::base::geometry::Transform;
use crate::base::names::excerpt;
use crate::base::units::{MM_PER_INCH, Size};
use crate::model::label::Label;
use crate::model::print::{Backs, Settings};

/// The height of everything here.
const DEPTH: f32 = 3.0;
const BASELINE: f32 = 2.3;
const TEXT_SIZE: f32 = 2.5;
/// The length of a line in the key.
const SAMPLE: f32 = 7.8;

struct Ruler {
    name: &'static str,
    length: f32,
    /// The steps between the ends, between the longest ticks, and between those of middling length.
    steps: [u8; 3],
}

const RULERS: [Ruler; 2] = [
    Ruler {
        name: "50 mm at actual size",
        length: 50.0,
        steps: [50, 10, 5],
    },
    Ruler {
        name: "2 in",
        length: 2.0 * MM_PER_INCH,
        steps: [16, 8, 4],
    },
];

/// Where a sheet is among its fellows.
pub(super) struct Place {
    /// From 0.
    pub number: usize,
    pub total: usize,
    /// The number of the file that cuts it.
    pub cut_file: Option<usize>,
}

/// Writes wherever there is room. What matters most goes first.
pub(super) fn annotate(sheet: &mut Sheet, job: &PrintJob, game_title: &str, place: &Place) {
    let titles = match &sheet.titles[..] {
        [] => excerpt(&job.set.title),
        titles => excerpt(&titles.join(", ")),
    };
    let caption = |side: &str, number: usize| {
        let total = job.paper_for(place.total);
        let mut words = vec![excerpt(game_title), titles.clone()];
        words.extend(sheet.part.iter().map(|part| format!("Part {part}")));
        words.extend([side.to_owned(), format!("Sheet {number} of {total}")]);
        words.extend(place.cut_file.map(|file| format!("Cut file {file}")));
        words.retain(|word| !word.trim().is_empty());
        words.dedup();
        words.join("  ·  ")
    };
    let (front, back) = if job.glues_backs() {
        let (front, back) = if job.has_backs_last() {
            (place.number + 1, place.total + place.number + 1)
        } else {
            (2 * place.number + 1, 2 * place.number + 2)
        };
        let side = format!("Back of sheet {front}");
        (caption("Front", front), caption(&side, back))
    } else {
        let side = match job.backs {
            Backs::Fold => "Front and back",
            _ => "Front",
        };
        let number = place.number + 1;
        (caption(side, number), caption("Back", number))
    };
    let mut legend = Legend::on(&mut sheet.front, &job.settings);
    legend.caption(&front);
    // A machine could take any line for one of its marks.
    if !job.is_machine_cut() {
        legend.key(&sheet.key);
        for ruler in &RULERS {
            legend.ruler(ruler);
        }
    }
    if job.prints_reverse() {
        Legend::on(&mut sheet.back, &job.settings).caption(&back);
    }
}

struct Legend<'a> {
    sheet_side: &'a mut SheetSide,
    margins: Margins,
}

impl<'a> Legend<'a> {
    fn on(sheet_side: &'a mut SheetSide, settings: &Settings) -> Self {
        Self {
            margins: Margins::around(sheet_side, settings),
            sheet_side,
        }
    }

    fn caption(&mut self, text: &str) {
        let lengths = [1.0, 0.85, 0.7, 0.55, 0.4].map(|share| width_of(text) * share);
        let claim = |length| Some((self.margins.claim(Size::new(length, DEPTH), HEAD)?, length));
        if let Some((spot, length)) = lengths.into_iter().find_map(claim) {
            self.write(spot, 0.0, text, length);
        }
    }

    fn key(&mut self, key: &[(Stroke, &str)]) {
        let length_of = |meaning: &str| SAMPLE + 4.0 + width_of(meaning);
        let length = key.iter().map(|(_, meaning)| length_of(meaning)).sum();
        if key.is_empty() {
            return;
        }
        let Some(spot) = self.margins.claim(Size::new(length, DEPTH), HEAD) else {
            // Between crop marks there may be room for the entries one by one.
            if key.len() > 1 {
                for entry in key.chunks(1) {
                    self.key(entry);
                }
            }
            return;
        };
        let mut x = 0.0;
        for (stroke, meaning) in key {
            self.sheet_side
                .draw(*stroke, segments([[x, 1.6, x + SAMPLE, 1.6]]), spot);
            self.write(spot, x + SAMPLE + 1.5, meaning, width_of(meaning));
            x += length_of(meaning);
        }
    }

    fn ruler(
        &mut self,
        &Ruler {
            name,
            length,
            steps: [steps, long, middling],
        }: &Ruler,
    ) {
        let Some(spot) = self
            .margins
            .claim(Size::new(length + 1.5 + width_of(name), DEPTH), FOOT)
        else {
            return;
        };
        let ticks = (0..=steps).map(|step| {
            let x = length * f32::from(step) / f32::from(steps);
            let height = [(long, 2.2), (middling, 1.5)]
                .into_iter()
                .find(|(every, _)| step % every == 0);
            [
                x,
                BASELINE,
                x,
                BASELINE - height.map_or(0.9, |(_, height)| height),
            ]
        });
        self.sheet_side.draw(
            Stroke::Plain,
            segments(ticks.chain([[0.0, BASELINE, length, BASELINE]])),
            spot,
        );
        self.write(spot, length + 1.5, name, width_of(name));
    }

    fn write(&mut self, spot: Transform, x: f32, text: &str, max_width: f32) {
        self.sheet_side.marks.push(Mark::Label(Label::new(
            text,
            spot.pre_translate(x, BASELINE),
            TEXT_SIZE,
            max_width,
        )));
    }
}

/// A guess, since no font is at hand. Text that turns out wider is set smaller.
fn width_of(text: &str) -> f32 {
    (text.chars().count() as f32 * 0.44 + 0.4) * TEXT_SIZE
}
