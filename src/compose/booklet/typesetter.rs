//! Sets a booklet's words in lines, with their icons.

use std::sync::Arc;

use super::document::Words;
use super::slice::{Slice, filled};
use crate::assets::files::Wanted;
use crate::assets::fonts::{FontRequest, HanRegion};
use crate::base::color::Color;
use crate::base::geometry::{Point, Rect, Transform};
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::Size;
use crate::compose::composer::Composer;
use crate::compose::request::FaceRequest;
use crate::compose::svg::measure::Fit;
use crate::compose::text::colored::on_white;
use crate::compose::text::markup::Marked;
use crate::compose::text::{
    Align, FlowArea, Frame, Inline, Shaped, Span, Style, TextLayout, lay_out_in,
};
use crate::model::artwork::{Artwork, Content, Layer, Lettering};
use crate::model::game::{Game, Piece, Role, Set};

pub(super) const INK: Color = Color {
    red: 26,
    green: 26,
    blue: 26,
    alpha: 255,
};

/// Draws the face of any piece of the game, or says why not.
pub(crate) type DrawPiece<'a> = &'a dyn Fn(&Set, &Piece, Role) -> Option<Arc<Artwork>>;

/// Words that are ready to be broken into lines.
pub(super) struct ShapedWords {
    pub shaped: Shaped,
    icons: Vec<Arc<Artwork>>,
    color: Color,
}

pub(super) struct Typesetter<'a> {
    pub game: &'a Game,
    pub composer: &'a Composer,
    /// The page, whose fields the pictures see.
    pub page: &'a FaceRequest<'a>,
    pub draw_piece: DrawPiece<'a>,
    pub column: Size,
    /// Of all the columns together.
    pub full_width: f32,
    /// Whether the booklet as a whole reads from the right.
    pub is_right_to_left: bool,
    pub body: Style,
    pub heading_font: Arc<str>,
    pub accent: Color,
    pub low_ink: bool,
    /// The colours of single words. A style's `paint` counts them from 1.
    pub palette: Vec<Color>,
    pub problems: Vec<Problem>,
}

