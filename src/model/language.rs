//! The language of a set's text, as far as setting it needs to know.

use crate::assets::fonts::HanRegion;
use crate::base::digest::Digest;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Language {
    /// A code such as `de` or `zh-TW`; empty if the game does not say.
    pub code: String,
    /// Whose forms its Chinese characters take, if the set's own words give that away.
    pub han: Option<HanRegion>,
}

impl Language {
    pub fn digest(&self) -> Digest {
        Digest::of(&self.code).number(self.han.map_or(0, |region| region as u64 + 1))
    }
}
