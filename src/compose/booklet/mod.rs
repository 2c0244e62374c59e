//! Rule booklets: Markdown flowed over numbered pages by the same text engine as cards.

mod blocks;
mod figures;
mod markdown;
mod pages;
mod parts;
mod table;
mod typesetter;
mod wording;

use std::sync::Arc;

use self::pages::Tint;
use self::typesetter::{DrawPiece, Typesetter};
use self::wording::TextFiller;
use super::composer::Composer;
use super::request::FaceRequest;
use super::svg::measure::size_of;
use super::text::Style;
use crate::assets::files::Wanted;
use crate::assets::fonts::{DEFAULT_FAMILY, FontRequest};
use crate::base::color::{self, Color};
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::model::artwork::{Artwork, Layer};
use crate::model::fields::Field;
use crate::model::game::{FileName, Game, Piece, Role, Set};

/// The fields that the flow itself reads.
const KEYS: [&str; 3] = ["color", "heading_font", "body_font"];
const DEFAULT_ACCENT: Color = Color {
    red: 0x34,
    green: 0x49,
    blue: 0x5e,
    alpha: 255,
};

pub(crate) struct Booklet {
    /// The set with a piece for each page, whose front is the page's template.
    pub set: Set,
    /// What goes over the template on each page.
    pub pages: Vec<Vec<Layer>>,
}

pub(crate) fn flow(
    game: &Game,
    set: &Set,
    file: &FileName,
    composer: &Composer,
    draw_piece: DrawPiece,
) -> Booklet {
    let mut set = set.clone();
    set.read_keys.extend(KEYS.map(str::to_owned));
    let Some(cover) = set.pieces.pop().filter(|piece| piece.count > 0) else {
        return Booklet {
            set,
            pages: Vec::new(),
        };
    };
    let mut problems = Vec::new();
    let pages = fill_pages(
        game,
        &mut set,
        &cover,
        file,
        composer,
        draw_piece,
        &mut problems,
    )
    .unwrap_or_else(|problem| {
        problems.push(problem);
        vec![Vec::new()]
    });
    set.problems.extend(problems);
    set.pieces = (1..=pages.len())
        .map(|number| page(&cover, number, pages.len()))
        .collect();
    Booklet { set, pages }
}

fn page(booklet: &Piece, number: usize, of: usize) -> Piece {
    let mut fields = booklet.fields.clone();
    fields.extend([
        Field::new("page", number, Place::Nowhere),
        Field::new("pages", of, Place::Nowhere),
    ]);
    Piece {
        id: format!("page-{number}"),
        name: format!("Page {number}"),
        count: 1,
        number,
        fields,
        ..booklet.clone()
    }
}

fn fill_pages(
    game: &Game,
    set: &mut Set,
    booklet: &Piece,
    file: &FileName,
    composer: &Composer,
    draw_piece: DrawPiece,
    problems: &mut Vec<Problem>,
) -> Result<Vec<Vec<Layer>>, Problem> {
    let source = composer
        .files()
        .find(&file.name, Wanted::Data, None)
        .and_then(|entry| composer.files().text(&entry))
        .map_err(|problem| problem.at(file.place.clone()))?;
    let mut blocks = markdown::blocks(&source, problems);
    let Some(face) = booklet.face(Role::Front) else {
        return Ok(Vec::new());
    };
    let first = page(booklet, 1, 1);
    let request = FaceRequest {
        template: &face.template,
        fields: &first.fields,
        piece: &first,
        role: Role::Front,
        size: set.size,
        shape: set.shape,
    };
    // The text is filled in before it is known which page it is on.
    let bindings = composer.variables(&FaceRequest {
        fields: &booklet.fields,
        ..request
    });
    let wording = &booklet.origin.wording;
    let mut filler = TextFiller::new(game, wording, bindings);
    for block in &mut blocks {
        match parts::table_for(block, game, &wording.dictionary) {
            Some(Ok(table)) => block.body = table,
            Some(Err(problem)) => problems.push(problem),
            None => filler.fill_in(block),
        }
    }
    set.read_keys.append(&mut filler.names_read);
    problems.append(&mut filler.problems);

    let drawn = composer.draw(&request, &[]);
    let Some((frame, size)) = drawn.flow else {
        // A template that cannot be read says so when the page is drawn.
        let problem = Problem::error(
            Code::NoRoom,
            "the page's template does not say where the text goes",
        )
        .at(face.template.place.clone());
        return if drawn.has_template() {
            Err(problem
                .help(r#"add a <rect data-flow="text"> to it, with the font-size of the text"#))
        } else {
            Ok(vec![Vec::new()])
        };
    };

    let [color, heading_font, body_font] = KEYS.map(|key| booklet.fields.get(key));
    let accent = color.filter(|_| !composer.low_ink).map_or(
        Ok(if composer.low_ink {
            Color::black()
        } else {
            DEFAULT_ACCENT
        }),
        |field| {
            let refusal = |_| {
                Problem::error(
                    Code::NotAColour,
                    format!("`{}` is not a colour", excerpt(&field.text())),
                )
                .at(field.place.clone())
                .help("write one such as `darkgreen` or `#1a7f37`")
            };
            field.text().parse().map_err(refusal)
        },
    )?;
    let family =
        |field: Option<&Field>| Arc::<str>::from(field.map_or(DEFAULT_FAMILY.into(), Field::text));
    let body = Style {
        line_height: size * 1.33,
        ..Style::new(
            FontRequest {
                families: family(body_font),
                ..FontRequest::default()
            },
            size,
        )
    };
    let heading_font = family(heading_font.or(body_font));
    let low_ink = composer.low_ink;
    let mut typesetter = Typesetter {
        game,
        composer,
        page: &request,
        draw_piece,
        column: size_of(frame),
        body,
        heading_font,
        accent,
        low_ink,
        palette: Vec::new(),
        problems: Vec::new(),
    };
    let slices = blocks::slices(&mut typesetter, &blocks);
    // A missing font is one mistake, however many paragraphs are set in it.
    for problem in typesetter.problems {
        let is_of_font = matches!(
            problem.0.code,
            Code::FontMissing | Code::FontStyleMissing | Code::FontDamaged | Code::FontInstalled
        );
        if !is_of_font
            || problems
                .iter()
                .all(|known| known.message() != problem.message())
        {
            problems.push(problem);
        }
    }
    let tint = Tint {
        ground: color::mix(Color::white(), accent, if low_ink { 0.0 } else { 0.08 }),
        bar: accent,
        padding: size * 0.6,
    };
    let mut rest = &slices[..];
    let mut pages = Vec::new();
    while !rest.is_empty() || pages.is_empty() {
        if pages.len() == limits::PAGES {
            return Err(Problem::error(
                Code::PastLimit,
                format!("the booklet is past the limit of {} pages", limits::PAGES),
            )
            .at(file.place.clone())
            .help("make the page larger"));
        }
        pages.push(pages::fill(&mut rest, frame, &tint, problems));
    }
    Ok(pages)
}

/// A page's template with its text on it.
pub(crate) fn printed_on(template: &Artwork, text: Vec<Layer>) -> Artwork {
    Artwork::new(
        template.size,
        template.shape,
        template.layers.iter().cloned().chain(text).collect(),
    )
}
