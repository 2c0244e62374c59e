//! Arithmetic on pixels. Rows are worked on a step at a time, with no branches within a step, so
//! that the compiler does several pixels at once.

/// Premultiplied RGBA.
pub(crate) type Pixel = [u8; 4];

/// Pixels that are worked on, or passed over, together.
pub(crate) const STEP: usize = 16;
pub(super) type Step = [Pixel; STEP];

/// Every channel times `share` / 255, rounded; two channels at a time.
#[inline(always)]
pub(super) fn scaled(pixel: Pixel, share: u8) -> Pixel {
    let pixel = u32::from_le_bytes(pixel);
    let share = u32::from(share);
    let pair = |channels: u32| {
        let product = (channels & 0x00ff_00ff) * share + 0x0080_0080;
        (product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff
    };
    (pair(pixel) | pair(pixel >> 8) << 8).to_le_bytes()
}

/// One pixel on another.
#[inline(always)]
pub(crate) fn over(top: Pixel, under: Pixel) -> Pixel {
    let under = scaled(under, 255 - top[3]);
    std::array::from_fn(|channel| top[channel].saturating_add(under[channel]))
}

/// [`scaled`], for one channel.
#[inline(always)]
pub(super) fn times(level: u8, share: u8) -> u8 {
    let product = u16::from(level)
        .wrapping_mul(share.into())
        .wrapping_add(128);
    (product.wrapping_add(product >> 8) >> 8) as u8
}

/// How much of what is under each pixel shows through it, in every channel.
#[inline(always)]
fn rests(top: &Step) -> Step {
    let mut rests: Step = [[0; 4]; STEP];
    for (rest, top) in rests.iter_mut().zip(top) {
        let share = !u32::from_le_bytes(*top) >> 24;
        let twice = share | share << 8;
        *rest = (twice | twice << 16).to_le_bytes();
    }
    rests
}

/// Lays `top` on `under`.
#[inline]
fn blend_step(top: &Step, under: &mut Step) {
    blend_with_rests(top, &rests(top), under);
}

#[inline(always)]
fn blend_with_rests(top: &Step, rests: &Step, under: &mut Step) {
    let (top, rests, under) = (
        top.as_flattened(),
        rests.as_flattened(),
        under.as_flattened_mut(),
    );
    for at in 0..4 * STEP {
        under[at] = top[at].saturating_add(times(under[at], rests[at]));
    }
}

/// As much of each pixel as `shares` says.
#[inline]
fn scaled_step(pixels: &Step, shares: &[u8; STEP]) -> Step {
    let mut out: Step = [[0; 4]; STEP];
    for (out, share) in out.iter_mut().zip(shares) {
        let twice = u32::from(*share) | u32::from(*share) << 8;
        *out = (twice | twice << 16).to_le_bytes();
    }
    let (pixels, levels) = (pixels.as_flattened(), out.as_flattened_mut());
    for at in 0..4 * STEP {
        levels[at] = times(pixels[at], levels[at]);
    }
    out
}

/// Lays each of `top` on its pixel of `under`.
pub(super) fn blend(top: &[Pixel], under: &mut [Pixel]) {
    let (steps, last) = under.as_chunks_mut();
    let (top_steps, top_last) = top.as_chunks();
    for (under, top) in steps.iter_mut().zip(top_steps) {
        blend_step(top, under);
    }
    for (under, top) in last.iter_mut().zip(top_last) {
        *under = over(*top, *under);
    }
}

/// Hands `paint` each step of `row` that has any coverage, with its first column and that coverage.
/// The last step is filled out with pixels that are thrown away.
#[inline]
pub(super) fn each_covered(
    coverage: &[u8],
    row: &mut [Pixel],
    mut paint: impl FnMut(usize, &[u8; STEP], &mut Step),
) {
    let (shares, last_shares) = coverage.as_chunks();
    let (steps, last) = row.as_chunks_mut();
    for (index, (shares, under)) in shares.iter().zip(steps).enumerate() {
        if u128::from_le_bytes(*shares) != 0 {
            paint(index * STEP, shares, under);
        }
    }
    if last_shares.iter().any(|share| *share != 0) {
        let (mut shares, mut under) = ([0; STEP], [[0; 4]; STEP]);
        shares[..last.len()].copy_from_slice(last_shares);
        under[..last.len()].copy_from_slice(last);
        paint(coverage.len() - last.len(), &shares, &mut under);
        last.copy_from_slice(&under[..last.len()]);
    }
}

/// Lays `top` on `under`, for as much of each pixel as `shares` says.
#[inline]
pub(super) fn blend_through(top: &Step, shares: &[u8; STEP], under: &mut Step) {
    if u128::from_le_bytes(*shares) != u128::MAX {
        return blend_step(&scaled_step(top, shares), under);
    }
    let (mut any, mut all) = (0, u32::MAX);
    for pixel in top {
        any |= u32::from_le_bytes(*pixel);
        all &= u32::from_le_bytes(*pixel);
    }
    if all >> 24 == 255 {
        *under = *top;
    } else if any != 0 {
        blend_step(top, under);
    }
}

/// One colour, which is ready to be laid on many pixels.
pub(super) struct Wash {
    color: Step,
    rests: Step,
}

impl Wash {
    pub fn new(color: Pixel) -> Self {
        Self {
            color: [color; STEP],
            rests: [[255 - color[3]; 4]; STEP],
        }
    }

    #[inline]
    pub fn lay(&self, row: &mut [Pixel]) {
        if self.color[0][3] == 255 {
            return row.fill(self.color[0]);
        }
        let (steps, last) = row.as_chunks_mut();
        for under in steps {
            blend_with_rests(&self.color, &self.rests, under);
        }
        for under in last {
            *under = over(self.color[0], *under);
        }
    }

    /// [`Self::lay_through`], for rows that all have one `coverage`. That is mostly a few runs.
    pub fn lay_through_each<'a>(
        &self,
        coverage: &[u8],
        rows: impl Iterator<Item = &'a mut [Pixel]>,
    ) {
        let mut runs = Vec::new();
        let mut x = 0;
        for run in coverage.chunk_by(|one, other| one == other) {
            if run[0] > 0 {
                runs.push((x..x + run.len(), Self::new(scaled(self.color[0], run[0]))));
            }
            x += run.len();
        }
        for row in rows {
            for (columns, wash) in &runs {
                wash.lay(&mut row[columns.clone()]);
            }
        }
    }

    /// On as much of each pixel of `row` as `coverage` says.
    pub fn lay_through(&self, coverage: &[u8], row: &mut [Pixel]) {
        let is_opaque = self.color[0][3] == 255;
        each_covered(coverage, row, |_, shares, under| {
            if u128::from_le_bytes(*shares) != u128::MAX {
                blend_step(&scaled_step(&self.color, shares), under);
            } else if is_opaque {
                *under = self.color;
            } else {
                blend_with_rests(&self.color, &self.rests, under);
            }
        });
    }
}