impl Typesetter<'_> {
    pub fn has_columns(&self) -> bool {
        self.full_width > self.column.width
    }

    /// `style` in bold, if its family has one.
    pub fn strong(&self, style: &Style) -> Style {
        let font = FontRequest {
            weight: 700,
            ..style.font.clone()
        };
        let complaints = |font: &FontRequest| {
            self.composer
                .fonts
                .choose(font)
                .map_or(0, |choice| choice.problems.len())
        };
        if complaints(&font) > complaints(&style.font) {
            style.clone()
        } else {
            Style {
                font,
                ..style.clone()
            }
        }
    }

    /// With no `right_to_left`, the words take the direction of their first letter.
    pub fn shape(
        &mut self,
        words: &Words,
        style: &Style,
        color: Color,
        right_to_left: Option<bool>,
        place: &Place,
    ) -> ShapedWords {
        let mut spans = Vec::new();
        let mut icons = Vec::new();
        let language = &self.page.piece.origin.language;
        for (part, emphasis, is_code) in &words.0 {
            let mut style = emphasis.apply(style);
            style.font.region = HanRegion::of_language(&language.code).or(language.han);
            let own = emphasis
                .color
                .map(|own| if self.low_ink { on_white(own) } else { own });
            if let Some(own) = own {
                self.palette.push(own);
                style.paint = self.palette.len();
            }
            let color = own.unwrap_or(color);
            if *is_code {
                style.font = FontRequest {
                    families: "monospace".into(),
                    italic: false,
                    ..style.font
                };
                style.size *= 0.9;
            }
            let content = match part {
                Marked::Text(text) if text.len() > 4 * limits::TEXT_CHARS => {
                    let problem = Problem::error(
                        Code::PastLimit,
                        format!(
                            "this paragraph is past the limit of {} characters",
                            limits::TEXT_CHARS
                        ),
                    );
                    self.problems.push(
                        problem
                            .at(place.clone())
                            .help("break it up with blank lines"),
                    );
                    continue;
                }
                Marked::Text(text) => Inline::Text(text.clone()),
                Marked::Icon(name) => {
                    let line_high = |aspect: f32| Size::new(style.size * aspect, style.size);
                    match self.picture(name, Wanted::Icon, color, line_high, place) {
                        Some(icon) => {
                            let aspect = icon.size.width / icon.size.height;
                            icons.push(icon);
                            Inline::Icon {
                                number: icons.len() - 1,
                                aspect,
                            }
                        }
                        None => Inline::Text(format!(":{name}:")),
                    }
                }
            };
            spans.push(Span { content, style });
        }
        let shaped = Shaped::new(&spans, right_to_left, &self.composer.fonts);
        self.problems.extend(
            shaped
                .problems
                .iter()
                .map(|(problem, _)| problem.clone().at(place.clone())),
        );
        ShapedWords {
            shaped,
            icons,
            color,
        }
    }

    pub fn picture(
        &mut self,
        name: &str,
        wanted: Wanted,
        color: Color,
        size: impl FnOnce(f32) -> Size,
        place: &Place,
    ) -> Option<Arc<Artwork>> {
        let (artwork, faults) = self
            .composer
            .picture(name, wanted, color, self.page, size, place);
        self.problems
            .extend(faults.into_iter().map(|fault| fault.problem));
        artwork
    }

    /// A slice for each line. No page starts with the last line or ends with the first.
    pub fn lines(
        &mut self,
        words: &Words,
        style: &Style,
        color: Color,
        align: Align,
        width: f32,
        place: &Place,
    ) -> Vec<Slice> {
        let words = self.shape(words, style, color, None, place);
        self.broken(&words, align, width, None, place)
    }

    /// Body text. With `room`, it has only that part of the width.
    pub fn paragraph(
        &mut self,
        words: &Words,
        width: f32,
        room: Option<&FlowArea>,
        place: &Place,
    ) -> Vec<Slice> {
        let words = self.shape(words, &self.body.clone(), INK, None, place);
        self.broken(&words, Align::Start, width, room, place)
    }

    /// A list's bullet or number, at the end of `width` that is next to its text.
    pub fn marker(
        &mut self,
        text: &str,
        width: f32,
        right_to_left: bool,
        place: &Place,
    ) -> Vec<Slice> {
        let style = self.strong(&self.body);
        let direction = right_to_left.then_some(true);
        let words = self.shape(&Words::plain(text), &style, self.accent, direction, place);
        self.broken(&words, Align::End, width, None, place)
    }

    fn broken(
        &mut self,
        words: &ShapedWords,
        align: Align,
        width: f32,
        room: Option<&FlowArea>,
        place: &Place,
    ) -> Vec<Slice> {
        let ShapedWords {
            shaped,
            icons,
            color,
        } = words;
        let layout = lay_out_in(
            shaped,
            &Frame {
                wraps: true,
                from_baseline: false,
                width,
                align,
                min_scale: 0.7,
                ..Frame::at(Point::zero())
            },
            room,
        );
        if layout.excess.is_some() {
            self.problems.push(
                Problem::error(Code::TextOverflow, "a word here is wider than its column")
                    .at(place.clone())
                    .help("put a space in it, or use fewer columns"),
            );
        }
        let TextLayout {
            runs,
            icons: placed_icons,
            rules,
            bands,
            lines,
            ..
        } = layout;
        let ink = |paint: &usize| paint.checked_sub(1).map_or(*color, |own| self.palette[own]);
        let mut slices = Vec::new();
        for (index, band) in bands.iter().enumerate() {
            let own_runs: Vec<_> = runs[band.runs.clone()]
                .iter()
                .map(|(run, paint)| (run.clone(), Some(ink(paint))))
                .collect();
            let text = Rect::from_ltrb(0.0, band.top, width, band.bottom)
                .map(|bounds| Arc::new(Lettering::new(own_runs, bounds)));
            let mut layers: Vec<Layer> = text
                .map(|text| Layer {
                    content: Content::Text(text),
                    transform: Transform::identity(),
                    window: None,
                })
                .into_iter()
                .collect();
            layers.extend(
                rules[band.rules.clone()]
                    .iter()
                    .map(|(rule, paint)| filled(*rule, ink(paint))),
            );
            for (number, frame, _) in &placed_icons[band.icons.clone()] {
                let icon = &icons[*number];
                let Some(own) = icon.bounds(0.0) else {
                    continue;
                };
                layers.extend(
                    icon.layers
                        .iter()
                        .map(|layer| layer.moved(Fit::Stretch.transform(own, *frame))),
                );
            }
            let layers = layers
                .iter()
                .map(|layer| layer.moved(Transform::from_translate(0.0, -band.top)))
                .collect();
            let keeps_with_next =
                index + 1 < bands.len() && (index == 0 || index + 2 == bands.len());
            // A word that is too long to go beside a picture waits until it is past.
            let skipped = band.top - bands[..index].last().map_or(0.0, |above| above.bottom);
            slices.push(Slice {
                gap: if skipped > 0.01 { skipped } else { 0.0 },
                letters: lines.last().copied().filter(|_| index + 1 == bands.len()),
                layers,
                height: band.bottom - band.top,
                keeps_with_next,
                ..Slice::default()
            });
        }
        slices
    }
}

/// `lines` one below another from `x`, `y`, and where they end.
pub(super) fn stacked(lines: &[Slice], x: f32, mut y: f32, layers: &mut Vec<Layer>) -> f32 {
    for line in lines {
        layers.extend(line.layers_at(x, y));
        y += line.height;
    }
    y
}
