//! Times cold builds, and prints the tables of `docs/speed.md`: `cargo bench --bench build`.
//! Name `everyday`, `games` or `typst` after `--` for only those.

mod cost;
mod inputs;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

use self::cost::{Cost, HEADINGS, measure};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const CARDPRESS: &str = env!("CARGO_BIN_EXE_cardpress");
/// Set to a number, this has the program only write that many photos.
const PHOTOS: &str = "BENCH_WRITE_PHOTOS";
const MODES: [&str; 2] = ["raster", "vector"];

fn cardpress(command: &str, mode: &str, folder: &Path) -> Result<Cost> {
    let mut arguments: Vec<&str> = command.split(' ').chain(["--paper", "letter"]).collect();
    arguments.extend((mode == "vector").then_some("--vector"));
    measure(CARDPRESS, &arguments, folder)
}

fn typst(set: &str, mode: &str, folder: &Path) -> Result<Cost> {
    let input = format!("--input=set={set}");
    let fonts = format!("--font-path={ROOT}/fonts");
    let output = if mode == "vector" {
        "output/deck.pdf"
    } else {
        "output/{p}.png"
    };
    measure(
        "typst",
        &[
            "compile",
            "--ignore-system-fonts",
            "--ppi=300",
            &input,
            &fonts,
            "deck.typ",
            output,
        ],
        folder,
    )
}

fn print_headings(headings: &str) {
    let rule = "| --- ".repeat(headings.split('|').count());
    println!("\n| {headings} |\n{rule}|");
}

/// Each job at two sizes, to show how its cost grows.
fn everyday(folder: &Path) -> Result<()> {
    print_headings(&format!("job | mode | {HEADINGS}"));
    let time = |job: String, command: &str, modes: &[&str]| {
        modes.iter().try_for_each(|mode| {
            println!("| {job} | {mode} | {} |", cardpress(command, mode, folder)?);
            Ok(()) as Result<()>
        })
    };
    for cards in [1_000, 10_000] {
        inputs::write_rows(folder, cards)?;
        time(
            format!("{cards} rows on the built-in card"),
            "build rows.csv",
            &MODES,
        )?;
    }
    for photos in [40, 400] {
        // A command's peak memory starts from that of the program that runs it, so a copy of this
        // one does the painting.
        let mut painter = Command::new(std::env::current_exe()?);
        painter
            .env(PHOTOS, photos.to_string())
            .current_dir(folder)
            .status()?;
        time(format!("{photos} photos"), "build photos.csv", &MODES)?;
    }
    for pages in [20, 200] {
        inputs::write_rows(folder, pages * 9)?;
        let source = "build rows.csv --vector --backs none --paper a4 --out source";
        Command::new(CARDPRESS)
            .args(source.split(' '))
            .current_dir(folder)
            .output()?;
        time(
            format!("{pages} pages of a PDF"),
            "proxy --from source/rows/rows.pdf",
            &["vector"],
        )?;
    }
    Ok(())
}

fn games(folder: &Path) -> Result<()> {
    print_headings(&format!("game | mode | {HEADINGS}"));
    let mut games: Vec<String> = fs::read_dir(Path::new(ROOT).join("cards"))?
        .flatten()
        .flat_map(|game| game.file_name().into_string())
        .collect();
    games.sort();
    for game in games {
        for mode in MODES {
            let cost = cardpress(&format!("build {game}"), mode, folder)?;
            println!("| {game} | {mode} | {cost} |");
        }
    }
    Ok(())
}

/// The deck in `benches/deck`, which Typst draws too if `typst` is on the path.
fn beside_typst(folder: &Path) -> Result<()> {
    for file in fs::read_dir(Path::new(ROOT).join("benches/deck"))?.flatten() {
        fs::copy(file.path(), folder.join(file.file_name()))?;
    }
    inputs::write_pictures(folder)?;
    inputs::write_rows(folder, 1_000)?;
    let has_typst = Command::new("typst").arg("--version").output().is_ok();
    print_headings(&format!(
        "deck | mode | {HEADINGS} | Typst CPU s | share of Typst"
    ));
    for set in ["plain", "pictures"] {
        for mode in MODES {
            let ours = cardpress(&format!("build --set {set}"), mode, folder)?;
            let beside = if has_typst {
                let theirs = typst(set, mode, folder)?.cpu_seconds;
                format!("{theirs:.2} | {:.2}", ours.cpu_seconds / theirs)
            } else {
                "|".into()
            };
            println!("| {set} | {mode} | {ours} | {beside} |");
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    if let Ok(count) = std::env::var(PHOTOS) {
        return inputs::write_photos(Path::new("."), count.parse()?);
    }
    type Table = fn(&Path) -> Result<()>;
    let tables: [(&str, Table); 3] = [
        ("everyday", everyday),
        ("games", games),
        ("typst", beside_typst),
    ];
    let arguments = std::env::args().skip(1);
    let named: Vec<String> = arguments.filter(|name| !name.starts_with('-')).collect();
    for (name, print) in tables {
        if named.is_empty() || named.iter().any(|one| one == name) {
            print(tempfile::tempdir()?.path())?;
        }
    }
    Ok(())
}
