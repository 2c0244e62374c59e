//! Files that the page sends: a line of JSON that lists them, and then their bytes, end to end.

use serde::Deserialize;
use serde_json::Value;

use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::load::safe_path;

pub(super) struct Upload<'a> {
    /// What the page says about them.
    pub header: Value,
    pub files: Vec<UploadedFile<'a>>,
}

#[derive(Clone)]
pub(super) struct UploadedFile<'a> {
    /// A relative path that stays below where it starts, and that every system allows.
    pub name: String,
    pub bytes: &'a [u8],
}

#[derive(Deserialize)]
struct FirstLine {
    #[serde(default)]
    header: Value,
    /// Each file's name and length.
    files: Vec<(String, usize)>,
}

impl<'a> Upload<'a> {
    pub fn read(body: &'a [u8]) -> Result<Self, Problem> {
        let broken = || Problem::error(Code::FileUnreadable, "the files did not arrive whole");
        let end = body.iter().position(|&byte| byte == b'\n');
        let (line, mut rest) = body.split_at(end.ok_or_else(broken)? + 1);
        let listing: FirstLine = serde_json::from_slice(line).map_err(|_| broken())?;
        if listing.files.len() > limits::UPLOAD_FILES || rest.len() > limits::UPLOAD_BYTES {
            let megabytes = limits::UPLOAD_BYTES / 1_000_000;
            let message = format!(
                "that is more than can be added at once, which is {} files or {megabytes} MB",
                limits::UPLOAD_FILES
            );
            return Err(Problem::error(Code::PastLimit, message).help("add fewer or smaller files"));
        }
        let mut files = Vec::new();
        for (name, length) in listing.files {
            let bytes = rest.split_off(..length).ok_or_else(broken)?;
            let name = safe_path(&name)?;
            files.push(UploadedFile { name, bytes });
        }
        if !rest.is_empty() {
            return Err(broken());
        }
        Ok(Self {
            header: listing.header,
            files,
        })
    }
}
