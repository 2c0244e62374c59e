//! What a game is made of before it is understood: its files, fonts, pictures and PDFs.

pub(crate) mod files;
pub(crate) mod fonts;
pub(crate) mod pdf;
pub(crate) mod picture;
