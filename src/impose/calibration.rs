//! The sheet from which a person reads a printer's drift and scale.
//!
//! Every gauge is numbered with the value to type, the corrections in use included, so nobody does
//! sums.

use super::page::{Mark, Page, PageSide};
use super::pages;
use super::paper::Mirror;
use super::sheet::SheetSide;
use super::stroke::{Segment, Stroke, segments};
use crate::base::geometry::Transform;
use crate::base::units::{Size, rounded};
use crate::model::label::Label;
use crate::model::print::{Backs, Settings};

/// What the design takes with its margins; on smaller paper all but the measures shrink.
const DESIGN: Size = Size::new(210.0, 279.0);
/// From the middle of the page to either side of the text.
const HALF_WIDTH: f32 = 90.0;
/// Rungs each side of a drift ladder's middle, and the millimetres between two.
const RUNGS: i8 = 12;
const RUNG_STEP: f32 = 0.5;
/// The length of a rung of the X ladder, and of the Y ladder.
const RUNG_LENGTHS: (f32, f32) = (4.4, 5.2);
/// How far below the middle of the back the Y ladder is.
const Y_LADDER: f32 = 74.0;
/// Per cent each side of a scale gauge's middle.
const PER_CENTS: i8 = 4;

/// Where the sheet tells its reader to type the readings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TypedIn {
    Command,
    Page,
}

/// The front and the back of the sheet.
pub(crate) fn calibration(settings: &Settings, typed_in: TypedIn) -> Vec<Page> {
    vec![
        pages::page(settings, PageSide::Front, 0, front(settings, typed_in)),
        pages::page(settings, PageSide::Back, 0, back(settings, typed_in)),
    ]
}

fn front(settings: &Settings, typed_in: TypedIn) -> SheetSide {
    let turning = match settings.backs {
        Backs::LongEdge => "flip on the long edge",
        Backs::ShortEdge => "flip on the short edge",
        _ => "turn it over by hand on the long edge",
    };
    let mut sheet = GaugePage::new(settings);
    sheet.text(0.0, -121.0, 6.5, true, "Printer calibration");
    sheet.step(
        -111.0,
        "1. Print this sheet on both sides",
        &[
            &format!("Use your card stock, print at actual size (100%), and {turning}."),
            &in_use(settings, typed_in),
        ],
    );
    sheet.step(
        -93.0,
        "2. Read the scale with a ruler",
        &[
            "Lay a ruler along the ACROSS line, with its zero on “0 cm” or “0 in”. Find the \
             length that the line names on",
            "your ruler, and note the percentage there; short ticks are halves. Do the same for \
             DOWN, and turn the sheet over.",
        ],
    );
    let zoom = sheet.zoom;
    sheet.scale_gauge(
        "ACROSS",
        settings.scale.x,
        Transform::from_translate(-80.0 * zoom, 115.0 * zoom),
    );
    sheet.scale_gauge(
        "DOWN",
        settings.scale.y,
        Transform::from_row(0.0, 1.0, -1.0, 0.0, -HALF_WIDTH * zoom, -68.0 * zoom),
    );

    // These show through the paper, behind the ladders.
    let across = 13.0 * RUNG_LENGTHS.0 * zoom;
    let down = 12.5 * RUNG_LENGTHS.1 * zoom;
    let y = Y_LADDER
        * zoom
        * if Mirror::of_flip(settings) == Mirror::Down {
            -1.0
        } else {
            1.0
        };
    sheet.lines(
        Stroke::Bold,
        [[0.0, -across, 0.0, across], [-down, y, down, y]],
        Transform::identity(),
    );
    sheet.text(
        HALF_WIDTH + 4.0,
        1.0,
        2.8,
        false,
        "The two heavy lines are read from the other side.",
    );
    sheet.sheet_side
}

