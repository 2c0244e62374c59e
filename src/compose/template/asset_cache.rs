//! A game's templates and pictures, each read once.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;

use super::compile::Template;
use super::known::KnownTemplates;
use crate::assets::files::{Entry, Files, Wanted};
use crate::assets::picture::{self, Picture};
use crate::base::digest::Digest;
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::problem::{Code, Problem, Source};
use crate::compose::svg;

#[derive(Clone)]
pub(crate) enum Asset {
    Template(Arc<Template>),
    Picture(Arc<Picture>),
}

pub(crate) struct AssetCache {
    pub files: Arc<Files>,
    pub known: Arc<KnownTemplates>,
    /// By the name that was written, what for, and in which file.
    by_name: Memo<Digest, Result<Asset, Problem>>,
    by_file: Memo<String, Result<Asset, Problem>>,
    doubts: Memo<Digest, Option<Problem>>,
    icons: Memo<Digest, bool>,
    kept_bytes: AtomicUsize,
}

impl AssetCache {
    pub fn new(files: Arc<Files>) -> Self {
        Self {
            files,
            known: Arc::default(),
            by_name: Memo::default(),
            by_file: Memo::default(),
            doubts: Memo::default(),
            icons: Memo::default(),
            kept_bytes: AtomicUsize::new(0),
        }
    }

    /// `name` is a file's name or a `data:` address.
    pub fn get(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Result<Asset, Problem> {
        self.by_name.get(key(name, wanted, near), || {
            if name.trim_start().starts_with("data:") {
                return embedded(name, near);
            }
            if let Some(clipping) = self.files.clippings.get(name) {
                return Ok(Asset::Picture(Picture::of_clipping(name, clipping).into()));
            }
            // Editors write `my%20art.png` for a linked picture with a space in its name.
            let path = name
                .strip_prefix("file:///")
                .filter(|path| path.get(1..2) == Some(":"));
            let decoded = || {
                percent_decode_str(path.unwrap_or(name.trim_start_matches("file://")))
                    .decode_utf8()
                    .ok()
            };
            let entry = self.files.find(name, wanted, near);
            let entry = entry.or_else(|problem| {
                decoded()
                    .and_then(|name| self.files.look_for(&name, wanted, near))
                    .ok_or(problem)
            })?;
            match self.by_file.get(entry.shown(), || self.read(&entry))? {
                Asset::Picture(_) if wanted == Wanted::Template => whole_face(entry),
                asset => Ok(asset),
            }
        })
    }

    /// A word of caution if `name` could mean more than one file.
    pub fn doubt(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Option<Problem> {
        if name.starts_with("data:") {
            return None;
        }
        self.doubts.get(key(name, wanted, near), || {
            self.files
                .doubt(name, wanted, &self.files.look_for(name, wanted, near)?)
        })
    }

    pub fn has_icon(&self, name: &str) -> bool {
        self.icons.get(Digest::of(name), || {
            self.files.look_for(name, Wanted::Icon, None).is_some()
        })
    }

    fn read(&self, entry: &Entry) -> Result<Asset, Problem> {
        let limit = if entry.ending() == "svg" {
            limits::TEXT_FILE_BYTES as u64
        } else {
            limits::FILE_BYTES
        };
        let bytes = self.files.read_up_to(entry, limit)?;
        let starts_as_svg = || {
            let start = svg::decode(&bytes[..bytes.len().min(2000)]);
            start.contains("<svg") && !start.contains("<html")
        };
        if picture::format_of(&bytes).is_none() && (entry.ending() == "svg" || starts_as_svg()) {
            return self.known.get(entry, &bytes).map(Asset::Template);
        }
        Picture::from_file(&self.files, entry, bytes, &self.kept_bytes)
            .map(|picture| Asset::Picture(Arc::new(picture)))
    }
}

fn key(name: &str, wanted: Wanted, near: Option<&Entry>) -> Digest {
    Digest::of(name)
        .number(wanted as u64)
        .bytes(near.map_or(&[][..], |near| near.path().as_os_str().as_encoded_bytes()))
}

/// The template that a picture stands for when it is named as one.
fn whole_face(picture: Entry) -> Result<Asset, Problem> {
    let mut text =
        String::from(r#"<svg><image width="100%" height="100%" data-fit="cover" href=""#);
    svg::write::escaped(&mut text, &picture.file_name().replace('{', "%7B"));
    let source = Source::new(
        format!("built-in template for {}", picture.shown()),
        text + r#""/></svg>"#,
    );
    Template::new(&source, Some(picture)).map(|template| Asset::Template(Arc::new(template)))
}

fn embedded(address: &str, near: Option<&Entry>) -> Result<Asset, Problem> {
    let name = near.map_or_else(
        || "given as data".into(),
        |file| format!("embedded in {}", file.shown()),
    );
    let damaged = || {
        Problem::error(
            Code::PictureUnreadable,
            format!("the picture {name} is damaged"),
        )
        .help("import it into the template again")
    };
    // A colour such as `#c33` would otherwise end the address.
    let address = address.replace('#', "%23");
    let url = DataUrl::process(&address).map_err(|_| damaged())?;
    let (bytes, _) = url.decode_to_vec().map_err(|_| damaged())?;
    if url.mime_type().subtype.contains("svg") {
        let source = Source::new(format!("the drawing {name}"), svg::decode(&bytes));
        return Template::new(&source, None).map(|template| Asset::Template(Arc::new(template)));
    }
    Picture::from_bytes(name, bytes).map(|picture| Asset::Picture(Arc::new(picture)))
}
