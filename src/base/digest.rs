//! Hashes that name content. They are the same on every machine, since build records store them.

use resvg::tiny_skia::{Rect, Transform};
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::default().bytes(bytes)
    }

    pub fn bytes(self, bytes: impl AsRef<[u8]>) -> Self {
        Self(xxh3_64_with_seed(bytes.as_ref(), self.0))
    }

    pub fn number(self, number: u64) -> Self {
        self.bytes(number.to_le_bytes())
    }

    pub fn and(self, other: Self) -> Self {
        self.number(other.0)
    }

    pub fn floats(self, floats: &[f32]) -> Self {
        floats
            .iter()
            .fold(self, |digest, float| digest.bytes(float.to_le_bytes()))
    }

    pub fn rect(self, rect: Rect) -> Self {
        self.floats(&[rect.left(), rect.top(), rect.right(), rect.bottom()])
    }

    pub fn transform(self, by: Transform) -> Self {
        self.floats(&[by.sx, by.ky, by.kx, by.sy, by.tx, by.ty])
    }
}

impl std::fmt::Display for Digest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
