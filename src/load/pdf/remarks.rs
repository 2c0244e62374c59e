//! What is said of a PDF: the cards that were found, and whatever is in doubt.

use super::backs;
use super::layout::{Evidence, Layout};
use super::options::Stated;
use super::pages::Page;
use super::sizes;
use crate::base::names::counted;
use crate::base::problem::{Advice, Code, Hint, Problem, hint};
use crate::base::units::{self, rounded};

/// Runs of pages, or different grids, past which a message says no more.
const MOST_NAMED: usize = 12;

/// `page 3`, or `pages 1-4, 7`.
pub(super) fn page_list<'a>(pages: impl IntoIterator<Item = &'a Page>) -> String {
    let mut numbers: Vec<usize> = pages.into_iter().map(|page| page.index + 1).collect();
    numbers.sort_unstable();
    numbers.dedup();
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let mut runs: Vec<String> = runs.collect();
    if runs.len() > MOST_NAMED {
        runs.splice(3..runs.len() - 1, ["…".to_owned()]);
    }
    let noun = if numbers.len() == 1 { "page" } else { "pages" };
    format!("{noun} {}", runs.join(", "))
}

fn settling() -> Hint {
    hint![
        "say where the cards are with ",
        Advice::option("pages"),
        ", ",
        Advice::option_with("grid", "3x3"),
        ", ",
        Advice::option("source-size"),
        ", ",
        Advice::option("source-margin"),
        " and ",
        Advice::option("source-gap"),
        ", and look at the result with ",
        Advice::option("show-cuts")
    ]
}

pub(super) fn no_cards(name: &str, pages: &[Page], stated: &Stated) -> Problem {
    let message = match pages.iter().find(|page| !page.is_blank) {
        None => {
            let message = format!("nothing is printed on {} of {name}", page_list(pages));
            return Problem::error(Code::CardsNotFound, message);
        }
        Some(page) if stated.has_layout() => format!(
            "the grid, size, margin and gap that were given make no cards on the pages of {name}, \
             which are {}",
            size(page.size)
        ),
        Some(_) => format!("cannot tell where the cards are in {name}"),
    };
    Problem::error(Code::CardsNotFound, message).help(settling())
}

fn size(size: kurbo::Size) -> units::Size {
    units::Size::new(size.width as f32, size.height as f32)
}

/// The pages, grid and size of the cards, and where their backs are.
pub(super) fn found(name: &str, fronts: &[&Page], backs: Option<String>) -> Problem {
    let mut groups: Vec<(&Layout, Vec<&Page>)> = Vec::new();
    for page in fronts {
        let Some(layout) = &page.layout else { continue };
        let [columns, rows] = layout.grid();
        // A page that is part empty goes with the full ones.
        let same = groups.iter_mut().find(|(known, _)| {
            let [most_columns, most_rows] = known.grid();
            sizes::are_alike(known.size, layout.size)
                && columns <= most_columns
                && rows <= most_rows
        });
        match same {
            Some((_, pages)) => pages.push(page),
            None => groups.push((layout, vec![page])),
        }
    }
    let parts = groups.iter().take(MOST_NAMED).map(|(layout, pages)| {
        let grid = match layout.grid() {
            [1, 1] => "one".into(),
            [columns, rows] => format!("{columns} x {rows}"),
        };
        let pages = page_list(pages.iter().copied());
        format!(
            "{grid} of {} on {pages}, {}",
            size(layout.size),
            layout.evidence.words()
        )
    });
    let parts: Vec<String> = parts.chain(backs).collect();
    let cards = counted(fronts.iter().flat_map(|page| page.cards()).count(), "card");
    let message = format!("found {cards} in {name}: {}", parts.join("; "));
    Problem::note(Code::CardsFound, message).help(hint![
        Advice::option("show-cuts"),
        " draws the cuts and the cards' numbers on the pages"
    ])
}

