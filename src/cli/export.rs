//! `cardpress export`

use std::path::PathBuf;

use cardpress::{ExportOptions, Exported, Project, Target};

use super::console::{self, say};
use super::{Outcome, flags};

const EXAMPLES: &str = "\
Examples:
  cardpress export my-game --to png --dpi 150
  cardpress export system-shock --to mpc
  cardpress export my-game --to press --profile shop.icc --ink-limit 240
  cardpress export serberia-2177 --to tts --url https://example.com/serberia";

/// Write a game as pictures, for a print shop or for Tabletop Simulator
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[arg(value_name = "GAME", help = flags::GAME)]
    games: Vec<PathBuf>,
    /// png or svg (a file for each face), mpc (MakePlayingCards), tgc (The Game Crafter), press (a
    /// PDF for a print shop) or tts (Tabletop Simulator)
    #[arg(long = "to", value_name = "TARGET")]
    target: Target,
    /// For tts: the web address of the folder that will hold the pictures [default: the files on
    /// this computer]
    #[arg(long, value_name = "ADDRESS")]
    url: Option<String>,
    /// For press: the shop's CMYK colour profile, which makes the PDF a PDF/X-1a [default: RGB]
    #[arg(long, value_name = "FILE.icc")]
    profile: Option<PathBuf>,
    /// With --profile: the most ink in one spot, as 240 [default: 300]
    #[arg(long, value_name = "PERCENT", requires = "profile", value_parser = percent)]
    ink_limit: Option<u32>,
    #[command(flatten)]
    choosing: flags::Choosing,
    #[command(flatten)]
    output: flags::Output,
    #[command(flatten)]
    reading: flags::Reading,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut export = ExportOptions::new(arguments.target);
    let mut options = arguments.output.options();
    export.url = arguments.url;
    export.profile = arguments.profile;
    export.ink_limit = arguments.ink_limit;
    options.sets = arguments.choosing.sets;
    options.only = arguments.choosing.only;
    if export.url.is_some() && export.target != Target::TabletopSimulator {
        flags::refuse("--url is only for --to tts");
    }
    if export.profile.is_some() && export.target != Target::Press {
        flags::refuse("--profile is only for --to press");
    }
    let is_shop = matches!(
        export.target,
        Target::MakePlayingCards | Target::TheGameCrafter
    );
    if is_shop && options.print.dpi.is_some_and(|dpi| dpi != 300) {
        flags::refuse(
            "a print shop's pictures are always 300 DPI; leave out --dpi, or use --to png",
        );
    }
    let projects = Project::open_all(&arguments.games, &arguments.reading.options())?;
    let mut complete = true;
    let mut wrote = false;
    for (project, options) in projects
        .iter()
        .filter_map(|project| Some((project, project.share_of(&options, &projects)?)))
    {
        let exported = console::with_progress(project.title(), &options, |options| {
            project.export(&export, options)
        });
        tell(project.title(), &exported);
        complete = complete && exported.is_complete;
        wrote = wrote || !exported.sets.is_empty();
    }
    if let Some(advice) = advice(&export, is_shop).filter(|_| wrote) {
        say(format_args!("\n{advice}"));
    }
    Ok(complete)
}

fn percent(text: &str) -> Result<u32, &'static str> {
    let digits = text.trim().trim_end_matches('%').trim_end();
    digits
        .parse()
        .map_err(|_| "write a whole number, such as 240")
}

fn tell(title: &str, exported: &Exported) {
    console::problems(&exported.report);
    for sets in exported.sets.chunk_by(|a, b| a.path == b.path) {
        if let [set] = sets {
            let product = set
                .product
                .as_ref()
                .map(|product| format!(", to order as {product}"))
                .unwrap_or_default();
            say(format_args!(
                "{}: {}{product}",
                set.path.display(),
                set.contents
            ));
        } else {
            say(format_args!("{}:", sets[0].path.display()));
            for set in sets.iter() {
                say(format_args!("  {}: {}", set.id, set.contents));
            }
        }
    }
    let has_files = !exported.sets.is_empty();
    console::shortfall(title, &exported.report, exported.is_complete, has_files);
    if exported.is_complete && !has_files {
        say(format_args!("{title}: there is nothing to export."));
    }
}

fn advice(export: &ExportOptions, is_shop: bool) -> Option<String> {
    const LOAD: &str = "Copy the .json file, and the .png file of the same name, into Tabletop \
                        Simulator's Saves/Saved Objects folder.\n\
                        At a table, choose Objects, then Saved Objects.";
    Some(match (export.target, &export.url) {
        (Target::TabletopSimulator, Some(url)) => format!("Upload the .png files to {url}\n{LOAD}"),
        (Target::TabletopSimulator, None) => {
            format!(
                "{LOAD}\n\
                     Only this computer can see the pictures. To play with others, export with \
                     --url."
            )
        }
        (Target::Press, _) => format!(
            "Each page is one face with 0.125 in of bleed, and a back comes before its front.\n\
             {}\n\
             Look through the shop's own proof before you pay.",
            match export.profile {
                Some(_) => "The PDFs are CMYK PDF/X-1a.",
                None => "The PDFs are RGB. If the shop asks for CMYK or PDF/X, give its --profile.",
            }
        ),
        _ if is_shop => "Upload each set's fronts and backs; its counts.csv says which go \
            together, and how many of each.\n\
            Look through the shop's own proof before you pay."
            .into(),
        _ => return None,
    })
}
