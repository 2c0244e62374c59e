//! A face in a font file: its names, and the weights and slants that it offers.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use skrifa::MetadataProvider;
use skrifa::string::StringId;

use super::font::{Font, FontBytes};
use crate::assets::files::built_in;
use crate::base::memo::Memo;
use crate::base::names::fold;

/// Where a font family comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FontSource {
    /// The game's own files.
    Game,
    /// Inside cardpress.
    BuiltIn,
    /// This computer, so the game will not build on every other.
    Installed,
}

/// What an `@font-face` rule says of its font. The font's own word holds for the rest.
#[derive(Clone, Debug)]
pub(crate) struct Descriptors {
    pub family: String,
    /// The least and the greatest.
    pub weights: Option<(u16, u16)>,
    pub italic: Option<bool>,
    pub width: Option<u16>,
}

pub(super) struct FontFace {
    pub family: String,
    pub postscript_name: String,
    /// The name of its whole family in each language, folded.
    pub names: Vec<String>,
    /// The same for its group of up to four styles, such as `Lato Light`, which word processors
    /// list as a family.
    pub group_names: Vec<String>,
    /// The same for itself, such as `Lato Light Italic`.
    pub full_names: Vec<String>,
    pub source: FontSource,
    pub index: u32,
    pub italic: bool,
    /// From 1, narrowest, to 9; 5 is normal.
    pub width: u16,
    weight: u16,
    /// The weights that a template uses it for.
    declared_weights: Option<(u16, u16)>,
    /// An installed font is read only once it is wanted.
    file: Option<PathBuf>,
    bytes: OnceLock<Option<FontBytes>>,
    /// The name of a built-in font's file, of which `bytes` may be only the description.
    built_in: Option<&'static Path>,
    /// Those of an installed font, sorted.
    characters: OnceLock<Vec<u32>>,
    instances: Memo<(u16, bool), Option<Arc<Font>>>,
}

impl FontFace {
    /// The faces in one file; none if it is no font.
    pub fn all_in(bytes: FontBytes, source: FontSource) -> Vec<Self> {
        let mut database = fontdb::Database::new();
        database.load_font_source(fontdb::Source::Binary(bytes));
        database
            .faces()
            .filter_map(|info| Self::new(&database, info, source))
            .collect()
    }

    pub fn built_in() -> impl Iterator<Item = Self> {
        built_in::FONTS.files().flat_map(|file| {
            let faces = Self::all_in(Arc::new(file.contents()), FontSource::BuiltIn);
            faces.into_iter().map(|face| Self {
                built_in: Some(file.path()),
                ..face
            })
        })
    }

