//! `cardpress serve`

use std::path::PathBuf;
use std::process::{Command, Stdio};

use cardpress::{Length, Preview, PreviewOptions, PrintOptions};

use super::console::{self, say, say_on_stderr};
use super::{Outcome, flags};

const EXAMPLES: &str = "\
Examples:
  cardpress serve --open
  cardpress serve my-game --open
  cardpress serve sewers-of-luna --with my-text.toml
  cardpress serve cards.xlsx --port 8000";

/// Print a game, change its cards or make proxies, on a page in your browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[arg(value_name = "GAME", help = flags::GAME)]
    game: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 for any that is free [default: 7727, or the next that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the page in your browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    printer: flags::Printer,
    /// Space between pieces, filled with their bleed, as 3mm [default: none between rectangles]
    #[arg(long, value_name = "LENGTH")]
    gap: Option<Length>,
    #[command(flatten)]
    reading: flags::Reading,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut options = PreviewOptions::default();
    options.game = arguments.game;
    options.port = arguments.port;
    options.open = arguments.reading.options();
    // The page reads the corrections as it prints, since it can change them.
    let mut saved = PrintOptions::saved()?;
    saved.offset = None;
    saved.scale = None;
    saved.margin = None;
    options.print = arguments.printer.typed().or(&saved);
    options.print.gap = arguments.gap.or(saved.gap);
    let preview = Preview::bind(&options)?;
    let address = format!("http://{}/", preview.address());
    say(format_args!("The preview is at {address}"));
    if console::has_lost_results() {
        return Ok(false);
    }
    say_on_stderr("Leave this running while you use it. Ctrl-C stops it.");
    if arguments.open {
        // Some openers wait until the browser is closed.
        std::thread::spawn(move || {
            if !open_browser(&address) {
                say_on_stderr("No browser could be opened, so copy that address into one.");
            }
        });
    }
    preview.run()
}

fn open_browser(address: &str) -> bool {
    let (program, before): (_, &[&str]) = match std::env::consts::OS {
        "windows" => ("cmd", &["/C", "start", ""]),
        "macos" => ("open", &[]),
        _ => ("xdg-open", &[]),
    };
    let mut command = Command::new(program);
    command
        .args(before)
        .arg(address)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command.status().is_ok_and(|status| status.success())
}
