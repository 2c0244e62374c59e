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
fn path() -> Option<PathBuf> {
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

impl PrintOptions {
    /// What [`Self::save_corrections`] stored, with anything else that the user has written in that
    /// file.
    pub fn saved() -> Result<Self, Report> {
        let Some(path) = path().filter(|path| path.exists()) else {
            return Ok(Self::default());
        };
        let mut problems = Vec::new();
        let options = read_print_options(&Entry::disk(path).text()?, &mut problems);
        if problems.iter().any(Problem::is_error) {
            Err(Report::new(problems, Vec::new()))
        } else {
            Ok(options)
        }
    }

    /// Stores the offset, scale and margin, if they are set, for this user. Returns the file, whose
    /// other lines are kept.
    pub fn save_corrections(&self) -> Result<PathBuf, Problem> {
        // A value out of range would stop every later build.
        self.resolve().map_err(Problem::bad_value)?;
        let homeless = || {
            Problem::error(Code::CannotWrite, "there is no folder for your settings")
                .help("name one in the variable CARDPRESS_CONFIG_DIR")
        };
        let path = path().ok_or_else(homeless)?;
        let text = if path.exists() {
            Entry::disk(&path).text()?.text.clone()
        } else {
            "[print]\n".into()
        };
        let damaged = || {
            Problem::error(
                Code::TomlSyntax,
                format!("{} cannot be read", path.display()),
            )
            .help("mend it, or delete it and save again")
        };
        let mut document: toml_edit::DocumentMut = text.parse().map_err(|_| damaged())?;
        let print = document
            .entry("print")
            .or_insert_with(toml_edit::table)
            .as_table_like_mut()
            .ok_or_else(damaged)?;
        let offset = self.offset.map(|offset| {
            (
                "offset",
                format!("{}mm,{}mm", rounded(offset.x, 3), rounded(offset.y, 3)),
            )
        });
        let scale = self.scale.map(|scale| {
            (
                "scale",
                format!(
                    "{}%,{}%",
                    rounded(scale.x * 100.0, 3),
                    rounded(scale.y * 100.0, 3)
                ),
            )
        });
        let margin = self
            .margin
            .map(|margin| ("margin", format!("{}mm", rounded(margin.mm(), 3))));
        for (key, value) in [offset, scale, margin].into_iter().flatten() {
            print.insert(key, toml_edit::value(value));
        }
        disk::write(&path, document.to_string().as_bytes()).map(|()| path)
    }
}
