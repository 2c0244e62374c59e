//! The chosen cards as sets, one for each size.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::card::SourceCard;
use super::options::{ProxyOptions, SLIP_CLEARANCE};
use super::source::CardPool;
use super::{choose, columns, look, scans};
use crate::assets::files::{Files, Store};
use crate::base::geometry::Shape;
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem, Severity};
use crate::base::units::{Length, POKER, Size};
use crate::load::pdf::PdfPage;
use crate::load::scan;
use crate::model::bleed;
use crate::model::fields::Field;
use crate::model::game::{Game, Kind, Origin, Piece, Set};

pub(crate) struct Deck {
    /// What went wrong is among its problems.
    pub game: Game,
    /// Those that [`Origin::folder`] counts.
    pub folders: Vec<Files>,
    /// Of the PDFs among the sources.
    pub pages: Vec<PdfPage>,
}

/// The cards that the options ask for, each with its count.
pub(super) fn chosen(
    pool: &CardPool,
    store: &Store,
    options: &ProxyOptions,
    problems: &mut Vec<Problem>,
) -> Vec<SourceCard> {
    if pool.is_broken() {
        return Vec::new();
    }
    problems.extend(columns::unknown(pool, &options.fields));
    let mut cards = choose::cards(pool, store, options, problems);
    // The picture that goes on every back is not also a card.
    let back = options.back.as_ref().filter(|_| !options.is_listed());
    if let Some(back) = back.and_then(|back| store.entry(back).real()) {
        cards.retain(|card| {
            scans::file_of(card, &pool.folders).is_none_or(|front| front.path() != back.path())
        });
    }
    cards
}

/// `of_choice` is what was wrong in choosing the `cards`.
pub(super) fn assemble(
    mut pool: CardPool,
    mut cards: Vec<SourceCard>,
    store: &Store,
    options: &ProxyOptions,
    of_choice: Vec<Problem>,
) -> Deck {
    let mut problems = Vec::new();
    let size = options
        .size
        .as_deref()
        .and_then(|text| card_size(text).map_err(|why| problems.push(why)).ok());
    let bleed = options.bleed.map(Length::mm);
    problems.extend(bleed.and_then(impossible_bleed));
    problems.extend(of_choice);
    problems.splice(..0, bearing_on(&cards, options, pool.problems));
    look::apply(&mut cards, &mut pool.folders, store, options, &mut problems);

    // Cards of no known size go with the others, as they will be shuffled together.
    let usual = cards.iter().find_map(|card| card.size).unwrap_or(POKER);
    let clearance = options.clearance();
    let mut sets = Vec::new();
    let mut ids = FxHashSet::default();
    for card in cards {
        let Size { width, height } = size.or(card.size).unwrap_or(usual);
        let deck = deck_for(Size::new(width - clearance, height - clearance), &mut sets);
        deck.pieces.push(finished(card, bleed, &mut ids));
    }
    for set in sets.iter_mut() {
        set.read_keys = pool.read_keys.clone();
        let card = Size::new(set.size.width + clearance, set.size.height + clearance);
        scan::fit_all(set, scan::Owner::Proxy(card), &pool.folders);
    }
    problems.extend(too_many(&sets));
    if options.slips {
        pool.print.low_ink = Some(true);
    }
    pool.print.combine = None;
    pool.print.fill = None;
    if pool.folders.is_empty() {
        pool.folders.push(Files::built_ins_only());
    }
    let title = if let [only] = &*pool.titles {
        only.clone()
    } else {
        "Proxies".into()
    };
    Deck {
        game: Game {
            id: String::new(),
            title,
            has_slips: options.slips,
            print: pool.print,
            sets,
            problems,
            ..Game::default()
        },
        folders: pool.folders,
        pages: pool.pdfs.pages,
    }
}

pub(super) fn card_size(text: &str) -> Result<Size, Problem> {
    let size = Size::of_piece(text).map_err(Problem::bad_value)?;
    let least = limits::PIECE_MM.start() + SLIP_CLEARANCE;
    let most = *limits::PIECE_MM.end();
    if [size.width, size.height]
        .iter()
        .all(|side| (least..=most).contains(side))
    {
        Ok(size)
    } else {
        Err(
            Problem::error(Code::PastLimit, format!("a card cannot be {size}"))
                .help(format!("a side is {least} to {most} mm")),
        )
    }
}

pub(super) fn impossible_bleed(mm: f32) -> Option<Problem> {
    (!(0.0..=bleed::MOST_STATED).contains(&mm)).then(|| {
        Problem::error(Code::BadValue, format!("the bleed cannot be {mm} mm"))
            .help(format!("give a length from 0 to {} mm", bleed::MOST_STATED))
    })
}

/// The sources' problems, but for those of cards that are not printed, and of what the options
/// settle.
fn bearing_on(
    cards: &[SourceCard],
    options: &ProxyOptions,
    mut problems: Vec<Problem>,
) -> Vec<Problem> {
    let is_listed = options.is_listed();
    problems.retain(|problem| match problem.0.code {
        // A game's pictures are fitted again, at the proxies' size.
        Code::BleedFound | Code::BleedUnsure => problem.0.pieces.is_empty(),
        Code::BackAsFront => !is_listed,
        Code::ScanPassedOver => problem.severity() == Severity::Note || options.back.is_none(),
        _ => true,
    });
    let printed: FxHashSet<_> = cards
        .iter()
        .map(|card| card.piece.place.identity())
        .collect();
    problems.retain_mut(|problem| {
        let pieces = &mut problem.0.pieces;
        let is_general = pieces.is_empty();
        pieces.retain(|piece| {
            printed.contains(&piece.place.identity())
                && !(is_listed && piece.field.as_deref() == Some("count"))
        });
        is_general || !pieces.is_empty()
    });
    problems
}

/// Cards of another size cannot share a sheet, so they get a deck of their own.
fn deck_for(size: Size, sets: &mut Vec<Set>) -> &mut Set {
    let known = sets.iter().position(|set| set.size == size);
    let index = known.unwrap_or(sets.len());
    if known.is_none() {
        sets.push(Set {
            id: if index == 0 {
                "proxy".into()
            } else {
                format!("proxy-{}", index + 1)
            },
            title: "Proxies".into(),
            kind: Kind::Deck,
            size,
            shape: Shape::Square,
            pieces: Vec::new(),
            place: Place::Nowhere,
            read_keys: BTreeSet::new(),
            problems: Vec::new(),
        });
    }
    &mut sets[index]
}

/// The card's piece, with an id that no other source has taken.
fn finished(
    SourceCard {
        mut piece,
        folder,
        count_place,
        ..
    }: SourceCard,
    bleed: Option<f32>,
    ids: &mut FxHashSet<String>,
) -> Piece {
    let stem = if piece.id.is_empty() {
        "card".into()
    } else {
        piece.id
    };
    piece.id = if ids.contains(&stem) {
        format!("{stem}-copy-{}", ids.len())
    } else {
        stem
    };
    ids.insert(piece.id.clone());
    piece
        .fields
        .set(Field::new("count", piece.count, count_place));
    piece.origin = Arc::new(Origin {
        folder,
        bleed: bleed.or(piece.origin.bleed),
        ..Origin::clone(&piece.origin)
    });
    piece
}

fn too_many(sets: &[Set]) -> Option<Problem> {
    let copies: usize = sets.iter().map(Set::copies).sum();
    (copies as u64 > limits::COPIES).then(|| {
        Problem::error(
            Code::PastLimit,
            format!(
                "that is {copies} cards, and the limit is {}",
                limits::COPIES
            ),
        )
        .help("give a list of the cards that you need")
    })
}
