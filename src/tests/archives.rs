//! ZIP files.

use std::path::{Component, Path};

use proptest::prelude::*;

use super::mutation::{damaged, pieced_from};
use super::{seeded, zipped};
use crate::base::problem::Problem;
use crate::load::{is_hidden, unpack, unwrap_folders};

const FILES: [(&str, &str); 3] = [
    ("Marsh/game.toml", "[[deck]]\ndata = 'cards.csv'\n"),
    ("Marsh/cards.csv", "Name\nHeron\nHeron\nHeron\nNewt\n"),
    ("Marsh/art/Épée.svg", "<svg/>"),
];
const NAME_PARTS: &str = "a¦a/¦a/¦é¦/¦\\¦.¦..¦C:¦ ¦nul¦__MACOSX";

fn stays_inside(name: &str) -> bool {
    let is_plain = |part| matches!(part, Component::Normal(_));
    !name.is_empty() && !name.contains(['\\', ':']) && Path::new(name).components().all(is_plain)
}

/// The ZIP itself, or the file in it whose name will not do.
fn names_a_file(problem: &Problem) -> bool {
    problem.to_string().contains("marsh.zip") || problem.code() == "file-outside-game"
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_damaged_zip_gives_whole_files_or_is_refused_by_name(bytes in damaged(zipped(&FILES))) {
        match unpack(&bytes, "marsh.zip") {
            Ok(files) => {
                for (name, bytes) in files {
                    prop_assert!(stays_inside(&name), "{}", name);
                    prop_assert!(FILES.iter().any(|(_, text)| text.as_bytes() == bytes));
                }
            }
            Err(problem) => prop_assert!(names_a_file(&problem), "{}", problem),
        }
    }

    #[test]
    fn no_name_in_a_zip_leads_out_of_its_folder(
        names in prop::collection::btree_set(pieced_from(NAME_PARTS, 5), 1..4),
    ) {
        let files = Vec::from_iter(names.iter().map(|name| (format!("{name}.csv"), name)));
        match unpack(&zipped(&files), "marsh.zip") {
            Ok(mut files) => {
                unwrap_folders(&mut files);
                for (name, _) in files {
                    prop_assert!(stays_inside(&name) && !is_hidden(&name), "{}", name);
                }
            }
            Err(problem) => prop_assert!(names_a_file(&problem), "{}", problem),
        }
    }
}
