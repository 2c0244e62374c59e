//! What the page asks to print, as the options of a build.

use std::collections::{BTreeMap, BTreeSet};
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;

use super::printer;
use crate::app::job::Job;
use crate::app::open_game::OpenGame;
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::base::units::Length;
use crate::model::game::Game;
use crate::model::print::PrintOptions;
use crate::project::{BuildOptions, Project};

/// Values are as they were typed. What is left out or empty is as the command line, the printer
/// and the game have it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(in crate::app) struct PrintRequest {
    paper: Option<String>,
    backs: Option<String>,
    gap: Option<String>,
    margin: Option<String>,
    marks: Option<String>,
    corner_radius: Option<String>,
    cutter: Option<String>,
    /// Such as `1, 4-6`. Empty is no slot, whatever the game says.
    skip: Option<String>,
    fill: Option<String>,
    dpi: Option<String>,
    low_ink: Option<bool>,
    pack: Option<bool>,
    vector: Option<bool>,
    lossless: Option<bool>,
    language: Option<String>,
    /// Whether each set is a PDF of its own, unless they are packed.
    pub apart: bool,
    strict: bool,
    /// Whether to print despite errors, with each faulty piece marked.
    draft: bool,
    /// The ids of the sets; all of them if empty.
    sets: Vec<String>,
    /// For a set that is not wanted whole, the ids of its pieces.
    pieces: BTreeMap<String, BTreeSet<String>>,
    /// For a piece that is not wanted as often as the game has it, its copies.
    copies: BTreeMap<String, BTreeMap<String, u32>>,
    /// Names the tab that asks, whose sheets are kept apart from another's.
    pub tab: String,
}

impl PrintRequest {
    pub(super) fn read_game(&self, open: &OpenGame) -> Project {
        open.read_in(given(&self.language))
    }

    pub(super) fn print_options(&self, open: &OpenGame) -> Result<PrintOptions, Report> {
        let mut chosen = PrintOptions {
            low_ink: self.low_ink,
            pack: self.pack,
            vector: self.vector,
            lossless: self.lossless,
            fill: given(&self.fill).map(str::to_owned),
            paper: parsed("paper", &self.paper, str::parse)?,
            backs: parsed("backs", &self.backs, str::parse)?,
            marks: parsed("marks", &self.marks, str::parse)?,
            cutter: parsed("cutter", &self.cutter, str::parse)?,
            ..PrintOptions::default()
        };
        // Each is judged as soon as it is added, so that a refusal names its control.
        chosen.gap = parsed("gap", &self.gap, length)?;
        within_limits("gap", &chosen)?;
        chosen.margin = parsed("margin", &self.margin, length)?;
        within_limits("margin", &chosen)?;
        chosen.corner_radius = parsed("cornerRadius", &self.corner_radius, length)?;
        within_limits("cornerRadius", &chosen)?;
        chosen.dpi = parsed("dpi", &self.dpi, whole)?;
        within_limits("dpi", &chosen)?;
        let skip = self.skip.as_deref().map(slots).transpose();
        chosen.skip = skip.map_err(|why| refusal("skip", why))?;
        within_limits("skip", &chosen)?;
        Ok(chosen.or(&open.options.print).or(&printer::saved(open)?))
    }

    pub(super) fn options(
        &self,
        open: &OpenGame,
        game: &Game,
        job: &Job,
    ) -> Result<BuildOptions, Report> {
        self.admit_copies(game)?;
        let watched = job.clone();
        let asked = job.clone();
        let options = BuildOptions {
            print: self.print_options(open)?,
            sets: self.sets.clone(),
            picked: self.pieces.clone(),
            copies: self.copies.clone(),
            forgives_figures: true,
            draft: self.draft,
            strict: self.strict,
            progress: Some(Arc::new(move |done, total| watched.tell(done, total))),
            is_cancelled: Some(Arc::new(move || asked.is_cancelled())),
            ..open.options.clone()
        };
        let mut options = options.for_one_pdf(game);
        if self.apart {
            options.print.combine = Some(false);
        }
        Ok(options)
    }

    fn admit_copies(&self, game: &Game) -> Result<(), Problem> {
        for set in &game.sets {
            let Some(copies) = self.copies.get(&set.id) else {
                continue;
            };
            let pieces = set.pieces.iter();
            let counts = pieces.map(|piece| *copies.get(&piece.id).unwrap_or(&piece.count));
            if counts.clone().any(|count| count > limits::COUNT)
                || counts.map(u64::from).sum::<u64>() > limits::COPIES
            {
                let message = format!(
                    "{} has too many copies; the limit is {} of a piece, and {} in a set",
                    set.title,
                    limits::COUNT,
                    limits::COPIES
                );
                return Err(Problem::error(Code::PastLimit, message).help("ask for fewer"));
            }
        }
        Ok(())
    }
}

pub(super) fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|it| !it.is_empty())
}

/// The error for what was typed in that control.
pub(super) fn refusal(control: &str, why: String) -> Problem {
    Problem::bad_value(why).about(control)
}

pub(super) fn parsed<T>(
    control: &str,
    text: &Option<String>,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<T>, Problem> {
    let value = given(text).map(parse).transpose();
    value.map_err(|why| refusal(control, why))
}

fn within_limits(control: &str, print: &PrintOptions) -> Result<(), Problem> {
    let settings = print.resolve();
    settings.map(drop).map_err(|why| refusal(control, why))
}

/// The page says that a bare number is in millimetres.
fn length(text: &str) -> Result<Length, String> {
    Length::from_str(&format!("{text}mm")).or_else(|_| text.parse())
}

pub(super) fn whole(text: &str) -> Result<u32, String> {
    let number = text.trim().parse();
    number.map_err(|_| format!("`{}` is not a whole number", excerpt(text)))
}

fn slots(text: &str) -> Result<Vec<u32>, String> {
    let text = text.replace('–', "-").replace(" -", "-").replace("- ", "-");
    let mut slots = BTreeSet::new();
    for run in text.split([',', ';', ' ']).filter(|run| !run.is_empty()) {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (Ok(first), Ok(last)) = (whole(first), whole(last)) else {
            return Err(format!(
                "`{}` is not a slot; write them like `1, 4-6`",
                excerpt(run)
            ));
        };
        // The ends are enough to have a run that is too long refused.
        let between = first.min(last)..first.max(last).min(limits::SLOTS as u32);
        slots.extend(between.chain([first, last]));
    }
    Ok(slots.into_iter().collect())
}
