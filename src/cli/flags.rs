//! Options that several commands share.

use std::path::PathBuf;

use cardpress::{
    Backs, BuildOptions, Cutter, Length, Marks, Offset, OpenOptions, Paper, PrintOptions, Report,
    Scale,
};
use clap::Args;

/// Help for the GAME argument.
pub const GAME: &str = "A folder or ZIP with a game.toml, that file, a spreadsheet, or the name \
                        of a game in ./cards or built in [default: ./game.toml, else every game \
                        in ./cards, else the built-in games]";

/// Stops for options that do not go together, as clap does for those that it can judge itself.
pub fn refuse(why: &str) -> ! {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{why}\n")).exit()
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading the game")]
pub struct Reading {
    /// Apply this overrides file, after the game's own overrides.toml; may be repeated
    #[arg(long = "with", value_name = "FILE")]
    overrides: Vec<PathBuf>,
    /// Print in this one of the game's languages, such as de [default: its first]
    #[arg(long = "lang", value_name = "CODE")]
    language: Option<String>,
    /// The spreadsheet column that holds names, or `none`
    #[arg(long, value_name = "NAME")]
    name_column: Option<String>,
    /// The spreadsheet column that holds counts, or `none`
    #[arg(long, value_name = "NAME")]
    count_column: Option<String>,
    /// The sheet of a workbook, by name or number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The row that holds a spreadsheet's headers; 0 if there are none
    #[arg(long, value_name = "ROW")]
    header_row: Option<u32>,
    /// The encoding of a CSV file, such as windows-1250
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The character between the cells of a CSV file, or `tab`
    #[arg(long, value_name = "CHARACTER")]
    delimiter: Option<String>,
    /// Print every row under the headers, though it looks like a heading or a total
    #[arg(long)]
    literal: bool,
    #[command(flatten)]
    look: super::themes::Look,
}

impl Reading {
    pub fn options(self) -> OpenOptions {
        let mut options = OpenOptions::default();
        options.overrides = self.overrides;
        options.language = self.language;
        options.name_column = self.name_column;
        options.count_column = self.count_column;
        options.sheet = self.sheet;
        options.header_row = self.header_row;
        options.encoding = self.encoding;
        options.delimiter = self.delimiter;
        options.literal = self.literal;
        options.theme = self.look.options();
        options
    }
}

#[derive(Args)]
#[command(next_help_heading = "Choosing pieces")]
pub struct Choosing {
    /// Only this set; may be repeated
    #[arg(long = "set", value_name = "ID")]
    pub sets: Vec<String>,
    /// Only this piece; may be repeated
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Paper and printer")]
pub struct Printer {
    /// letter, a4, legal, a3, a5, tabloid, or a size such as "12 x 18 in" [default: the game's,
    /// else your locale's]
    #[arg(long)]
    paper: Option<Paper>,
    /// long-edge, short-edge, separate, fold or none [default: long-edge]
    #[arg(long, value_name = "HOW")]
    backs: Option<Backs>,
    /// Move back pages right and down, as 1.5mm,-2mm
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    offset: Option<Offset>,
    /// Stretch every page across and down, as 100.5%,100%
    #[arg(long, value_name = "X,Y")]
    scale: Option<Scale>,
    /// Keep everything this far from the paper's edge, as 8mm [default: 5mm, and 3mm for marks]
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,
}

impl Printer {
    /// What was typed, without the saved corrections.
    pub fn typed(&self) -> PrintOptions {
        let mut options = PrintOptions::default();
        options.paper = self.paper;
        options.backs = self.backs;
        options.offset = self.offset;
        options.scale = self.scale;
        options.margin = self.margin;
        options
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,
    /// Dots per inch of faces [default: 300]
    #[arg(long, value_name = "N")]
    dpi: Option<u32>,
    /// Spare toner: pale grounds, outlines and black text
    #[arg(long)]
    low_ink: bool,
    /// Go on despite errors, and mark each faulty piece
    #[arg(long)]
    draft: bool,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
}

impl Output {
    pub fn options(self) -> BuildOptions {
        let mut options = BuildOptions::default();
        options.out = self.out;
        options.draft = self.draft;
        options.strict = self.strict;
        options.print.dpi = self.dpi;
        options.print.low_ink = self.low_ink.then_some(true);
        options
    }
}

/// Everything about making a PDF.
#[derive(Args)]
pub struct Printing {
    #[command(flatten)]
    printer: Printer,
    /// Space between pieces, filled with their bleed, as 3mm [default: none between rectangles]
    #[arg(long, value_name = "LENGTH")]
    gap: Option<Length>,
    /// Let sets share sheets, in one PDF for the whole game
    #[arg(long)]
    pack: bool,
    /// Leave this slot of each sheet empty, counted from 1 in reading order; may be repeated
    #[arg(long, value_name = "N", value_delimiter = ',')]
    skip: Vec<u32>,
    /// Fill the last sheet: `blank`, or the name of a piece
    #[arg(long, value_name = "NAME")]
    fill: Option<String>,
    /// margins, corners for a cross on every corner too, or rounded for corner guides too
    /// [default: margins]
    #[arg(long, value_name = "WHERE")]
    marks: Option<Marks>,
    /// The radius of cards' corners, in guides and cut files [default: 3mm]
    #[arg(long, value_name = "LENGTH")]
    corner_radius: Option<Length>,
    /// silhouette or cricut: sheets for that machine, with SVG and DXF cut files
    #[arg(long, value_name = "MACHINE")]
    cutter: Option<Cutter>,
    #[command(flatten)]
    output: Output,
    /// Draw faces as paths and text: sharper, smaller and quicker
    #[arg(long)]
    vector: bool,
    /// Never store pixels as JPEG
    #[arg(long)]
    lossless: bool,
}

impl Printing {
    /// With the saved printer corrections, unless others were typed.
    pub fn options(self) -> Result<BuildOptions, Report> {
        let mut options = self.output.options();
        options.print.gap = self.gap;
        options.print.pack = self.pack.then_some(true);
        options.print.skip = Some(self.skip).filter(|slots| !slots.is_empty());
        options.print.fill = self.fill;
        options.print.marks = self.marks;
        options.print.corner_radius = self.corner_radius;
        options.print.cutter = self.cutter;
        options.print.vector = self.vector.then_some(true);
        options.print.lossless = self.lossless.then_some(true);
        options.print = options
            .print
            .or(&self.printer.typed())
            .or(&PrintOptions::saved()?);
        Ok(options)
    }
}
