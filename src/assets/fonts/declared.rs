//! Fonts to which a template gives names of its own, with `@font-face`.

use std::hash::{Hash, Hasher};

use super::face::{Descriptors, FontFace, FontSource};
use super::font::FontBytes;
use crate::base::digest::Digest;
use crate::base::names::fold;
use crate::base::problem::Place;

/// The bytes of a file that has a font in it.
pub(crate) struct FontFile(FontBytes);

impl FontFile {
    pub fn new(bytes: FontBytes) -> Option<Self> {
        Some(Self(bytes)).filter(|file| file.face().is_some())
    }

    pub(super) fn face(&self) -> Option<FontFace> {
        let faces = FontFace::all_in(self.0.clone(), FontSource::Game);
        faces.into_iter().next()
    }
}

pub(crate) struct DeclaredFont {
    pub descriptors: Descriptors,
    /// The first of its files that can be read, or why none can.
    pub file: Result<FontFile, String>,
    /// Whether that file is inside the template.
    pub is_embedded: bool,
    /// Other fonts that it may be, if it has no file.
    pub local_names: Vec<String>,
    pub place: Place,
}

/// Those of one SVG file.
pub(crate) struct DeclaredFonts {
    pub digest: Digest,
    pub(super) fonts: Vec<DeclaredFont>,
}

impl DeclaredFonts {
    pub fn new(fonts: Vec<DeclaredFont>) -> Self {
        let digest = fonts.iter().fold(Digest::default(), |digest, font| {
            let words = format!(
                "{:?}",
                (&font.descriptors, &font.local_names, font.is_embedded)
            );
            match &font.file {
                Ok(FontFile(bytes)) => digest.bytes(words).bytes((**bytes).as_ref()),
                // A message about it names its place.
                Err(why) => digest
                    .bytes(words)
                    .bytes(why)
                    .bytes(format!("{:?}", font.place.identity())),
            }
        });
        Self { digest, fonts }
    }

    /// Why the rule for `family` gave no font, and where it is.
    pub(super) fn failure(&self, family: &str) -> Option<(&str, &Place)> {
        self.fonts
            .iter()
            .filter(|font| fold(&font.descriptors.family) == fold(family))
            .find_map(|font| Some((font.file.as_ref().err()?.as_str(), &font.place)))
    }
}

impl PartialEq for DeclaredFonts {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for DeclaredFonts {}

impl Hash for DeclaredFonts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl std::fmt::Debug for DeclaredFonts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.digest.fmt(f)
    }
}
