//! `cardpress new`

use std::path::PathBuf;

use super::Outcome;
use super::console::{counted, say};

const EXAMPLES: &str = "\
Examples:
  cardpress new my-game
  cardpress new my-quest --theme fantasy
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
    /// Start in this look, with a copy of its card and back to change
    #[arg(long, value_name = "NAME", conflicts_with = "from")]
    theme: Option<String>,
}

pub fn run(arguments: Arguments) -> Outcome {
    let folder = arguments.folder;
    let files = match arguments.theme {
        Some(theme) => cardpress::new_themed_game(&folder, &theme)?,
        None => cardpress::new_game(&folder, arguments.from.as_deref())?,
    };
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
