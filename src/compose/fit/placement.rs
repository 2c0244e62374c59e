//! Finds what is placed where it would not be printed, or at a size that cannot be meant.

use super::fitter::Fitter;
use crate::assets::picture::Picture;
use crate::base::color::is_black;
use crate::base::geometry::{Point, Rect, magnification, mapped, safe_margin};
use crate::base::problem::{Code, Problem};
use crate::base::units::{MM_PER_POINT, Size, rounded};
use crate::compose::fault::{Culprit, overprint};
use crate::compose::scope::Scope;
use crate::compose::svg::{Outline, measure, vocabulary};
use crate::model::bleed::{self, Margin};

/// Millimetres by which something may cross a line before it is reported.
const TOLERANCE: f32 = 0.15;
const TINY_POINTS: f32 = 4.0;

/// The field that gave a text, or else the template.
pub(super) fn culprit(scope: &Scope) -> Culprit {
    if scope.element.varies {
        Culprit::Text(scope.element.text())
    } else {
        Culprit::Template
    }
}

/// Whether nobody needs to read it, or it is not drawn here.
pub(super) fn is_exempt(scope: &Scope) -> bool {
    scope.is_ornament()
        || (scope.in_picture && !scope.element.varies)
        || scope.is_definition
        || scope.inherited("visibility") == Some("hidden")
}

fn strays(fitter: &Fitter, point: Point, margin: f32) -> bool {
    fitter
        .shape
        .nearest_inside(fitter.size, margin, point)
        .distance(point)
        > TOLERANCE
}

fn is_off_piece(fitter: &Fitter, area: Rect, scope: &Scope) -> bool {
    let piece = Rect::from_xywh(0.0, 0.0, fitter.size.width, fitter.size.height);
    area.transform(scope.to_piece)
        .zip(piece)
        .is_some_and(|(area, piece)| area.intersect(&piece).is_none())
}

pub(super) fn check_margins(fitter: &mut Fitter, lines: &[Rect], scope: &Scope) {
    let corners = lines.iter().flat_map(|line| {
        [line.left(), line.right()]
            .into_iter()
            .flat_map(move |x| [line.top(), line.bottom()].map(|y| mapped(scope.to_piece, x, y)))
    });
    let strays = |margin: f32| corners.clone().any(|corner| strays(fitter, corner, margin));
    if is_exempt(scope) || !strays(safe_margin(fitter.size)) {
        return;
    }
    let problem =
        if lines.iter().all(|line| is_off_piece(fitter, *line, scope)) {
            Problem::warning(
                Code::NearTheCut,
                "this text is off the piece, so it is not printed",
            )
            .help(
                "move it onto the template's page; if it is only a note, put it in a hidden layer",
            )
        } else {
            let margin = safe_margin(fitter.size);
            Problem::warning(Code::NearTheCut, if strays(0.0) {
            "this text runs over the edge of the piece, outside the safe area".into()
        } else {
            format!("this text is outside the safe area: it is less than {margin} mm from the cut")
        })
        .help("shorten it, move it inwards, or let it shrink with `data-max-width` in the template")
        };
    fitter.report(problem, &scope.element.place, culprit(scope));
}

/// `lines` are those of one positioned part of a text, and `earlier` those of the parts before it.
pub(super) fn check_parts(
    fitter: &mut Fitter,
    earlier: &[Rect],
    lines: &[Rect],
    words: impl Fn() -> String,
    scope: &Scope,
) {
    let meets = |(one, other): (&Rect, &Rect)| {
        one.intersect(other).is_some_and(|both| {
            both.width().min(both.height()) > 0.4 * one.height().min(other.height())
        })
    };
    let mut pairs = earlier
        .iter()
        .rev()
        .take(50)
        .flat_map(|one| lines.iter().map(move |other| (one, other)));
    if scope.element.varies && pairs.any(meets) && !is_exempt(scope) {
        fitter.report(overprint(&words()), &scope.element.place, culprit(scope));
    }
}

/// `printed` is the size in millimetres of most of a text, before it shrinks as far as `floor`.
pub(super) fn check_size(fitter: &mut Fitter, printed: f32, floor: f32, scope: &Scope) {
    let points = rounded(printed / MM_PER_POINT, 1);
    let unit = magnification(scope.to_piece);
    let written = scope
        .inherited("font-size")
        .and_then(|size| Some((size, measure::on_paper(size)?)));
    let problem = match written {
        // SVG takes a point to be 4/3 of the page's own unit, whatever that is.
        Some((size, meant))
            if !scope.in_picture && !(0.5..2.0).contains(&(scope.font_size * unit / meant)) =>
        {
            let points = rounded(scope.font_size * unit / MM_PER_POINT, 1);
            Problem::warning(
                Code::TextSize,
                format!(
                    "a font size of `{size}` prints at {points} pt, since the template's page \
                     has its own units"
                ),
            )
            .help(format!(
                "for {size} on paper, write `{}px`",
                rounded(meant / unit, 2)
            ))
        }
        _ if printed < 0.99 * floor.min(TINY_POINTS * MM_PER_POINT) => Problem::warning(
            Code::TextSize,
            format!("this text prints at {points} pt, which is too small to read"),
        )
        .help(format!(
            "for 7 pt on paper, give it a font size of {}",
            rounded(7.0 * MM_PER_POINT / unit, 2)
        )),
        _ => return,
    };
    if !is_exempt(scope) {
        fitter.report(problem, &scope.element.place, Culprit::Template);
    }
}

