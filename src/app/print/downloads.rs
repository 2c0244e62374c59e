//! The files that `build` and `calibrate` would write for the same choices.

use super::errors::Verdict;
use super::request::PrintRequest;
use crate::app::archive;
use crate::app::job::Job;
use crate::app::open_game::OpenGame;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::impose::TypedIn;
use crate::project::{self, BuildOptions, NamedBytes, PictureCheck, Printout, Project};

/// The one PDF, as with `--combine` if there are several sets.
pub(in crate::app) fn pdf(
    open: &OpenGame,
    mut order: PrintRequest,
    job: &Job,
) -> Result<Vec<u8>, Report> {
    order.apart = false;
    let project = order.read_game(open);
    let options = order.options(open, &project.game, job)?;
    let printout = checked(open, &project, &options)?;
    let pdf = drawn(&project, &printout, &options, job)?.pop();
    Ok(pdf.unwrap_or_default().1)
}

/// A ZIP of the PDFs and their cut files.
pub(in crate::app) fn pdfs(
    open: &OpenGame,
    order: &PrintRequest,
    job: &Job,
) -> Result<Vec<u8>, Report> {
    let project = order.read_game(open);
    let options = order.options(open, &project.game, job)?;
    let printout = checked(open, &project, &options)?;
    let pdfs = drawn(&project, &printout, &options, job)?;
    Ok(archive::zip(pdfs.into_iter().chain(cuts_of(&printout)))?)
}

/// A ZIP of the cut files alone, which need no drawing.
pub(in crate::app) fn cut_files(
    open: &OpenGame,
    order: &PrintRequest,
    job: &Job,
) -> Result<Vec<u8>, Report> {
    let project = order.read_game(open);
    let options = order.options(open, &project.game, job)?;
    let files = cuts_of(&checked(open, &project, &options)?);
    if files.is_empty() {
        let problem = Problem::error(Code::NothingToPrint, "no machine cuts these sheets");
        return Err(problem.into());
    }
    Ok(archive::zip(files)?)
}

pub(in crate::app) fn calibration(
    open: &OpenGame,
    order: &PrintRequest,
) -> Result<Vec<u8>, Report> {
    let print = order.print_options(open)?;
    Ok(project::calibration_pdf(&print, TypedIn::Page)?)
}

fn checked<'a>(
    open: &OpenGame,
    project: &'a Project,
    options: &BuildOptions,
) -> Result<Printout<'a>, Report> {
    let printout = Printout::new(project.preflight(options, PictureCheck::Skimmed)?);
    let Printout { preflight, laid } = &printout;
    Verdict::new(
        open,
        preflight,
        &preflight.proofs_of(laid),
        Report::default(),
    )
    .admit(options.draft)?;
    if laid.is_empty() {
        return Err(project::nothing_chosen());
    }
    Ok(printout)
}

fn drawn(
    project: &Project,
    printout: &Printout,
    options: &BuildOptions,
    job: &Job,
) -> Result<Vec<NamedBytes>, Report> {
    printout.pdfs(options).map_err(|problem| {
        // A damaged picture is found only as it is drawn, and a closer check names its pieces.
        let closer = (!job.is_cancelled() && !options.draft).then(|| project.check(options));
        closer
            .filter(Report::has_errors)
            .unwrap_or_else(|| problem.into())
    })
}

fn cuts_of(printout: &Printout) -> Vec<NamedBytes> {
    let files = printout.plan().into_iter().flat_map(|pdf| pdf.cut_files);
    files.map(|file| (file.name, file.bytes)).collect()
}
