//! Where a board is parted along one side: evenly, unless that would cut through its text.

use std::ops::Range;

use super::lattice::SLACK;

/// The least that a part must add to the board.
const LEAST_STEP: f32 = 10.0;
/// A seam is tried at steps of this length, up to `MOST_NUDGES` of them from its even place.
const NUDGE: f32 = 0.5;
const MOST_NUDGES: i16 = 100;
/// Two parts never meet exactly, so a seam keeps this far from a letter if it can.
const CLEARANCE: f32 = 1.5;
/// A letter that is cut counts as this many that a seam only passes near.
const CUT_LETTER: u32 = 20;

/// The stretch of the board that one column or row of parts shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strip {
    pub start: f32,
    /// To the next strip's start.
    pub step: f32,
    /// With the flap under the next.
    pub length: f32,
}

/// The fewest equal strips that each fit `room`.
pub(super) fn even(length: f32, room: f32, overlap: f32) -> Option<Vec<Strip>> {
    if length <= room + SLACK {
        return Some(vec![Strip {
            start: 0.0,
            step: length,
            length,
        }]);
    }
    let count = (room - overlap >= LEAST_STEP)
        .then(|| ((length - overlap - SLACK) / (room - overlap)).ceil())?;
    let step = (length - overlap) / count;
    let strip = |index| Strip {
        start: index as f32 * step,
        step,
        length: step + overlap,
    };
    Some((0..count as usize).map(strip).collect())
}

/// A place for one seam, by the best way of placing those before it.
#[derive(Clone, Copy)]
struct Choice {
    at: f32,
    /// The harm to letters, and then the sum of the squares of the nudges.
    cost: (u32, u32),
    /// Which of the choices for the seam before.
    after: usize,
}

/// As many strips as `even`, moved as little as will do the least harm to `letters`, and that harm.
pub(super) fn clear_of(even: Vec<Strip>, room: f32, letters: &[Range<f32>]) -> (Vec<Strip>, u32) {
    let harm_at = |at: f32, letters: &[Range<f32>]| -> u32 {
        let harm = |letter: &Range<f32>| match (letter.start - at).max(at - letter.end) {
            distance if distance < 0.0 => CUT_LETTER,
            distance => u32::from(distance < CLEARANCE),
        };
        letters.iter().map(harm).sum()
    };
    let seams = || even.iter().skip(1).map(|strip| strip.start);
    let harm = seams().map(|at| harm_at(at, letters)).sum();
    let Some(&last) = even.last().filter(|_| harm > 0) else {
        return (even, harm);
    };
    let overlap = last.length - last.step;
    let steps = LEAST_STEP.max(overlap).min(last.step) - SLACK..=room - overlap + SLACK;
    let choose = |at: f32, own: (u32, u32), earlier: &[Choice]| {
        let reachable = (0..)
            .zip(earlier)
            .filter(|(_, it)| steps.contains(&(at - it.at)));
        let (after, best) = reachable.min_by_key(|(_, it)| it.cost)?;
        let cost = (best.cost.0 + own.0, best.cost.1 + own.1);
        Some(Choice { at, cost, after })
    };
    let mut choices = vec![vec![Choice {
        at: 0.0,
        cost: (0, 0),
        after: 0,
    }]];
    let reach = f32::from(MOST_NUDGES) * NUDGE + CLEARANCE;
    for seam in seams() {
        let is_near =
            |letter: &&Range<f32>| letter.end > seam - reach && letter.start < seam + reach;
        let near = Vec::from_iter(letters.iter().filter(is_near).cloned());
        let tried = (-MOST_NUDGES..=MOST_NUDGES).filter_map(|nudges| {
            let at = seam + f32::from(nudges) * NUDGE;
            let cost = (harm_at(at, &near), u32::from(nudges.unsigned_abs()).pow(2));
            choose(at, cost, choices.last()?)
        });
        choices.push(tried.collect());
    }
    let end = (choices.last()).and_then(|earlier| choose(last.start + last.step, (0, 0), earlier));
    let Some(end) = end else {
        return (even, harm);
    };
    let mut strips = Vec::new();
    let mut next = end;
    for earlier in choices.iter().rev() {
        let seam = earlier[next.after];
        strips.push(Strip {
            start: seam.at,
            step: next.at - seam.at,
            length: next.at - seam.at + overlap,
        });
        next = seam;
    }
    strips.reverse();
    (strips, end.cost.0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn seams(length: f32, room: f32, letters: &[Range<f32>]) -> Vec<f32> {
        let (strips, _) = clear_of(even(length, room, 10.0).unwrap(), room, letters);
        strips.iter().skip(1).map(|strip| strip.start).collect()
    }

    #[test]
    fn a_seam_moves_no_further_than_it_must() {
        assert_eq!(seams(310.0, 200.0, &[20.0..30.0, 160.0..170.0]), [150.0]);
        assert_eq!(seams(310.0, 200.0, &[140.0..149.0, 149.5..153.0]), [154.5]);
        // The paper has room for only 2 mm either way, so it goes between two letters.
        assert_eq!(seams(310.0, 162.0, &[140.0..148.9, 149.1..160.0]), [149.0]);
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn moved_strips_still_fit_the_paper_and_cover_the_board(
            length in 100.0f32..900.0,
            room in 60.0f32..280.0,
            overlap in prop_oneof![Just(0.0), 0.0f32..25.0],
            letters in prop::collection::vec((0.0f32..900.0, 1.0f32..20.0), 0..60),
        ) {
            let letters = Vec::from_iter(letters.into_iter().map(|(at, wide)| at..at + wide));
            let before = even(length, room, overlap).unwrap();
            let (after, _) = clear_of(before.clone(), room, &letters);
            prop_assert_eq!(after.len(), before.len());
            let mut end = overlap;
            for strip in &after {
                prop_assert!(strip.length < room + 0.01);
                prop_assert!((end - overlap - strip.start).abs() < 0.01);
                end = strip.start + strip.length;
            }
            prop_assert!((end - length).abs() < 0.01);
            let is_clear = |strips: &[Strip]| {
                let is_cut = |strip: &Strip| letters.iter().any(|it| it.contains(&strip.start));
                !strips.iter().skip(1).any(is_cut)
            };
            prop_assert!(is_clear(&after) || !is_clear(&before));
        }
    }
}
