//! `cardpress check`

use cardpress::{Project, Report};

use super::console::{self, say};
use super::{Outcome, build};

const EXAMPLES: &str = "\
Examples:
  cardpress check my-game
  cardpress check my-game --paper a4 --strict
  cardpress check my-game --lang de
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
    let (games, mut reading) = arguments.build.sources();
    let is_one_language = reading.language.is_some();
    let (projects, options) = match arguments.build.open() {
        Err(report) if arguments.json => {
            console::json(&report);
            return Ok(false);
        }
        opened => opened?,
    };
    let mut all = Report::default();
    for (index, project) in projects.iter().enumerate() {
        let Some(options) = project.share_of(&options, &projects) else {
            continue;
        };
        let own = project.check(&options);
        let mut reports = vec![(project.title().to_owned(), own.clone())];
        for code in project
            .languages()
            .iter()
            .skip(1)
            .filter(|_| !is_one_language)
        {
            reading.language = Some(code.clone());
            let translations = Project::open_all(&games, &reading)?;
            let report = translations.get(index).map(|game| game.check(&options));
            let title = format!("{} in `{code}`", project.title());
            reports.extend(report.map(|report| (title, report.beyond(&own))));
        }
        for (title, report) in reports {
            if !arguments.json {
                tell(&title, &report);
            }
            all = all.and(report);
        }
    }
    if arguments.json {
        console::json(&all);
    }
    Ok(!all.has_errors())
}

fn tell(title: &str, report: &Report) {
    console::problems(report);
    if !report.shrunk().is_empty() {
        say("Text that was set smaller to fit:");
    }
    for text in report.shrunk() {
        say(format_args!(
            "  {} ({}): from {} pt to {} pt: {}",
            text.piece, text.set, text.from_pt, text.to_pt, text.text
        ));
    }
    say(format_args!("{title}: {}.", console::tally(report)));
}
