//! Composes the faces of one game: fills each template in, fits it, and splits it into layers.

use std::sync::{Arc, OnceLock};

use super::face::ComposedFace;
use super::face_cache::{FaceCache, Inputs};
use super::fault::{Culprit, Fault};
use super::fit::{self, Fitter, ShortTexts};
use super::layers::{LayerSplitter, Shared};
use super::page;
use super::request::FaceRequest;
use super::scope::Scope;
use super::shared_size::{self, SharedSize};
use super::svg::measure::{self, natural_box};
use super::svg::{Drawing, Element, rectangle};
use super::template::bindings::Bindings;
use super::template::{Asset, AssetCache, Filler, Template, variables};
use crate::assets::files::{Files, Wanted};
use crate::assets::fonts::FontBook;
use crate::base::color::{self, Color};
use crate::base::digest::Digest;
use crate::base::geometry::{Rect, Shape};
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::Size;
use crate::model::artwork::Artwork;
use crate::model::bleed;

/// Draws the faces of one game, doing nothing twice.
pub(crate) struct Composer {
    pub fonts: FontBook,
    assets: AssetCache,
    pub low_ink: bool,
    globals: Arc<Bindings>,
    drawn: Memo<(usize, Digest), Arc<ComposedFace>>,
    shapes: Shared,
    short_texts: ShortTexts,
    /// By a set's id, the smallest size of each group of texts that spans it.
    pub set_sizes: Memo<String, Arc<[SharedSize]>>,
    /// What earlier composers drew for the same game.
    cache: Option<Arc<FaceCache>>,
}

impl Composer {
    pub fn new(files: Arc<Files>, low_ink: bool) -> Self {
        let globals = variables::of_game(files.clone(), low_ink);
        Self {
            fonts: FontBook::new(&files),
            assets: AssetCache::new(files),
            low_ink,
            globals,
            drawn: Memo::default(),
            shapes: Shared::default(),
            short_texts: ShortTexts::default(),
            set_sizes: Memo::default(),
            cache: None,
        }
    }

    pub fn use_cache(&mut self, cache: Option<&Arc<FaceCache>>) {
        self.assets.known = cache.map(|own| own.templates.clone()).unwrap_or_default();
        self.cache = cache.cloned();
    }

    pub fn files(&self) -> &Files {
        &self.assets.files
    }

    /// The names that a template would see on that face.
    pub fn variables(&self, face: &FaceRequest) -> Arc<Bindings> {
        variables::of_face(&self.globals, &self.assets.files, face, Default::default())
    }

    /// `agreed` has the sizes that the texts which share one throughout the set may not pass.
    pub fn draw(&self, face: &FaceRequest, agreed: &[SharedSize]) -> Arc<ComposedFace> {
        let draw = |inputs: &mut Inputs| self.draw_anew(face, agreed, inputs);
        match &self.cache {
            Some(cache) => {
                let look =
                    shared_size::digest(agreed, Digest::default().number(self.low_ink.into()));
                cache.recall(face, self.files(), look, draw)
            }
            None => draw(&mut Inputs::default()),
        }
    }

    fn draw_anew(
        &self,
        face: &FaceRequest,
        agreed: &[SharedSize],
        inputs: &mut Inputs,
    ) -> Arc<ComposedFace> {
        let blank = |faults, used, is_runaway| {
            Arc::new(ComposedFace {
                artwork: Arc::new(Artwork::new(face.size, face.shape, Vec::new())),
                faults,
                texts: Vec::new(),
                curved: Vec::new(),
                unreadable: OnceLock::new(),
                design: Digest::default(),
                shrunk: Vec::new(),
                pictures: Vec::new(),
                sizes: Vec::new(),
                flows: Vec::new(),
                is_runaway,
                used,
            })
        };
        let name = (face.piece.origin.styling).template(&face.template.name, face.fields);
        let template = match self.assets.get(name, Wanted::Template, None) {
            Ok(Asset::Template(template)) => template,
            Ok(Asset::Picture(_)) => return blank(Vec::new(), Vec::new(), false),
            Err(problem) => {
                return blank(
                    vec![Fault::new(problem, &face.template.place, Culprit::Template)],
                    Vec::new(),
                    false,
                );
            }
        };
        let mut filler = Filler::new(&self.assets);
        let Some(drawing) = filler.drawing(
            &template,
            &variables::of_face(
                &self.globals,
                &self.assets.files,
                face,
                inputs.is_numbered.clone(),
            ),
        ) else {
            return blank(filler.faults, filler.used, filler.room.is_none());
        };
        let Filler {
            faults,
            used,
            pictures,
            ..
        } = filler;
        inputs.templates = used.clone();
        inputs.pictures = pictures;
        // Faults of filling in leave no trace in the drawing, so they are part of what makes two
        // faces alike.
        let key = faults.iter().fold(drawing.root.digest, |key, fault| {
            key.bytes(fault.problem.message())
        });
        let key = shared_size::digest(agreed, key)
            .floats(&[face.size.width, face.size.height])
            .floats(face.piece.origin.bleed.as_slice())
            .and(face.piece.origin.language.digest())
            .bytes(face.shape.name());
        self.drawn.get((Arc::as_ptr(&template) as usize, key), || {
            let mut composed = self.compose(&drawing, face, agreed, faults.clone(), used.clone());
            let sizes = &composed.sizes;
            if sizes.iter().any(|one| one.is_above(sizes)) {
                composed = self.compose(&drawing, face, &[agreed, sizes].concat(), faults, used);
            }
            Arc::new(composed)
        })
    }

