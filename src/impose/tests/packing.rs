//! What holds for any sets that share sheets, are skipped, or are cut by a machine.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use super::properties::{any_set, any_settings, is_behind, mark_figures, reflections, rows};
use super::*;
use crate::impose::page::PageSide;
use crate::model::finishing::{Cutter, Skipped};
use crate::model::print::Paper;

/// Half of them have one of a few sizes, so that some are alike.
fn sets() -> impl Strategy<Value = Vec<Set>> {
    let sizes = select(vec![(63.5, 88.9), (88.9, 63.5), (22.0, 22.0)]);
    let kinds = select(vec![Kind::Deck, Kind::Tiles, Kind::Map]);
    let usual = (kinds, sizes, rows()).prop_map(|(kind, (width, height), rows)| {
        set(kind, Size::new(width, height), Shape::Square, &rows)
    });
    proptest::collection::vec(prop_oneof![usual, any_set()], 2..6)
}

fn packing() -> impl Strategy<Value = Settings> {
    let margin = proptest::option::weighted(0.3, 0.0f32..20.0);
    let skip = proptest::collection::vec(1u32..7, 1..4);
    let skip = proptest::option::weighted(0.15, skip);
    (any_settings(), margin, skip).prop_map(|(settings, margin, skip)| Settings {
        pack: true,
        combine: true,
        margin,
        skip: Skipped::new(&skip.unwrap_or_default()).unwrap(),
        ..settings
    })
}

fn by_machine() -> impl Strategy<Value = Settings> {
    let papers = select(vec!["letter", "a4", "a4 landscape", "tabloid"]);
    let cutters = select(vec![Cutter::Silhouette, Cutter::Cricut]);
    (packing(), papers, cutters).prop_map(|(settings, paper, cutter)| Settings {
        paper: paper.parse::<Paper>().unwrap(),
        cutter,
        ..settings
    })
}

/// The set that a face is of, and its piece there.
fn owner(imposed: &Imposed, face: &Placement) -> (usize, usize) {
    let mut sets = imposed.sets.iter();
    let own = sets.rfind(|set| set.first_piece <= face.piece).unwrap();
    (own.index, face.piece - own.first_piece)
}

fn trims(sets: &[Set], imposed: &Imposed, page: &Page) -> Vec<Vec<Point>> {
    let of = |face| trim(&sets[owner(imposed, face).0], face);
    page.placements.iter().map(of).collect()
}

/// Whether cuts from edge to edge part the boxes, until those that are left together have one
/// name.
fn comes_apart(mut boxes: Vec<(Rect, usize)>) -> bool {
    if boxes.windows(2).all(|pair| pair[0].1 == pair[1].1) {
        return true;
    }
    for axis in [Point::from_xy(1.0, 0.0), Point::from_xy(0.0, 1.0)] {
        let reach = |rect: &Rect| span(&corners(*rect), axis);
        boxes.sort_by(|a, b| reach(&a.0).0.total_cmp(&reach(&b.0).0));
        let mut end = f32::MIN;
        for next in 1..boxes.len() {
            end = end.max(reach(&boxes[next - 1].0).1);
            if end < reach(&boxes[next].0).0 + TOLERANCE {
                let rest = boxes.split_off(next);
                return comes_apart(boxes) && comes_apart(rest);
            }
        }
    }
    false
}

