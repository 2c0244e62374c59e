//! What describes a printer: a user's `printer.toml`, and a print shop's colour profile.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::mutation::{damaged, mutated};
use super::{assert_helpful, in_memory, press_profile, seeded};
use crate::assets::files::{Entry, Store};
use crate::output::press::PressProfile;
use crate::project::printer::{self, Unset};

const SAVED: &str = r#"# The one upstairs.
[print]
paper = "a4"
offset = "1.5mm,-2mm" # Measured twice.
scale = "100.4%,99.8%"
margin = "4 mm"
"#;
const SAVED_WORDS: &str = "print¦offset¦scale¦margin¦print.offset¦offset.x¦[print.scale]¦in¦letter";

static PROFILE: LazyLock<Vec<u8>> = LazyLock::new(press_profile::bytes);

fn file(name: &str, bytes: impl AsRef<[u8]>) -> Entry {
    Store::Memory(in_memory(&[(name, bytes)]).into()).entry(name)
}

/// Nearly all of a profile is the numbers in its tables, so this damages what describes them.
fn damaged_profile() -> impl Strategy<Value = Vec<u8>> {
    let tables = (0..PROFILE.len()).filter(|at| PROFILE[*at..].starts_with(b"mft2"));
    let heads = std::iter::once(0..200).chain(tables.map(|at| at..at + 64));
    prop::sample::select(Vec::from_iter(heads)).prop_flat_map(|head| {
        damaged(PROFILE[head.clone()].to_vec())
            .prop_map(move |new| [&PROFILE[..head.start], &new, &PROFILE[head.end..]].concat())
    })
}

#[test]
fn the_samples_are_sound() {
    printer::read(&file("printer.toml", SAVED)).unwrap();
    PressProfile::read(&file("shop.icc", &*PROFILE)).unwrap();
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_new_offset_leaves_the_rest_of_what_was_saved(text in mutated(SAVED, SAVED_WORDS)) {
        let new = printer::read(&file("printer.toml", "print.offset = '3mm,0.5mm'")).unwrap();
        let saved = file("printer.toml", text);
        match printer::read(&saved) {
            Ok(old) => {
                let text = printer::corrected(&saved, &new, Unset::Kept).unwrap();
                let now = printer::read(&file("printer.toml", text)).unwrap();
                prop_assert_eq!(now.offset, new.offset);
                prop_assert_eq!(now.scale, old.scale);
                prop_assert_eq!(now.margin, old.margin);
            }
            Err(report) => assert_helpful(&report),
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_damaged_profile_is_read_or_refused_by_name(bytes in damaged_profile()) {
        if let Err(problem) = PressProfile::read(&file("shop.icc", bytes)) {
            prop_assert_eq!((problem.code(), problem.file()), ("bad-profile", Some("shop.icc")));
        }
    }
}
