//! How long after a file is saved one card of 1,000 is on its way to the screen:
//! `cargo bench --bench preview`.
//!
//! Each time runs from the write to the last byte of the card's new picture, through a real
//! `cardpress serve`.

#[allow(dead_code)]
#[path = "../tests/cli/served.rs"]
mod served;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use serde_json::json;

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

fn template(round: usize) -> String {
    include_str!("../templates/plain-card.svg")
        .replace("</svg>", &format!(r#"<circle r="{}"/></svg>"#, round + 1))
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

/// Prints the median and the longest of the times that `round` returns, and whether the median is
/// on target.
fn report(what: &str, round: impl FnMut(usize) -> Duration) -> bool {
    let mut times: Vec<Duration> = (1..=ROUNDS).map(round).collect();
    times.sort();
    let median = times[ROUNDS / 2];
    let longest = times[ROUNDS - 1];
    println!(
        "{what:<22} {:>4} ms {:>6} ms",
        median.as_millis(),
        longest.as_millis()
    );
    median <= TARGET
}

fn saving(
    what: &str,
    served: &mut Served,
    path: &Path,
    contents: impl Fn(usize) -> Vec<u8>,
) -> bool {
    report(what, |round| {
        let contents = contents(round);
        std::thread::scope(|scope| {
            // The page is already waiting when the file is saved, and the server may be anywhere in
            // its pause.
            let editor = scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(150 + 7 * round as u64));
                let start = Instant::now();
                save(path, &contents);
                start
            });
            let redrawn = served.redrawn();
            assert_eq!(redrawn.len(), 1, "only one card should be redrawn");
            served.picture(&fronts(&served.gallery)[redrawn[0]], WIDTH);
            editor.join().unwrap().elapsed()
        })
    })
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("art")).unwrap();
    for card in 0..CARDS {
        save(&path(&format!("art/{card}.png")), &picture(card, 0));
    }
    for (name, contents) in [
        ("game.toml", game_file(0)),
        ("cards.csv", spreadsheet(0)),
        ("own.svg", template(0)),
    ] {
        save(&path(name), contents.as_bytes());
    }
    let serve = |game: &str| {
        let served = Served::start(
            Command::new(env!("CARGO_BIN_EXE_cardpress")),
            &[path(game).to_str().unwrap()],
        );
        assert_eq!(
            (fronts(&served.gallery).len(), &served.gallery["errors"]),
            (CARDS, &json!(0))
        );
        served
    };

    let start = Instant::now();
    let mut served = serve("game.toml");
    println!(
        "{CARDS} cards, each with its own picture, are listed {} ms after the start.",
        start.elapsed().as_millis()
    );
    println!(
        "{:<22} {:>7} {:>9}",
        "one card changed in", "median", "longest"
    );
    let results = [
        saving("game.toml", &mut served, &path("game.toml"), |round| {
            game_file(round).into()
        }),
        saving("its template", &mut served, &path("own.svg"), |round| {
            template(round).into()
        }),
        saving(
            "its picture",
            &mut served,
            &path(&format!("art/{CHANGED}.png")),
            |round| picture(CHANGED, round),
        ),
        saving(
            "a spreadsheet",
            &mut serve("cards.csv"),
            &path("cards.csv"),
            |round| spreadsheet(round).into(),
        ),
        report("the page, as typed", |round| {
            let field =
                json!({ "key": "text", "form": "text", "text": text(CHANGED, 100 + round) });
            let start = Instant::now();
            let draft = served.post(
                "piece",
                &json!({ "set": "cards", "piece": format!("card-{CHANGED}"), "fields": [field] }),
            );
            served.picture(&draft.json()["faces"][0]["picture"], WIDTH);
            start.elapsed()
        }),
    ];
    if results.contains(&false) {
        println!("A median is over the target of {} ms.", TARGET.as_millis());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
