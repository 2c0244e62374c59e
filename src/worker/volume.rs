//! The user's files, which `web/files.js` keeps in the browser.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::assets::files::{FileFacts, Volume};

#[wasm_bindgen(js_namespace = ["host", "files"])]
extern "C" {
    /// A file's revision and length.
    fn facts(path: &str) -> Option<Vec<f64>>;
    fn children(folder: &str) -> Vec<String>;
    #[wasm_bindgen(catch)]
    fn read(path: &str) -> Result<Vec<u8>, JsValue>;
    fn write(path: &str, bytes: &[u8]);
    fn remove(path: &str);
}

#[wasm_bindgen(js_namespace = Date)]
extern "C" {
    fn now() -> f64;
}

#[derive(Debug)]
pub(super) struct BrowserFiles;

impl Volume for BrowserFiles {
    fn facts(&self, path: &Path) -> Option<FileFacts> {
        let [revision, bytes] = facts(path.to_str()?)?.try_into().ok()?;
        Some(FileFacts {
            revision: revision as u128,
            bytes: bytes as u64,
        })
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let names = children(&folder.to_string_lossy());
        names.iter().map(|name| folder.join(name)).collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read(&path.to_string_lossy()).map_err(|_| io::Error::other("the browser has lost it"))
    }

    /// The worker stores all of a request's changes together, and reports it if it cannot.
    fn replace(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
        let path = path.to_string_lossy();
        match bytes {
            Some(bytes) => write(&path, bytes),
            None => remove(&path),
        }
        Ok(())
    }

    fn clock(&self) -> u64 {
        now() as u64
    }
}
