//! Sets pictures, and faces of the game's own pieces, side by side with their captions.

use std::sync::Arc;

use super::document::Figure;
use super::slice::Slice;
use super::typesetter::{INK, Typesetter, stacked};
use crate::assets::files::Wanted;
use crate::base::geometry::{Shape, Transform};
use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Advice, Code, Place, Problem, hint};
use crate::base::units::{Length, Size};
use crate::compose::svg::write::path_data;
use crate::compose::text::{Align, Style};
use crate::model::artwork::{Artwork, Layer, Window};
use crate::model::game::{Kind, Role};

/// As a share of the body text.
const CAPTION_SIZE: f32 = 0.82;
/// The most of the page's height that a picture with text beside it may take.
const TALLEST_BESIDE: f32 = 0.75;

/// In millimetres, from a length or a share of `room`.
pub(super) fn asked_width(figure: &Figure, room: f32) -> Option<f32> {
    parsed_width(&figure.width, room).ok().flatten()
}

fn parsed_width(title: &str, room: f32) -> Result<Option<f32>, String> {
    let share = title.trim().strip_suffix('%');
    let share = share.and_then(|share| share.trim().parse::<f32>().ok());
    let mm = match share.filter(|share| share.is_finite()) {
        Some(share) => Ok(room * share / 100.0),
        None => title.parse().map(Length::mm),
    };
    match mm {
        Ok(mm) => Ok(Some(mm).filter(|mm| *mm >= 1.0)),
        Err(why) if title.starts_with(|c: char| c.is_ascii_digit()) => Err(why),
        Err(_) => Ok(None),
    }
}

/// A share is one of the column, so only lengths count.
pub(super) fn need_more_than_a_column(typesetter: &Typesetter, figures: &[Figure]) -> bool {
    let space = typesetter.body.size;
    let widths = figures.iter().filter_map(|figure| asked_width(figure, 0.0));
    widths.map(|width| width + space).sum::<f32>() - space > typesetter.column.width + 0.01
}

/// One picture above its caption, for text to run beside, and its width.
pub(super) fn alone(
    typesetter: &mut Typesetter,
    figure: &Figure,
    room: f32,
    place: &Place,
) -> Option<(Slice, f32)> {
    let (layers, size) = drawn_figure(typesetter, figure, room, room, place)?;
    let em = typesetter.body.size;
    // Its top is level with the capitals of the first line.
    let down = Transform::from_translate(0.0, 0.25 * em);
    let mut layers = layers.iter().map(|layer| layer.moved(down)).collect();
    let mut height = size.height + down.ty;
    let caption = caption(typesetter, figure, size.width, place);
    if !caption.is_empty() {
        height = stacked(&caption, 0.0, height + 0.3 * em, &mut layers);
    }
    let slice = Slice {
        layers,
        height: height + 0.2 * em,
        ..Slice::default()
    };
    Some((slice, size.width))
}

fn caption(typesetter: &mut Typesetter, figure: &Figure, width: f32, place: &Place) -> Vec<Slice> {
    let size = typesetter.body.size * CAPTION_SIZE;
    let style = Style {
        size,
        line_height: size * 1.2,
        ..typesetter.body.clone()
    };
    typesetter.lines(&figure.caption, &style, INK, Align::Centre, width, place)
}

/// A slice for each row of them.
pub(super) fn slices(
    typesetter: &mut Typesetter,
    figures: &[Figure],
    width: f32,
    place: &Place,
) -> Vec<Slice> {
    let space = typesetter.body.size;
    let fair = ((width + space) / figures.len().min(5) as f32 - space).max(1.0);
    let drawn: Vec<_> = figures
        .iter()
        .filter_map(|figure| {
            Some((
                drawn_figure(typesetter, figure, fair, width, place)?,
                figure,
            ))
        })
        .collect();
    let mut slices = Vec::new();
    let mut rest = &drawn[..];
    while !rest.is_empty() {
        let mut used = -space;
        let fitting = rest.iter().take_while(|((_, size), _)| {
            used += size.width + space;
            used <= width + 0.01
        });
        let (row, later) = rest.split_at(fitting.count().max(1));
        // Captions may be wider than their pictures.
        let spare = ((width - row.iter().map(|((_, size), _)| size.width).sum::<f32>())
            / row.len() as f32)
            .min(if row.len() == 1 { width } else { 5.0 * space });
        let tallest = row
            .iter()
            .map(|((_, size), _)| size.height)
            .fold(0.0, f32::max);
        let mut x = (width
            - row
                .iter()
                .map(|((_, size), _)| size.width + spare)
                .sum::<f32>())
            / 2.0;
        let mut slice = Slice {
            height: tallest,
            gap: space,
            ..Slice::default()
        };
        for ((layers, size), figure) in row {
            slice.layers.extend(layers.iter().map(|layer| {
                layer.moved(Transform::from_translate(
                    x + spare / 2.0,
                    tallest - size.height,
                ))
            }));
            let small = typesetter.body.size * CAPTION_SIZE;
            let caption = caption(typesetter, figure, size.width + spare - space / 2.0, place);
            if !caption.is_empty() {
                slice.height = slice.height.max(stacked(
                    &caption,
                    x + space / 4.0,
                    tallest + small * 0.4,
                    &mut slice.layers,
                ));
            }
            x += size.width + spare;
        }
        slices.push(slice);
        rest = later;
    }
    slices
}

