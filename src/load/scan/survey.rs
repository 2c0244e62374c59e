//! The size of a picture or an SVG drawing that stands for a whole face.

use quick_xml::events::Event;

use crate::assets::files::{Files, Wanted};
use crate::assets::picture::{self, Picture};
use crate::base::encoding;
use crate::base::units::{Length, Size};
use crate::model::bleed::Margin;

pub(super) struct Survey {
    /// In pixels as it is seen, or in a drawing's own units.
    pub size: Size,
    kind: Kind,
}

enum Kind {
    Pixels(Box<Picture>),
    /// With its size on paper, if it gives one.
    Drawing(Option<Size>),
}

impl Survey {
    pub fn of(name: &str, files: &Files) -> Option<Self> {
        let file = files.look_for(name, Wanted::Picture, None)?;
        let bytes = files.read(&file).ok()?;
        if picture::format_of(&bytes).is_none() {
            return Self::of_drawing(&encoding::decode(&bytes).text);
        }
        let picture = Picture::from_bytes(file.shown(), bytes.into_owned()).ok()?;
        Some(Self {
            size: Size::new(picture.width as f32, picture.height as f32),
            kind: Kind::Pixels(Box::new(picture)),
        })
    }

    fn of_drawing(svg: &str) -> Option<Self> {
        let mut reader = quick_xml::Reader::from_str(svg);
        let root = loop {
            match reader.read_event().ok()? {
                Event::Start(root) => break root,
                Event::Eof => return None,
                _ => {}
            }
        };
        let attribute = |name| Some(root.try_get_attribute(name).ok()??.value.into_owned());
        let width = attribute("width").unwrap_or_default();
        let height = attribute("height").unwrap_or_default();
        let size = |read: fn(&str) -> Option<f32>| Some(Size::new(read(&width)?, read(&height)?));
        let on_paper = size(|side| side.parse().ok().map(Length::mm));
        let in_pixels = size(|side| side.trim_end_matches("px").parse().ok());
        let view = attribute("viewBox").and_then(|view| view.parse::<svgtypes::ViewBox>().ok());
        let view = view.map(|view| Size::new(view.w as f32, view.h as f32));
        let size = view.or(on_paper).or(in_pixels)?;
        (size.width > 0.0 && size.height > 0.0).then_some(Self {
            size,
            kind: Kind::Drawing(on_paper),
        })
    }

    pub fn margin(&self, piece: Size) -> Margin {
        match self.kind {
            Kind::Pixels(_) => Margin::of_picture(self.size, piece),
            Kind::Drawing(on_paper) => Margin::of_page(self.size, on_paper, piece),
        }
    }

    pub fn picture(&self) -> Option<&Picture> {
        match &self.kind {
            Kind::Pixels(picture) => Some(picture),
            Kind::Drawing(_) => None,
        }
    }

    pub fn has_alpha(&self) -> bool {
        self.picture().is_some_and(|picture| picture.has_alpha)
    }
}
