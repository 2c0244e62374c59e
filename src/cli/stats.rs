//! `cardpress stats`

use std::path::PathBuf;

use cardpress::{BuildOptions, Project, SetStats, StatsOptions, TallyRow};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::console::{self, counted, padded, say};
use super::{Outcome, flags};

const EXAMPLES: &str = "\
Examples:
  cardpress stats cards.csv
  cardpress stats my-game --set heroes --by faction --by rarity
  cardpress stats cards.csv --draw type=Ally --hand 7 --at-least 2
  cardpress stats cards.csv --draw \"cost <= 2\" --draw \"Rusty Key\"";

/// Characters of the longest bar, and of the longest value.
const BAR: usize = 24;
const VALUE: usize = 40;

/// Count a deck's cards, chart its costs, and give the odds of an opening hand
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[arg(value_name = "GAME", help = flags::GAME)]
    games: Vec<PathBuf>,
    /// Count the copies by this column; may be repeated [default: the type, and others like it]
    #[arg(long, value_name = "COLUMN")]
    by: Vec<String>,
    /// Chart this column as the cost [default: the one that is headed Cost]
    #[arg(long, value_name = "COLUMN")]
    cost: Option<String>,
    /// The chance of drawing this: a card's name, type=Ally, or an expression; may be repeated
    #[arg(long, value_name = "KIND")]
    draw: Vec<String>,
    /// The cards in an opening hand
    #[arg(long, value_name = "N", default_value_t = StatsOptions::default().hand)]
    hand: usize,
    /// How many of a kind the hand must hold
    #[arg(long, value_name = "N", default_value_t = StatsOptions::default().at_least)]
    at_least: usize,
    /// Only this set; may be repeated [default: every deck]
    #[arg(long = "set", value_name = "ID")]
    sets: Vec<String>,
    /// Give the numbers as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: flags::Reading,
}

pub fn run(arguments: Arguments) -> Outcome {
    let projects = Project::open_all(&arguments.games, &arguments.reading.options())?;
    let mut options = BuildOptions::default();
    options.sets = arguments.sets;
    let mut asked = StatsOptions::default();
    asked.by = arguments.by;
    asked.cost = arguments.cost;
    asked.draw = arguments.draw;
    asked.hand = arguments.hand;
    asked.at_least = arguments.at_least;

    let mut all = Vec::new();
    let mut is_sound = true;
    for project in &projects {
        let Some(options) = project.share_of(&options, &projects) else {
            continue;
        };
        let (sets, report) = project.stats(&asked, &options);
        console::problems(&report);
        // Sums over a deck that was misread would be wrong.
        if report.has_errors() {
            is_sound = false;
            continue;
        }
        if !arguments.json {
            if sets.is_empty() {
                say(format_args!(
                    "{}: there is nothing to count.",
                    project.title()
                ));
            }
            for set in &sets {
                print_set(project.title(), set);
            }
        }
        all.extend(sets);
    }
    if arguments.json {
        console::json(&json!({ "sets": all }));
    }
    Ok(is_sound)
}

fn print_set(title: &str, set: &SetStats) {
    say(format_args!(
        "{title} ({}): {}, {} different",
        set.id,
        counted(set.copies, "piece"),
        set.different
    ));
    for tally in &set.columns {
        print_table(&tally.column, &tally.rows, set, true);
    }
    if let Some(curve) = &set.curve {
        print_table(&curve.column, &curve.rows, set, true);
    }
    if let Some(average) = set.average_cost {
        say(format_args!("  The average is {average:.2}."));
    }
    if !set.draws.is_empty() {
        print_table("Draw", &set.draws, set, false);
    }
    say("");
}

fn print_table(heading: &str, rows: &[TallyRow], set: &SetStats, has_bars: bool) {
    let names: Vec<String> = rows.iter().map(|row| shortened(&row.value)).collect();
    let heading = shortened(heading);
    let widest = names.iter().map(|name| name.width() + 2).max();
    let width = widest.unwrap_or(0).max(heading.width());
    let heading = padded(&heading, width);
    let odds = format!("{}+ in a hand of {}", set.at_least, set.hand);
    say(format_args!("\n{heading}  copies  share  {odds}"));

    let most = rows.iter().map(|row| row.copies).max().unwrap_or(0);
    for (name, row) in names.iter().zip(rows) {
        let bar = (row.copies * BAR).div_ceil(most.max(BAR));
        let line = format!(
            "{}  {:>6}  {:>5}  {:>odds$}  {}",
            padded(&format!("  {name}"), width),
            row.copies,
            percent(row.copies as f64 / set.copies as f64, 0),
            percent(row.chance, 1),
            "#".repeat(if has_bars { bar } else { 0 }),
            odds = odds.len(),
        );
        say(line.trim_end());
    }
}

fn shortened(value: &str) -> String {
    match value.char_indices().nth(VALUE) {
        _ if value.is_empty() => "(none)".into(),
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.into(),
    }
}

/// Rounding never makes a thing certain or impossible.
fn percent(share: f64, places: usize) -> String {
    let percent = share * 100.0;
    let step = 0.1f64.powi(places as i32);
    if share > 0.0 && percent <= step / 2.0 {
        format!("<{step:.places$}%")
    } else if share < 1.0 && percent >= 100.0 - step / 2.0 {
        format!(">{:.places$}%", 100.0 - step)
    } else {
        format!("{percent:.places$}%")
    }
}
