//! The files that `export` would write, as a ZIP.
//!
//! The request is an upload, whose one file is the colour profile of a press if there is one.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::errors::Verdict;
use super::request::{PrintRequest, given, parsed, refusal, whole};
use crate::app::job::Job;
use crate::app::open_game::OpenGame;
use crate::app::upload::Upload;
use crate::app::{archive, problems};
use crate::assets::files::{Entry, MemoryFiles, Store};
use crate::base::names::counted;
use crate::base::problem::{Problem, Severity};
use crate::base::report::Report;
use crate::check::Proof;
use crate::project::{
    BuildOptions, Export, ExportOptions, PictureHome, Project, Target, nothing_chosen,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ExportRequest {
    to: String,
    /// For Tabletop Simulator: the web address or the path of the folder that will hold the files.
    url: Option<String>,
    ink_limit: Option<String>,
    #[serde(flatten)]
    order: PrintRequest,
}

/// A request that has been read, with its game.
struct Asked {
    project: Project,
    export: ExportOptions,
    options: BuildOptions,
    profile: Option<Entry>,
    url: Option<String>,
}

impl Asked {
    fn read(open: &OpenGame, body: &[u8], job: &Job) -> Result<Self, Report> {
        let upload = Upload::read(body)?;
        let request: ExportRequest = serde_json::from_value(upload.header)
            .map_err(|error| Problem::bad_value(format!("that request cannot be read: {error}")))?;
        let mut export = ExportOptions::new(request.to.parse().map_err(Problem::bad_value)?);
        let percent = |text: &str| whole(text.trim_end_matches('%'));
        export.ink_limit = parsed("inkLimit", &request.ink_limit, percent)?;
        let profile = upload.files.first().map(|file| {
            let files = MemoryFiles::from_iter([(&file.name, file.bytes)]);
            Store::Memory(Arc::new(files)).entry(&file.name)
        });
        let project = request.order.read_game(open);
        let options = request.order.options(open, &project.game, job)?;
        Ok(Self {
            project,
            export,
            options,
            profile,
            url: request.url,
        })
    }

    fn prepare(&self) -> Result<Export<'_>, Report> {
        (self.project).prepare_export(&self.export, self.profile.as_ref(), &self.options)
    }

    /// `None` unless the export has to say where its pictures are.
    fn home(&self) -> Result<Option<PictureHome>, Problem> {
        if self.export.target != Target::TabletopSimulator {
            return Ok(None);
        }
        let why = "Tabletop Simulator needs the web address, or the whole path, of the folder \
                   that you will put the pictures in";
        let typed = given(&self.url).ok_or_else(|| refusal("url", why.into()))?;
        let home = PictureHome::typed(typed).map_err(|problem| {
            let advice = "give a folder's web address, or its whole path on this computer";
            problem.about("url").help(advice)
        });
        home.map(Some)
    }
}

fn made<'a>(export: &'a Export) -> Vec<&'a Proof<'a>> {
    let proofs = export.preflight.proofs.iter();
    proofs.filter(|proof| proof.set.copies() > 0).collect()
}

/// On the page every set is asked for by name, so one that cannot be made this way is only left
/// out, as long as another can be made.
fn verdict<'a>(open: &OpenGame, export: &'a Export, home: Option<Problem>) -> Verdict<'a> {
    let made = made(export);
    let mut more = export.left_out.clone();
    if !made.is_empty() {
        for problem in &mut more {
            problem.0.severity = Severity::Warning;
        }
    }
    more.extend(home);
    Verdict::new(
        open,
        &export.preflight,
        &made,
        Report::new(more, Vec::new()),
    )
}

/// What the ZIP would hold, and what stands in its way. Nothing is drawn.
pub(in crate::app) fn export_plan(open: &OpenGame, body: &[u8]) -> Result<Value, Report> {
    let asked = Asked::read(open, body, &Job::default())?;
    let export = asked.prepare()?;
    let sets = made(&export).into_iter().map(|Proof { set, .. }| {
        json!({
            "id": set.id,
            "title": set.title,
            "contents": counted(set.copies(), set.kind.noun()),
            "product": export.product(set),
        })
    });
    let mut answer = json!({ "sets": Value::from_iter(sets) });
    verdict(open, &export, asked.home().err()).add_to(&mut answer);
    Ok(answer)
}

/// A line of JSON with the warnings that only drawing finds, and then the ZIP.
pub(in crate::app) fn export(open: &OpenGame, body: &[u8], job: &Job) -> Result<Vec<u8>, Report> {
    let asked = Asked::read(open, body, job)?;
    let home = asked.home()?;
    let export = asked.prepare()?;
    verdict(open, &export, None).admit(asked.options.draft)?;
    if made(&export).is_empty() {
        return Err(nothing_chosen());
    }
    let (files, found) = export.files(home.as_ref())?;
    let mut answer = archive::zip(files)?;
    let line = format!("{}\n", json!({ "warnings": problems::listed(&found) }));
    answer.splice(..0, line.into_bytes());
    Ok(answer)
}
