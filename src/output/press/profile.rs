//! A print shop's ICC profile, which says what inks make each colour on its press.

use std::sync::Arc;

use moxcms::{ColorProfile, Layout, ProfileText, Transform8BitExecutor, TransformOptions};

use crate::assets::files::Entry;
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};

/// Cyan, magenta, yellow and black. 255 is full ink.
pub(super) type Inks = [u8; 4];
pub(super) type Rgb = [u8; 3];

const ASK: &str = "ask the shop for the CMYK profile of its press, as an .icc or .icm file";

pub(crate) struct PressProfile {
    pub(super) bytes: Vec<u8>,
    /// What it calls itself.
    pub(super) description: String,
    file: Arc<str>,
    to_inks: Arc<Transform8BitExecutor>,
    from_inks: Arc<Transform8BitExecutor>,
}

impl PressProfile {
    pub fn read(file: &Entry) -> Result<Self, Problem> {
        let bytes = file.read_up_to(limits::PROFILE_BYTES)?;
        let name: Arc<str> = file.shown().into();
        Self::parse(&bytes, name.clone()).map_err(|why| {
            Problem::error(Code::BadProfile, format!("{name} {why}"))
                .at(Place::File(name))
                .help(ASK)
        })
    }

    /// The error is what is wrong with it, to follow its name.
    fn parse(bytes: &[u8], file: Arc<str>) -> Result<Self, &'static str> {
        const DAMAGED: &str = "is a damaged colour profile";
        let word = |at: usize| bytes.get(at..)?.first_chunk::<4>();
        if word(36) != Some(b"acsp") {
            return Err("is not an ICC colour profile");
        }
        match (word(16), word(12)) {
            (Some(b"CMYK"), Some(b"prtr")) => {}
            (Some(b"CMYK"), _) => return Err("is a CMYK profile, but not that of a printer"),
            (Some(b"RGB "), _) => return Err("is an RGB profile, not a CMYK one"),
            (Some(b"GRAY"), _) => return Err("is a profile for greys, not a CMYK one"),
            _ => return Err("is not a CMYK profile"),
        }
        let length = word(0).map_or(0, |length| u32::from_be_bytes(*length));
        let bytes = bytes
            .get(..length as usize)
            .ok_or("is a damaged colour profile: it stops short")?;
        let press = ColorProfile::new_from_slice(bytes).map_err(|_| DAMAGED)?;
        if press.lut_b_to_a_perceptual.is_none() {
            return Err("has no table that turns colours into inks");
        }
        // The default intent is the perceptual one, which keeps the detail in shadows.
        let options = TransformOptions::default();
        let screen = ColorProfile::new_srgb();
        let to_inks = screen.create_transform_8bit(Layout::Rgb, &press, Layout::Rgba, options);
        let from_inks = press.create_transform_8bit(Layout::Rgba, &screen, Layout::Rgb, options);
        let profile = Self {
            bytes: bytes.to_vec(),
            description: description(&press).unwrap_or_else(|| "CMYK press".into()),
            file,
            to_inks: to_inks.map_err(|_| DAMAGED)?,
            from_inks: from_inks.map_err(|_| DAMAGED)?,
        };
        if profile.keeps_greys_in_order() {
            Ok(profile)
        } else {
            Err("is a damaged colour profile: its tables do not print greys as greys")
        }
    }

    /// Tables of the right size can still hold nonsense.
    fn keeps_greys_in_order(&self) -> bool {
        let greys = [0, 96, 176, 255].map(|level| [level; 3]);
        let printed = self.looks(&self.inks(&greys));
        let is_grey =
            |[red, green, blue]: &Rgb| red.abs_diff(*green).max(green.abs_diff(*blue)) < 64;
        printed.iter().all(is_grey) && printed.is_sorted_by(|dark, light| dark[1] < light[1])
    }

    /// PDF/X-1a is PDF 1.4, which is older than version 4 of ICC's format.
    pub fn remark(&self) -> Option<Problem> {
        self.bytes.get(8).is_some_and(|major| *major >= 4).then(|| {
            let message = format!(
                "{} is a version 4 profile, and a strict check of PDF/X-1a takes only version 2",
                self.file
            );
            Problem::warning(Code::BadProfile, message)
                .at(Place::File(self.file.clone()))
                .help("the colours are right; if the shop refuses the PDF, ask it for version 2")
        })
    }

    pub(super) fn inks(&self, colors: &[Rgb]) -> Vec<Inks> {
        let mut inks = vec![[0; 4]; colors.len()];
        // It fails only if the lengths do not agree.
        let _ = self
            .to_inks
            .transform(colors.as_flattened(), inks.as_flattened_mut());
        inks
    }

    /// How the inks look on paper.
    pub(super) fn looks(&self, inks: &[Inks]) -> Vec<Rgb> {
        let mut colors = vec![[0; 3]; inks.len()];
        let _ = self
            .from_inks
            .transform(inks.as_flattened(), colors.as_flattened_mut());
        colors
    }
}

fn description(profile: &ColorProfile) -> Option<String> {
    let text = match profile.description.as_ref()? {
        ProfileText::PlainString(text) => text,
        ProfileText::Localizable(texts) => &texts.first()?.value,
        ProfileText::Description(text) => &text.ascii_string,
    };
    let text: String = text.chars().filter(|c| !c.is_control()).take(200).collect();
    (!text.is_empty()).then_some(text)
}
