//! `cardpress calibrate`

use std::path::PathBuf;

use cardpress::PrintOptions;

use super::console::say;
use super::{Outcome, flags};

/// Write a two-sided sheet that measures your printer's drift and scale, and save what it shows
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cardpress calibrate --paper a4\n  cardpress calibrate --offset \
                  1.5mm,-2mm --scale 100.5%,100% --save"
)]
pub struct Arguments {
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = "output")]
    out: PathBuf,
    /// Keep --offset, --scale and --margin for every game
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    printer: flags::Printer,
}

pub fn run(arguments: Arguments) -> Outcome {
    let typed = arguments.printer.typed();
    if arguments.save && typed.offset.is_none() && typed.scale.is_none() && typed.margin.is_none() {
        flags::refuse("--save needs an --offset, a --scale or a --margin to keep");
    }
    if arguments.save {
        say(format_args!(
            "Saved in {}: every build now uses these corrections.",
            typed.save_corrections()?.display()
        ));
    }
    let path = cardpress::calibrate(&arguments.out, &typed.or(&PrintOptions::saved()?))?;
    say(format_args!(
        "{}: print it on both sides at actual size (100%), hold it against a window, and do as \
         it says.",
        path.display()
    ));
    Ok(true)
}