    pub fn installed() -> &'static [Self] {
        static INSTALLED: OnceLock<Vec<FontFace>> = OnceLock::new();
        INSTALLED.get_or_init(|| {
            let database = system_fonts();
            let mut faces: Vec<_> = database
                .faces()
                .filter_map(|info| Self::new(&database, info, FontSource::Installed))
                .collect();
            // Plain sans-serif faces first, as they make the least surprising fallback.
            faces.sort_by_cached_key(|face| {
                (
                    !face.family.contains("Sans"),
                    face.family.contains("Mono"),
                    face.family.clone(),
                    face.postscript_name.clone(),
                )
            });
            faces
        })
    }

    fn new(
        database: &fontdb::Database,
        info: &fontdb::FaceInfo,
        source: FontSource,
    ) -> Option<Self> {
        let (file, bytes) = match &info.source {
            fontdb::Source::Binary(bytes) => (None, OnceLock::from(Some(bytes.clone()))),
            #[cfg(feature = "system-fonts")]
            fontdb::Source::File(path) | fontdb::Source::SharedFile(path, _) => {
                (Some(path.clone()), OnceLock::new())
            }
        };
        let (group_names, full_names) = database.with_face_data(info.id, |bytes, index| {
            (
                names(bytes, index, StringId::FAMILY_NAME),
                names(bytes, index, StringId::FULL_NAME),
            )
        })?;
        Some(Self {
            group_names,
            full_names,
            declared_weights: None,
            family: info.families.first()?.0.clone(),
            postscript_name: info.post_script_name.clone(),
            names: info.families.iter().map(|(name, _)| fold(name)).collect(),
            source,
            index: info.index,
            italic: info.style != fontdb::Style::Normal,
            width: info.stretch.to_number(),
            weight: info.weight.0,
            file,
            bytes,
            built_in: None,
            characters: OnceLock::new(),
            instances: Memo::default(),
        })
    }

    /// The same font, under the name and style that a template gives it.
    pub fn declared_as(&self, descriptors: &Descriptors) -> Self {
        Self {
            family: self.family.clone(),
            postscript_name: self.postscript_name.clone(),
            names: vec![fold(&descriptors.family)],
            group_names: vec![fold(&descriptors.family)],
            full_names: Vec::new(),
            // A font with an axis for it is slanted when that is asked for.
            italic: (descriptors
                .italic
                .filter(|_| self.italic || !self.can_slant()))
            .unwrap_or(self.italic),
            width: descriptors.width.unwrap_or(self.width),
            declared_weights: descriptors.weights,
            file: self.file.clone(),
            bytes: self.bytes.clone(),
            characters: OnceLock::new(),
            instances: Memo::default(),
            ..*self
        }
    }

    fn read(&self) -> Option<FontBytes> {
        Some(Arc::new(std::fs::read(self.file.as_ref()?).ok()?))
    }

    fn bytes(&self) -> Option<FontBytes> {
        self.bytes.get_or_init(|| self.read()).clone()
    }

    /// Whether it maps `c`, found without keeping an installed file in memory.
    pub fn maps(&self, c: char) -> bool {
        let open = |bytes: Option<FontBytes>| skrifa::Font::new(bytes?, self.index);
        if self.file.is_none() {
            return open(self.bytes()).is_some_and(|font| font.charmap().map_unicode(c).is_some());
        }
        let characters = self.characters.get_or_init(|| {
            let mut all: Vec<u32> = open(self.read())
                .map(|font| font.charmap().unicodes().map(|(c, _)| c).collect())
                .unwrap_or_default();
            all.sort_unstable();
            all
        });
        characters.binary_search(&c.into()).is_ok()
    }

    fn axis(&self, tag: &[u8; 4]) -> Option<RangeInclusive<f32>> {
        let font = skrifa::Font::new(self.bytes()?, self.index)?;
        let axis = font
            .axes()
            .iter()
            .find(|axis| axis.tag() == skrifa::Tag::new(tag))?;
        (axis.min_value() <= axis.max_value()).then(|| axis.min_value()..=axis.max_value())
    }

    /// The weight nearest to `wanted` that it has.
    pub fn weight_near(&self, wanted: u16) -> u16 {
        if let Some((least, greatest)) = self.declared_weights {
            return wanted.clamp(least, greatest);
        }
        self.axis(b"wght").map_or(self.weight, |axis| {
            f32::from(wanted).clamp(*axis.start(), *axis.end()) as u16
        })
    }

    pub fn can_slant(&self) -> bool {
        self.italic || self.axis(b"ital").or_else(|| self.axis(b"slnt")).is_some()
    }

    pub fn font(&self, weight: u16, italic: bool) -> Option<Arc<Font>> {
        let weight = self.weight_near(weight);
        let slanted = italic && !self.italic && self.can_slant();
        self.instances.get((weight, slanted), || {
            let upright = self.axis(b"wght").map(|_| (*b"wght", f32::from(weight)));
            let slant = self
                .axis(b"ital")
                .map(|_| (*b"ital", 1.0))
                .or_else(|| self.axis(b"slnt").map(|axis| (*b"slnt", *axis.start())));
            let variations = upright
                .into_iter()
                .chain(slant.filter(|_| slanted))
                .collect();
            let whole: FontBytes = match self.built_in {
                Some(name) => Arc::new(built_in::whole_font(name)?),
                None => self.bytes()?,
            };
            Font::new(
                whole,
                self.index,
                &self.family,
                &self.postscript_name,
                variations,
            )
            .filter(Font::has_outlines)
            .map(Arc::new)
        })
    }
}

/// One of a font's names in each language, folded.
fn names(bytes: &[u8], index: u32, id: StringId) -> Vec<String> {
    let font = skrifa::FontRef::from_index(bytes, index);
    font.iter()
        .flat_map(|font| font.localized_strings(id))
        .map(|name| fold(&name.to_string()))
        .filter(|name| !name.is_empty())
        .collect()
}

#[cfg(feature = "system-fonts")]
fn system_fonts() -> fontdb::Database {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    database
}

#[cfg(not(feature = "system-fonts"))]
fn system_fonts() -> fontdb::Database {
    fontdb::Database::new()
}
