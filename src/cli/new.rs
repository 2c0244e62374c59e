//! `cardpress new`

use std::path::PathBuf;

use super::Outcome;
use super::console::{counted, say};

const EXAMPLES: &str = "\
Examples:
  cardpress new my-game
  cardpress new my-shock --from system-shock";

/// Start a game of your own: a small commented one, or a copy of a built-in game
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder to make; it must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Copy this built-in game, with its templates, art and fonts
    #[arg(long, value_name = "GAME")]
    from: Option<String>,
}

pub fn run(Arguments { folder, from }: Arguments) -> Outcome {
    let files = cardpress::new_game(&folder, from.as_deref())?;
    let name = folder.display().to_string();
    let typed = if name.contains([' ', '\'', '&', '(']) {
        format!("\"{name}\"")
    } else {
        name.clone()
    };
    say(format_args!(
        "{name}: a new game in {}\n",
        counted(files.len(), "file")
    ));
    say(format_args!(
        "Change the cards in {} with any text editor. Then:",
        folder.join("game.toml").display()
    ));
    say(format_args!("  cardpress build {typed}    writes the PDFs"));
    say(format_args!(
        "  cardpress serve {typed}    shows the cards as you edit"
    ));
    Ok(true)
}