proptest! {
    #![proptest_config(crate::tests::seeded(200))]

    #[test]
    fn nothing_overlaps_or_passes_the_margin(sets in sets(), settings in packing()) {
        for imposed in impose_all("Fair", &orders(&sets), &settings).laid {
            for page in &imposed.pages {
                let trims = trims(&sets, &imposed, page);
                for (index, face) in page.placements.iter().enumerate() {
                    let ink = ink(face);
                    let least = settings.margin.unwrap_or(5.0);
                    prop_assert!(margin(&trims[index], page.size) > least - TOLERANCE);
                    let least = settings.margin.unwrap_or(0.0);
                    prop_assert!(margin(&ink, page.size) > least - TOLERANCE);
                    let is_whole = normals(&ink).all(|axis| {
                        span(&trims[index], axis).1 < span(&ink, axis).1 + 2.0 * TOLERANCE
                    });
                    prop_assert!(is_whole, "face {} is cut short", index);
                    let mut others = trims.iter().enumerate().filter(|other| other.0 != index);
                    let spoilt = others.find(|(_, trim)| overlap(&ink, trim));
                    prop_assert!(spoilt.is_none(), "face {} prints on {:?}", index, spoilt);
                }
            }
        }
    }

    #[test]
    fn marks_stay_off_the_pieces(sets in sets(), settings in packing()) {
        let settings = Settings { marks: "margins".parse().ok(), ..settings };
        // A curve is known only by its ends here.
        let sets = Vec::from_iter(sets.into_iter().filter(|set| set.shape != Shape::Round));
        for imposed in impose_all("Fair", &orders(&sets), &settings).laid {
            for page in &imposed.pages {
                let trims = trims(&sets, &imposed, page);
                for (figure, _) in mark_figures(page) {
                    let spoilt = trims.iter().find(|trim| overlap(&figure, trim));
                    prop_assert!(spoilt.is_none(), "{:?} is on {:?}", figure, spoilt);
                }
            }
        }
    }

    #[test]
    fn every_copy_is_there_once_on_no_more_paper(sets in sets(), settings in packing()) {
        let count = |settings: &Settings| {
            let imposition = impose_all("Fair", &orders(&sets), settings);
            let mut faces = BTreeMap::new();
            for imposed in &imposition.laid {
                for face in imposed.pages.iter().flat_map(|page| &page.placements) {
                    *faces.entry((owner(imposed, face), face.role)).or_insert(0) += 1;
                }
            }
            let sheets: usize = imposition.laid.iter().map(|imposed| imposed.sheets).sum();
            (faces, sheets + imposition.saved)
        };
        let apart = Settings { pack: false, ..settings };
        prop_assert_eq!(count(&settings), count(&apart));
    }

    #[test]
    fn each_back_is_behind_its_front(sets in sets(), settings in packing()) {
        prop_assume!(settings.backs != Backs::None);
        for imposed in impose_all("Fair", &orders(&sets), &settings).laid {
            for page in imposed.pages.iter().filter(|page| page.side == PageSide::Front) {
                let reverse = imposed.pages.iter().rfind(|other| other.sheet == page.sheet);
                for front in page.placements.iter().filter(|face| face.role == Role::Front) {
                    let (set, piece) = owner(&imposed, front);
                    let set = &sets[set];
                    if matches!(set.kind, Kind::Standees { .. })
                        || set.pieces[piece].face(Role::Back).is_none()
                    {
                        continue;
                    }
                    let is_its_back = |back: &Placement| {
                        let is_in_register = |way| is_behind(back, front, set.size, way);
                        (back.piece, back.role) == (front.piece, Role::Back)
                            && reflections(&settings).into_iter().any(is_in_register)
                    };
                    prop_assert!(reverse.unwrap().placements.iter().any(is_its_back));
                }
            }
        }
    }

    #[test]
    fn straight_cuts_free_every_rectangle_and_every_block(sets in sets(), settings in packing()) {
        for imposed in impose_all("Fair", &orders(&sets), &settings).laid {
            for page in &imposed.pages {
                let named = |(number, face): (usize, &Placement)| {
                    let set = &sets[owner(&imposed, face).0];
                    // Honeycombs and nets nest, and are cut with scissors once their block is free.
                    let name = match (&set.kind, set.shape) {
                        (Kind::Dice { stickers: false }, _) => 0,
                        (_, Shape::Round) => 1,
                        (_, Shape::Hex) => 2,
                        _ => number + 3,
                    };
                    (Rect::from_points(&trim(set, face)).unwrap(), name)
                };
                prop_assert!(comes_apart(page.placements.iter().enumerate().map(named).collect()));
            }
        }
    }

    #[test]
    fn a_machine_finds_its_marks_and_cuts_where_the_pieces_are(
        sets in sets(),
        settings in by_machine(),
    ) {
        let Size { width, height } = settings.paper.0;
        let inset = 10.0f32.max((settings.margin.unwrap_or(0.0) + 0.25).ceil());
        let far = |length: f32| length - inset - 20.0;
        let zones = [(inset, inset), (far(width), inset), (inset, far(height))]
            .map(|(x, y)| corners(Rect::from_xywh(x, y, 20.0, 20.0).unwrap()));
        for imposed in impose_all("Fair", &orders(&sets), &settings).laid {
            for page in imposed.pages.iter().filter(|page| page.side == PageSide::Front) {
                for ink in page.placements.iter().map(ink) {
                    if settings.cutter == Cutter::Silhouette {
                        prop_assert!(margin(&ink, page.size) > inset - TOLERANCE);
                        prop_assert!(!zones.iter().any(|zone| overlap(&ink, zone)));
                    } else {
                        prop_assert!(margin(&ink, page.size) > 13.4);
                    }
                }
                let cuts = &imposed.cut_lines[page.sheet].cuts;
                let cuts = Vec::from_iter(cuts.iter().map(|cut| cut.bounds()));
                for trim in trims(&sets, &imposed, page) {
                    let own = Rect::from_points(&trim).unwrap();
                    let own = own.inset(TOLERANCE, TOLERANCE).unwrap();
                    prop_assert!(cuts.iter().any(|cut| cut.intersect(&own) == Some(own)));
                }
                if settings.skip.count() == 0 {
                    let all = Vec::from_iter(cuts.iter().flat_map(|cut| corners(*cut)));
                    let all = Rect::from_points(&all).unwrap();
                    prop_assert!((all.left() + all.right() - width).abs() < 2.0 * TOLERANCE);
                    prop_assert!((all.top() + all.bottom() - height).abs() < 2.0 * TOLERANCE);
                }
            }
        }
    }
}
