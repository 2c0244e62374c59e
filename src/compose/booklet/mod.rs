//! Rule booklets: Markdown flowed over numbered pages by the same text engine as cards.

mod beside;
mod blocks;
mod columns;
mod contents;
mod document;
mod figures;
mod frames;
mod leaves;
mod markdown;
mod page_of;
mod parts;
mod slice;
mod table;
mod typesetter;
mod wording;

use std::sync::Arc;

use self::document::{Block, Body};
use self::frames::Frames;
use self::page_of::HeadingPages;
pub(crate) use self::parts::{PartPages, Parts};
use self::slice::Tint;
use self::typesetter::{DrawPiece, Typesetter};
use self::wording::TextFiller;
use super::composer::Composer;
use super::request::FaceRequest;
use super::text::Style;
use crate::assets::files::Wanted;
use crate::assets::fonts::{DEFAULT_FAMILY, FontRequest};
use crate::base::color::{self, Color};
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::base::units::{MM_PER_POINT, Size, rounded};
use crate::model::artwork::{Artwork, Layer};
use crate::model::booklet::Binding;
use crate::model::expression::not_a_colour;
use crate::model::fields::Field;
use crate::model::game::{FileName, Game, Kind, Makeup, Piece, Role, Set};
use crate::model::print::Paper;

/// The fields that the flow itself reads.
const KEYS: [&str; 3] = ["color", "heading_font", "body_font"];
/// Times that a booklet is set, since the numbers of pages in its text can move those pages.
const ROUNDS: usize = 4;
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

/// What a booklet is set from, besides its own set.
pub(crate) struct Sources<'a> {
    pub game: &'a Game,
    pub composer: &'a Composer,
    pub draw_piece: DrawPiece<'a>,
    /// `None` if the pages are not for paper.
    pub paper: Option<Paper>,
    pub parts: &'a Parts,
}

/// One booklet while it is being set.
struct Flow<'a> {
    sources: &'a Sources<'a>,
    set: Set,
    makeup: Makeup,
    /// The one piece that the pages are made from.
    booklet: &'a Piece,
    file: &'a FileName,
    /// Where the headings were when it was last set.
    headings: Option<HeadingPages>,
    /// Whether its text names a page that has moved since then.
    is_unsettled: bool,
}

pub(crate) fn flow(set: &Set, file: &FileName, makeup: &Makeup, sources: &Sources) -> Booklet {
    let mut set = set.clone();
    set.read_keys.extend(KEYS.map(str::to_owned));
    let Some(booklet) = set.pieces.pop().filter(|piece| piece.count > 0) else {
        return Booklet {
            set,
            pages: Vec::new(),
        };
    };
    let mut flow = Flow {
        sources,
        set: set.clone(),
        makeup: makeup.clone(),
        booklet: &booklet,
        file,
        headings: None,
        is_unsettled: false,
    };
    let mut text = flow.pages();
    for _ in 1..ROUNDS {
        if std::mem::take(&mut flow.is_unsettled) {
            flow.set.problems.clone_from(&set.problems);
            text = flow.pages();
        }
    }
    let text = text.unwrap_or_else(|problem| {
        flow.set.problems.push(problem);
        vec![Vec::new()]
    });
    let Flow {
        mut set, makeup, ..
    } = flow;
    let pages;
    (set.pieces, pages) = leaves::bound(&booklet, &makeup, text);
    set.kind = Kind::Rules {
        file: file.clone(),
        makeup: Box::new(makeup),
    };
    Booklet { set, pages }
}

