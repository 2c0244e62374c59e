//! The pages of the PDF, as the page shows them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::errors::Verdict;
use super::printer;
use super::request::PrintRequest;
use crate::app::job::Job;
use crate::app::open_game::OpenGame;
use crate::app::pictures::Subject;
use crate::assets::fonts::FontBook;
use crate::base::digest::Digest;
use crate::base::names::counted;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::check::Proof;
use crate::impose::{Imposed, Page, PageSide};
use crate::model::artwork::Faces;
use crate::model::print::Settings;
use crate::project::{PictureCheck, PlannedPdf, Preflight, Printout};

/// The PDF has them all; a page of more would only be slow.
const MOST_PAGES_SHOWN: usize = 600;

pub(in crate::app) fn sheets(open: &OpenGame, order: &PrintRequest) -> Result<Value, Report> {
    let project = order.read_game(open);
    let options = order.options(open, &project.game, &Job::default())?;
    let printout = Printout::new(project.preflight(&options, PictureCheck::Skimmed)?);
    let Printout { preflight, laid } = &printout;
    let settings = &preflight.settings;
    let mut shown = Shown {
        preflight,
        fonts: Arc::new(FontBook::new(project.files())),
        subjects: Vec::new(),
    };
    let pdfs = printout.plan();
    let mut sets = Vec::new();
    for pdf in &pdfs {
        let own = &laid[pdf.sets.clone()];
        for (imposed, numbers) in own.iter().zip(page_numbers(own, settings)) {
            sets.push(shown.set(imposed, &numbers, pdf));
        }
    }
    open.pictures.keep_sheets(&order.tab, shown.subjects);

    let saved = printer::saved(open)?;
    let paper = settings.paper;
    let mut answer = json!({
        "paper": paper.to_string(),
        "size": [paper.0.width, paper.0.height],
        "sets": sets,
        "pdfs": pdfs.len(),
        "sheetsSaved": preflight.sheets_saved,
        "cutFiles": pdfs.iter().map(|pdf| pdf.cut_files.len()).sum::<usize>(),
        "isCalibrated": saved.offset.is_some() || saved.scale.is_some() || saved.margin.is_some(),
    });
    let made = preflight.proofs_of(laid);
    Verdict::new(open, preflight, &made, Report::default()).add_to(&mut answer);
    Ok(answer)
}

/// The number that each page of each set has in their PDF.
fn page_numbers(sets: &[Imposed], settings: &Settings) -> Vec<Vec<usize>> {
    let comes_last = |page: &Page| settings.has_all_backs_last() && page.side == PageSide::Back;
    let pages = sets.iter().flat_map(|imposed| &imposed.pages);
    let mut counts = [0, pages.filter(|page| !comes_last(page)).count()];
    let mut number = |page: &Page| {
        let count = &mut counts[usize::from(comes_last(page))];
        *count += 1;
        *count
    };
    sets.iter()
        .map(|imposed| imposed.pages.iter().map(&mut number).collect())
        .collect()
}

/// Describes sets, and gathers the pictures that the descriptions name.
struct Shown<'a> {
    preflight: &'a Preflight<'a>,
    fonts: Arc<FontBook>,
    subjects: Vec<(Digest, Subject)>,
}

impl Shown<'_> {
    fn set(&mut self, imposed: &Imposed, numbers: &[usize], pdf: &PlannedPdf) -> Value {
        let preflight = self.preflight;
        let alone = std::slice::from_ref(imposed);
        let proofs = preflight.proofs_of(alone);
        let contents = contents(&proofs);
        let faces = Arc::new(preflight.faces_of(imposed).into_owned());
        let mut pages = Vec::new();
        for (index, page) in imposed.pages.iter().enumerate().take(MOST_PAGES_SHOWN) {
            let digest = digest(page, &faces);
            let cuts = imposed.cut_lines.get(page.sheet);
            let cuts = cuts.filter(|_| page.side == PageSide::Front);
            pages.push(json!({
                "label": label(imposed, index),
                "picture": digest.to_string(),
                "number": numbers[index],
                "cutFile": cuts.map(|lines| lines.number),
            }));
            let subject = Subject::Sheet(Arc::new(page.clone()), faces.clone(), self.fonts.clone());
            self.subjects.push((digest, subject));
        }
        let problems = proofs.iter().flat_map(|proof| &proof.problems);
        let remarks = problems.filter(|problem| problem.0.code == Code::BookletReflowed);
        let runs = numbers.chunk_by(|one, next| one + 1 == *next);
        json!({
            "id": proofs[0].set.id,
            "title": preflight.title_of(imposed),
            "summary": format!("{contents} on {}", counted(imposed.sheets, "sheet")),
            "sheets": imposed.sheets,
            "advice": preflight.advice(alone).join(" "),
            "remarks": Vec::from_iter(remarks.map(Problem::message)),
            "pages": pages,
            "morePages": imposed.pages.len().saturating_sub(MOST_PAGES_SHOWN),
            "pageRuns": Vec::from_iter(runs.map(|run| [run[0], run[run.len() - 1]])),
            "file": format!("{}.pdf", pdf.stem),
        })
    }
}

/// Such as `72 cards, 9 tiles`.
fn contents(proofs: &[&Proof]) -> String {
    let mut kinds = Vec::<(usize, &str)>::new();
    for Proof { set, .. } in proofs {
        let noun = set.kind.noun();
        match kinds.iter_mut().find(|(_, other)| *other == noun) {
            Some((count, _)) => *count += set.copies(),
            None => kinds.push((set.copies(), noun)),
        }
    }
    Vec::from_iter(kinds.iter().map(|(count, noun)| counted(*count, noun))).join(", ")
}

fn label(imposed: &Imposed, index: usize) -> String {
    let page = &imposed.pages[index];
    let is_one_sided = imposed.sheets == imposed.pages.len();
    let sheet = 1 + if is_one_sided { index } else { page.sheet };
    let side = match page.side {
        PageSide::Front => "front",
        PageSide::Back => "back",
    };
    let blank = if page.placements.is_empty() {
        ", left blank"
    } else {
        ""
    };
    format!("Sheet {sheet}, {side}{blank}")
}

/// The same for pages that look the same.
fn digest(page: &Page, faces: &Faces) -> Digest {
    let artwork = page
        .placements
        .iter()
        .filter_map(|placement| faces.get(&(placement.piece, placement.role)));
    let start = artwork.fold(Digest::default(), |digest, artwork| {
        digest.and(artwork.digest)
    });
    let placed = page.placements.iter().fold(start, |digest, placement| {
        let outline = placement
            .outline
            .as_ref()
            .map_or(placement.window, |outline| outline.bounds());
        digest
            .transform(placement.transform)
            .rect(placement.window)
            .rect(outline)
    });
    let marks = format!("{:?}", page.marks);
    placed
        .floats(&[page.size.width, page.size.height])
        .transform(page.correction)
        .bytes(marks)
}
