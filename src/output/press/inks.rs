//! Colours to the four inks, within the most ink that the paper takes.

use super::profile::{Inks, PressProfile, Rgb};
use crate::base::limits;
use crate::base::problem::Problem;

/// The ink limit, in per cent, if none is given. Presses take this much on coated card.
const USUAL_LIMIT: u32 = 300;

/// A profile and an ink limit.
pub(crate) struct Separation {
    pub profile: PressProfile,
    /// The most that a pixel's four inks may add up to.
    most: u32,
    /// How light each amount of black ink alone prints.
    black_ramp: Vec<u8>,
}

/// How a run of text is printed.
#[derive(Clone, Copy)]
pub(super) struct TextInk {
    pub inks: Inks,
    /// Whether the other inks go on under it. A hole in them would show as a white fringe wherever
    /// the plates are out of register.
    pub overprints: bool,
}

/// Whether it passes for black, as the `#222` of many a design does.
pub(super) fn is_black(color: Rgb) -> bool {
    color.iter().all(|channel| *channel <= 0x48) && tint(color) <= 24
}

fn tint([red, green, blue]: Rgb) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

impl Separation {
    /// `limit` is in per cent.
    pub fn new(profile: PressProfile, limit: Option<u32>) -> Result<Self, Problem> {
        let limit = limit.unwrap_or(USUAL_LIMIT);
        if !limits::INK.contains(&limit) {
            let problem = Problem::bad_value(format!("the ink limit cannot be {limit}%"));
            return Err(problem.help(format!(
                "give the shop's limit for all four inks together, from {} to {}",
                limits::INK.start(),
                limits::INK.end()
            )));
        }
        let blacks: Vec<Inks> = (0..=255).map(|black| [0, 0, 0, black]).collect();
        Ok(Self {
            black_ramp: profile.looks(&blacks).iter().map(|grey| grey[1]).collect(),
            most: limit * 255 / 100,
            profile,
        })
    }

    pub(super) fn inks(&self, colors: &[Rgb]) -> Vec<Inks> {
        // Most of a face is runs of one colour, and the profile is slow.
        let runs = || colors.chunk_by(|a, b| a == b);
        let firsts: Vec<Rgb> = runs().map(|run| run[0]).collect();
        let mut all = Vec::with_capacity(colors.len());
        for (run, inks) in runs().zip(self.profile.inks(&firsts)) {
            let inks = match run[0] {
                // Rounding in a profile's tables would leave a faint screen on bare paper.
                [255, 255, 255] => [0; 4],
                _ => self.limited(inks),
            };
            all.resize(all.len() + run.len(), inks);
        }
        all
    }

    /// Black and grey words get black ink alone, since small type in four inks blurs.
    pub(super) fn for_text(&self, color: Rgb) -> TextInk {
        let overprints = is_black(color);
        let inks = if overprints || tint(color) <= 10 {
            let misfit = |black: &u8| self.black_ramp[usize::from(*black)].abs_diff(color[1]);
            let black = match color[1] {
                // A screen of dots would fray the letters, and look no lighter.
                ..=0x33 => 255,
                255 => 0,
                _ => (0..=255).min_by_key(misfit).unwrap_or(255),
            };
            [0, 0, 0, black]
        } else {
            self.inks(&[color])[0]
        };
        TextInk { inks, overprints }
    }

    /// Past the limit, the grey that the three colours make together is given to black instead.
    fn limited(&self, inks: Inks) -> Inks {
        let [cyan, magenta, yellow, black] = inks.map(u32::from);
        let excess = (cyan + magenta + yellow + black).saturating_sub(self.most);
        if excess == 0 {
            return inks;
        }
        let room = 255 - black;
        let grey = (excess * 255 / (3 * 255 - room)).min(cyan.min(magenta).min(yellow));
        let black = black + grey * room / 255;
        let traded = [cyan - grey, magenta - grey, yellow - grey, black].map(|ink| ink as u8);
        self.leaving_room(traded, traded[3])
    }

    /// With the three colours thinned until that much black fits on top of them.
    pub(super) fn leaving_room(&self, inks: Inks, black: u8) -> Inks {
        let colored: u32 = inks[..3].iter().map(|ink| u32::from(*ink)).sum();
        let room = self.most.saturating_sub(black.into());
        if colored <= room {
            return inks;
        }
        let thinned = |ink: u8| (u32::from(ink) * room / colored) as u8;
        [
            thinned(inks[0]),
            thinned(inks[1]),
            thinned(inks[2]),
            inks[3],
        ]
    }
}