impl Flow<'_> {
    /// The text of each page between the covers.
    fn pages(&mut self) -> Result<Vec<Vec<Layer>>, Problem> {
        let composer = self.sources.composer;
        let booklet = self.booklet;
        let source = composer
            .files()
            .find(&self.file.name, Wanted::Data, None)
            .and_then(|entry| composer.files().text(&entry))
            .map_err(|problem| problem.at(self.file.place.clone()))?;
        let mut blocks = markdown::blocks(&source, &mut self.set.problems);
        let Some(face) = booklet.face(Role::Front) else {
            return Ok(Vec::new());
        };
        let first = leaves::page(booklet, 1, 1);
        let request = FaceRequest {
            template: &face.template,
            fields: &first.fields,
            piece: &first,
            role: Role::Front,
            size: self.set.size,
            shape: self.set.shape,
        };
        let names_pages = self.fill_in(&mut blocks, &request);
        self.makeup.is_right_to_left = document::is_right_to_left(&blocks);
        let Some(frames) = self.frames(&request)? else {
            return Ok(vec![Vec::new()]);
        };
        let grid = frames.grid(self.makeup.columns, self.makeup.is_right_to_left);
        let room = frames.room();
        let accent = self.accent()?;
        let [_, heading_font, body_font] = KEYS.map(|key| booklet.fields.get(key));
        let family = |field: Option<&Field>| {
            Arc::<str>::from(field.map_or(DEFAULT_FAMILY.into(), Field::text))
        };
        let font = FontRequest {
            families: family(body_font),
            ..FontRequest::default()
        };
        let mut typesetter = Typesetter {
            game: self.sources.game,
            composer,
            page: &request,
            draw_piece: self.sources.draw_piece,
            column: Size::new(grid.column_width(room.width), room.height),
            full_width: room.width,
            is_right_to_left: self.makeup.is_right_to_left,
            body: Style {
                line_height: frames.text_size * 1.33,
                ..Style::new(font, frames.text_size)
            },
            heading_font: family(heading_font.or(body_font)),
            accent,
            low_ink: composer.low_ink,
            palette: Vec::new(),
            problems: Vec::new(),
        };
        let mut slices = blocks::slices(&mut typesetter, &blocks);
        if frames.is_reflowed {
            grid.drop_wasteful_breaks(&mut slices, frames.of(1));
        }
        self.report(std::mem::take(&mut typesetter.problems));

        let first_number = 1 + usize::from(self.makeup.cover.is_some());
        let mut rest = &slices[..];
        let mut pages = Vec::new();
        while !rest.is_empty() || pages.is_empty() {
            if pages.len() == limits::PAGES {
                let message = format!("the booklet is past the limit of {} pages", limits::PAGES);
                return Err(Problem::error(Code::PastLimit, message)
                    .at(self.file.place.clone())
                    .help("make the page larger"));
            }
            let frames = frames.of(first_number + pages.len());
            pages.push(grid.fill_page(&mut rest, frames, &mut self.set.problems));
        }

        let tint = Tint {
            ground: color::mix(
                Color::white(),
                accent,
                if composer.low_ink { 0.0 } else { 0.08 },
            ),
            bar: accent,
            padding: grid.padding,
        };
        let headings = contents::pages_of_headings(&pages, first_number);
        let now = Some(HeadingPages::new(&blocks, &headings));
        self.is_unsettled = names_pages && now != self.headings;
        self.headings = now;
        let mut painted = vec![Vec::new(); pages.len()];
        for (page, layers) in pages.iter().zip(&mut painted) {
            for column in page {
                column.paint(&tint, layers);
                contents::number(&mut typesetter, column, &headings, layers);
            }
        }
        self.report(typesetter.problems);
        Ok(painted)
    }

    /// Puts the game's own words and tables in the text, and says whether it names any page.
    fn fill_in(&mut self, blocks: &mut [Block], page: &FaceRequest) -> bool {
        let sources = self.sources;
        // The text is filled in before it is known which page it is on.
        let bindings = sources.composer.variables(&FaceRequest {
            fields: &self.booklet.fields,
            ..*page
        });
        // A game's own field of that name comes first.
        let lists_contents = bindings.lookup("contents").is_none();
        let wording = &self.booklet.origin.wording;
        let mut filler = TextFiller::new(sources.game, wording, bindings, self.headings.as_ref());
        for block in blocks {
            if let Some(levels) = contents::levels_asked(block).filter(|_| lists_contents) {
                block.body = Body::Contents { levels };
            }
            match parts::table_for(block, sources.game, sources.parts, &wording.dictionary) {
                Some(Ok(table)) => block.body = table,
                Some(Err(problem)) => self.set.problems.push(problem),
                None => filler.fill_in(block),
            }
        }
        self.set.read_keys.append(&mut filler.names_read);
        self.set.problems.append(&mut filler.problems);
        filler.names_pages
    }

    /// `None` if the template cannot be read, which it says when the page is drawn.
    fn frames(&mut self, page: &FaceRequest) -> Result<Option<Frames>, Problem> {
        let composer = self.sources.composer;
        let numbered = |number| {
            let piece = &leaves::page(self.booklet, number, 4);
            let request = FaceRequest {
                fields: &piece.fields,
                piece,
                ..*page
            };
            composer.draw(&request, &[])
        };
        // Pages that face each other may mirror their margins.
        let binding = self.makeup.binding;
        let [even, odd] = match binding {
            Binding::Saddle => [2, 3].map(numbered),
            Binding::Side => [(); 2].map(|()| composer.draw(page, &[])),
        };
        let paper = self.sources.paper;
        let fit = paper.and_then(|paper| binding.fit(page.size, paper.0));
        let scale = fit.map_or(1.0, |fit| fit.scale);
        let Some(frames) = Frames::new(&even.flows, &odd.flows, scale) else {
            if !odd.has_template() {
                return Ok(None);
            }
            let message = "the page's template does not say where the text goes";
            return Err(Problem::error(Code::NoRoom, message)
                .at(page.template.place.clone())
                .help(r#"add a <rect data-flow="text"> to it, with the font-size of the text"#));
        };
        if let Some(paper) = paper.filter(|_| frames.is_reflowed) {
            let message = format!(
                "to fit {paper} paper, the pages of `{}` shrink to {}%, and their text is set \
                 again at {} pt",
                self.set.id,
                rounded(scale * 100.0, 0),
                rounded(frames.text_size * scale / MM_PER_POINT, 1),
            );
            let note = Problem::note(Code::BookletReflowed, message).at(self.set.place.clone());
            self.set.problems.push(note);
        }
        Ok(Some(frames))
    }

    fn accent(&self) -> Result<Color, Problem> {
        if self.sources.composer.low_ink {
            return Ok(Color::black());
        }
        let Some(field) = self.booklet.fields.get("color") else {
            return Ok(DEFAULT_ACCENT);
        };
        let text = field.text();
        text.parse()
            .map_err(|_| not_a_colour(&text).at(field.place.clone()))
    }

    /// A missing font is one mistake, however many paragraphs are set in it.
    fn report(&mut self, problems: Vec<Problem>) {
        let known = &mut self.set.problems;
        for problem in problems {
            let is_of_font = matches!(
                problem.0.code,
                Code::FontMissing
                    | Code::FontStyleMissing
                    | Code::FontDamaged
                    | Code::FontInstalled
            );
            if !is_of_font || known.iter().all(|it| it.message() != problem.message()) {
                known.push(problem);
            }
        }
    }
}

/// A page's template with its text on it.
pub(crate) fn printed_on(template: &Artwork, text: Vec<Layer>) -> Artwork {
    Artwork::new(
        template.size,
        template.shape,
        template.layers.iter().cloned().chain(text).collect(),
    )
}