/// Finds what a `<text>` asks for in vain. `has_frame` is whether it has a box with a top and a
/// foot.
pub(super) fn check_settings(fitter: &mut Fitter, has_frame: bool, scope: &Scope) {
    let element = scope.element;
    if !has_frame
        && scope.stack_scale().is_none()
        && element
            .get("data-valign")
            .is_some_and(|align| align != "top")
    {
        let problem = Problem::warning(
            Code::SvgIgnored,
            "`data-valign` does nothing for text that has no frame",
        )
        .help("give the text a frame, or centre one line with dominant-baseline=\"central\"");
        fitter.report(problem, &element.place, Culprit::Template);
    }
    if element
        .get("shape-inside")
        .is_some_and(|frames| frames.matches("url(").count() > 1)
    {
        let problem = Problem::warning(
            Code::SvgIgnored,
            "text cannot flow from one frame to another, so only the first is used",
        );
        fitter.report(
            problem.help("give each frame a text and a field of its own"),
            &element.place,
            Culprit::Template,
        );
    }
    if element.get("color").is_some_and(|color| !is_black(color))
        && scope.inherited("fill").is_none()
    {
        let problem = Problem::warning(
            Code::SvgIgnored,
            "`color` does not change the colour of text, so this prints black",
        );
        fitter.report(
            problem.help("call it `fill`"),
            &element.place,
            Culprit::Template,
        );
    }
}

pub(super) fn check_picture_place(fitter: &mut Fitter, frame: Rect, scope: &Scope) {
    // Designers keep <image>s beside the page to look at.
    if is_off_piece(fitter, frame, scope)
        && !scope.element.is("image")
        && !scope.in_picture
        && !is_exempt(scope)
    {
        let problem = Problem::warning(
            Code::NearTheCut,
            "this picture is off the piece, so it is not printed",
        );
        fitter.report(
            problem.help("move it onto the template's page"),
            &scope.element.place,
            Culprit::Template,
        );
    }
}

/// Finds artwork that has bleed in a box that is only as large as the piece.
pub(super) fn check_bleed(fitter: &mut Fitter, picture: &Picture, frame: Rect, scope: &Scope) {
    let Size { width, height } = fitter.size;
    let is_piece = frame.transform(scope.to_piece).is_some_and(|area| {
        let gaps = [
            area.left(),
            area.top(),
            area.right() - width,
            area.bottom() - height,
        ];
        gaps.iter().all(|gap| gap.abs() < 0.5)
    });
    let pixels = Size::new(picture.width as f32, picture.height as f32);
    if is_piece
        && !fitter.is_bleed_stated
        && let Margin::Bleed(margin) = Margin::of_picture(pixels, fitter.size)
    {
        let margin = bleed::written(margin);
        let message = format!(
            "this picture seems to have {margin} of bleed, which is printed inside the cut"
        );
        let problem = Problem::warning(Code::BleedUnsure, message).help(format!(
            "make its box {margin} larger on each side; if it has no bleed, give the set \
             `bleed = \"0mm\"`"
        ));
        fitter.report(problem, &scope.element.place, Culprit::Template);
    }
}

/// For the last copy of a repeat that counts `field`.
pub(super) fn check_last_copy(fitter: &mut Fitter, field: &str, scope: &Scope) {
    if crosses_cut(fitter, scope) && !is_exempt(scope) {
        let problem = Problem::warning(
            Code::NearTheCut,
            format!("the symbols for `{field}` run off the edge of the piece"),
        )
        .help(
            "use a smaller number, or in the template a smaller `data-step`, or print the \
             number itself",
        );
        fitter.report(
            problem,
            &scope.element.place,
            Culprit::Fields(vec![field.into()]),
        );
    }
}

fn crosses_cut(fitter: &Fitter, scope: &Scope) -> bool {
    let element = scope.element;
    if element.is("use") {
        return strays(
            fitter,
            mapped(
                scope.to_piece,
                scope.across("x").unwrap_or(0.0),
                scope.down("y").unwrap_or(0.0),
            ),
            0.0,
        );
    }
    let Some(Outline { bounds, .. }) = Outline::of(element, scope.viewport, scope.to_piece) else {
        return !vocabulary::is_definition(&element.name)
            && element
                .elements()
                .any(|child| crosses_cut(fitter, &scope.enter(child)));
    };
    strays(
        fitter,
        Point::from_xy(
            bounds.x() + bounds.width() / 2.0,
            bounds.y() + bounds.height() / 2.0,
        ),
        0.0,
    )
}
