//! The record that a build leaves in its folder, which a later build reads.

use std::path::Path;

use proptest::prelude::*;

use super::mutation::mutated;
use super::{in_memory, seeded};
use crate::{BuildOptions, Built, OpenOptions, Project};

const GAME: &str = "\
fields = { edition = 'first' }
[[deck]]
id = 'cards'
size = '30 mm'
template = 'card.svg'
card = [{ name = 'Moth', stamp = 'v1', count = 2 }, { name = 'Newt', stamp = 'v1' }]
";
const CARD: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 30 30' font-size='2.5'>\
    <text x='4' y='9'>{{ name }} {{ stamp }} {{ piece.number }}/{{ piece.of }}</text>\
    <text x='4' y='19'>{{ edition }}</text></svg>";
const RECORD_WORDS: &str = "\
    cards¦cards/de¦moth¦stamp¦edition¦values¦forms¦files¦saddle¦two-sided¦reprint¦chosen¦\
    null¦cards.pdf¦mine.pdf¦../mine.pdf¦{{ name }}";
const RECORD: &str = "game/build-record.json";
/// PDFs of the user's own.
const MINE: [&str; 2] = ["mine.pdf", "game/mine.pdf"];

fn build(game: &str, out: &Path, changed: bool) -> Built {
    let files = in_memory(&[("game/game.toml", game), ("game/card.svg", CARD)]);
    let project = Project::from_files(files, "game", &OpenOptions::default()).unwrap();
    let mut options = BuildOptions {
        out: out.into(),
        changed,
        overlook: Vec::from_iter(["stamp", "edition", "piece.of"].map(String::from)),
        ..BuildOptions::default()
    };
    options.print.vector = Some(true);
    project.build(&options)
}

/// With each value on a line of its own.
fn sample() -> String {
    let out = tempfile::tempdir().unwrap();
    assert!(build(GAME, out.path(), false).is_complete);
    let record = std::fs::read(out.path().join(RECORD)).unwrap();
    let record: serde_json::Value = serde_json::from_slice(&record).unwrap();
    format!("{record:#}")
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_changed_record_is_used_or_refused_and_costs_no_file_of_the_users(
        record in mutated(&sample(), RECORD_WORDS),
    ) {
        let out = tempfile::tempdir().unwrap();
        let path = |name: &str| out.path().join(name);
        std::fs::create_dir(path("game")).unwrap();
        for name in MINE.into_iter().chain([RECORD]) {
            std::fs::write(path(name), &record).unwrap();
        }
        let later = GAME.replace("v1", "v2").replace("Newt", "Eel");
        let reprint = build(&later, out.path(), true);
        prop_assert_eq!(reprint.is_complete, !reprint.report.has_errors());
        if reprint.is_complete {
            // The new card is in no record.
            prop_assert!(reprint.files.iter().any(|file| file.pieces > 0));
        }
        // A full build mends the record, unless that is of a later release.
        let full = build(&later, out.path(), false);
        prop_assert!(full.is_complete, "{}", full.report);
        let again = build(&later, out.path(), true);
        let is_newer = again.report.problems().iter().any(|own| own.code() == "newer-format");
        prop_assert!(is_newer || (again.is_complete && again.files.is_empty()), "{}", again.report);
        prop_assert!(MINE.iter().all(|name| path(name).is_file()));
    }
}
