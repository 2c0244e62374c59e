//! A printer's corrections, saved once for every game.

use std::path::PathBuf;

use super::disk;
use crate::assets::files::Entry;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::base::units::rounded;
use crate::load::read_print_options;
use crate::model::print::PrintOptions;

/// `printer.toml`, in `CARDPRESS_CONFIG_DIR` or else in the system's place for a user's settings.
pub(crate) fn path() -> Option<PathBuf> {
    let variable = |name| {
        std::env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let in_home = if cfg!(target_os = "macos") {
        "Library/Application Support"
    } else {
        ".config"
    };
    let system = || {
        variable(if cfg!(windows) {
            "APPDATA"
        } else {
            "XDG_CONFIG_HOME"
        })
        .or_else(|| Some(std::env::home_dir()?.join(in_home)))
    };
    Some(
        variable("CARDPRESS_CONFIG_DIR")
            .or_else(|| Some(system()?.join("cardpress")))?
            .join("printer.toml"),
    )
}

/// What `file` says, or nothing if there is no such file.
pub(crate) fn read(file: &Entry) -> Result<PrintOptions, Report> {
    if !file.exists() {
        return Ok(PrintOptions::default());
    }
    let mut problems = Vec::new();
    let options = read_print_options(&file.text()?, &mut problems);
    if problems.iter().any(Problem::is_error) {
        Err(Report::new(problems, Vec::new()))
    } else {
        Ok(options)
    }
}

pub(crate) fn homeless() -> Problem {
    Problem::error(Code::CannotWrite, "there is no folder for your settings")
        .help("name one in the variable CARDPRESS_CONFIG_DIR")
}

/// What becomes of a saved correction that the new ones do not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unset {
    Kept,
    Forgotten,
}

/// The text of `file` with the offset, scale and margin of `print`. Its other lines are kept.
pub(crate) fn corrected(
    file: &Entry,
    print: &PrintOptions,
    unset: Unset,
) -> Result<String, Problem> {
    // A value out of range would stop every later build.
    print.resolve().map_err(Problem::bad_value)?;
    let text = if file.exists() {
        file.text()?.text.clone()
    } else {
        "[print]\n".into()
    };
    let damaged = || {
        Problem::error(Code::TomlSyntax, format!("{} cannot be read", file.shown()))
            .help("mend it, or delete it and save again")
    };
    let mut document: toml_edit::DocumentMut = text.parse().map_err(|_| damaged())?;
    let table = document
        .entry("print")
        .or_insert_with(toml_edit::table)
        .as_table_like_mut()
        .ok_or_else(damaged)?;
    let mm = |length: f32| format!("{}mm", rounded(length, 3));
    let percent = |share: f32| format!("{}%", rounded(share * 100.0, 3));
    let offset = (print.offset).map(|offset| [offset.x, offset.y].map(mm).join(","));
    let scale = (print.scale).map(|scale| [scale.x, scale.y].map(percent).join(","));
    let margin = print.margin.map(|margin| mm(margin.mm()));
    for (key, value) in [("offset", offset), ("scale", scale), ("margin", margin)] {
        if let Some(value) = value {
            let mut value = toml_edit::Value::from(value);
            // Inserting over a key would drop the comments above it and beside it.
            if let Some(old) = table.get_mut(key).and_then(toml_edit::Item::as_value_mut) {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            } else {
                table.insert(key, value.into());
            }
        } else if unset == Unset::Forgotten {
            table.remove(key);
        }
    }
    Ok(document.to_string())
}

impl PrintOptions {
    /// What [`Self::save_corrections`] stored, with anything else that the user has written in that
    /// file.
    pub fn saved() -> Result<Self, Report> {
        path().map_or_else(|| Ok(Self::default()), |path| read(&Entry::disk(path)))
    }

    /// Stores the offset, scale and margin, if they are set, for this user. Returns the file, whose
    /// other lines are kept.
    pub fn save_corrections(&self) -> Result<PathBuf, Problem> {
        let path = path().ok_or_else(homeless)?;
        let text = corrected(&Entry::disk(&path), self, Unset::Kept)?;
        disk::write(&path, text.as_bytes()).map(|()| path)
    }
}
