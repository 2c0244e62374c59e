//! An element with its styles worked into its attributes. Faces share the ones that do not change.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::annotations::LAST_COPY;
use crate::assets::fonts::{DeclaredFonts, Font};
use crate::assets::picture::Picture;
use crate::base::digest::Digest;
use crate::base::geometry::Rect;
use crate::base::problem::Place;
use crate::compose::text::markup::Emphasis;
use crate::model::artwork::{Lettering, Photo};

/// Which of two values for one attribute wins: the later of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Attribute,
    Sheet,
    Inline,
    Important,
    Directive,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub name: Arc<str>,
    pub value: Arc<str>,
    pub rank: Rank,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Element(Arc<Element>),
    Text(Arc<str>, Emphasis),
}

/// What an element holds that SVG's own words cannot.
#[derive(Clone, Debug)]
pub(crate) enum Payload {
    /// A picture that is still to be fitted to the element's box.
    Picture(Arc<Picture>),
    Drawing(Drawing),
    Photo(Arc<Photo>),
    Lettering(Arc<Lettering>),
    /// The font of text that is left to resvg.
    Font(Arc<Font>),
}

/// An SVG file, filled in.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub root: Arc<Element>,
    /// Its only colour is black or `currentColor`.
    pub is_icon: bool,
    /// It has a design of its own for low ink.
    pub minds_ink: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub name: Arc<str>,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
    pub payload: Option<Payload>,
    pub place: Place,
    /// Whether it, or anything in it, depends on a field.
    pub varies: bool,
    /// Whether it is one of the copies that a `data-repeat` made.
    pub is_copy: bool,
    /// On the root of a file, the fonts of its `@font-face` rules.
    pub fonts: Option<Arc<DeclaredFonts>>,
    /// The rest are set by [`Element::seal`].
    pub digest: Digest,
    /// Whether it is or holds text, a payload, a `<use>`, an `<svg>` or a [`LAST_COPY`], and so
    /// must be fitted.
    pub is_rich: bool,
    /// Whether it is or holds a stack or a shape that hugs.
    pub needs_arranging: bool,
}

impl Element {
    pub fn new(name: &str, place: &Place) -> Self {
        Self {
            name: name.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            payload: None,
            place: place.clone(),
            varies: false,
            is_copy: false,
            fonts: None,
            digest: Digest::default(),
            is_rich: false,
            needs_arranging: false,
        }
    }

    /// A copy with other children.
    pub fn with_children(&self, children: Vec<Node>) -> Self {
        Self {
            name: self.name.clone(),
            attributes: self.attributes.clone(),
            children,
            payload: self.payload.clone(),
            fonts: self.fonts.clone(),
            place: self.place.clone(),
            ..*self
        }
    }

    /// With each child as `change` gives it back. If none changes, this is the same element.
    pub fn map_children(
        self: &Arc<Self>,
        mut change: impl FnMut(&Arc<Self>) -> Arc<Self>,
    ) -> Arc<Self> {
        let mut copy: Option<Self> = None;
        for (index, child) in self.children.iter().enumerate() {
            let Node::Element(old) = child else { continue };
            let new = change(old);
            if !Arc::ptr_eq(old, &new) {
                copy.get_or_insert_with(|| (**self).clone()).children[index] = Node::Element(new);
            }
        }
        copy.map_or_else(|| self.clone(), Self::seal)
    }

    /// With a new value for each attribute that `changes` names, or without it if that is `None`.
    pub fn changed(self: &Arc<Self>, changes: &[(&str, Option<String>)]) -> Arc<Self> {
        if changes.is_empty() {
            return self.clone();
        }
        let mut copy = (**self).clone();
        for (name, value) in changes {
            match value {
                Some(value) => copy.set(name, &**value),
                None => _ = copy.remove(name),
            }
        }
        copy.seal()
    }

