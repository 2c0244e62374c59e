//! Gives a set one face for its Chinese characters.
//!
//! A Japanese name written only in kanji could be Chinese, but the kana on the other cards say not.

use crate::assets::fonts::HanRegion;
use crate::model::game::Set;

pub(super) fn settle(set: &mut Set) {
    let fields = set.pieces.iter().flat_map(|piece| piece.fields.iter());
    let mut texts = fields.filter_map(|field| field.value.as_str());
    let region = texts.find_map(|text| (!text.is_ascii()).then(|| HanRegion::of_text(text))?);
    if region.is_some() {
        set.change_origin(|origin| origin.language.han = region);
    }
}