/// `unused` are the pages that are neither fronts nor backs.
pub(super) fn doubts(name: &str, fronts: &[&Page], unused: &[&Page]) -> Vec<Problem> {
    let mut problems = Vec::new();
    let those = |test: &dyn Fn(&Page, &Layout) -> bool| {
        let passes = |page: &&Page| {
            page.layout
                .as_ref()
                .is_some_and(|layout| test(page, layout))
        };
        let pages: Vec<&Page> = fronts.iter().copied().filter(passes).collect();
        (!pages.is_empty()).then(|| format!("{} of {name}", page_list(pages)))
    };
    if let Some(pages) = those(&|_, layout| !layout.is_sure) {
        let message = format!("the cuts on {pages} are a guess");
        problems.push(
            Problem::warning(Code::CutsUnsure, message)
                .help(hint!["if they are wrong, ", settling()]),
        );
    }
    if let Some(pages) = those(&|page, layout| page.has_more && layout.evidence != Evidence::Stated)
    {
        let message = format!(
            "there is more on {pages} than the cards that were found, and that is not printed"
        );
        problems.push(
            Problem::warning(Code::CutsUnsure, message)
                .help(hint!["if cards are missing, ", settling()]),
        );
    }
    let assumed = fronts
        .iter()
        .find_map(|page| page.layout.as_ref()?.assumed_bleed);
    if let Some((bleed, pages)) = assumed.zip(those(&|_, layout| layout.assumed_bleed.is_some())) {
        let message = format!(
            "the cards on {pages} are a standard size and {} mm of bleed, so they are cut inside that",
            rounded(bleed as f32, 1)
        );
        let help = hint![
            "if they have no bleed, add ",
            Advice::option_with("bleed", "0mm")
        ];
        problems.push(Problem::note(Code::BleedFound, message).help(help));
    }
    if unused.iter().any(|page| !page.is_blank) {
        let pages = page_list(unused.iter().copied().filter(|page| !page.is_blank));
        let message = format!("left out {pages} of {name}, where no cards were found");
        let help = hint![
            "rules can be printed from the PDF itself; otherwise, ",
            settling()
        ];
        problems.push(Problem::warning(Code::CardsNotFound, message).help(help));
    }
    problems
}

pub(super) fn unstated_backs(name: &str, pages: &[Page]) -> Option<Problem> {
    let way = backs::suspected(pages)?;
    let which = if way == "last" {
        "the last page"
    } else {
        "every second page"
    };
    let odd_pages = pages
        .iter()
        .step_by(2)
        .map(|page| (page.index + 1).to_string());
    let way = match way {
        backs::BACKS_FIRST => odd_pages.collect::<Vec<_>>().join(","),
        way => way.to_owned(),
    };
    let message = format!("{which} of {name} looks like backs, but is printed as more cards");
    Some(Problem::warning(Code::BacksUnsure, message).help(hint![
        "to put them behind the fronts, add ",
        Advice::option_with("source-backs", way),
        "; if they are no backs, add ",
        Advice::option_with("source-backs", "none")
    ]))
}

pub(super) fn backless(name: &str, cards: usize, pages: &[&Page]) -> Problem {
    let message = format!(
        "found no back for {} on {} of {name}",
        counted(cards, "card"),
        page_list(pages.iter().copied())
    );
    Problem::warning(Code::BacksUnsure, message).help(hint![
        "see with ",
        Advice::option("show-cuts"),
        " whether ",
        Advice::option("source-backs"),
        " and ",
        Advice::option("pages"),
        " are right"
    ])
}

pub(super) fn one_sided(name: &str) -> Problem {
    let message = format!("{name} has too few pages of cards for both fronts and backs");
    Problem::error(Code::BacksUnsure, message).help(hint![
        "change ",
        Advice::option("source-backs"),
        " or ",
        Advice::option("pages")
    ])
}

pub(super) fn uneven(fronts: usize, backs: usize) -> Problem {
    let message = format!(
        "there is no telling which of {} of backs goes with which of {} of fronts",
        counted(backs, "page"),
        counted(fronts, "page")
    );
    Problem::error(Code::BacksUnsure, message).help(hint![
        "give one page of backs, or one for each page of fronts, with ",
        Advice::option("source-backs"),
        " and ",
        Advice::option("pages")
    ])
}
