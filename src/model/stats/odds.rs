//! The chance of a draw from a shuffled deck.

/// The chance, from 0 to 1, that `hand` cards from `deck` hold at least `wanted` of `copies`.
///
/// It is the tail of the hypergeometric distribution. The numbers of hands would overflow, so each
/// is worked out from the one before, as a logarithm.
pub(crate) fn at_least(wanted: usize, copies: usize, deck: usize, hand: usize) -> f64 {
    let others = deck.saturating_sub(copies);
    let fewest = hand.saturating_sub(others);
    let most = hand.min(copies);
    if wanted <= fewest {
        return 1.0;
    }
    if wanted > most {
        return 0.0;
    }
    let mut logarithms = vec![0.0];
    let mut logarithm = 0.0;
    for held in fewest..most {
        let more = (copies - held) as f64 * (hand - held) as f64;
        let fewer = (held + 1) as f64 * (others + held + 1 - hand) as f64;
        logarithm += (more / fewer).ln();
        logarithms.push(logarithm);
    }
    let peak = logarithms.iter().copied().fold(0.0, f64::max);
    let hands = |part: &[f64]| part.iter().map(|one| (one - peak).exp()).sum::<f64>();
    // Only a certainty is 1, and only an impossibility 0.
    (hands(&logarithms[wanted - fewest..]) / hands(&logarithms))
        .clamp(f64::MIN_POSITIVE, 1f64.next_down())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_dealing_every_hand() {
        for deck in 1..=10 {
            for (copies, hand) in (0..=deck).flat_map(|a| (1..=deck).map(move |b| (a, b))) {
                let hands = (0u32..1 << deck).filter(|cards| cards.count_ones() as usize == hand);
                let held: Vec<usize> = hands
                    .map(|cards| (cards & ((1 << copies) - 1)).count_ones() as usize)
                    .collect();
                for wanted in 0..=hand + 1 {
                    let good = held.iter().filter(|held| **held >= wanted).count();
                    let dealt = good as f64 / held.len() as f64;
                    assert!((at_least(wanted, copies, deck, hand) - dealt).abs() < 1e-12);
                }
            }
        }
    }

    #[test]
    fn the_largest_deck_does_not_overflow() {
        // With an odd hand from two equal halves, either half is as likely to have the most.
        assert!((at_least(500, 50_000, 100_000, 999) - 0.5).abs() < 1e-9);
    }
}
