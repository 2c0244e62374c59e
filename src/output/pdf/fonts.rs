//! Real text: subset fonts, and the operators that set glyphs in them.

use std::fmt::Write;
use std::sync::Arc;

use lopdf::{Dictionary, Object, dictionary};
use rustc_hash::FxHashMap;
use subsetter::GlyphRemapper;

use super::ops::Ops;
use super::resource::{Resource, ResourceKind, link, numbers};
use crate::assets::fonts::Font;
use crate::base::color::Color;
use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem};
use crate::model::artwork::Lettering;
use crate::model::glyphs::GlyphRun;

/// The glyphs that a document uses of one font.
struct Usage {
    font: Arc<Font>,
    /// For each glyph of the font, its number in the subset, or 0.
    codes: Vec<u16>,
    remapper: GlyphRemapper,
    /// By code.
    texts: Vec<String>,
}

struct Subset {
    resource: Arc<Resource>,
    codes: Vec<u16>,
    /// By code, in thousandths of an em.
    widths: Vec<f32>,
}

pub(super) struct Subsets(FxHashMap<Digest, Subset>);

impl Subsets {
    /// Every lettering that will be written must be among these.
    pub fn new<'a>(letterings: impl Iterator<Item = &'a Lettering>) -> Result<Self, Problem> {
        let mut usages = FxHashMap::<Digest, Usage>::default();
        for (run, _) in letterings.flat_map(|lettering| &lettering.runs) {
            let fresh = || Usage {
                font: run.font.clone(),
                codes: vec![0; 1 << 16],
                remapper: GlyphRemapper::new(),
                texts: vec![String::new()],
            };
            let usage = usages.entry(run.font.digest).or_insert_with(fresh);
            for glyph in run.glyphs.iter().filter(|glyph| glyph.id != 0) {
                let code = &mut usage.codes[usize::from(glyph.id)];
                if *code == 0 {
                    *code = usage.remapper.remap(glyph.id);
                    usage.texts.push(String::new());
                }
                let text = &mut usage.texts[usize::from(*code)];
                if text.is_empty() {
                    text.extend(
                        run.text
                            .get(glyph.text())
                            .unwrap_or_default()
                            .chars()
                            .take(8),
                    );
                    // The hyphen at the end of a line stands for none of the text's characters.
                    if text.is_empty() && run.font.glyph_for('-') == Some(glyph.id) {
                        text.push('-');
                    }
                }
            }
        }
        usages
            .into_iter()
            .map(|(digest, usage)| Ok((digest, usage.into_subset()?)))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Leaves the fill colour, opacity and text mode changed.
    pub fn write(&self, ops: &mut Ops, lettering: &Lettering, visible: bool) {
        let mut font = None;
        let mut paint = None;
        ops.op("BT");
        for (run, color) in &lettering.runs {
            let Some(subset) = self.0.get(&run.font.digest) else {
                continue;
            };
            if font.replace((run.font.digest, run.size)) != Some((run.font.digest, run.size)) {
                ops.name(&subset.resource).number(run.size).op("Tf");
            }
            let color = color.filter(|_| visible);
            match (paint.replace(color), color) {
                (Some(before), _) if before == color => {}
                (_, None) => {
                    ops.op("3 Tr");
                }
                (before, Some(color)) => {
                    if color.alpha < 255
                        || before.is_some_and(|before: Option<Color>| {
                            before.is_none_or(|before| before.alpha < 255)
                        })
                    {
                        ops.op("0 Tr").opacity(f32::from(color.alpha) / 255.0);
                    }
                    ops.color(color, "rg");
                }
            }
            subset.write(ops, run);
        }
        ops.op("ET");
    }
}

impl Subset {
    fn write(&self, ops: &mut Ops, run: &GlyphRun) {
        let thousandth = run.size / 1000.0;
        for line in run.glyphs.chunk_by(|a, b| a.y == b.y) {
            let mut pen = line[0].x;
            ops.bytes.extend_from_slice(b"1 0 0 -1 ");
            ops.number(pen)
                .number(line[0].y)
                .bytes
                .extend_from_slice(b"Tm[(");
            for glyph in line {
                let behind = (pen - glyph.x) / thousandth;
                if behind.abs() >= 2.0 {
                    ops.bytes.push(b')');
                    ops.number(behind.round()).bytes.push(b'(');
                    pen -= behind.round() * thousandth;
                }
                let code = self.codes[usize::from(glyph.id)];
                for byte in code.to_be_bytes() {
                    match byte {
                        b'(' | b')' | b'\\' => ops.bytes.extend([b'\\', byte]),
                        b'\r' => ops.bytes.extend(b"\\r"),
                        _ => ops.bytes.push(byte),
                    }
                }
                pen += self.widths[usize::from(code)] * thousandth;
            }
            ops.op(")]TJ");
        }
    }
}

