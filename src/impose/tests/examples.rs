//! Sets as people print them.

use super::*;
use crate::base::geometry::Transform;
use crate::base::units::POKER;
use crate::impose::calibration::calibration;
use crate::impose::page::PageSide;
use crate::model::booklet::Binding;
use crate::model::game::Makeup;
use crate::model::print::{Offset, Scale};

fn deck(size: Size, count: u32, has_back: bool) -> Set {
    set(Kind::Deck, size, Shape::Square, &[(count, has_back)])
}

fn square(side: f32) -> Size {
    Size::new(side, side)
}

/// How many copies fill the first sheet of a long run.
fn per_sheet(kind: Kind, size: Size, shape: Shape, paper: &str) -> usize {
    let pages = imposed(
        &set(kind, size, shape, &[(2000, true)]),
        &settings(paper, Backs::LongEdge),
    )
    .pages;
    pages[0]
        .placements
        .iter()
        .filter(|face| matches!(face.role, Role::Front | Role::Side(0)))
        .count()
}

fn refusal(set: &Set, settings: &Settings) -> String {
    let problem = impose("", set, settings).unwrap_err();
    format!("{}\n{}", problem.message(), problem.hint().unwrap())
}

#[test]
fn nine_poker_cards_are_upright_centred_and_labelled() {
    for (paper, left, top) in [("letter", 12.7, 6.35), ("a4", 9.75, 15.15)] {
        let pages = imposed(&deck(POKER, 10, true), &settings(paper, Backs::LongEdge)).pages;
        assert_eq!(
            pages
                .iter()
                .map(|page| page.placements.len())
                .collect::<Vec<_>>(),
            [9, 9, 1, 1]
        );
        for (index, card) in pages[0].placements.iter().enumerate() {
            let wanted = Point::from_xy(
                left + 63.5 * (index % 3) as f32,
                top + 88.9 * (index / 3) as f32,
            );
            assert!(
                card.transform.is_translate()
                    && mapped(card.transform, 0.0, 0.0).distance(wanted) < TOLERANCE
            );
        }
        let front = "Goblin Market  ·  Goods  ·  Front  ·  Sheet 1 of 2";
        assert_eq!(labels(&pages[0]), [front, "50 mm at actual size", "2 in"]);
        assert_eq!(
            labels(&pages[3]),
            ["Goblin Market  ·  Goods  ·  Back  ·  Sheet 2 of 2"]
        );
        let Mark::Line { path, .. } = &pages[0].marks[0] else {
            panic!("no crop marks")
        };
        assert_eq!(figures(path).len(), 16, "a mark at each end of each cut");
    }
}

#[test]
fn sheets_are_filled() {
    let counts = ["letter", "a4"].map(|paper| {
        [
            per_sheet(Kind::Deck, POKER.turned(), Shape::Square, paper),
            per_sheet(Kind::Tokens, square(25.0), Shape::Square, paper),
            per_sheet(Kind::Tokens, square(25.0), Shape::Round, paper),
            per_sheet(Kind::Tiles, Size::new(50.0, 57.74), Shape::Hex, paper),
            per_sheet(Kind::Tiles, square(90.0), Shape::Square, paper),
            per_sheet(
                Kind::Standees { foot: 10.0 },
                Size::new(25.0, 40.0),
                Shape::Square,
                paper,
            ),
            per_sheet(
                Kind::Dice { stickers: false },
                square(20.0),
                Shape::Square,
                paper,
            ),
        ]
    });
    assert_eq!(
        counts,
        [[9, 80, 72, 18, 4, 20, 12], [9, 88, 76, 18, 6, 22, 10]]
    );
}

#[test]
fn each_way_of_printing_backs_has_its_order_of_pages() {
    let order = |has_back, backs, combine| {
        let imposed = imposed(
            &deck(POKER, 10, has_back),
            &Settings {
                combine,
                ..settings("a4", backs)
            },
        );
        let letter = |page: &Page| match page.side {
            PageSide::Front => 'F',
            PageSide::Back if page.placements.is_empty() && page.marks.is_empty() => '-',
            PageSide::Back => 'B',
        };
        format!(
            "{}{}",
            imposed.pages.iter().map(letter).collect::<String>(),
            if imposed.two_sided { " duplex" } else { "" }
        )
    };
    let all = [
        Backs::LongEdge,
        Backs::ShortEdge,
        Backs::Separate,
        Backs::Fold,
        Backs::None,
    ];
    assert_eq!(
        all.map(|backs| order(true, backs, false)),
        ["FBFB duplex", "FBFB duplex", "FFBB", "FFF", "FF"]
    );
    assert_eq!(all.map(|backs| order(false, backs, false)), ["FF"; 5]);
    assert_eq!(
        all.map(|backs| order(false, backs, true)),
        ["F-F- duplex", "F-F- duplex", "F-F-", "FF", "FF"]
    );
}

