//! Seeded property tests of whatever reads a user's files. Each changes a small, sound sample in a
//! few places, so that most cases get past the syntax.

mod archives;
mod drawn;
mod expressions;
mod games;
pub(crate) mod mutation;
mod press_profile;
mod printers;
mod proxies;
mod records;
mod repeats;
mod workbooks;

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use crate::assets::files::{MemoryFiles, Store};
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::load::{self, Location, OpenOptions};
use crate::model::fields::Value;
use crate::model::game::Game;

/// The same cases in every run, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` says otherwise.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Files by their paths.
pub(crate) fn zipped<N: AsRef<str>, B: AsRef<[u8]>>(files: &[(N, B)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        archive.start_file(name.as_ref(), options).unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn in_memory<B: AsRef<[u8]>>(files: &[(&str, B)]) -> MemoryFiles {
    let owned = |(name, bytes): &(&str, B)| (name.to_string(), bytes.as_ref().to_vec());
    files.iter().map(owned).collect()
}

/// The first of `files` is the one that is named.
fn located<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Location {
    let store = Store::Memory(in_memory(files).into());
    load::locate(&store, Path::new(files[0].0)).unwrap()
}

fn loaded<B: AsRef<[u8]>>(files: &[(&str, B)], options: &OpenOptions) -> Game {
    load::load(&located(files), options).0
}

fn report_of(game: &Game) -> Report {
    let of_sets = game.sets.iter().flat_map(|set| &set.problems);
    Report::new(game.problems.iter().chain(of_sets).cloned(), Vec::new())
}

/// It can be shown, and each error says which file or piece to look at.
#[track_caller]
fn assert_helpful(report: &Report) {
    assert_eq!(
        report.to_text(false).is_empty(),
        report.problems().is_empty()
    );
    serde_json::to_string(report).unwrap();
    for problem in report.problems().iter().filter(|it| it.is_error()) {
        assert!(is_traceable(problem), "this leads to no file:\n{problem}");
    }
}

fn is_traceable(problem: &Problem) -> bool {
    let mut pieces = problem.0.pieces.iter();
    problem.file().is_some() || pieces.any(|piece| piece.place.file().is_some())
}

/// What the later stages take for granted of a game, even of one with errors.
#[track_caller]
fn assert_sound(game: &Game) {
    let report = report_of(game);
    assert_helpful(&report);
    assert_well_formed(game, &report);
}

#[track_caller]
fn assert_well_formed(game: &Game, report: &Report) {
    let has_pieces = game.sets.iter().any(|set| !set.pieces.is_empty());
    assert!(
        has_pieces || report.has_errors(),
        "nothing, and no word why"
    );
    let is_safe =
        |id: &str| !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    let mut set_ids = BTreeSet::new();
    for set in &game.sets {
        assert!(is_safe(&set.id), "{:?}", set.id);
        assert!(set_ids.insert(set.id.to_lowercase()) || report.has_errors());
        let mut ids = BTreeSet::new();
        for piece in &set.pieces {
            assert!(is_safe(&piece.id), "{:?}", piece.id);
            assert!(ids.insert(piece.id.to_lowercase()), "{} twice", piece.id);
            assert!(piece.count <= limits::COUNT || report.has_errors());
            assert!(!piece.faces.is_empty());
            for face in &piece.faces {
                let size = set.face_size(face.role);
                assert!(size.width > 0.0 && size.height > 0.0, "{size}");
                assert!((size.width + size.height).is_finite());
            }
            let mut keys = BTreeSet::new();
            for field in piece.fields.iter() {
                assert!(keys.insert(&field.key), "two fields are {}", field.key);
                let is_worked_out = field.place.file().is_none();
                assert!(!is_worked_out || is_finite(&field.value), "{field:?}");
            }
        }
    }
}

/// JSON has a null for a number that is not finite, and path data has the word.
fn is_finite(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::String(path) => !(path.starts_with('M') && path.contains("NaN")),
        Value::Array(items) => items.iter().all(is_finite),
        Value::Object(entries) => entries.values().all(is_finite),
        _ => true,
    }
}