fn drawn_figure(
    typesetter: &mut Typesetter,
    figure: &Figure,
    fair: f32,
    widest: f32,
    place: &Place,
) -> Option<(Vec<Layer>, Size)> {
    let asked = parsed_width(&figure.width, widest).unwrap_or_else(|why| {
        let problem = Problem::error(Code::BadValue, why).at(place.clone());
        let help = r#"a picture's title is its width, as "40 mm", "50%" or "40 mm right""#;
        typesetter.problems.push(problem.help(help));
        None
    });
    let share = figure.is_on_right.map_or(1.0, |_| TALLEST_BESIDE);
    let em = typesetter.body.size;
    let for_caption = if figure.caption.is_blank() {
        0.0
    } else {
        4.0 * em
    };
    // In a very low frame, the caption would leave the picture no room at all.
    let room = typesetter.column.height * share;
    let tallest = (room - for_caption).max(em.min(room));
    let size = |usual: f32, aspect: f32| {
        let width = asked
            .unwrap_or(usual.min(fair))
            .min(widest)
            .min(tallest * aspect);
        Size::new(width, width / aspect)
    };
    let Some(address) = figure.source.strip_prefix("piece:") else {
        let picture = typesetter.picture(
            &figure.source,
            Wanted::Picture,
            INK,
            |aspect| size(tallest * aspect / 2.0, aspect),
            place,
        )?;
        return Some((picture.layers.clone(), picture.size));
    };
    let (face, radius) = face_at(typesetter, address, place)
        .map_err(|problem| typesetter.problems.push(problem.at(place.clone())))
        .ok()?;
    let size = size(face.size.width, face.size.width / face.size.height);
    let scale = size.width / face.size.width;
    Some((
        cut_out(&face, radius, 0.2 / scale)?
            .iter()
            .map(|layer| layer.moved(Transform::from_scale(scale, scale)))
            .collect(),
        size,
    ))
}

/// The face at `set/piece` or `set/piece/back`, and the radius of its corners.
fn face_at(
    typesetter: &mut Typesetter,
    address: &str,
    place: &Place,
) -> Result<(Arc<Artwork>, f32), Problem> {
    let (name, role) = address
        .strip_suffix("/back")
        .map_or((address, Role::Front), |name| (name, Role::Back));
    let game = typesetter.game;
    let all = || {
        game.sets
            .iter()
            .flat_map(|set| set.pieces.iter().map(move |piece| (set, piece)))
    };
    let Some((set, piece)) =
        all().find(|(set, piece)| name.split_once('/') == Some((&set.id, &piece.id)))
    else {
        let names: Vec<String> = all()
            .map(|(set, piece)| format!("{}/{}", set.id, piece.id))
            .collect();
        let problem = Problem::error(
            Code::UnknownPiece,
            format!("there is no piece `{}`", excerpt(name)),
        );
        return Err(problem.suggest(
            nearest(name, names.iter().map(String::as_str)),
            hint![
                "write piece:SET/ID, with the ids that ",
                Advice::command("list"),
                " shows"
            ],
        ));
    };
    let role = if matches!(set.kind, Kind::Dice { .. }) {
        Role::Side(if role == Role::Back { 5 } else { 0 })
    } else {
        role
    };
    let unshown = |why: &str| {
        let message = format!("`{}` cannot be shown: {why}", excerpt(address));
        Problem::error(Code::CannotDraw, message)
    };
    if piece.face(role).is_none() {
        return Err(unshown("it has no such side").help("check that piece's set"));
    }
    let radius = match (set.shape, &set.kind) {
        (Shape::Round, _) => set.size.width.min(set.size.height) / 2.0,
        (_, Kind::Deck) => 2.5,
        _ => 0.0,
    };
    // An empty frame keeps the pages as they will be once the piece is mended.
    let face = (typesetter.draw_piece)(set, piece, role).unwrap_or_else(|| {
        let problem = unshown("it has errors").help("mend that piece");
        let problem = problem.affects(set.affected(piece, None));
        typesetter.problems.push(problem.at(place.clone()));
        Arc::new(Artwork::new(set.face_size(role), set.shape, Vec::new()))
    });
    Ok((face, radius))
}

/// The face without its bleed, and with a thin line round it.
fn cut_out(face: &Artwork, radius: f32, line: f32) -> Option<Vec<Layer>> {
    let cut = Window {
        rect: face.bounds(0.0)?,
        radius,
    };
    let through = |layer: &Layer| {
        let overlap = |own: Window| {
            own.within(Some(cut)).or_else(|| {
                Some(Window {
                    rect: own.rect.intersect(&cut.rect)?,
                    radius: own.radius.max(radius),
                })
            })
        };
        Some(Layer {
            window: Some(layer.window.map_or(Some(cut), overlap)?),
            ..layer.clone()
        })
    };
    let outline = path_data(&if face.shape == Shape::Hex {
        face.shape.outline(face.size, 0.0)
    } else {
        cut.path()
    }?);
    let corners = (face.shape == Shape::Hex)
        .then(|| path_data(&Shape::Square.outline(face.size, line)?).into())
        .flatten();
    let corners = corners.map(|square: String| {
        Layer::of_svg(format!(
            r#"<path d="{square}{outline}" fill="white" fill-rule="evenodd"/>"#
        ))
    });
    let edge = Layer::of_svg(format!(
        r##"<path d="{outline}" fill="none" stroke="#555" stroke-width="{line}"/>"##
    ));
    Some(
        face.layers
            .iter()
            .filter_map(through)
            .chain(corners)
            .chain([edge])
            .collect(),
    )
}
