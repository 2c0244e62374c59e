//! Writes a stretch of elements as SVG that stands alone, with the gradients and clips that it
//! points to.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::digest::Digest;
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::Size;
use crate::compose::fault::{Culprit, Fault};
use crate::compose::svg::vocabulary::INHERITED;
use crate::compose::svg::{Element, Payload, url_target, write};
use crate::model::artwork::Shapes;

/// The styles that an element takes from the groups round it.
#[derive(Clone, Default)]
pub(super) struct Inheritance<'a> {
    values: Vec<(&'a str, &'a str)>,
}

impl<'a> Inheritance<'a> {
    pub fn inside(&self, group: &'a Element, is_picture: bool) -> Self {
        let mut inner = if is_picture {
            Self::default()
        } else {
            self.clone()
        };
        for attribute in group
            .attributes
            .iter()
            .filter(|attribute| &*attribute.value != "inherit")
        {
            if INHERITED.iter().any(|(name, _)| *name == &*attribute.name) {
                inner.values.retain(|(name, _)| *name != &*attribute.name);
                inner.values.push((&attribute.name, &attribute.value));
            }
        }
        inner
    }

    pub fn is_hidden(&self) -> bool {
        self.values.contains(&("visibility", "hidden"))
    }

    fn digest(&self, start: Digest) -> Digest {
        self.values.iter().fold(start, |digest, (name, value)| {
            digest.bytes(name).bytes(value)
        })
    }
}

type IdIndex<'a> = FxHashMap<&'a str, (&'a Element, Arc<Inheritance<'a>>)>;

/// Everything on a face that has an id.
pub(super) struct Definitions<'a> {
    root: &'a Element,
    index: OnceCell<IdIndex<'a>>,
}

/// What a stretch needs, gathered by following its links.
#[derive(Default)]
struct Needs<'a> {
    targets: Vec<&'a str>,
    /// How many elements each target comes to; `None` while that is being counted.
    weights: FxHashMap<&'a str, Option<usize>>,
    payloads: Vec<&'a Payload>,
    blends: bool,
    /// The first pattern or filtered element, and the first clone.
    effect: Option<&'a Place>,
    clone: Option<&'a Place>,
}

impl<'a> Definitions<'a> {
    pub fn new(root: &'a Element) -> Self {
        Self {
            root,
            index: OnceCell::new(),
        }
    }

