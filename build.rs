//! Rebuilds the crate when an embedded file is changed, added or removed.

fn main() {
    for folder in ["cards", "templates", "fonts", "src/app/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