    pub fn is(&self, name: &str) -> bool {
        &*self.name == name
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|attribute| &*attribute.name == name)
            .map(|attribute| &*attribute.value)
    }

    /// Sets an attribute unless it has a value of higher rank.
    pub fn offer(&mut self, attribute: Attribute) {
        match self
            .attributes
            .iter_mut()
            .find(|old| old.name == attribute.name)
        {
            Some(old) if old.rank <= attribute.rank => *old = attribute,
            Some(_) => {}
            None => self.attributes.push(attribute),
        }
    }

    pub fn set(&mut self, name: &str, value: impl Into<Arc<str>>) {
        self.offer(Attribute {
            name: name.into(),
            value: value.into(),
            rank: Rank::Directive,
        });
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.set(name, value.to_string());
        self
    }

    pub fn holding(mut self, child: Arc<Self>) -> Self {
        self.children.push(Node::Element(child));
        self
    }

    pub fn remove(&mut self, name: &str) -> Option<Arc<str>> {
        let index = self
            .attributes
            .iter()
            .position(|attribute| &*attribute.name == name)?;
        Some(self.attributes.remove(index).value)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Arc<Self>> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            Node::Text(..) => None,
        })
    }

    /// Calls `visit` on this element and on every one inside it.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for child in self.elements() {
            child.each(visit);
        }
    }

    /// All the text inside it.
    pub fn text(&self) -> String {
        let part = |child: &Node| match child {
            Node::Element(element) => element.text(),
            Node::Text(text, _) => text.to_string(),
        };
        self.children.iter().map(part).collect()
    }

    /// Finishes it, so that it can be shared.
    pub fn seal(mut self) -> Arc<Self> {
        let mut digest = Digest::of(&*self.name);
        self.is_rich = self.payload.is_some() || matches!(&*self.name, "text" | "use" | "svg");
        self.needs_arranging = false;
        for attribute in &self.attributes {
            self.needs_arranging |= matches!(&*attribute.name, "data-stack" | "data-hug");
            digest = digest.bytes(&*attribute.name).bytes(&*attribute.value);
            self.is_rich |= matches!(&*attribute.name, LAST_COPY | "data-flow");
        }
        for child in &self.children {
            digest = match child {
                Node::Text(text, emphasis) => digest.bytes(&**text).number(emphasis.bits()),
                Node::Element(element) => {
                    self.is_rich |= element.is_rich;
                    self.needs_arranging |= element.needs_arranging;
                    self.varies |= element.varies;
                    digest.and(element.digest)
                }
            };
        }
        self.digest = match &self.payload {
            None => digest,
            Some(Payload::Picture(picture)) => digest.and(picture.digest).bytes(&picture.name),
            Some(Payload::Drawing(drawing)) => (drawing.root.fonts.iter())
                .fold(digest, |digest, fonts| digest.and(fonts.digest))
                .and(drawing.root.digest)
                .number(drawing.minds_ink.into()),
            Some(Payload::Photo(photo)) => digest.and(photo.digest),
            Some(Payload::Lettering(lettering)) => digest.and(lettering.digest),
            Some(Payload::Font(font)) => digest.and(font.digest),
        };
        Arc::new(self)
    }
}

impl Attribute {
    /// The id that this points to, as `url(#id)` or a `href` of `#id`.
    pub fn target(&self) -> Option<&str> {
        if &*self.name == "href" {
            self.value.trim().strip_prefix('#')
        } else {
            url_target(&self.value)
        }
    }
}

pub(crate) fn url_target(value: &str) -> Option<&str> {
    // Few values have a bracket, which is much quicker to look for than a word.
    let (_, rest) = value.contains('(').then(|| value.split_once("url("))??;
    rest.split(')')
        .next()?
        .trim()
        .trim_matches(['"', '\''])
        .strip_prefix('#')
}

/// Elements by their ids.
pub(crate) type Ids<'a> = FxHashMap<&'a str, &'a Arc<Element>>;

pub(crate) fn ids(root: &Element) -> Ids<'_> {
    let mut ids = Ids::default();
    root.each(&mut |parent| {
        for child in parent.elements() {
            if let Some(id) = child.get("id") {
                ids.entry(id).or_insert(child);
            }
        }
    });
    ids
}

/// A group with those attributes of `element` that act on it as a whole.
pub(crate) fn group_for(element: &Element) -> Element {
    const WHOLE: &[&str] = &[
        "id",
        "transform",
        "transform-origin",
        "opacity",
        "clip-path",
        "mask",
        "filter",
        "mix-blend-mode",
        "visibility",
    ];
    let attributes = element
        .attributes
        .iter()
        .filter(|attribute| WHOLE.contains(&&*attribute.name))
        .cloned()
        .collect();
    Element {
        attributes,
        varies: element.varies,
        ..Element::new("g", &element.place)
    }
}

pub(crate) fn rectangle(rect: Rect, place: &Place) -> Element {
    Element::new("rect", place)
        .with("x", rect.x())
        .with("y", rect.y())
        .with("width", rect.width())
        .with("height", rect.height())
}

pub(super) fn seal_children(element: &mut Element) {
    let seal = |child| match child {
        Node::Element(inner) => Node::Element(Arc::unwrap_or_clone(inner).seal()),
        text => text,
    };
    element.children = std::mem::take(&mut element.children)
        .into_iter()
        .map(seal)
        .collect();
}