    fn index(&self) -> &IdIndex<'a> {
        fn add<'a>(
            element: &'a Element,
            inheritance: &Arc<Inheritance<'a>>,
            index: &mut IdIndex<'a>,
        ) {
            if let Some(id) = element.get("id") {
                index
                    .entry(id)
                    .or_insert_with(|| (element, inheritance.clone()));
            }
            if !element.children.is_empty() {
                let inner = Arc::new(inheritance.inside(element, false));
                for child in element.elements() {
                    add(child, &inner, index);
                }
            }
        }
        self.index.get_or_init(|| {
            let mut index = IdIndex::default();
            add(self.root, &Arc::default(), &mut index);
            index
        })
    }

    pub fn get(&self, id: &str) -> Option<&'a Element> {
        self.index().get(id).map(|(element, _)| *element)
    }

    pub fn shapes(
        &self,
        stretch: &[&'a Arc<Element>],
        inheritance: &Inheritance<'a>,
        viewport: Size,
        shared: &Memo<Digest, Arc<Shapes>>,
        faults: &mut Vec<Fault>,
    ) -> Option<Arc<Shapes>> {
        let mut needs = Needs::default();
        let first = stretch.first()?;
        let inherited = inheritance
            .values
            .iter()
            .filter_map(|(_, value)| url_target(value));
        let mut weight = inherited.fold(0usize, |sum, id| {
            sum.saturating_add(self.follow(id, first, 0, &mut needs, faults))
        });
        for element in stretch {
            weight = weight.saturating_add(self.gather(element, 0, &mut needs, faults));
        }
        if weight > limits::ELEMENTS {
            let problem = Problem::error(
                Code::PastLimit,
                format!(
                    "with all its clones (<use>) counted, this has more shapes than the limit \
                     of {}",
                    limits::ELEMENTS
                ),
            );
            Fault::new(
                problem.help("simplify the drawing, and check that nothing is a clone of itself"),
                needs.clone.unwrap_or(&first.place),
                Culprit::Template,
            )
            .join(faults);
            return None;
        }
        let targets = || needs.targets.iter().filter_map(|id| self.index().get(id));
        let digest = stretch
            .iter()
            .fold(inheritance.digest(Digest::default()), |digest, element| {
                digest.and(element.digest)
            });
        let digest = targets().fold(digest, |digest, (target, inherited)| {
            inherited.digest(digest.and(target.digest))
        });
        let digest = digest.floats(&[viewport.width, viewport.height]);
        Some(shared.get(digest, || {
            let mut svg = String::new();
            let mut written = FxHashSet::default();
            for element in stretch.iter() {
                element.each(&mut |inner| written.extend(inner.get("id")));
            }
            for (target, inherited) in targets()
                .filter(|(target, _)| target.get("id").is_some_and(|id| !written.contains(id)))
            {
                write::start_tag(&mut svg, "defs", inherited.values.iter().copied());
                write::element(&mut svg, target);
                svg.push_str("</defs>");
            }
            write::start_tag(&mut svg, "g", inheritance.values.iter().copied());
            for element in stretch.iter() {
                write::element(&mut svg, element);
            }
            svg.push_str("</g>");
            let mut photos = Vec::new();
            let mut fonts = Vec::new();
            for payload in &needs.payloads {
                match payload {
                    Payload::Photo(photo) => photos.push(photo.clone()),
                    Payload::Font(font) => fonts.push(font.clone()),
                    _ => {}
                }
            }
            Arc::new(Shapes {
                digest,
                svg,
                viewport,
                photos,
                fonts,
                blends: needs.blends,
                has_effects: needs.effect.is_some(),
                place: needs.effect.unwrap_or(&first.place).clone(),
                extent: OnceLock::new(),
            })
        }))
    }

    /// Returns how many elements it comes to.
    fn gather(
        &self,
        element: &'a Element,
        depth: usize,
        needs: &mut Needs<'a>,
        faults: &mut Vec<Fault>,
    ) -> usize {
        needs.payloads.extend(&element.payload);
        let has_effect = element.is("pattern") || element.get("filter").is_some();
        needs.effect = needs.effect.or(has_effect.then_some(&element.place));
        needs.clone = needs.clone.or(element.is("use").then_some(&element.place));
        let mut weight = 1usize;
        for attribute in element
            .attributes
            .iter()
            .filter(|attribute| &*attribute.name != "d")
        {
            match (&*attribute.name, attribute.target()) {
                ("mix-blend-mode", _) => needs.blends |= &*attribute.value != "normal",
                ("shape-inside" | "shape-subtract" | "data-limit", _) => {}
                ("href", None)
                    if element.payload.is_none() && !element.is("g") && !element.is("tspan") =>
                {
                    let problem = Problem::warning(
                        Code::SvgIgnored,
                        format!(
                            "<{}> points to another file, so it is left out",
                            element.name
                        ),
                    );
                    Fault::new(
                        problem.help("use `data-image` on a rectangle to bring a file in"),
                        &element.place,
                        Culprit::Template,
                    )
                    .join(faults);
                }
                (name, target) => {
                    let more =
                        target.map_or(0, |id| self.follow(id, element, depth, needs, faults));
                    // A gradient is made once however many shapes have it, but a <use> is copied.
                    weight = weight.saturating_add(
                        if matches!(name, "fill" | "stroke") && more <= limits::ELEMENTS {
                            0
                        } else {
                            more
                        },
                    );
                }
            }
        }
        element.elements().fold(weight, |weight, child| {
            weight.saturating_add(self.gather(child, depth + 1, needs, faults))
        })
    }

    fn follow(
        &self,
        id: &'a str,
        from: &Element,
        depth: usize,
        needs: &mut Needs<'a>,
        faults: &mut Vec<Fault>,
    ) -> usize {
        if let Some(weight) = needs.weights.get(id) {
            return weight.unwrap_or(if from.is("use") { usize::MAX } else { 0 });
        }
        let Some(target) = self.get(id) else {
            // Broken links in what is drawn were reported when the file was filled in.
            return 0;
        };
        if depth > 2 * limits::NESTING {
            return usize::MAX;
        }
        needs.weights.insert(id, None);
        needs.targets.push(id);
        let weight = self.gather(target, depth + 1, needs, faults);
        needs.weights.insert(id, Some(weight));
        weight
    }
}
