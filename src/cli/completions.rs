//! `cardpress completions`

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome, console};

const EXAMPLES: &str = "\
Examples:
  cardpress completions bash >> ~/.bashrc
  cardpress completions fish > ~/.config/fish/completions/cardpress.fish";

/// Print a script that lets your shell complete cardpress's commands and options
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut Cli::command(),
        "cardpress",
        &mut script,
    );
    console::results(|| std::io::stdout().write_all(&script));
    Ok(true)
}
