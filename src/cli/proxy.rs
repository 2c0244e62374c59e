//! `cardpress proxy`

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use cardpress::{Length, Project, ProxyOptions};

use super::console::aside;
use super::{Outcome, build, flags};

const EXAMPLES: &str = "\
Examples:
  cardpress proxy --from sewers-of-luna --except owned.txt
  cardpress proxy deck.txt --from scans --from cards.json --size trading
  cardpress proxy deck.txt --from cards.json --fields type,cost,text --slips";

/// A pasted list is never near this long, but a pipe may never end.
const PASTED_BYTES: u64 = 10_000_000;

/// Print stand-ins for the cards in a deck list, from a game, a card file or scans
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A text file with lines such as `3 Rusty Key`, a deck program's file, or - to paste one
    /// [default: every card]
    list: Option<PathBuf>,
    /// A game, a spreadsheet, a JSON card file or a folder of scans. With several, the first that
    /// has a card gives it
    #[arg(long = "from", value_name = "SOURCE", required = true, num_args = 1..)]
    sources: Vec<PathBuf>,
    /// A list of the cards that you have, which are left out
    #[arg(long, value_name = "LIST")]
    except: Option<PathBuf>,
    /// Text proxies with only these fields and the name, as type,cost,text
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    fields: Vec<String>,
    /// An SVG for every front, or `plain` for text proxies
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// A picture or SVG for every back, `plain` or `none`
    #[arg(long, value_name = "FILE")]
    back: Option<PathBuf>,
    /// poker, trading, bridge, tarot, mini, euro, or a size such as "59 x 86 mm" [default: the
    /// game's, else poker]
    #[arg(long)]
    size: Option<String>,
    /// How much bleed the pictures already hold on each side, as 3mm, or 0mm for none [default:
    /// told from their size]
    #[arg(long, value_name = "LENGTH")]
    bleed: Option<Length>,
    /// Slightly undersized, light on ink and with no backs, to slide into a sleeve in front of a
    /// spare card
    #[arg(long)]
    slips: bool,
    #[command(flatten)]
    printing: flags::Printing,
    #[command(flatten)]
    reading: flags::Reading,
}

pub fn run(mut arguments: Arguments) -> Outcome {
    let printing = arguments.printing.options()?;
    // In `--from game deck.txt`, the list has been taken for a second source.
    let is_several = arguments.sources.len() > 1;
    let list = arguments
        .list
        .or_else(|| arguments.sources.pop_if(|last| is_several && is_list(last)));

    let mut options = ProxyOptions::default();
    match list {
        Some(list) if list == Path::new("-") => options.pasted = Some(pasted()),
        list => options.list = list,
    }
    options.sources = arguments.sources;
    options.except = arguments.except;
    options.fields = arguments.fields;
    options.template = arguments.template;
    options.back = arguments.back;
    options.size = arguments.size;
    options.bleed = arguments.bleed;
    options.slips = arguments.slips;
    options.open = arguments.reading.options();
    Ok(build::build_all(&[Project::proxy(&options)], &printing))
}

fn is_list(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    path == Path::new("-")
        || ["txt", "dec"]
            .iter()
            .any(|list| ending.eq_ignore_ascii_case(list))
}

/// Whatever could be read: an empty list is reported as one.
fn pasted() -> Vec<u8> {
    if std::io::stdin().is_terminal() {
        let end = if cfg!(windows) {
            "Ctrl-Z and Enter"
        } else {
            "Ctrl-D"
        };
        aside(format_args!("Paste the list, then press Enter and {end}."));
    }
    let mut bytes = Vec::new();
    let _ = std::io::stdin().take(PASTED_BYTES).read_to_end(&mut bytes);
    bytes
}
