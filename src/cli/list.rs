//! `cardpress list`

use std::path::PathBuf;

use cardpress::{Project, SetListing};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::console::{self, counted, padded, say};
use super::{Outcome, flags};

/// List a game's sets and pieces, with the ids that overrides use
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cardpress list\n  cardpress list sewers-of-luna --set cache --json"
)]
pub struct Arguments {
    #[arg(value_name = "GAME", help = flags::GAME)]
    games: Vec<PathBuf>,
    /// Give every field of every piece, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    choosing: flags::Choosing,
    #[command(flatten)]
    reading: flags::Reading,
}

pub fn run(arguments: Arguments) -> Outcome {
    let projects = Project::open_all(&arguments.games, &arguments.reading.options())?;
    let mut options = cardpress::BuildOptions::default();
    options.sets = arguments.choosing.sets;
    options.only = arguments.choosing.only;
    let mut all = Vec::new();
    let mut sound = true;
    for (project, options) in projects
        .iter()
        .filter_map(|project| Some((project, project.share_of(&options, &projects)?)))
    {
        let (sets, report) = project.list(&options);
        console::problems(&report);
        sound &= !report.has_errors();
        if !arguments.json {
            say(format_args!("{} ({})", project.title(), project.id()));
            sets.iter().for_each(print_set);
        }
        all.extend(sets);
    }
    if arguments.json {
        console::json(&json!({ "sets": all }));
    }
    Ok(sound)
}

fn print_set(set: &SetListing) {
    let copies = set.pieces.iter().map(|piece| piece.count as usize).sum();
    let [width, height] = set.size_mm;
    let depth = set.depth_mm.map(|depth| format!(" x {depth}"));
    let depth = depth.unwrap_or_default();
    say(format_args!(
        "\n{} ({}): {}, {width} x {height}{depth} mm",
        set.id,
        set.kind,
        counted(copies, "piece")
    ));
    let longest = set
        .pieces
        .iter()
        .map(|piece| piece.name.width())
        .max()
        .unwrap_or(0)
        .min(40);
    for piece in &set.pieces {
        say(format_args!(
            "{:>5}  {}  {}",
            piece.count,
            padded(&piece.name.replace('\n', " "), longest),
            piece.id
        ));
    }
    say("");
}
