//! Rebuilds the crate when an embedded file is changed, added or removed, and prepares the fonts of
//! the static site.

use std::path::Path;
use std::{env, fs, io};

/// What is needed to choose a font: its names, its style, and which characters it has. With an
/// empty `post`, which holds the slant, fontdb takes any font for italic.
const DESCRIBING_TABLES: [&[u8]; 8] = [
    b"OS/2", b"cmap", b"fvar", b"head", b"hhea", b"maxp", b"name", b"post",
];

fn main() -> io::Result<()> {
    for folder in ["cards", "templates", "fonts", "src/app/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rustc-check-cfg=cfg(static_site)");
    let is_for_browser = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|chip| chip == "wasm32");
    if !is_for_browser || env::var_os("CARGO_FEATURE_BROWSER").is_none() {
        return Ok(());
    }
    println!("cargo::rustc-cfg=static_site");
    let out = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("fonts");
    if out.exists() {
        fs::remove_dir_all(&out)?;
    }
    fs::create_dir_all(&out)?;
    for file in fs::read_dir("fonts")? {
        let file = file?;
        if file.path().extension().is_some_and(|end| end == "ttf") {
            fs::write(
                out.join(file.file_name()),
                described(&fs::read(file.path())?),
            )?;
        }
    }
    Ok(())
}

/// `font` with every other table emptied. The static site downloads a whole font once it is chosen.
fn described(font: &[u8]) -> Vec<u8> {
    let number = |at: usize, bytes: usize| {
        let digits = font[at..at + bytes].iter();
        digits.fold(0, |sum, &byte| sum << 8 | usize::from(byte))
    };
    // After a header of 12 bytes, each table has 16: its tag, checksum, start and length.
    let records = 12..12 + 16 * number(4, 2);
    let mut kept = font[..records.end].to_vec();
    for record in records.step_by(16) {
        let is_kept = DESCRIBING_TABLES.contains(&&font[record..record + 4]);
        let start = number(record + 8, 4);
        let length = if is_kept { number(record + 12, 4) } else { 0 };
        let place = [kept.len(), length].map(|value| (value as u32).to_be_bytes());
        kept[record + 8..record + 16].copy_from_slice(place.as_flattened());
        kept.extend(&font[start..start + length]);
        kept.resize(kept.len().next_multiple_of(4), 0);
    }
    kept
}
