//! How long after a file is saved one card of 1,000 is on its way to the screen:
//! `cargo bench --bench preview`.
//!
//! Each time runs from the write to the last byte of the card's new picture, through a real
//! `cardpress serve`. `CARDPRESS` names a program to measure in place of this one, and `BASELINE`
//! another to compare it with; the two take turns. A program of another release must lie in its own
//! checkout.

#[allow(dead_code)]
#[path = "../tests/cli/served.rs"]
mod served;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use serde_json::json;
use tempfile::TempDir;

use self::served::{Served, fronts};

const CARDS: usize = 1000;
const CHANGED: usize = 500;
const ROUNDS: usize = 15;
const TARGET: Duration = Duration::from_millis(200);
/// The editor's picture on an ordinary screen, which is larger than the gallery's.
const WIDTH: u32 = 724;

fn text(card: usize, round: usize) -> String {
    let amount = if card == CHANGED { round } else { card };
    format!(
        "**Spend** {amount} :coin: to draw a card. Then each other player discards a card that \
         costs {card} or less."
    )
}

fn game_file(round: usize) -> String {
    let row = |card: usize| {
        let own = if card == CHANGED + 1 {
            "template = 'own.svg'\n"
        } else {
            ""
        };
        let cost = card % 9;
        let text = text(card, round);
        format!(
            "[[deck.card]]\n\
             name = 'Card {card}'\n\
             cost = {cost}\n\
             art = '{card}.png'\n\
             text = '{text}'\n\
             {own}"
        )
    };
    format!(
        "[[deck]]\nid = 'cards'\nback = 'plain-back.svg'\n{}",
        (0..CARDS).map(row).collect::<String>()
    )
}

fn spreadsheet(round: usize) -> String {
    let row = |card: usize| {
        format!(
            "Card {card},{},{card}.png,{}\n",
            card % 9,
            text(card, round)
        )
    };
    format!(
        "Name,Cost,Art,Text\n{}",
        (0..CARDS).map(row).collect::<String>()
    )
}

/// The built-in card of the checkout that `program` is in, since an older one cannot draw ours.
fn built_in_card(program: &Path) -> String {
    let mut folders = program.ancestors();
    folders
        .find_map(|folder| std::fs::read_to_string(folder.join("templates/plain-card.svg")).ok())
        .unwrap_or_else(|| include_str!("../templates/plain-card.svg").into())
}

fn template(card: &str, round: usize) -> String {
    card.replace("</svg>", &format!(r#"<circle r="{}"/></svg>"#, round + 1))
}

fn picture(card: usize, round: usize) -> Vec<u8> {
    // Only the card that changes has a picture of real size, to keep the setting up short.
    let (width, height) = if card == CHANGED {
        (900, 660)
    } else {
        (60, 44)
    };
    let pixel = |x: u32, y: u32| {
        image::Rgb([
            (x + card as u32) as u8,
            (y * round as u32) as u8,
            (x ^ y) as u8,
        ])
    };
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_fn(width, height, pixel)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    png.into_inner()
}

/// Writes as a careful editor does, by way of another name.
fn save(path: &Path, contents: &[u8]) {
    let temporary = path.with_file_name(".saving");
    std::fs::write(&temporary, contents)
        .and_then(|()| std::fs::rename(&temporary, path))
        .unwrap();
}

/// One program, serving a game and a spreadsheet in a folder of its own.
struct Trial {
    game: Served,
    table: Served,
    card: String,
    folder: TempDir,
}

impl Trial {
    fn start(program: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let card = built_in_card(program);
        std::fs::create_dir(path("art")).unwrap();
        for card in 0..CARDS {
            save(&path(&format!("art/{card}.png")), &picture(card, 0));
        }
        for (name, contents) in [
            ("game.toml", game_file(0)),
            ("cards.csv", spreadsheet(0)),
            ("own.svg", template(&card, 0)),
        ] {
            save(&path(name), contents.as_bytes());
        }
        let serve = |game: &str| {
            let served = Served::start(Command::new(program), &[path(game).to_str().unwrap()]);
            assert_eq!(
                (fronts(&served.gallery).len(), &served.gallery["errors"]),
                (CARDS, &json!(0))
            );
            served
        };
        let start = Instant::now();
        let game = serve("game.toml");
        println!(
            "{} lists {CARDS} cards, each with its own picture, {} ms after its start.",
            program.display(),
            start.elapsed().as_millis()
        );
        Self {
            game,
            table: serve("cards.csv"),
            card,
            folder,
        }
    }

    fn saving(&mut self, name: &str, contents: &[u8], round: usize) -> Duration {
        let path = self.folder.path().join(name);
        let served = match name {
            "cards.csv" => &mut self.table,
            _ => &mut self.game,
        };
        // The other server's files are in the same folder.
        served.catch_up();
        std::thread::scope(|scope| {
            // The page is already waiting when the file is saved, and the server may be anywhere in
            // its pause.
            let editor = scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(150 + 7 * round as u64));
                let start = Instant::now();
                save(&path, contents);
                start
            });
            let redrawn = served.redrawn();
            assert_eq!(redrawn.len(), 1, "only one card should be redrawn");
            let piece = &served.gallery["sets"][0]["pieces"][redrawn[0]];
            served.picture(&piece["faces"][0]["picture"], WIDTH);
            editor.join().unwrap().elapsed()
        })
    }

    fn typing(&self, round: usize) -> Duration {
        let edit = json!({
            "set": "cards",
            "piece": format!("card-{CHANGED}"),
            "fields": [{ "key": "text", "form": "text", "text": text(CHANGED, 100 + round) }],
            "inGame": true,
        });
        // As between two keys of a quick typist.
        std::thread::sleep(Duration::from_millis(100));
        let start = Instant::now();
        let draft = self.game.post("piece", &edit).json();
        self.game.picture(&draft["faces"][0]["picture"], WIDTH);
        start.elapsed()
    }
}

