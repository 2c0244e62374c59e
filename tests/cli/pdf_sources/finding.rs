//! Where the cards are found to be.

use cardpress::{BuildOptions, Role};
use lopdf::Object;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::sample::*;

fn grids() -> impl Strategy<Value = Grid> {
    let paper = select(&[A4, [297.0, 210.0], [215.9, 279.4]][..]);
    let gap = select(&[0.0, 2.0, 4.5, 8.0][..]);
    let style = select(&[Style::Filled, Style::Outlined, Style::Dashed, Style::Marked][..]);
    let shares = [0.0..1.0, 0.0..1.0];
    (
        paper,
        45.0..75.0,
        1.3..1.5,
        any::<bool>(),
        gap,
        style,
        shares,
    )
        .prop_map(
            |(paper, short, shape, is_turned, gap, style, shares): (
                _,
                f64,
                f64,
                _,
                _,
                _,
                [f64; 2],
            )| {
                let mut card = [short, short * shape];
                card.rotate_left(is_turned.into());
                let room = [0, 1].map(|axis| paper[axis] - 20.0 + gap);
                let counts = [0, 1].map(|axis| (room[axis] / (card[axis] + gap)).floor());
                let spare = [0, 1].map(|axis| room[axis] - counts[axis] * (card[axis] + gap));
                Grid {
                    paper,
                    card,
                    columns: counts[0] as usize,
                    rows: counts[1] as usize,
                    margin: [0, 1].map(|axis| 10.0 + shares[axis] * spare[axis]),
                    gap,
                    style,
                }
            },
        )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(8, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_grid_is_found_with_its_last_page_part_empty(
        grid in grids(),
        left_over in any::<prop::sample::Index>(),
        is_flat in any::<bool>(),
    ) {
        let full = grid.columns * grid.rows;
        let left_over = 1 + left_over.index(full);
        let mut pages = [grid.page(0..full), grid.page(20..20 + left_over)];
        if is_flat {
            pages = pages.map(flattened);
        }
        let project = open(pdf(&pages), |options| options.bleed = "0mm".parse().ok());
        assert_cuts(&project, (0..full).chain(0..left_over).map(|slot| grid.slot(slot)));
    }
}

#[test]
fn dashed_outlines_in_a_picture_are_told_apart_across_a_narrow_gutter() {
    let grid = Grid {
        paper: [215.9, 279.4],
        card: [87.9, 63.2],
        columns: 2,
        rows: 4,
        margin: [17.6, 10.0],
        gap: 2.0,
        style: Style::Dashed,
    };
    let project = open(pdf(&[flattened(grid.page(0..8))]), |_| ());
    assert_cuts(&project, (0..8).map(|slot| grid.slot(slot)));
}

#[test]
fn rules_are_left_out_and_each_page_has_its_own_grid() {
    let minis = Grid {
        card: [44.0, 68.0],
        columns: 4,
        rows: 2,
        margin: [12.0, 40.0],
        gap: 0.0,
        style: Style::Outlined,
        ..SIX
    };
    let project = open(pdf(&[rules(), SIX.page(0..6), minis.page(6..14)]), |_| ());
    let expected = (0..6).map(|slot| SIX.slot(slot));
    assert_cuts(
        &project,
        expected.chain((0..8).map(|slot| minis.slot(slot))),
    );
    let (sets, report) = project.list(&BuildOptions::default());
    assert_eq!([sets[0].size_mm, sets[1].size_mm], [SIX.card, minis.card]);
    insta::assert_snapshot!(report.to_string());
}

#[test]
fn a_page_that_lies_on_its_side_gives_upright_cards() {
    let mut page = SIX.page(0..1);
    page.entries.set("Rotate", 90);
    let project = open(pdf(&[page]), |_| ());
    assert_cuts(&project, [[297.0 - 12.0 - 85.0, 25.0, 85.0, 60.0]]);
    assert_eq!(face(&project, 1, Role::Front), (0, 0));
}

#[test]
fn a_short_row_may_be_centred() {
    let full = Grid {
        card: [63.0, 88.0],
        gap: 0.0,
        style: Style::Outlined,
        ..SIX
    };
    let centred = Grid {
        margin: [56.5, 188.0],
        ..full
    };
    let mut page = full.page(0..4);
    page.content += &centred.page([4]).content;
    let expected = (0..4).map(|slot| full.slot(slot)).chain([centred.slot(0)]);
    assert_cuts(&open(pdf(&[page]), |_| ()), expected);
}

#[test]
fn a_page_may_be_one_card() {
    let one = |paper: [f64; 2]| Grid {
        paper,
        card: paper,
        margin: [0.0; 2],
        style: Style::Filled,
        ..SIX
    };
    let bare = open(pdf(&[one([52.0, 74.0]).page([1])]), |_| ());
    assert_cuts(&bare, [[0.0, 0.0, 52.0, 74.0]]);

    let for_a_shop = pdf(&[one([69.85, 95.25]).page([1])]);
    assert_cuts(
        &open(for_a_shop.clone(), |_| ()),
        [[3.175, 3.175, 63.5, 88.9]],
    );
    let stated = open(for_a_shop, |options| options.bleed = "0mm".parse().ok());
    assert_cuts(&stated, [[0.0, 0.0, 69.85, 95.25]]);

    let mut trimmed = one([80.0, 100.0]).page([1]);
    let trim = [10.0, 5.0, 65.0, 90.0].map(|mm| Object::Real((mm * POINTS) as f32));
    trimmed.entries.set("TrimBox", trim.to_vec());
    assert_cuts(&open(pdf(&[trimmed]), |_| ()), [[10.0, 10.0, 55.0, 85.0]]);
}

#[test]
fn options_settle_what_the_page_does_not_show() {
    let words = [(30.0, 40.0), (120.0, 70.0), (50.0, 170.0)];
    let page = Page {
        size: A4,
        content: words.map(|(x, y)| text(x, y, "A card")).concat(),
        ..Page::default()
    };
    let file = pdf(&[rules(), page]);
    assert!(said(&open(file.clone(), |_| ())).contains("cannot tell where the cards are"));
    let expected = [[20.0, 30.0], [105.0, 30.0], [20.0, 132.0]].map(|[x, y]| [x, y, 80.0, 100.0]);
    let project = open(file.clone(), |options| {
        options.pdf.pages = Some("2".into());
        options.pdf.size = Some("80 x 100 mm".into());
        options.pdf.margin = Some("20mm,30mm".into());
        options.pdf.gap = Some("5mm,2mm".into());
    });
    assert_cuts(&project, expected);
    let project = open(file, |options| {
        options.pdf.pages = Some("2-".into());
        options.pdf.grid = Some("1x2".into());
    });
    assert_cuts(
        &project,
        [[0.0, 0.0, 210.0, 148.5], [0.0, 148.5, 210.0, 148.5]],
    );
}

#[test]
fn a_stated_grid_that_agrees_with_the_page_keeps_its_cuts() {
    let file = pdf(&[SIX.page(0..6), SIX.page(6..7)]);
    let project = open(file, |options| options.pdf.grid = Some("2x3".into()));
    assert_cuts(&project, (0..7).map(|slot| SIX.slot(slot % 6)));
}
