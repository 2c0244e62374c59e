//! Sorts the pages of a PDF into sheets, each with its fronts and perhaps its backs.

use std::sync::Arc;

use rayon::prelude::*;

use super::options::{Numbers, SourceBacks, Stated};
use super::pages::{self, Page};
use super::slot::Slot;
use super::{backs, remarks};
use crate::assets::files::Entry;
use crate::assets::pdf::{Axis, Document};
use crate::base::limits;
use crate::base::names::counted;
use crate::base::problem::{Advice, Code, Problem, hint};

/// The pages of a PDF that were chosen.
pub(super) struct Source {
    pub document: Arc<Document>,
    pub pages: Vec<Page>,
}

impl Source {
    pub fn read(file: &Entry, stated: &Stated) -> Result<Self, Problem> {
        let bytes = file.read_up_to(limits::FILE_BYTES)?;
        let document = Document::open(file.shown(), bytes.into_owned())?;
        let backs = match &stated.backs {
            Some(SourceBacks::Pages(backs)) => Some(backs),
            _ => None,
        };
        let count = document.pages();
        for (option, numbers) in [("pages", stated.pages.as_ref()), ("source-backs", backs)] {
            if let Some(number) = numbers.and_then(|numbers| numbers.past(count)) {
                let pages = counted(count, "page");
                let message = format!("there is no page {number}: {} has {pages}", file.shown());
                let help = hint!["change ", Advice::option(option)];
                return Err(Problem::error(Code::BadValue, message).help(help));
            }
        }
        let is_chosen = |index: &usize| {
            let names = |numbers: &Numbers| numbers.contains(index + 1);
            stated.pages.as_ref().is_none_or(names) || backs.is_some_and(names)
        };
        let indexes: Vec<usize> = (0..count).filter(is_chosen).collect();
        Ok(Self {
            pages: pages::read(&document, &indexes, stated)?,
            document: Arc::new(document),
        })
    }
}

pub(super) struct Sides {
    pub sheets: Vec<SheetSides>,
    /// The PDF that has the backs, if it is another.
    pub other: Option<Source>,
    pub has_backs: bool,
}

pub(super) struct SheetSides {
    /// Its place among the source's pages.
    pub front: usize,
    pub back: Option<BackPage>,
}

pub(super) struct BackPage {
    pub place: usize,
    /// Cut to suit its fronts.
    pub page: Page,
    /// How the sheet is turned over. With none, the page's one design is the back of every card.
    pub flip: Option<Axis>,
}

impl SheetSides {
    /// The back of each card of `front`.
    pub fn backs(&self, front: &Page) -> Vec<Option<&Slot>> {
        match &self.back {
            Some(BackPage {
                page,
                flip: Some(flip),
                ..
            }) => backs::behind(front, page, *flip),
            back => {
                let design = back
                    .as_ref()
                    .and_then(|back| backs::only_design(&back.page));
                front.cards().map(|_| design).collect()
            }
        }
    }
}

impl Sides {
    pub fn sort(source: &Source, file: &Entry, stated: &Stated) -> Result<Self, Problem> {
        let pages = &source.pages;
        let mut other = None;
        let places = match &stated.backs {
            None | Some(SourceBacks::None) => Vec::new(),
            Some(SourceBacks::LongEdge) => return Self::alternating(source, true),
            Some(SourceBacks::ShortEdge) => return Self::alternating(source, false),
            Some(SourceBacks::Last) => backs::last(pages),
            Some(SourceBacks::Pages(numbers)) => (0..pages.len())
                .filter(|place| numbers.contains(pages[*place].index + 1))
                .collect(),
            Some(SourceBacks::File(path)) => {
                let backs = other.insert(backs_file(&file.store.entry(path), stated)?);
                (0..backs.pages.len()).collect()
            }
        };
        let is_back = |place: &usize| other.is_none() && places.binary_search(place).is_ok();
        let fronts = (0..pages.len()).filter(|place| pages[*place].has_cards() && !is_back(place));
        let fronts: Vec<usize> = fronts.collect();
        let back_source = other.as_ref().unwrap_or(source);
        let is_paired = places.len() == fronts.len();
        let designs = places
            .iter()
            .map(|place| backs::only_design(&back_source.pages[*place]));
        let designs: Option<Vec<&Slot>> = designs.collect();
        let are_alike = designs.is_some_and(|all| all.iter().all(|one| one.looks_like(all[0])));
        let has_backs = !matches!(stated.backs, None | Some(SourceBacks::None));
        if fronts.is_empty() || (has_backs && places.is_empty()) {
            return Err(remarks::one_sided(source.document.name()));
        }
        if !(is_paired || places.len() == 1 || are_alike) {
            return Err(remarks::uneven(fronts.len(), places.len()));
        }
        let sheet = |(number, &front): (usize, &usize)| {
            let Some(&place) = places.get(if is_paired { number } else { 0 }) else {
                return Ok(SheetSides { front, back: None });
            };
            let fronts = &pages[front];
            let page = &back_source.pages[place];
            let page = backs::recut(&back_source.document, page, fronts, Axis::Across)?;
            let is_common = backs::only_design(&page).is_some()
                && (!is_paired || page.slots.len() == 1 || places.len() == 1);
            let flip = (!is_common).then(|| backs::best_flip(fronts, &page));
            let back = Some(BackPage { place, page, flip });
            Ok(SheetSides { front, back })
        };
        let sheets: Vec<Result<_, Problem>> = fronts.par_iter().enumerate().map(sheet).collect();
        Ok(Self {
            sheets: sheets.into_iter().collect::<Result<_, _>>()?,
            has_backs,
            other,
        })
    }

