//! `cardpress proxy`

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use cardpress::{Length, PdfOptions, Project, ProxyOptions};

use super::console::{counted, say, say_on_stderr};
use super::{Outcome, build, flags};

const EXAMPLES: &str = "\
Examples:
  cardpress proxy --from sewers-of-luna --except owned.txt
  cardpress proxy deck.txt --from scans --from cards.json --size trading
  cardpress proxy deck.txt --from cards.json --fields type,cost,text --slips
  cardpress proxy --from game.pdf --source-backs long-edge --paper a4 --backs fold";

/// A pasted list is never near this long, but a pipe may never end.
const PASTED_BYTES: usize = 10_000_000;

/// Print stand-ins for the cards in a deck list, from a game, a card file, a PDF or scans
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A text file with lines such as `3 Rusty Key`, a deck program's file, or - to paste one
    /// [default: every card]
    list: Option<PathBuf>,
    /// A game, a spreadsheet, a JSON card file, a PDF or a folder of scans. With several, the first
    /// that has a card gives it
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
    /// game's or the PDF's, else poker]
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
    cutting: Box<Cutting>,
    #[command(flatten)]
    printing: flags::Printing,
    #[command(flatten)]
    reading: flags::Reading,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Cards from a PDF")]
struct Cutting {
    /// Where the PDF has its backs: long-edge or short-edge if they alternate with the fronts,
    /// last, none, pages such as 7-12, or another PDF
    #[arg(long, value_name = "WHERE")]
    source_backs: Option<PathBuf>,
    /// Only these pages, as 2-9,12
    #[arg(long, value_name = "NUMBERS")]
    pages: Option<String>,
    /// Only these cards, as 1-9,14
    #[arg(long, value_name = "NUMBERS")]
    cards: Option<String>,
    /// Also write a picture of each page, with the cuts and the cards' numbers on it
    #[arg(long)]
    show_cuts: bool,
    /// The columns and rows on a page, as 3x3 [default: found]
    #[arg(long)]
    grid: Option<String>,
    /// The size of a card on the page, as poker or "63 x 88 mm" [default: found]
    #[arg(long, value_name = "SIZE")]
    source_size: Option<String>,
    /// From the page's left and top to the first card, as 10mm,15mm [default: found]
    #[arg(long, value_name = "X,Y")]
    source_margin: Option<String>,
    /// Between columns and between rows, as 3mm or 3mm,5mm [default: found]
    #[arg(long, value_name = "X,Y")]
    source_gap: Option<String>,
}

impl Cutting {
    fn options(self) -> PdfOptions {
        let mut options = PdfOptions::default();
        options.backs = self.source_backs;
        options.pages = self.pages;
        options.cards = self.cards;
        options.grid = self.grid;
        options.size = self.source_size;
        options.margin = self.source_margin;
        options.gap = self.source_gap;
        options
    }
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
        Some(list) if list == Path::new("-") => {
            let pasted = pasted();
            if pasted.len() > PASTED_BYTES {
                say_on_stderr(format_args!(
                    "error: the pasted list is past the limit of {} MB\n  \
                     = help: paste only the list, or name its file in place of `-`",
                    PASTED_BYTES / 1_000_000
                ));
                return Ok(false);
            }
            options.pasted = Some(pasted);
        }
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
    let shows_cuts = arguments.cutting.show_cuts;
    options.pdf = arguments.cutting.options();
    let project = Project::proxy(&options);
    if shows_cuts && !project.pdf_pages().is_empty() {
        let folder = printing.out.join("proxy-cuts");
        let pages = counted(project.write_cuts(&folder)?.len(), "page");
        say(format_args!(
            "{}: {pages} with the cuts drawn",
            folder.display()
        ));
    }
    Ok(build::build_all(&[project], &printing))
}

fn is_list(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    path == Path::new("-")
        || ["txt", "dec"]
            .iter()
            .any(|list| ending.eq_ignore_ascii_case(list))
}

/// Whatever could be read, up to a byte past the limit. An empty list is reported as one.
fn pasted() -> Vec<u8> {
    if std::io::stdin().is_terminal() {
        let end = if cfg!(windows) {
            "Ctrl-Z and Enter"
        } else {
            "Ctrl-D"
        };
        say_on_stderr(format_args!("Paste the list, then press Enter and {end}."));
    }
    let mut bytes = Vec::new();
    let _ = std::io::stdin()
        .take(PASTED_BYTES as u64 + 1)
        .read_to_end(&mut bytes);
    bytes
}