fn back(settings: &Settings, typed_in: TypedIn) -> SheetSide {
    let mut sheet = GaugePage::new(settings);
    sheet.text(0.0, -121.0, 6.5, true, "Printer calibration: the back");
    sheet.step(
        -111.0,
        "3. Read the drift against a window",
        &[
            "Hold the sheet to the light with this side towards you. A long line shows through \
             behind each ladder.",
            "Note the number of the rung that lies exactly on that line; between two rungs, \
             take the number between.",
            "For thick stock, hold a torch against the other side.",
            "If no line is behind the Y ladder, the printer flipped the sheet on the other edge.",
        ],
    );
    sheet.ladders(settings.offset.x, settings.offset.y);
    sheet.step(
        98.0,
        "4. Type your four numbers, to keep them for every game",
        &[],
    );
    match typed_in {
        TypedIn::Command => show_command(&mut sheet, settings),
        TypedIn::Page => {
            let place = "On the cardpress page, choose Print and then Calibrate. Type each number \
                         in the box of its name, and save.";
            sheet.text(5.0, 103.2, 3.4, false, place);
        }
    }
    sheet.step(
        118.0,
        "5. Print the new sheet to check",
        &[
            "The numbers are right when all four readings fall on the bold ones. If not, type \
             the new readings as they are.",
        ],
    );
    sheet.sheet_side
}

fn show_command(sheet: &mut GaugePage, settings: &Settings) {
    let backs = match settings.backs {
        Backs::ShortEdge => " --backs short-edge",
        Backs::Separate => " --backs separate",
        _ => "",
    };
    let paper = settings.paper.to_string().to_lowercase();
    let paper = if paper.contains(' ') {
        format!("\"{paper}\"")
    } else {
        paper
    };
    let command = |offset, scale| {
        format!(
            "cardpress calibrate --paper {paper}{backs} --offset {offset} --scale {scale} --save"
        )
    };
    sheet.text(5.0, 104.5, 3.8, true, &command("X,Y", "ACROSS,DOWN"));
    sheet.text(
        5.0,
        110.0,
        3.4,
        false,
        &format!("For example:  {}", command("1.5mm,-2mm", "100.5%,100%")),
    );
}

fn in_use(settings: &Settings, typed_in: TypedIn) -> String {
    let Settings { offset, scale, .. } = *settings;
    if (offset, scale) == Default::default() {
        return "No correction is in use.".into();
    }
    let [x, y, across, down] =
        [offset.x, offset.y, scale.x * 100.0, scale.y * 100.0].map(|value| rounded(value, 2));
    match typed_in {
        TypedIn::Command => format!("In use: --offset {x}mm,{y}mm --scale {across}%,{down}%"),
        TypedIn::Page => format!("In use: ACROSS {across}%, DOWN {down}%, X {x} mm, Y {y} mm"),
    }
}

/// One side, measured from the middle of the page.
struct GaugePage {
    sheet_side: SheetSide,
    to_page: Transform,
    zoom: f32,
}

impl GaugePage {
    fn new(settings: &Settings) -> Self {
        let paper = settings.paper.0;
        Self {
            sheet_side: SheetSide::default(),
            to_page: Transform::from_translate(paper.width / 2.0, paper.height / 2.0),
            zoom: (paper.width / DESIGN.width)
                .min(paper.height / DESIGN.height)
                .min(1.0),
        }
    }

    fn step(&mut self, y: f32, heading: &str, lines: &[&str]) {
        self.text(0.0, y, 4.0, true, heading);
        for (number, line) in lines.iter().enumerate() {
            self.text(5.0, y + 5.2 + 4.6 * number as f32, 3.4, false, line);
        }
    }

    fn text(&mut self, indent: f32, y: f32, size: f32, bold: bool, text: &str) {
        let at = self
            .to_page
            .pre_translate((indent - HALF_WIDTH) * self.zoom, y * self.zoom);
        let label = Label::new(
            text,
            at,
            size * self.zoom,
            (2.0 * HALF_WIDTH - indent) * self.zoom,
        );
        self.sheet_side
            .marks
            .push(Mark::Label(Label { bold, ..label }));
    }

