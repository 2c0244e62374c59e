//! What holds for any size, shape, paper, gap, count and flip.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::base::geometry::{BLEED, Transform};
use crate::impose::calibration::calibration;
use crate::impose::page::PageSide;
use crate::model::print::{Offset, Paper, Scale};

fn size(sides: std::ops::Range<f32>) -> impl Strategy<Value = Size> {
    (sides.clone(), sides, any::<bool>())
        .prop_map(|(a, b, square)| Size::new(a, if square { a } else { b }))
}

pub(super) fn any_settings() -> impl Strategy<Value = Settings> {
    let paper = prop_oneof![select(Paper::named()), size(50.0..500.0).prop_map(Paper)];
    let backs = select(vec![
        Backs::LongEdge,
        Backs::ShortEdge,
        Backs::Separate,
        Backs::Fold,
        Backs::None,
    ]);
    let gap = prop_oneof![
        Just(None),
        Just(Some(0.0)),
        (0.0f32..2.0).prop_map(Some),
        (0.0f32..20.0).prop_map(Some)
    ];
    let correction =
        proptest::option::weighted(0.3, (-9.0f32..9.0, -9.0f32..9.0, 0.9f32..1.1, 0.9f32..1.1));
    (paper, backs, gap, any::<bool>(), correction).prop_map(
        |(paper, backs, gap, combine, correction)| {
            let (x, y, across, down) = correction.unwrap_or((0.0, 0.0, 1.0, 1.0));
            let offset = Offset { x, y };
            let scale = Scale { x: across, y: down };
            Settings {
                paper,
                gap,
                combine,
                offset,
                scale,
                ..settings("a4", backs)
            }
        },
    )
}

pub(super) fn rows() -> impl Strategy<Value = Vec<(u32, bool)>> {
    proptest::collection::vec((0u32..14, proptest::bool::weighted(0.7)), 1..5)
}

fn flat_set() -> impl Strategy<Value = Set> {
    let kinds = select(vec![Shape::Square, Shape::Round, Shape::Hex])
        .prop_map(|shape| (Kind::Tokens, shape));
    (
        prop_oneof![Just((Kind::Deck, Shape::Square)), kinds],
        prop_oneof![size(3.0..40.0), size(3.0..200.0)],
        rows(),
    )
        .prop_map(|((kind, shape), size, rows)| set(kind, size, shape, &rows))
}

pub(super) fn any_set() -> impl Strategy<Value = Set> {
    let standees =
        (size(3.0..90.0), 3.0f32..30.0).prop_map(|(size, foot)| (Kind::Standees { foot }, size));
    let dice = (3.0f32..70.0, any::<bool>())
        .prop_map(|(edge, stickers)| (Kind::Dice { stickers }, Size::new(edge, edge)));
    let folded = (prop_oneof![standees, dice], rows())
        .prop_map(|((kind, size), rows)| set(kind, size, Shape::Square, &rows));
    prop_oneof![2 => flat_set(), 1 => folded]
}

/// Where a point of the page ends up once the sheet is turned over or folded, in each way that it
/// may be.
pub(super) fn reflections(settings: &Settings) -> Vec<Transform> {
    let Size { width, height } = settings.paper.0;
    let across = Transform::from_row(-1.0, 0.0, 0.0, 1.0, width, 0.0);
    let down = Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, height);
    match (settings.backs, height >= width) {
        (Backs::Fold, _) => vec![across, down],
        (Backs::ShortEdge, true) | (Backs::LongEdge | Backs::Separate, false) => vec![down],
        _ => vec![across],
    }
}

/// Whether the back's top right corner is behind the front's top left, and so on round the piece.
pub(super) fn is_behind(
    back: &Placement,
    front: &Placement,
    size: Size,
    reflection: Transform,
) -> bool {
    corners(Rect::from_xywh(0.0, 0.0, size.width, size.height).unwrap())
        .into_iter()
        .all(|corner| {
            let seen = mapped(front.transform.post_concat(reflection), corner.x, corner.y);
            seen.distance(mapped(back.transform, size.width - corner.x, corner.y)) < TOLERANCE
        })
}

