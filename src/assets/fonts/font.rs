//! One font at one weight: its measures, outlines and shaping.

use std::sync::Arc;

use harfrust::{Buffer, Direction, Feature, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use skrifa::DrawMemory;
use skrifa::font::Variation;
use skrifa::font::glyph::outline::{DrawOptions, PathSink};

use crate::base::digest::Digest;
use crate::base::geometry::{Path, PathBuilder, Transform};
use crate::base::memo::Memo;

pub(crate) type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// OpenType features to turn on or off.
pub(crate) type Features = Vec<([u8; 4], u32)>;

/// Measures are in ems, and positive.
pub(crate) struct Font {
    pub digest: Digest,
    pub family: String,
    pub postscript_name: String,
    pub bytes: FontBytes,
    pub index: u32,
    /// Where a variable font stands on its axes.
    pub variations: Vec<([u8; 4], f32)>,
    pub units_per_em: f32,
    pub ascent: f32,
    pub descent: f32,
    pub cap_height: f32,
    pub x_height: f32,
    tables: skrifa::Font,
    outlines: Memo<u16, Option<Arc<Path>>>,
    plans: Memo<(Option<Tag>, bool, Features), Arc<ShapePlan>>,
}

impl Font {
    pub(super) fn new(
        bytes: FontBytes,
        index: u32,
        family: &str,
        postscript_name: &str,
        variations: Vec<([u8; 4], f32)>,
    ) -> Option<Self> {
        let mut tables = skrifa::Font::new(bytes.clone(), index)?;
        if !variations.is_empty() {
            let settings = variations
                .iter()
                .map(|(tag, value)| Variation::new(Tag::new(tag), *value));
            tables = tables.instance_builder().variations(settings).build();
        }
        let measures = tables.metrics().scaled_f32(1.0);
        let line = measures.h_line();
        let content = Digest::of((*bytes).as_ref()).number(index.into());
        Some(Self {
            digest: variations.iter().fold(content, |digest, (tag, value)| {
                digest.bytes(tag).floats(&[*value])
            }),
            family: family.to_owned(),
            postscript_name: postscript_name.to_owned(),
            index,
            units_per_em: f32::from(tables.units_per_em().max(1)),
            ascent: line.map_or(0.9, |line| line.ascender),
            descent: line.map_or(0.25, |line| line.descender.abs()),
            cap_height: measures
                .cap_height()
                .filter(|height| *height > 0.0)
                .unwrap_or(0.7),
            x_height: measures
                .x_height()
                .filter(|height| *height > 0.0)
                .unwrap_or(0.5),
            bytes,
            variations,
            tables,
            outlines: Memo::default(),
            plans: Memo::default(),
        })
    }

    /// Whether it can draw `c`. Colour emoji fonts cannot: they have no plain outlines.
    pub fn has(&self, c: char) -> bool {
        self.glyph_for(c).is_some_and(|glyph| {
            glyph != 0 && (c < '\u{2000}' || c.is_whitespace() || self.outline(glyph).is_some())
        })
    }

    pub(super) fn has_outlines(&self) -> bool {
        (0..=u16::MAX).any(|glyph| {
            self.tables
                .outline_glyphs()
                .get(u32::from(glyph).into())
                .is_some()
        })
    }

    pub fn advance(&self, glyph: u16) -> f32 {
        ShaperFont::new(&self.tables).glyph_h_advance(u32::from(glyph).into()) as f32
            / self.units_per_em
    }

    pub fn glyph_for(&self, c: char) -> Option<u16> {
        self.tables
            .charmap()
            .map_unicode(c)
            .map(|glyph| glyph.to_u32() as u16)
    }

    /// The glyph at a size of 1, with y pointing down from the baseline.
    pub fn outline(&self, glyph: u16) -> Option<Arc<Path>> {
        self.outlines.get(glyph, || {
            let mut pen = Pen(PathBuilder::new());
            let outline = self.tables.outline_glyphs().get(u32::from(glyph).into())?;
            outline
                .draw(&DrawOptions::default(), DrawMemory::Scratch, &mut pen)
                .ok()?;
            let em = self.units_per_em.recip();
            pen.0
                .finish()?
                .transform(Transform::from_scale(em, -em))
                .map(Arc::new)
        })
    }

    /// Turns the characters in `buffer` into glyphs, measured in font units.
    pub fn shape(&self, buffer: &mut Buffer, right_to_left: bool, features: &Features) {
        let direction = if right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let settings: Vec<Feature> = features
            .iter()
            .map(|(tag, on)| Feature::new(Tag::new(tag), *on, ..))
            .collect();
        let key = (
            script.as_ref().map(Script::tag),
            right_to_left,
            features.clone(),
        );
        let plan = self.plans.get(key, || {
            Arc::new(ShapePlan::new(
                &self.tables,
                direction,
                script,
                None,
                &settings,
            ))
        });
        let options = ShapeOptions::new().features(&settings).plan(Some(&plan));
        if harfrust::shape(&ShaperFont::new(&self.tables), buffer, options).is_err() {
            buffer.clear();
        }
    }

    /// Whether the font has real small capitals.
    pub fn has_small_caps(&self) -> bool {
        let mut buffer = Buffer::new();
        buffer.push_str("a");
        self.shape(&mut buffer, false, &vec![(*b"smcp", 1)]);
        buffer
            .glyph_infos()
            .first()
            .is_some_and(|info| Some(info.glyph_id as u16) != self.glyph_for('a'))
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.postscript_name)
    }
}

struct Pen(PathBuilder);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