/// Prints the median and the longest of the times that `edit` returns for each program, and returns
/// whether the first one's median is on target.
fn report(what: &str, trials: &mut [Trial], edit: impl Fn(&mut Trial, usize) -> Duration) -> bool {
    let mut times = vec![Vec::new(); trials.len()];
    for round in 1..=ROUNDS {
        for (trial, times) in trials.iter_mut().zip(&mut times) {
            times.push(edit(trial, round));
        }
    }
    print!("{what:<22}");
    for times in &mut times {
        times.sort();
        let [median, longest] = [ROUNDS / 2, ROUNDS - 1].map(|rank| times[rank].as_millis());
        print!(" {median:>4} ms {longest:>6} ms");
    }
    let median = times[0][ROUNDS / 2];
    match times.get(1) {
        Some(baseline) => println!(" {:>6.2}", median.div_duration_f64(baseline[ROUNDS / 2])),
        None => println!(),
    }
    median <= TARGET
}

fn main() -> ExitCode {
    let named = |variable: &str| std::env::var_os(variable).map(PathBuf::from);
    let program = named("CARDPRESS").unwrap_or_else(|| env!("CARGO_BIN_EXE_cardpress").into());
    let programs = [Some(program), named("BASELINE")];
    let mut trials = Vec::from_iter(programs.iter().flatten().map(|own| Trial::start(own)));
    let trials = &mut trials[..];

    print!(
        "{:<22} {:>7} {:>9}",
        "one card changed in", "median", "longest"
    );
    match trials.len() {
        1 => println!(),
        _ => println!(" {:>7} {:>9} {:>6}", "before", "longest", "share"),
    }
    let art = format!("art/{CHANGED}.png");
    let results = [
        report("game.toml", trials, |trial, round| {
            trial.saving("game.toml", game_file(round).as_bytes(), round)
        }),
        report("its template", trials, |trial, round| {
            let template = template(&trial.card, round);
            trial.saving("own.svg", template.as_bytes(), round)
        }),
        report("its picture", trials, |trial, round| {
            trial.saving(&art, &picture(CHANGED, round), round)
        }),
        report("a spreadsheet", trials, |trial, round| {
            trial.saving("cards.csv", spreadsheet(round).as_bytes(), round)
        }),
        report("the page, as typed", trials, |trial, round| {
            trial.typing(round)
        }),
    ];
    if results.contains(&false) {
        println!("A median is over the target of {} ms.", TARGET.as_millis());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
