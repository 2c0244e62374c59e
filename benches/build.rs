//! Times cold builds of a large deck and of the built-in games, beside Typst if `typst` is on the
//! path.
//! Prints the tables of `docs/speed.md`.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage};
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const RUNS: usize = 3;
const PICTURES: usize = 100;

struct Cost {
    cpu_seconds: f64,
    wall_seconds: f64,
    peak_mb: f64,
    output_mb: f64,
}

/// A seeded number below `limit`.
fn roll(seed: &mut u64, limit: usize) -> usize {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (*seed >> 33) as usize % limit
}

/// Blotches with grain on them, which compress about as a painting does.
fn write_pictures(folder: &Path) -> Result<()> {
    let seed = &mut 1;
    for number in 0..PICTURES {
        let mut noise = |width: u32| {
            let small = RgbImage::from_fn(width, width * 3 / 4, |_, _| {
                Rgb([(); 3].map(|()| roll(seed, 256) as u8))
            });
            resize(&small, 1200, 900, FilterType::Triangle)
        };
        let mut picture = noise(16);
        let grain = noise(320);
        for (value, grain) in picture.iter_mut().zip(grain.iter()) {
            *value = *value - *value / 7 + grain / 7;
        }
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, 90).encode_image(&picture)?;
        fs::write(folder.join(format!("{number}.jpg")), bytes)?;
    }
    Ok(())
}

fn write_rows(folder: &Path, cards: usize) -> Result<()> {
    let words: Vec<&str> =
        "pay gain two coins from any rival then draw a card unless your ship is in port"
            .split(' ')
            .collect();
    let types = [
        ("Crew", "#a33"),
        ("Cargo", "#a73"),
        ("Port", "#375"),
        ("Storm", "#347"),
    ];
    let mut rows = String::from("name,type,color,cost,strength,art,text\n");
    let seed = &mut 1;
    for number in 0..cards {
        let (kind, color) = types[roll(seed, 4)];
        let cost = roll(seed, 10);
        let strength = roll(seed, 20);
        let text: Vec<&str> = (0..20 + roll(seed, 21))
            .map(|_| words[roll(seed, words.len())])
            .collect();
        rows += &format!(
            "{kind} {number},{kind},{color},{cost},{strength},{}.jpg,{}.\n",
            number % PICTURES,
            text.join(" ")
        );
    }
    Ok(fs::write(folder.join("cards.csv"), rows)?)
}

fn bytes_in(path: &Path) -> u64 {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| bytes_in(&entry.path())).sum(),
        Err(_) => fs::metadata(path).map_or(0, |file| file.len()),
    }
}

/// The run with the median CPU time.
fn measure(program: &str, arguments: &[&str], folder: &Path) -> Result<Cost> {
    let mut costs = Vec::new();
    for _ in 0..RUNS {
        let out = folder.join("output");
        let start = Instant::now();
        fs::create_dir(&out)?;
        let used = Command::new(program)
            .args(arguments)
            .current_dir(folder)
            .stdout(Stdio::null())
            .spawn()?
            .wait4()?;
        if !used.status.success() {
            return Err(format!("{program} {arguments:?} failed").into());
        }
        costs.push(Cost {
            cpu_seconds: (used.rusage.utime + used.rusage.stime).as_secs_f64(),
            wall_seconds: start.elapsed().as_secs_f64(),
            peak_mb: used.rusage.maxrss as f64 / 1e6,
            output_mb: bytes_in(&out) as f64 / 1e6,
        });
        fs::remove_dir_all(out)?;
    }
    costs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    Ok(costs.swap_remove(RUNS / 2))
}

fn cardpress(arguments: &[&str], mode: &str, folder: &Path) -> Result<Cost> {
    let flag: &[&str] = if mode == "vector" { &["--vector"] } else { &[] };
    measure(
        env!("CARGO_BIN_EXE_cardpress"),
        &[&["build"], arguments, flag].concat(),
        folder,
    )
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

fn cells(
    Cost {
        cpu_seconds,
        wall_seconds,
        peak_mb,
        output_mb,
    }: &Cost,
) -> String {
    format!("{cpu_seconds:.2} | {wall_seconds:.2} | {peak_mb:.0} | {output_mb:.1}")
}

fn main() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    for file in fs::read_dir(Path::new(ROOT).join("benches/deck"))?.flatten() {
        fs::copy(file.path(), folder.join(file.file_name()))?;
    }
    write_pictures(folder)?;
    let has_typst = Command::new("typst").arg("--version").output().is_ok();
    let columns = "CPU s | wall s | peak MB | output MB";
    println!(
        "| cards | mode | deck | {columns} | Typst CPU s | share of Typst |\n{}|",
        "| --- ".repeat(9)
    );
    for cards in [1_000, 10_000] {
        write_rows(folder, cards)?;
        for (mode, set) in ["vector", "raster"]
            .into_iter()
            .flat_map(|mode| [(mode, "plain"), (mode, "pictures")])
        {
            let ours = cardpress(&["--set", set], mode, folder)?;
            let theirs = (has_typst && cards == 1_000)
                .then(|| typst(set, mode, folder))
                .transpose()?;
            let beside = |theirs: Cost| {
                format!(
                    "{:.2} | {:.2}",
                    theirs.cpu_seconds,
                    ours.cpu_seconds / theirs.cpu_seconds
                )
            };
            println!(
                "| {cards} | {mode} | {set} | {} | {} |",
                cells(&ours),
                theirs.map_or("|".into(), beside)
            );
        }
    }
    println!("\n| game | mode | {columns} |\n{}|", "| --- ".repeat(6));
    let mut games: Vec<String> = fs::read_dir(Path::new(ROOT).join("cards"))?
        .flatten()
        .flat_map(|game| game.file_name().into_string())
        .collect();
    games.sort();
    for (game, mode) in games
        .iter()
        .flat_map(|game| [(game, "raster"), (game, "vector")])
    {
        println!(
            "| {game} | {mode} | {} |",
            cells(&cardpress(&[game, "--paper", "letter"], mode, folder)?)
        );
    }
    Ok(())
}
