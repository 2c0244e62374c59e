//! `cardpress fonts`

use std::path::PathBuf;

use cardpress::{FontSource, OpenOptions, Project};

use super::Outcome;
use super::console::{padded, say};

/// List the font families that a game can use
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cardpress fonts\n  cardpress fonts my-game")]
pub struct Arguments {
    /// The game whose own fonts to list too [default: ./game.toml, if there is one]
    game: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let game = arguments
        .game
        .or_else(|| Some(PathBuf::from("game.toml")).filter(|path| path.is_file()));
    let project = game
        .map(|game| Project::open(game, &OpenOptions::default()))
        .transpose()?;
    for families in cardpress::font_families(project.as_ref()).chunk_by(|a, b| a.source == b.source)
    {
        say(match families[0].source {
            FontSource::Game => "In the game:",
            FontSource::BuiltIn => "Built in:",
            _ => "On this computer only (copy one into the game's fonts folder to share the game):",
        });
        for family in families {
            let styles: Vec<&str> = [(family.bold, "bold"), (family.italic, "italic")]
                .iter()
                .filter(|(has, _)| *has)
                .map(|(_, style)| *style)
                .collect();
            let name = padded(&family.name, 38);
            say(format!("  {name}  {}", styles.join(", ")).trim_end());
        }
    }
    Ok(true)
}
