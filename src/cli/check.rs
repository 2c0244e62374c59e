//! `cardpress check`

use cardpress::Report;

use super::console::{self, say};
use super::{Outcome, build};

const EXAMPLES: &str = "\
Examples:
  cardpress check my-game
  cardpress check my-game --paper a4 --strict
  cardpress check my-game --json";

#[derive(clap::Args)]
#[group(id = "check")]
#[command(about = "Find every problem that a build would, and write nothing")]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Give the problems as JSON, for editors and scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    build: build::Arguments,
}

pub fn run(arguments: Arguments) -> Outcome {
    let (projects, options) = match arguments.build.open() {
        Err(report) if arguments.json => {
            console::json(&report);
            return Ok(false);
        }
        opened => opened?,
    };
    let mut all = Report::default();
    for (project, options) in projects
        .iter()
        .filter_map(|project| Some((project, project.share_of(&options, &projects)?)))
    {
        let report = project.check(&options);
        if !arguments.json {
            console::problems(&report);
            if !report.shrunk().is_empty() {
                say("Text that was set smaller to fit:");
            }
            for text in report.shrunk() {
                say(format_args!(
                    "  {} ({}): from {} pt to {} pt: {}",
                    text.piece, text.set, text.from_pt, text.to_pt, text.text
                ));
            }
            say(format_args!(
                "{}: {}.",
                project.title(),
                console::tally(&report)
            ));
        }
        all = all.and(report);
    }
    if arguments.json {
        console::json(&all);
    }
    Ok(!all.has_errors())
}
