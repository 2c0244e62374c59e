//! The built-in games and fonts of the static site, each downloaded when it is first needed.
//! `web/build` writes them.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use wasm_bindgen::prelude::wasm_bindgen;

use super::memory::MemoryFiles;
use crate::base::memo::Memo;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// After a failure the worker tells the page, and starts a new engine.
    fn download(path: &str) -> Option<Vec<u8>>;
}

/// The files of `games/<name>.pack`, which is a compressed tar file.
pub(super) fn pack(name: &str) -> &'static MemoryFiles {
    static PACKS: LazyLock<Memo<String, &MemoryFiles>> = LazyLock::new(Memo::default);
    PACKS.get(name.to_owned(), || {
        let bytes = download(&format!("games/{name}.pack")).unwrap_or_default();
        let files = unpacked(&bytes).unwrap_or_default();
        Box::leak(Box::new(files.into_iter().collect()))
    })
}

fn unpacked(bytes: &[u8]) -> io::Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for file in tar::Archive::new(flate2::read::GzDecoder::new(bytes)).entries()? {
        let mut file = file?;
        if file.header().entry_type().is_file() {
            let name = String::from_utf8_lossy(&file.path_bytes()).into_owned();
            file.read_to_end(files.entry(name).or_default())?;
        }
    }
    Ok(files)
}

pub(super) fn font(name: &Path) -> Option<&'static [u8]> {
    static FONTS: LazyLock<Memo<String, Option<&[u8]>>> = LazyLock::new(Memo::default);
    let path = format!("fonts/{}", name.display());
    FONTS.get(path.clone(), || Some(download(&path)?.leak()))
}