/// The marks of a page as convex figures, each with whether it is a line.
pub(super) fn mark_figures(page: &Page) -> Vec<(Vec<Point>, bool)> {
    let of = |mark: &Mark| match mark {
        Mark::Line { path, .. } => {
            let strokes = |figure: Vec<Point>| {
                figure
                    .windows(2)
                    .map(|ends| (ends.to_vec(), true))
                    .collect::<Vec<_>>()
            };
            figures(path).into_iter().flat_map(strokes).collect()
        }
        Mark::Fill { path, .. } => figures(path)
            .into_iter()
            .map(|figure| (figure, false))
            .collect(),
        Mark::Label(label) => {
            let text = Rect::from_xywh(
                -label.anchor * label.max_width,
                -0.75 * label.size,
                label.max_width,
                label.size,
            );
            let to_page =
                Transform::from_rotate(label.angle).post_translate(label.at.x, label.at.y);
            vec![(corners(text.unwrap().transform(to_page).unwrap()), false)]
        }
    };
    page.marks.iter().flat_map(of).collect()
}

proptest! {
    #![proptest_config(crate::tests::seeded(300))]

    #[test]
    fn nothing_overlaps_or_leaves_the_page(set in any_set(), settings in any_settings()) {
        let Ok(imposed) = impose("Goblin Market", &set, &settings) else {
            return Ok(());
        };
        for page in &imposed.pages {
            prop_assert_eq!(page.size, settings.paper.0);
            let trims: Vec<_> = page
                .placements
                .iter()
                .map(|face| trim(&set, face))
                .collect();
            for (index, face) in page.placements.iter().enumerate() {
                let (ink, own) = (ink(face), &trims[index]);
                let Transform { sx, kx, ky, sy, .. } = face.transform;
                prop_assert_eq!(sx * sy - kx * ky, 1.0, "mirrored or scaled");
                prop_assert!(
                    margin(own, page.size) > 5.0 - TOLERANCE && margin(&ink, page.size) > 0.0
                );
                let corrected: Vec<_> = own
                    .iter()
                    .map(|at| mapped(page.correction, at.x, at.y))
                    .collect();
                prop_assert!(
                    margin(&corrected, page.size) > 0.0,
                    "corrected off the page"
                );
                let whole = normals(&ink)
                    .all(|axis| span(own, axis).1 < span(&ink, axis).1 + 2.0 * TOLERANCE);
                prop_assert!(whole, "face {} is cut short", index);
                let spoilt = trims
                    .iter()
                    .enumerate()
                    .find(|(other, trim)| *other != index && overlap(&ink, trim));
                prop_assert!(spoilt.is_none(), "face {} prints on {:?}", index, spoilt);
            }
        }
    }

    #[test]
    fn marks_stay_off_the_pieces_and_short_of_the_edge(
        set in any_set(),
        settings in any_settings(),
    ) {
        let Ok(imposed) = impose("Goblin Market", &set, &settings) else {
            return Ok(());
        };
        for page in &imposed.pages {
            prop_assert!(labels(page).len() <= 12);
            let faces: Vec<_> = page
                .placements
                .iter()
                .map(|face| (trim(&set, face), ink(face)))
                .collect();
            for (figure, is_line) in mark_figures(page) {
                prop_assert!(
                    margin(&figure, page.size) > 3.0 - TOLERANCE,
                    "{:?} is at the edge",
                    figure
                );
                // A curve is known only by its ends here.
                let figure = if is_line && set.shape == Shape::Round {
                    &figure[..1]
                } else {
                    &figure
                };
                prop_assert!(
                    !faces.iter().any(|(trim, _)| overlap(figure, trim)),
                    "{:?} is on a piece",
                    figure
                );
                if !is_line && !matches!(set.kind, Kind::Dice { stickers: false }) {
                    prop_assert!(
                        !faces.iter().any(|(_, ink)| overlap(figure, ink)),
                        "a label is on bleed"
                    );
                }
            }
        }
    }

    #[test]
    fn every_copy_is_there_once(set in any_set(), settings in any_settings()) {
        let Ok(imposed) = impose("Goblin Market", &set, &settings) else {
            return Ok(());
        };
        let (mut found, mut wanted) = (BTreeMap::new(), BTreeMap::new());
        for face in imposed.pages.iter().flat_map(|page| &page.placements) {
            *found.entry((face.piece, face.role)).or_insert(0) += 1;
        }
        let prints_backs =
            settings.backs != Backs::None || matches!(set.kind, Kind::Standees { .. });
        for (index, piece) in set
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| piece.count > 0)
        {
            for face in piece
                .faces
                .iter()
                .filter(|face| face.role != Role::Back || prints_backs)
            {
                wanted.insert(
                    (index, face.role),
                    piece.count * if face.role == Role::Foot { 2 } else { 1 },
                );
            }
        }
        prop_assert_eq!(found, wanted);
        if settings.combine && !matches!(settings.backs, Backs::Fold | Backs::None) {
            let order: Vec<_> = imposed
                .pages
                .iter()
                .map(|page| (page.sheet, page.side))
                .collect();
            let wanted: Vec<_> = (0..imposed.sheets)
                .flat_map(|sheet| [(sheet, PageSide::Front), (sheet, PageSide::Back)])
                .collect();
            prop_assert_eq!(order, wanted);
        }
    }

    #[test]
    fn each_back_is_behind_its_front(set in flat_set(), settings in any_settings()) {
        let Ok(Imposed { pages, .. }) = impose("Goblin Market", &set, &settings) else {
            return Ok(());
        };
        for (number, page) in pages
            .iter()
            .enumerate()
            .filter(|_| settings.backs != Backs::None)
        {
            let has_back = |face: &&Placement| {
                face.role == Role::Front && set.pieces[face.piece].face(Role::Back).is_some()
            };
            for front in page.placements.iter().filter(has_back) {
                let reverse = match settings.backs {
                    Backs::Fold => pages
                        .iter()
                        .rfind(|other| other.sheet == page.sheet)
                        .unwrap(),
                    Backs::Separate if !settings.combine => &pages[number + pages.len() / 2],
                    _ => &pages[number + 1],
                };
                let mut own = reverse
                    .placements
                    .iter()
                    .filter(|back| (back.piece, back.role) == (front.piece, Role::Back));
                let ways = reflections(&settings);
                let is_in_register = own.any(|back| {
                    ways.iter()
                        .any(|way| is_behind(back, front, set.size, *way))
                });
                prop_assert!(is_in_register);
            }
        }
    }

    #[test]
    fn rectangles_bleed_in_full_or_halfway_to_a_neighbour(
        size in size(3.0..120.0),
        count in 1u32..40,
        settings in any_settings(),
    ) {
        let set = set(Kind::Deck, size, Shape::Square, &[(count, false)]);
        let Ok(imposed) = impose("Goblin Market", &set, &settings) else {
            return Ok(());
        };
        let gap = settings.gap.unwrap_or(0.0);
        for page in &imposed.pages {
            for face in &page.placements {
                let window = face.window;
                let bleeds = [
                    -window.left(),
                    -window.top(),
                    window.right() - size.width,
                    window.bottom() - size.height,
                ];
                for (bleed, (x, y)) in
                    bleeds
                        .into_iter()
                        .zip([(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)])
                {
                    let next = mapped(
                        face.transform,
                        x * (size.width + gap),
                        y * (size.height + gap),
                    );
                    let taken = page
                        .placements
                        .iter()
                        .any(|other| mapped(other.transform, 0.0, 0.0).distance(next) < 0.1);
                    let wanted = if taken { BLEED.min(gap / 2.0) } else { BLEED };
                    prop_assert!((bleed - wanted).abs() < TOLERANCE);
                }
            }
        }
    }

    #[test]
    fn boards_are_wholly_covered(
        size in size(20.0..900.0),
        overlap in prop_oneof![Just(0.0), 0.0f32..25.0],
        settings in any_settings(),
    ) {
        let set = set(Kind::Board { overlap }, size, Shape::Square, &[(1, true)]);
        let Ok(Imposed { pages, sheets, .. }) = impose("Goblin Market", &set, &settings) else {
            return Ok(());
        };
        // Under `fold`, each part's back has a sheet of its own.
        let sheets = if settings.backs == Backs::Fold { sheets / 2 } else { sheets };
        let mut safely_printed = Vec::new();
        for page in pages.iter().filter(|page| page.side == PageSide::Front) {
            let [front] = &page.placements[..] else {
                panic!("one part belongs on a page")
            };
            let safe = Rect::from_ltrb(4.98, 4.98, page.size.width - 4.98, page.size.height - 4.98)
                .unwrap();
            safely_printed.extend(
                safe.transform(front.transform.invert().unwrap())
                    .unwrap()
                    .intersect(&front.window),
            );
            prop_assert!(margin(&ink(front), page.size) > 0.0);
            prop_assert!(
                mark_figures(page)
                    .iter()
                    .all(|(figure, _)| margin(figure, page.size) > 3.0 - TOLERANCE)
            );
            let named = labels(page).iter().any(|label| label.contains("Part"));
            prop_assert!(named || sheets == 1 || page.size.width.min(page.size.height) < 120.0);
            if !matches!(settings.backs, Backs::None | Backs::Fold) {
                let reverse = pages
                    .iter()
                    .find(|other| (other.sheet, other.side) == (page.sheet, PageSide::Back))
                    .unwrap();
                prop_assert!(is_behind(
                    &reverse.placements[0],
                    front,
                    size,
                    reflections(&settings)[0]
                ));
            }
        }
        // The parts form a grid, so they cover the board if they cover it both ways and none is
        // missing.
        let mut strips = 1;
        for (length, axis) in [
            (size.width, Point::from_xy(1.0, 0.0)),
            (size.height, Point::from_xy(0.0, 1.0)),
        ] {
            let mut spans: Vec<_> = safely_printed
                .iter()
                .map(|part| span(&corners(*part), axis))
                .collect();
            spans.sort_by(|a, b| a.0.total_cmp(&b.0));
            spans.dedup_by(|a, b| a.0 - b.0 < TOLERANCE);
            prop_assert!(spans[0].0 <= 0.0 && spans[spans.len() - 1].1 >= length);
            prop_assert!(
                spans
                    .windows(2)
                    .all(|pair| pair[0].1 - pair[1].0 > overlap - TOLERANCE)
            );
            strips *= spans.len();
        }
        prop_assert_eq!(strips, sheets);
    }

    #[test]
    fn only_what_cannot_fit_is_refused(set in flat_set(), settings in any_settings()) {
        let settings = Settings {
            offset: Offset::default(),
            scale: Scale::default(),
            ..settings
        };
        let (width, height) = (
            settings.paper.0.width - 10.0,
            settings.paper.0.height - 10.0,
        );
        let fits = [set.size, set.size.turned()]
            .iter()
            .any(|size| size.width <= width && size.height <= height);
        prop_assert_eq!(
            impose("", &set, &settings).is_ok(),
            fits || set.copies() == 0
        );
    }

    #[test]
    fn a_refusal_names_a_size_and_a_paper_that_work(set in any_set(), settings in any_settings()) {
        let Err(problem) = impose("Goblin Market", &set, &settings) else {
            return Ok(());
        };
        let after = |words: &str, end: char| {
            Some(
                problem
                    .hint()?
                    .split_once(words)?
                    .1
                    .split(end)
                    .next()?
                    .to_owned(),
            )
        };
        if let Some(size) = after("at most ", ',') {
            let smaller = Set {
                size: Size::of_piece(&size).unwrap(),
                ..set.clone()
            };
            prop_assert!(
                impose("", &smaller, &settings).is_ok(),
                "{} does not fit",
                size
            );
        }
        if let Some(paper) = after("with `--paper ", '`') {
            let larger = Settings {
                paper: paper.parse().unwrap(),
                ..settings
            };
            prop_assert!(impose("", &set, &larger).is_ok(), "{} is too small", paper);
        }
    }

    #[test]
    fn the_calibration_sheet_stays_on_any_paper(settings in any_settings()) {
        for page in calibration(&settings, crate::impose::TypedIn::Command) {
            let lines = mark_figures(&page)
                .into_iter()
                .filter(|(_, is_line)| *is_line);
            prop_assert!(
                lines
                    .map(|(line, _)| margin(&line, page.size))
                    .fold(f32::MAX, f32::min)
                    > 0.0
            );
        }
    }
}
