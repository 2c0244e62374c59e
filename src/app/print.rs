//! The sheets as they will print, and the PDF of them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::open_game::OpenGame;
use super::pictures::{PictureUse, Subject};
use super::problems;
use crate::assets::fonts::FontBook;
use crate::base::digest::Digest;
use crate::base::names::counted;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::impose::{Page, PageSide};
use crate::model::artwork::Faces;
use crate::model::game::Game;
use crate::model::print::{Backs, Paper, PrintOptions};

use crate::project::{BuildOptions, PictureCheck};

/// The PDF has them all; a page of more would only be slow.
const MOST_PAGES_SHOWN: usize = 600;

/// What to print, and how. What is left out is as the command line and the game have it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct PrintRequest {
    paper: Option<String>,
    backs: Option<String>,
    low_ink: Option<bool>,
    /// Whether to print despite errors, with each faulty piece marked.
    draft: bool,
    /// The ids of the sets; all of them if empty.
    sets: Vec<String>,
    /// For a set that is not wanted whole, the ids of its pieces.
    pieces: BTreeMap<String, BTreeSet<String>>,
}

impl PrintRequest {
    fn options(&self, open: &OpenGame) -> Result<BuildOptions, Problem> {
        let chosen = PrintOptions {
            paper: self
                .paper
                .as_deref()
                .map(str::parse)
                .transpose()
                .map_err(Problem::bad_value)?,
            backs: self
                .backs
                .as_deref()
                .map(str::parse)
                .transpose()
                .map_err(Problem::bad_value)?,
            low_ink: self.low_ink,

            ..PrintOptions::default()
        };
        Ok(BuildOptions {
            print: chosen.or(&open.options.print),
            sets: self.sets.clone(),
            picked: self.pieces.clone(),
            draft: self.draft,
            ..open.options.clone()
        })
    }
}

/// What the page offers, and what it starts with.
pub(super) fn choices(open: &OpenGame, game: &Game) -> Value {
    let print = open.options.print.or(&game.print);
    let paper = PrintOptions {
        paper: print.paper,
        ..PrintOptions::default()
    }
    .resolve()
    .map(|settings| settings.paper);
    let mut papers = Paper::named();
    papers.extend(paper.clone().ok().filter(|paper| !papers.contains(paper)));
    json!({
        "papers": papers.iter().map(Paper::to_string).collect::<Vec<_>>(),
        "paper": paper.map(|paper| paper.to_string()).unwrap_or_default(),
        "backs": match print.backs.unwrap_or_default() {
            Backs::LongEdge => "long-edge",
            Backs::ShortEdge => "short-edge",
            Backs::Separate => "separate",
            Backs::Fold => "fold",
            Backs::None => "none",
        },
        "lowInk": print.low_ink.unwrap_or_default(),
    })
}

pub(super) fn sheets(open: &OpenGame, order: &PrintRequest) -> Result<Value, Report> {
    let project = open.read();
    let options = order.options(open)?.for_one_pdf(&project.game);
    let mut preflight = project.preflight(&options, PictureCheck::Skimmed)?;
    let laid = preflight.impose();
    let fonts = Arc::new(FontBook::new(project.files()));
    let mut sets = Vec::new();
    let mut subjects = Vec::new();
    for imposed in laid {
        let alone = std::slice::from_ref(&imposed);
        let proofs = preflight.proofs_of(alone);
        let contents = proofs
            .iter()
            .map(|proof| counted(proof.set.copies(), proof.set.kind.noun()));
        let contents = Vec::from_iter(contents).join(", ");
        let title = preflight.title_of(&imposed);
        let advice = preflight.advice(alone).join(" ");
        let faces = Arc::new(preflight.faces_of(&imposed).into_owned());
        let is_one_sided = imposed.sheets == imposed.pages.len();
        let mut pages = Vec::new();
        let more_pages = imposed.pages.len().saturating_sub(MOST_PAGES_SHOWN);
        for (page, number) in imposed.pages.into_iter().zip(1..=MOST_PAGES_SHOWN) {
            let digest = digest(&page, &faces);
            let side = if page.side == PageSide::Front {
                "front"
            } else {
                "back"
            };
            let blank = if page.placements.is_empty() {
                ", left blank"
            } else {
                ""
            };
            let sheet = if is_one_sided { number } else { page.sheet + 1 };
            let label = format!("Sheet {sheet}, {side}{blank}");
            pages.push(json!({ "label": label, "picture": digest.to_string() }));
            subjects.push((
                digest,
                Subject::Sheet(Arc::new(page), faces.clone(), fonts.clone()),
            ));
        }
        sets.push(json!({
            "id": proofs[0].set.id,
            "title": title,
            "summary": format!("{contents} on {}", counted(imposed.sheets, "sheet")),
            "sheets": imposed.sheets,
            "advice": advice,
            "pages": pages,
            "morePages": more_pages,
        }));
    }
    open.pictures.keep(PictureUse::Sheets, subjects);
    let errors = preflight
        .report()
        .problems()
        .iter()
        .filter(|problem| problem.is_error())
        .cloned()
        .collect::<Vec<_>>();
    let paper = preflight.settings.paper;
    Ok(json!({
        "paper": paper.to_string(),
        "size": [paper.0.width, paper.0.height],
        "sets": sets,
        "problems": problems::listed(&Report::new(errors, Vec::new())),
    }))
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

/// The file that `build` would write for the same choices, with `--combine` if there are several
/// sets.
pub(super) fn pdf(open: &OpenGame, order: &PrintRequest) -> Result<Vec<u8>, Report> {
    let mut bytes = Vec::new();
    open.read().write_pdf(&order.options(open)?, &mut bytes)?;
    Ok(bytes)
}
