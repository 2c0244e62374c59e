//! `cardpress build`

use std::path::PathBuf;

use cardpress::{BuildOptions, BuiltFile, OpenOptions, Project};

use super::console::{self, counted, say};
use super::{Outcome, flags};

const EXAMPLES: &str = "\
Examples:
  cardpress build system-shock --paper a4
  cardpress build my-game --set cards --backs fold --low-ink
  cardpress build sewers-of-luna --with my-text.toml --changed
  cardpress build cards.xlsx --count-column Qty";

/// Write a PDF for each set of a game, ready to print and cut
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[arg(value_name = "GAME", help = flags::GAME)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    choosing: flags::Choosing,
    /// Only what changed since the last full build, as <set>-changed.pdf
    #[arg(long)]
    changed: bool,
    /// With --changed, pass over a new value of this field, or of piece.number; may be repeated
    #[arg(long, value_name = "FIELD")]
    overlook: Vec<String>,
    #[command(flatten)]
    printing: flags::Printing,
    /// One bookmarked PDF for the whole game
    #[arg(long)]
    combine: bool,
    #[command(flatten)]
    reading: flags::Reading,
}

impl Arguments {
    /// The games that are named, and how they are to be read.
    pub fn sources(&self) -> (Vec<PathBuf>, OpenOptions) {
        (self.games.clone(), self.reading.clone().options())
    }

    pub fn open(self) -> Result<(Vec<Project>, BuildOptions), cardpress::Report> {
        let mut options = self.printing.options()?;
        options.sets = self.choosing.sets;
        options.only = self.choosing.only;
        options.changed = self.changed;
        options.overlook = self.overlook;
        options.print.combine = self.combine.then_some(true).or(options.print.combine);
        Ok((
            Project::open_all(&self.games, &self.reading.options())?,
            options,
        ))
    }
}

pub fn run(arguments: Arguments) -> Outcome {
    let (projects, options) = arguments.open()?;
    let is_complete = build_all(&projects, &options);
    // The program ends here, and freeing a large game piece by piece only delays that.
    std::mem::forget(projects);
    Ok(is_complete)
}

/// Builds, and says what was written and how to print it. Returns whether all went well.
pub fn build_all(projects: &[Project], options: &BuildOptions) -> bool {
    let mut files = Vec::new();
    let mut complete = true;
    for (project, options) in projects
        .iter()
        .filter_map(|project| Some((project, project.share_of(options, projects)?)))
    {
        let built =
            console::with_progress(project.title(), &options, |options| project.build(options));
        console::problems(&built.report);
        for file in &built.files {
            announce(file, &options);
        }
        let title = project.title();
        let has_files = !built.files.is_empty();
        console::shortfall(title, &built.report, built.is_complete, has_files);
        if built.is_complete && !has_files && options.changed {
            say(format_args!("{title}: nothing needs printing again."));
        } else if built.is_complete && !has_files {
            say(format_args!("{title}: there is nothing to print."));
        }
        if built.is_complete && !built.take_out.is_empty() {
            say("\nTake these old pieces out of the game:");
            for old in built.take_out.iter() {
                say(format_args!("  {} x {} ({})", old.count, old.name, old.set));
            }
        }
        complete &= built.is_complete;
        files.extend(built.files);
    }
    advise(&files, options);
    complete
}

fn announce(file: &BuiltFile, options: &BuildOptions) {
    let saved = match file.sheets_saved {
        0 if options.print.pack == Some(true) => "; packing saved no sheets".into(),
        0 => String::new(),
        saved => format!("; packing saved {}", counted(saved, "sheet")),
    };
    say(format_args!(
        "{}: {} on {} of {}{saved}",
        file.path.display(),
        file.contents,
        counted(file.sheets, "sheet"),
        file.paper
    ));
    for alike in file.cut_files.chunk_by(|a, b| a.sheets == b.sheets) {
        let names = Vec::from_iter(alike.iter().map(|cut| &*cut.name));
        let sheets = &alike[0].sheets;
        let noun = if sheets.len() == 1 { "sheet" } else { "sheets" };
        say(format_args!(
            "  {} cuts {noun} {}",
            names.join(" or "),
            ranges(sheets)
        ));
    }
}

/// `1 to 3, 5`.
fn ranges(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    });
    Vec::from_iter(runs).join(", ")
}

fn advise(files: &[BuiltFile], options: &BuildOptions) {
    if files.is_empty() {
        return;
    }
    say("");
    say(cardpress::printing_guide(files));
    if cardpress::PrintOptions::saved().is_ok_and(|saved| {
        (saved.offset.is_some() && saved.offset == options.print.offset)
            || (saved.scale.is_some() && saved.scale == options.print.scale)
            || (saved.margin.is_some() && saved.margin == options.print.margin)
    }) {
        say("These pages have your printer's corrections, saved by `cardpress calibrate`.");
    }
}
