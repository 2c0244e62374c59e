//! The printer's corrections, which are kept for every game.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::app::open_game::OpenGame;
use crate::app::storage;
use crate::assets::files::{Entry, Store};
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::base::units::rounded;
use crate::model::print::PrintOptions;
use crate::project::printer::{self, Unset};

/// Among the files that a browser keeps.
const IN_BROWSER: &str = ".settings/printer.toml";

/// What the calibration sheet showed. One that is left out is no correction.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::app) struct Readings {
    /// In per cent.
    across: Option<f64>,
    down: Option<f64>,
    /// In millimetres.
    x: Option<f64>,
    y: Option<f64>,
    margin: Option<f64>,
}

fn file(open: &OpenGame) -> Option<Entry> {
    match open.store {
        Store::Disk => printer::path().map(Entry::disk),
        _ => Some(open.store.entry(IN_BROWSER)),
    }
}

/// Read each time, since another tab or `cardpress calibrate` may have changed them.
pub(super) fn saved(open: &OpenGame) -> Result<PrintOptions, Report> {
    file(open).map_or_else(|| Ok(PrintOptions::default()), |file| printer::read(&file))
}

pub(in crate::app) fn corrections(open: &OpenGame) -> Result<Value, Report> {
    let saved = saved(open)?;
    let typed = &open.options.print;
    let percent = |share: f32| rounded(share * 100.0, 3);
    Ok(json!({
        "across": saved.scale.map(|scale| percent(scale.x)),
        "down": saved.scale.map(|scale| percent(scale.y)),
        "x": saved.offset.map(|offset| rounded(offset.x, 3)),
        "y": saved.offset.map(|offset| rounded(offset.y, 3)),
        "margin": saved.margin.map(|margin| rounded(margin.mm(), 3)),
        "isOverruled": typed.offset.is_some() || typed.scale.is_some() || typed.margin.is_some(),
    }))
}

pub(in crate::app) fn save_corrections(
    open: &OpenGame,
    readings: &Readings,
) -> Result<Value, Report> {
    let print = readings.options().map_err(Problem::bad_value)?;
    let file = file(open).ok_or_else(printer::homeless)?;
    let text = printer::corrected(&file, &print, Unset::Forgotten)?;
    storage::replace(&file, Some(text.as_bytes()), || true)?;
    corrections(open)
}

impl Readings {
    fn options(&self) -> Result<PrintOptions, String> {
        let pair = |first: Option<f64>, second: Option<f64>, plain: f64, unit: &str| {
            let both = [first, second].map(|reading| reading.unwrap_or(plain));
            (both != [plain; 2]).then(|| format!("{}{unit},{}{unit}", both[0], both[1]))
        };
        let offset = pair(self.x, self.y, 0.0, "mm");
        let scale = pair(self.across, self.down, 100.0, "%");
        let margin = self.margin.map(|margin| format!("{margin}mm"));
        Ok(PrintOptions {
            offset: offset.as_deref().map(str::parse).transpose()?,
            scale: scale.as_deref().map(str::parse).transpose()?,
            margin: margin.as_deref().map(str::parse).transpose()?,
            ..PrintOptions::default()
        })
    }
}
