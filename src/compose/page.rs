//! Lays a template's page on the piece, and says when it is not the piece's size.

use super::fault::Culprit;
use super::fit::Fitter;
use super::svg::Element;
use super::svg::measure::{self, Fit};
use crate::base::geometry::{Rect, Transform};
use crate::base::problem::{Code, Problem};
use crate::base::units::{Size, rounded};
use crate::model::bleed::{self, Margin};

/// A page whose shape is this near the right one is stretched to it.
const STRETCH: f32 = 0.02;

/// From the units of `view`, the page of `root`, to millimetres on the piece. `stated` is the
/// bleed that the set says its templates hold.
pub(super) fn lay(
    root: &Element,
    view: Rect,
    stated: Option<f32>,
    fitter: &mut Fitter,
) -> Option<Transform> {
    let piece = fitter.size;
    let units = Size::of_rect(view);
    let side = |name| root.get(name).and_then(measure::on_paper);
    let on_paper = side("width").zip(side("height"));
    let on_paper = on_paper.map(|(width, height)| Size::new(width, height));
    let is_piece = |page: Size| {
        (page.width - piece.width).abs() < 0.1 && (page.height - piece.height).abs() < 0.1
    };
    let margin = match stated {
        // A set with bleed may still use a built-in template, whose page is the piece.
        _ if is_piece(on_paper.unwrap_or(units)) => Margin::None,
        Some(stated) => Margin::Bleed(stated),
        None => Margin::of_page(units, on_paper, piece),
    };
    let held = match margin {
        Margin::Bleed(held) => held,
        _ => 0.0,
    };
    let page = bleed::page(piece, held)?;
    let stretch = (units.width / units.height) / (page.width() / page.height());
    let is_alike = (stretch - 1.0).abs() < STRETCH;
    let is_a4 = |page: Size| (page.width.round(), page.height.round()) == (210.0, 297.0);
    let problem = if !is_alike {
        Some(other_shape(units, piece, margin))
    } else if on_paper.is_some_and(is_a4) && piece.width < 100.0 {
        Some(left_at_a4(piece))
    } else if let (Margin::Perhaps(margin), Some(page)) = (margin, on_paper)
        && page.width > piece.width + margin
    {
        Some(shrunk(margin))
    } else {
        (held > 0.0 && stated.is_none()).then(|| found(held))
    };
    if let Some(problem) = problem {
        fitter.report(problem, &root.place, Culprit::Template);
    }
    Some(if is_alike { Fit::Stretch } else { Fit::CONTAIN }.transform(view, page))
}

fn found(margin: f32) -> Problem {
    let margin = bleed::written(margin);
    Problem::note(
        Code::BleedFound,
        format!("this page is the piece and about {margin} of bleed, so it is cut inside that"),
    )
    .help("if all of the page should be inside the cut, give the set `bleed = \"0mm\"`")
}

fn shrunk(margin: f32) -> Problem {
    Problem::note(
        Code::BleedUnsure,
        "this page is a little larger than the piece, and all of it is shrunk to fit inside the cut",
    )
    .help(format!(
        "if its edge is bleed, give the set `bleed = \"{}\"`",
        bleed::written(margin)
    ))
}

fn other_shape(units: Size, piece: Size, margin: Margin) -> Problem {
    let (page, with) = match margin {
        Margin::Bleed(held) if held > 0.0 => (bleed::grown(piece, held), " with its bleed"),
        _ => (piece, ""),
    };
    let width = page.height * units.width / units.height;
    let remedy = match margin {
        Margin::Perhaps(margin) => format!(
            "if the page holds bleed, give the set `bleed = \"{}\"`",
            bleed::written(margin)
        ),
        _ => "change the set's `size`, or the template's page".into(),
    };
    Problem::warning(
        Code::TemplateSize,
        format!("the template is not the shape of the piece, which is {page}{with}"),
    )
    .label(format!(
        "at that height, this page is {} mm wide",
        rounded(width, 1)
    ))
    .help(format!("it will be centred, with blank margins; {remedy}"))
}

fn left_at_a4(piece: Size) -> Problem {
    Problem::warning(
        Code::TemplateSize,
        format!("the template's page is A4, and all of it is shrunk to {piece}"),
    )
    .help(
        "make the page the size of the piece; in Inkscape, that is under File > Document \
         Properties",
    )
}