#[test]
fn the_offset_moves_backs_and_the_scale_keeps_the_middle() {
    let offset = Offset { x: 1.5, y: -2.0 };
    let scale = Scale { x: 1.01, y: 0.99 };
    let pages = imposed(
        &deck(POKER, 9, true),
        &Settings {
            offset,
            scale,
            ..settings("a4", Backs::LongEdge)
        },
    )
    .pages;
    for (page, from, to) in [
        (0, (105.0, 148.5), (105.0, 148.5)),
        (1, (205.0, 248.5), (207.5, 245.5)),
    ] {
        assert!(mapped(pages[page].correction, from.0, from.1).distance(to.into()) < TOLERANCE);
    }
}

#[test]
fn round_backs_have_bleed_and_no_cut_line() {
    let tokens = set(Kind::Tokens, square(25.0), Shape::Round, &[(53, true)]);
    let pages = imposed(&tokens, &settings("a4", Backs::LongEdge)).pages;
    assert_eq!(pages.len(), 2);
    assert!(
        pages[1]
            .marks
            .iter()
            .all(|mark| matches!(mark, Mark::Label(_)))
    );
    for back in &pages[1].placements {
        let centre = mapped(back.transform, 12.5, 12.5);
        assert!(
            ink(back)
                .iter()
                .all(|corner| corner.distance(centre) > 12.5 + 1.5 - TOLERANCE)
        );
    }
}

#[test]
fn a_board_takes_the_fewest_pages() {
    let pages = |width, height, paper| {
        let board = set(
            Kind::Board { overlap: 10.0 },
            Size::new(width, height),
            Shape::Square,
            &[(1, false)],
        );
        imposed(&board, &settings(paper, Backs::LongEdge)).pages
    };
    assert_eq!(
        [
            pages(287.0, 200.0, "a4").len(),
            pages(550.0, 390.0, "a4").len()
        ],
        [1, 4]
    );
    let parts = pages(400.0, 400.0, "letter");
    assert_eq!(parts.len(), 4);
    assert_eq!(
        labels(&parts[0])[..6],
        ["Glue B1 here", "Glue A2 here", "A1", "B1", "A2", "B2"]
    );
    assert!(
        labels(&parts[3])
            .contains(&"Goblin Market  ·  Goods  ·  Part B2  ·  Front  ·  Sheet 4 of 4")
    );
}

#[test]
fn a_standee_is_head_to_head_with_a_foot_under_each_side() {
    let standees = set(
        Kind::Standees { foot: 10.0 },
        Size::new(25.0, 40.0),
        Shape::Square,
        &[(1, true)],
    );
    let pages = imposed(&standees, &settings("a4", Backs::LongEdge)).pages;
    let [Page { placements, .. }] = &pages[..] else {
        panic!("one page was wanted")
    };
    let [front, front_foot, back, back_foot] =
        [0, 1, 2, 3].map(|index| placements[index].transform);
    let meet = |a: Transform, at: (f32, f32), b: Transform| {
        mapped(a, at.0, at.1).distance(mapped(b, 0.0, 0.0)) < TOLERANCE
    };
    assert!(meet(front, (25.0, 0.0), back) && meet(back, (25.0, 0.0), front));
    assert!(meet(front, (0.0, 40.0), front_foot) && meet(back, (0.0, 40.0), back_foot));
}

#[test]
fn a_net_folds_into_a_die_with_the_right_sides_opposite() {
    let dice = set(
        Kind::Dice { stickers: false },
        square(20.0),
        Shape::Square,
        &[(1, false)],
    );
    let sides = imposed(&dice, &settings("a4", Backs::LongEdge))
        .pages
        .remove(0)
        .placements;
    let centre = |side: usize| mapped(sides[side].transform, 10.0, 10.0);
    // Rolls a cube over the net: the directions that point out of a side, to its right and down it.
    let mut folded = vec![(0, [[0, 0, 1], [1, 0, 0], [0, 1, 0]])];
    let reversed = |direction: [i8; 3]| direction.map(|part| -part);
    for done in 0..6 {
        let (side, [out, right, down]) = folded[done];
        let rolls = [
            ((20.0, 0.0), [right, reversed(out), down]),
            ((-20.0, 0.0), [reversed(right), out, down]),
            ((0.0, 20.0), [down, right, reversed(out)]),
        ];
        for (step, directions) in rolls {
            let next =
                (0..6).find(|next| centre(*next).distance(centre(side) + step.into()) < TOLERANCE);
            folded.extend(
                next.filter(|next| folded.iter().all(|(side, _)| side != next))
                    .map(|next| (next, directions)),
            );
        }
    }
    folded.sort();
    assert!((0..6).all(|side| sides[side].role == Role::Side(side as u8)));
    assert!((0..3).all(|side| folded[side].1[0] == reversed(folded[5 - side].1[0])));
}

fn rules(binding: Binding) -> Kind {
    let makeup = Makeup {
        binding,
        ..Makeup::default()
    };
    Kind::Rules {
        file: file(),
        makeup: Box::new(makeup),
    }
}