impl Usage {
    fn into_subset(self) -> Result<Subset, Problem> {
        let font = &self.font;
        let bytes = (*self.font.bytes).as_ref();
        let axes: Vec<_> = font
            .variations
            .iter()
            .map(|(tag, value)| (subsetter::Tag::new(tag), *value))
            .collect();
        let file = if axes.is_empty() {
            subsetter::subset(bytes, font.index, &self.remapper).or_else(|_| {
                subsetter::subset_with_variations(bytes, font.index, &[], &self.remapper)
            })
        } else {
            subsetter::subset_with_variations(bytes, font.index, &axes, &self.remapper)
        };
        let refusal = |error| {
            Problem::error(
                Code::FontDamaged,
                format!("the font `{}` cannot be put in a PDF: {error}", font.family),
            )
            .help("use another copy of it, or another font")
        };
        let file = file.map_err(refusal)?;
        let widths: Vec<f32> = self
            .remapper
            .remapped_gids()
            .map(|glyph| (font.advance(glyph) * 1000.0).round())
            .collect();

        let tag: String = Digest::of(&file).0.to_le_bytes()[..6]
            .iter()
            .map(|byte| char::from(b'A' + byte % 26))
            .collect();
        let name = format!(
            "{tag}+{}",
            font.postscript_name
                .chars()
                .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
                .take(60)
                .collect::<String>()
        );
        let cff = cff_table(&file);
        let (key, subtype, program) = match cff {
            Some(table) => (
                "FontFile3",
                "CIDFontType0",
                Resource::deflated(
                    ResourceKind::Font,
                    dictionary! { "Subtype" => "CIDFontType0C" },
                    table,
                    Vec::new(),
                ),
            ),
            None => (
                "FontFile2",
                "CIDFontType2",
                Resource::deflated(
                    ResourceKind::Font,
                    dictionary! { "Length1" => file.len() as i64 },
                    &file,
                    Vec::new(),
                ),
            ),
        };
        let [ascent, descent, cap_height] =
            [font.ascent, -font.descent, font.cap_height].map(|measure| (measure * 1000.0).round());
        let descriptor = dictionary! {
            "Type" => "FontDescriptor",
            "FontName" => &*name,
            "Flags" => 4,
            "ItalicAngle" => 0,
            "StemV" => 80,
            key => link(0),
            "Ascent" => ascent,
            "Descent" => descent,
            "CapHeight" => cap_height,
            "FontBBox" => numbers(&[-1000.0, descent - 200.0, 2500.0, ascent + 200.0]),
        };
        let system = dictionary! {
            "Registry" => Object::string_literal("Adobe"),
            "Ordering" => Object::string_literal("Identity"),
            "Supplement" => 0,
        };
        let mut glyphs = dictionary! {
            "Type" => "Font",
            "Subtype" => subtype,
            "BaseFont" => &*name,
            "CIDSystemInfo" => system,
            "FontDescriptor" => link(0),
            "W" => vec![0.into(), numbers(&widths)],
        };
        if cff.is_none() {
            glyphs.set("CIDToGIDMap", "Identity");
        }
        let glyphs = Resource::new(
            ResourceKind::Font,
            glyphs,
            None,
            vec![Resource::new(
                ResourceKind::Font,
                descriptor,
                None,
                vec![program],
            )],
        );
        let meanings = Resource::deflated(
            ResourceKind::Font,
            Dictionary::new(),
            to_unicode(&self.texts).as_bytes(),
            Vec::new(),
        );
        let whole = dictionary! {
            "Type" => "Font",
            "Subtype" => "Type0",
            "BaseFont" => &*name,
            "Encoding" => "Identity-H",
            "DescendantFonts" => vec![link(0)],
            "ToUnicode" => link(1),
        };
        Ok(Subset {
            resource: Resource::new(ResourceKind::Font, whole, None, vec![glyphs, meanings]),
            codes: self.codes,
            widths,
        })
    }
}

fn cff_table(file: &[u8]) -> Option<&[u8]> {
    Some(
        skrifa::raw::FontRef::new(file)
            .ok()?
            .table_data(skrifa::Tag::new(b"CFF "))?
            .as_bytes(),
    )
}

/// The map by which a viewer searches and copies text.
fn to_unicode(texts: &[String]) -> String {
    let mut map = String::from(
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n\
         /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
         /CMapName /Adobe-Identity-UCS def /CMapType 2 def\n\
         1 begincodespacerange <0000> <FFFF> endcodespacerange\n",
    );
    let known: Vec<_> = texts
        .iter()
        .enumerate()
        .filter(|(_, text)| !text.is_empty())
        .collect();
    for block in known.chunks(100) {
        let _ = writeln!(map, "{} beginbfchar", block.len());
        for (code, text) in block {
            // A font draws these with its plain space.
            let text = if text.starts_with(['\n', '\u{a0}', '\u{ad}', '\u{200b}']) {
                " "
            } else {
                text
            };
            let _ = writeln!(
                map,
                "<{code:04X}> <{}>",
                text.encode_utf16()
                    .map(|unit| format!("{unit:04X}"))
                    .collect::<String>()
            );
        }
        map.push_str("endbfchar\n");
    }
    map + "endcmap CMapName currentdict /CMap defineresource pop end end"
}
