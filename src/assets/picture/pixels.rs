//! A decoded picture.

/// RGBA, not premultiplied.
pub(crate) struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
    pub opaque: bool,
    /// Whether it is like a photograph, which JPEG suits, and not flat colour or line art.
    pub photographic: bool,
}

impl Pixels {
    pub(super) fn is_white_cutout(&self) -> bool {
        let pixels = self.rgba.as_chunks::<4>().0;
        let weight = |pixel: &[u8; 4]| usize::from(pixel[3]);
        let is_white = |pixel: &&[u8; 4]| pixel[..3].iter().all(|channel| *channel > 200);
        let shown: usize = pixels.iter().map(weight).sum();
        let white: usize = pixels.iter().filter(is_white).map(weight).sum();
        !self.opaque && white * 10 > shown * 9
    }
}

/// Whether most pixels differ from the next.
pub(super) fn is_grainy(rgba: &[u8]) -> bool {
    let pairs = rgba.chunks_exact(8).step_by(37);
    let all = pairs.len();
    pairs.filter(|pair| pair[..4] != pair[4..]).count() * 10 > all * 6
}