#[test]
fn a_booklet_runs_on_both_sides_with_nothing_added() {
    let booklet = set(
        rules(Binding::Side),
        Size::new(190.0, 255.0),
        Shape::Square,
        &[(1, false); 3],
    );
    let Imposed { pages, sheets, .. } = imposed(
        &booklet,
        &Settings {
            combine: true,
            ..settings("a4", Backs::LongEdge)
        },
    );
    let pieces: Vec<_> = pages
        .iter()
        .map(|page| page.placements.first().map(|face| face.piece))
        .collect();
    assert_eq!((pieces, sheets), (vec![Some(0), Some(1), Some(2), None], 2));
    assert!(pages.iter().all(|page| page.marks.is_empty()));
    assert_eq!(
        ink(&pages[1].placements[0]),
        corners(Rect::from_xywh(10.0, 21.0, 190.0, 255.0).unwrap())
    );
    assert_eq!(
        imposed(&booklet, &settings("a4", Backs::LongEdge))
            .pages
            .len(),
        3
    );
}

#[test]
fn refusals_say_what_would_work() {
    let a4 = settings("a4", Backs::LongEdge);
    let one = |kind, size| set(kind, size, Shape::Square, &[(1, true)]);
    let refusals = [
        refusal(&one(Kind::Tiles, square(250.0)), &a4),
        refusal(&one(Kind::Tiles, square(500.0)), &a4),
        refusal(
            &one(Kind::Standees { foot: 20.0 }, Size::new(50.0, 140.0)),
            &a4,
        ),
        refusal(&one(Kind::Dice { stickers: false }, square(80.0)), &a4),
        refusal(
            &one(rules(Binding::Side), Size::new(500.0, 700.0)),
            &settings("a5", Backs::LongEdge),
        ),
        refusal(
            &one(Kind::Board { overlap: 35.0 }, square(400.0)),
            &settings("50 mm", Backs::None),
        ),
        refusal(
            &set(
                Kind::Tiles,
                square(190.0),
                Shape::Square,
                &[(10_000, true); 2],
            ),
            &a4,
        ),
    ];
    insta::assert_snapshot!(refusals.join("\n\n"));
}

/// Plays a printer with known faults, reads the sheet as its text says to, and gets the corrections
/// that undo them.
#[test]
fn the_calibration_sheet_reads_as_the_values_to_type() {
    let corrected = (Offset { x: 1.0, y: 0.5 }, Scale { x: 1.01, y: 0.99 });
    for (backs, (offset, scale)) in [
        (Backs::LongEdge, Default::default()),
        (Backs::ShortEdge, corrected),
    ] {
        let pages = calibration(
            &Settings {
                offset,
                scale,
                ..settings("a4", backs)
            },
            crate::impose::TypedIn::Command,
        );
        let printed = |side: usize, fault: Transform| -> Vec<Vec<Point>> {
            let lines = pages[side].marks.iter().filter_map(|mark| match mark {
                Mark::Line { path, .. } => path
                    .clone()
                    .transform(pages[side].correction.post_concat(fault)),
                _ => None,
            });
            lines.flat_map(|path| figures(&path)).collect()
        };
        let numbers = |side: usize, unit: &str| -> Vec<&str> {
            labels(&pages[side])
                .into_iter()
                .filter(|text| text.ends_with(unit) && !text.contains(' '))
                .collect()
        };
        let nearest = |misses: Vec<f32>| {
            (0..misses.len())
                .min_by(|a, b| misses[*a].abs().total_cmp(&misses[*b].abs()))
                .unwrap()
        };

        let through = if backs == Backs::LongEdge {
            (-1.0, 1.0, 210.0, 0.0)
        } else {
            (1.0, -1.0, 0.0, 297.0)
        };
        let front = printed(
            0,
            Transform::from_row(through.0, 0.0, 0.0, through.1, through.2, through.3),
        );
        let rungs = printed(1, Transform::from_translate(-2.5, 1.5));
        let [.., x_line, y_line] = &front[..] else {
            panic!("no lines")
        };
        let x = nearest(
            rungs
                .iter()
                .step_by(2)
                .map(|rung| rung[0].x - x_line[0].x)
                .collect(),
        );
        let y = nearest(
            rungs
                .iter()
                .skip(1)
                .step_by(2)
                .map(|rung| rung[0].y - y_line[0].y)
                .collect(),
        );
        assert_eq!(
            [numbers(1, "mm")[2 * x], numbers(1, "mm")[2 * y + 1]],
            ["2.5mm", "-1.5mm"]
        );

        let shrunk = printed(0, Transform::from_scale(1.0 / 1.03, 1.0));
        let zero = shrunk[2][0];
        let fans = shrunk
            .iter()
            .filter(|line| line[0].y != shrunk[0][0].y)
            .take(9);
        assert_eq!(
            numbers(0, "%")[nearest(fans.map(|tick| tick[0].x - zero.x - 150.0).collect())],
            "103%"
        );
    }
}