    fn alternating(source: &Source, is_long_edge: bool) -> Result<Self, Problem> {
        let sheet = |&(front, back): &backs::Pair| {
            let fronts = &source.pages[front];
            // Where each page is one card, its back is the right way up whatever its shape.
            let flip = match fronts.slots.len() {
                1 if is_long_edge && fronts.slots[0].cut.area() > fronts.size.area() / 3.0 => {
                    Axis::Across
                }
                _ => backs::flip(fronts.size, is_long_edge),
            };
            let back = back.map(|place| {
                let page = backs::recut(&source.document, &source.pages[place], fronts, flip)?;
                let flip = Some(flip);
                Ok::<_, Problem>(BackPage { place, page, flip })
            });
            let back = back.transpose()?;
            Ok(SheetSides { front, back })
        };
        let pairs = backs::alternating(&source.pages);
        let sheets: Vec<Result<_, Problem>> = pairs.par_iter().map(sheet).collect();
        Ok(Self {
            sheets: sheets.into_iter().collect::<Result<_, _>>()?,
            other: None,
            has_backs: true,
        })
    }

    pub fn remarks(&self, source: &Source, stated: &Stated) -> Vec<Problem> {
        let name = source.document.name();
        let mut is_used = vec![false; source.pages.len()];
        for sheet in &self.sheets {
            is_used[sheet.front] = true;
            if let Some(back) = sheet.back.as_ref().filter(|_| self.other.is_none()) {
                is_used[back.place] = true;
            }
        }
        let pages = source.pages.iter().zip(is_used);
        let unused = pages.filter(|(page, is_used)| !is_used && !page.has_cards());
        let unused: Vec<&Page> = unused.map(|(page, _)| page).collect();
        let fronts = self.sheets.iter().map(|sheet| &source.pages[sheet.front]);
        let fronts: Vec<&Page> = fronts.collect();
        let backs = self
            .sheets
            .iter()
            .filter_map(|sheet| Some(&sheet.back.as_ref()?.page));
        let backs = backs.clone().next().map(|_| {
            let file = self
                .other
                .as_ref()
                .map(|other| format!(" of {}", other.document.name()));
            format!(
                "backs on {}{}",
                remarks::page_list(backs),
                file.unwrap_or_default()
            )
        });
        let mut problems = vec![remarks::found(name, &fronts, backs)];
        problems.extend(remarks::doubts(name, &fronts, &unused));
        if stated.backs.is_none() {
            problems.extend(remarks::unstated_backs(name, &source.pages));
        }
        problems
    }
}

/// All of its pages are read, and nothing that is stated of the fronts is taken to hold for it.
fn backs_file(file: &Entry, stated: &Stated) -> Result<Source, Problem> {
    if file.ending() != "pdf" {
        let message = format!("`{}` is neither a PDF nor a place for backs", file.shown());
        return Err(Problem::error(Code::BadValue, message).help(hint![
            "give ",
            Advice::option("source-backs"),
            " long-edge, short-edge, last, none, pages or a PDF; a picture goes with ",
            Advice::option("back")
        ]));
    }
    let bleed = stated.bleed;
    Source::read(
        file,
        &Stated {
            bleed,
            ..Stated::default()
        },
    )
}