    fn compose(
        &self,
        drawing: &Drawing,
        face: &FaceRequest,
        agreed: &[SharedSize],
        faults: Vec<Fault>,
        used: Vec<Arc<Template>>,
    ) -> ComposedFace {
        let size = face.size;
        let shape = face.shape;
        let root = &drawing.root;
        let mut fitter = Fitter {
            fonts: &self.fonts,
            short_texts: &self.short_texts,
            size,
            shape,
            low_ink: self.low_ink,
            is_bleed_stated: face.piece.origin.bleed.is_some(),
            grounds: Vec::new(),
            spared_texts: Vec::new(),
            faults,
            shrunk: Vec::new(),
            pictures: Vec::new(),
            curved: Vec::new(),
            agreed_sizes: agreed,
            sizes: Vec::new(),
            flows: Vec::new(),
            copies_left: limits::REPEATS,
            depth: 0,
        };
        let mut layers = Vec::new();
        let mut texts = Vec::new();
        let view = measure::view_box(root).or(bleed::page(size, 0.0));
        let stated = face.piece.origin.bleed;
        if let Some(view) = view
            && let Some(to_piece) = page::lay(root, view, stated, &mut fitter)
        {
            let scope = Scope::root(
                root,
                to_piece,
                Size::of_rect(view),
                self.low_ink && !drawing.minds_ink,
                &face.piece.origin.language,
            );
            let mut group = fit::file(&mut fitter, root, &scope);
            group.name = "g".into();
            group.attributes.retain(|attribute| {
                !matches!(
                    &*attribute.name,
                    "width" | "height" | "viewBox" | "transform"
                )
            });
            (layers, texts) = LayerSplitter::split(
                &group.seal(),
                to_piece,
                scope.viewport,
                &self.shapes,
                &mut fitter.faults,
            );
        }
        ComposedFace {
            artwork: Arc::new(Artwork::new(size, shape, layers)),
            faults: fitter.faults,
            texts,
            curved: fitter.curved,
            unreadable: OnceLock::new(),
            design: root.digest,
            shrunk: fitter.shrunk,
            pictures: fitter.pictures,
            sizes: fitter.sizes,
            flows: fitter.flows,
            is_runaway: false,
            used,
        }
    }

    /// A picture or icon by itself, for what is laid out without a template.
    ///
    /// `size` is given the picture's width over its height. An SVG sees the fields of `face`, and
    /// an icon takes `color`.
    pub fn picture(
        &self,
        name: &str,
        wanted: Wanted,
        color: Color,
        face: &FaceRequest,
        size: impl FnOnce(f32) -> Size,
        place: &Place,
    ) -> (Option<Arc<Artwork>>, Vec<Fault>) {
        let mut filler = Filler::new(&self.assets);
        let bindings = self.variables(face);
        let payload = match wanted {
            Wanted::Icon => filler.icon(name, &bindings, place),
            _ => {
                let found = self
                    .assets
                    .get(name, wanted, None)
                    .and_then(|asset| filler.payload(asset, &bindings));
                found.unwrap_or_else(|problem| {
                    filler
                        .faults
                        .push(Fault::new(problem, place, Culprit::Template));
                    None
                })
            }
        };
        let Some(natural) = payload.as_ref().and_then(natural_box) else {
            let problem = Problem::error(
                Code::PictureUnreadable,
                format!("the picture `{name}` does not say how big it is"),
            )
            .help("give its <svg> a viewBox");
            filler
                .faults
                .extend(payload.map(|_| Fault::new(problem, place, Culprit::Template)));
            return (None, filler.faults);
        };
        let size = size(natural.width() / natural.height());
        let Some(frame) = Rect::from_xywh(0.0, 0.0, size.width, size.height) else {
            return (None, filler.faults);
        };
        let picture = Element {
            payload,
            ..rectangle(frame, place)
        }
        .with("fill", color::css(color))
        .with("data-fit", "contain");
        let root = Element::new("svg", place)
            .with("width", size.width)
            .with("height", size.height)
            .holding(picture.seal())
            .seal();
        let drawing = Drawing {
            root,
            is_icon: false,
            minds_ink: wanted == Wanted::Icon,
        };
        let drawn = self.compose(
            &drawing,
            &FaceRequest {
                size,
                shape: Shape::Square,
                ..*face
            },
            &[],
            filler.faults,
            Vec::new(),
        );
        (Some(drawn.artwork), drawn.faults)
    }
}
