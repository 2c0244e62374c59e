//! The command line, a file for each command. This is the only code that prints or exits.

mod build;
mod calibrate;
mod check;
mod completions;
mod console;
mod export;
mod flags;
mod fonts;
mod list;
mod new;
mod proxy;
mod serve;
mod stats;
mod themes;

use std::process::ExitCode;

use cardpress::Report;
use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  cardpress build system-shock     print a built-in game
  cardpress new my-game            start a game of your own
  cardpress build cards.csv        turn a spreadsheet into cards
  cardpress serve my-game          see and change cards in the browser
  cardpress help build             more about one command";

/// Print-and-play PDFs from TOML and SVG: cards, tokens, tiles, maps, boards, standees, dice and
/// rules
#[derive(Parser)]
#[command(name = "cardpress", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Arguments),
    Check(check::Arguments),
    List(list::Arguments),
    Stats(stats::Arguments),
    New(new::Arguments),
    Serve(serve::Arguments),
    Proxy(proxy::Arguments),
    Export(export::Arguments),
    Calibrate(calibrate::Arguments),
    Fonts(fonts::Arguments),
    Themes(themes::Arguments),
    Completions(completions::Arguments),
}

/// Whether the command did all that was asked, or the problems that stopped it from starting.
type Outcome = Result<bool, Report>;

pub fn run() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => dispatch(cli.command),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // The help and the version are results like any other.
        Err(help) => {
            console::results(|| help.print());
            Ok(true)
        }
    };
    let is_done = outcome.inspect_err(console::problems).unwrap_or(false);
    console::report_lost_results();
    if is_done && !console::has_lost_results() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn dispatch(command: Command) -> Outcome {
    // Without a handler, Ctrl-C still stops the program; it may just leave a temporary file.
    let _ = ctrlc::set_handler(|| {
        let _paused = cardpress::pause_writing();
        std::process::exit(130);
    });
    match command {
        Command::Build(arguments) => build::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::List(arguments) => list::run(arguments),
        Command::Stats(arguments) => stats::run(arguments),
        Command::New(arguments) => new::run(arguments),
        Command::Serve(arguments) => serve::run(arguments),
        Command::Proxy(arguments) => proxy::run(arguments),
        Command::Export(arguments) => export::run(arguments),
        Command::Calibrate(arguments) => calibrate::run(arguments),
        Command::Fonts(arguments) => fonts::run(arguments),
        Command::Themes(arguments) => themes::run(arguments),
        Command::Completions(arguments) => completions::run(arguments),
    }
}