/// Premultiplied RGBA to RGB.
pub(crate) fn on_white(rgba: &[u8], rgb: &mut [u8]) {
    let (steps, rest) = rgba.as_chunks::<4>().0.as_chunks::<STEP>();
    let (rgb_steps, rgb_rest) = rgb.as_chunks_mut();
    for (step, rgb) in steps.iter().zip(rgb_steps) {
        let mut levels = [0; 4 * STEP];
        let (step, paper) = (step.as_flattened(), rests(step));
        for at in 0..4 * STEP {
            levels[at] = step[at].saturating_add(paper.as_flattened()[at]);
        }
        without_alpha(&levels, rgb);
    }
    for (pixel, rgb) in rest.iter().zip(rgb_rest.as_chunks_mut::<3>().0) {
        *rgb = std::array::from_fn(|channel| pixel[channel].saturating_add(255 - pixel[3]));
    }
}

/// Three of every four bytes.
#[inline(always)]
pub(crate) fn without_alpha(rgba: &[u8; 4 * STEP], rgb: &mut [u8; 3 * STEP]) {
    let pairs = rgba.as_chunks::<8>().0;
    for (pair, out) in pairs.iter().zip(rgb.as_chunks_mut::<6>().0) {
        let pair = u64::from_le_bytes(*pair);
        out.copy_from_slice(&(pair & 0xff_ffff | (pair >> 32) << 24).to_le_bytes()[..6]);
    }
}
