//! The requests of the page's Print view.

mod errors;
mod exports;
mod options;
mod printer;

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;

use serde_json::Value;

use crate::sandbox::Sandbox;
use crate::served::{Answer, Served};

const GAME: &str = r#"
languages = ["en", "de"]

[[deck]]
id = "goods"
back = "plain-back.svg"
card = [
  { name = "Axe", name_de = "Beil", text = "Chops.", text_de = "Hackt." },
  { name = "Bow", name_de = "Bogen", text = "Shoots.", text_de = "Trifft.", count = 2 },
  { name = "Cup", name_de = "Kelch", text = "Holds.", text_de = "Fasst.", count = 0 },
]

[[tokens]]
id = "coins"
token = [{ name = "1", name_de = "1", count = 3 }]
"#;

const BOOKLET: &str = "[[rules]]\nid = 'rules'\nfile = 'rules.md'\n";

type Files = BTreeMap<String, Vec<u8>>;

fn serve(game: &str) -> (Sandbox, Served) {
    let sandbox = Sandbox::new();
    sandbox.write("market/game.toml", game);
    sandbox.write(
        "market/rules.md",
        "# Trade\n\n![An axe](piece:goods/axe)\n\nSwap goods.\n",
    );
    let served = Served::start(sandbox.command(), &["market"]);
    (sandbox, served)
}

fn body(answer: Answer) -> Vec<u8> {
    assert_eq!(
        answer.status,
        200,
        "{}",
        String::from_utf8_lossy(&answer.body)
    );
    answer.body
}

/// The first problem of a request that must be refused.
fn refusal(answer: Answer) -> Value {
    assert_eq!(answer.status, 409);
    answer.json()["problems"][0].clone()
}

fn unzipped(zip: &[u8]) -> Files {
    let mut archive = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let read = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        let name = file.enclosed_name().unwrap();
        (name.to_str().unwrap().replace('\\', "/"), bytes)
    };
    let count = zip::ZipArchive::new(Cursor::new(zip)).unwrap().len();
    (0..count).map(read).collect()
}

/// What the command wrote there, without its own records.
fn written(folder: &Path) -> Files {
    let mut files = Files::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let inner = written(&entry.path()).into_iter();
            files.extend(inner.map(|(own, bytes)| (format!("{name}/{own}"), bytes)));
        } else if !name.starts_with('.') && name != "build-record.json" {
            files.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    files
}

fn assert_same(zip: &[u8], folder: &Path) {
    let [own, theirs] = [unzipped(zip), written(folder)];
    assert_eq!(Vec::from_iter(own.keys()), Vec::from_iter(theirs.keys()));
    assert!(!own.is_empty() && own == theirs, "{}", folder.display());
}