    fn note(&mut self, at: Transform, anchor: f32, bold: bool, text: impl Into<String>) {
        let label = Label::new(
            text,
            self.to_page.pre_concat(at),
            2.8 * self.zoom,
            HALF_WIDTH * self.zoom,
        );
        self.sheet_side.marks.push(Mark::Label(Label {
            anchor,
            bold,
            ..label
        }));
    }

    fn lines(
        &mut self,
        stroke: Stroke,
        lines: impl IntoIterator<Item = Segment>,
        frame: Transform,
    ) {
        self.sheet_side
            .draw(stroke, segments(lines), self.to_page.pre_concat(frame));
    }

    /// Each rung is where the front's line would be if the back needed that offset.
    fn ladders(&mut self, offset_x: f32, offset_y: f32) {
        let zoom = self.zoom;
        let at = Transform::from_translate;
        let tall = RUNG_LENGTHS.0 * zoom;
        let wide = RUNG_LENGTHS.1 * zoom;
        let level = Y_LADDER * zoom;
        let mut rungs = Vec::new();
        for rung in -RUNGS..=RUNGS {
            let shift = f32::from(rung) * RUNG_STEP;
            let x = f32::from(rung) * wide;
            let y = f32::from(rung) * tall;
            rungs.push([shift, y - 0.42 * tall, shift, y + 0.42 * tall]);
            rungs.push([
                x - 0.42 * wide,
                level + shift,
                x + 0.42 * wide,
                level + shift,
            ]);
            self.note(
                at(shift + 3.0 * zoom, y + 0.9 * zoom),
                0.0,
                rung == 0,
                format!("{}mm", rounded(offset_x + shift, 2)),
            );
            let upwards = Transform::from_row(
                0.0,
                -1.0,
                1.0,
                0.0,
                x + 0.9 * zoom,
                level + shift + 3.0 * zoom,
            );
            self.note(
                upwards,
                1.0,
                rung == 0,
                format!("{}mm", rounded(offset_y + shift, 2)),
            );
        }
        self.lines(Stroke::Bold, rungs, Transform::identity());
        self.text(HALF_WIDTH - 22.0, 2.0, 6.5, true, "X");
        self.text(14.0, Y_LADDER + 2.0, 6.5, true, "Y");
    }

    /// Each tick is where a true ruler's length would end if the page needed that scale.
    fn scale_gauge(&mut self, name: &str, in_use: f32, frame: Transform) {
        let zoom = self.zoom;
        let at = |x: f32, y: f32| frame.pre_translate(x, y);
        let inches = (6.0 * zoom + 0.2).floor().max(1.0);
        let length = 25.0 * inches;
        let inch_start = -0.4 * inches;
        let mut lines = vec![[inch_start, 0.0, length * 1.05, 0.0]];
        for (start, anchor, words) in [(inch_start, 1.0, "0 in"), (0.0, 0.0, "0 cm")] {
            lines.push([start, 0.0, start, -6.0 * zoom]);
            self.note(at(start + 0.5 - anchor, -4.0 * zoom), anchor, false, words);
        }
        for half in -2 * PER_CENTS..=2 * PER_CENTS {
            let change = f32::from(half) / 2.0;
            let x = length * (1.0 + change / 100.0 / in_use);
            lines.push([x, 0.0, x, if half % 2 == 0 { -3.0 } else { -1.6 } * zoom]);
            if half % 2 == 0 {
                // The ticks are too close for their numbers, which fan out.
                let fanned = length + change * 3.6 * zoom;
                lines.push([x, -3.0 * zoom, fanned, -8.0 * zoom]);
                let upwards = frame.pre_concat(Transform::from_row(
                    0.0,
                    -1.0,
                    1.0,
                    0.0,
                    fanned + 0.9 * zoom,
                    -9.0 * zoom,
                ));
                self.note(
                    upwards,
                    0.0,
                    half == 0,
                    format!("{}%", rounded(in_use * 100.0 + change, 2)),
                );
            }
        }
        self.lines(Stroke::Plain, lines, frame);
        self.note(
            at(length / 2.0, -2.0 * zoom),
            0.5,
            true,
            format!("{name}: read at {} cm or {inches} in", length / 10.0),
        );
    }
}
