//! Fits a photograph, drawing or icon to its box.

use std::sync::Arc;

use super::fitter::{Fitter, Ground, PlacedPicture};
use super::{file, low_ink, placement};
use crate::assets::picture::Picture;
use crate::base::color::{self, is_black};
use crate::base::digest::Digest;
use crate::base::geometry::{Rect, magnification};
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::{MM_PER_INCH, Size};
use crate::compose::fault::Culprit;
use crate::compose::scope::Scope;
use crate::compose::svg::measure::{self, Fit, natural_box};
use crate::compose::svg::vocabulary::INHERITED;
use crate::compose::svg::{
    Drawing, Element, FOCUS, Node, PICTURE_ROOT, Payload, ZOOM, group_for, rectangle,
};
use crate::model::artwork::Photo;

const BLURRY_DPI: f32 = 150.0;
/// The share of a picture that a crop may lose unremarked.
const MOST_CROPPED: f32 = 1.0 / 3.0;

/// For a rectangle, circle or `<image>` that has been given a picture.
pub(super) fn fit(fitter: &mut Fitter, scope: &Scope) -> Option<Arc<Element>> {
    let element = scope.element;
    let payload = scope.element.payload.as_ref()?;
    let Some(natural) = natural_box(payload) else {
        let problem = Problem::error(
            Code::PictureUnreadable,
            "this SVG picture does not say how big it is",
        )
        .help("give its <svg> a viewBox, or a width and a height");
        fitter.report(
            problem,
            if let Payload::Drawing(drawing) = payload {
                &drawing.root.place
            } else {
                &element.place
            },
            Culprit::Template,
        );
        return None;
    };
    let has_room = scope
        .frame()
        .is_some_and(|frame| frame.width() > 0.0 && frame.height() > 0.0);
    if !has_room && !element.is("image") {
        let problem = Problem::warning(
            Code::NoRoom,
            "this picture's box has no width or no height, so it is not printed",
        );
        fitter.report(
            problem.help("give the box a size"),
            &element.place,
            Culprit::Template,
        );
        return None;
    }
    let frame = scope.frame().or_else(|| {
        let scale = scope
            .across("width")
            .map(|width| width / natural.width())
            .or(scope.down("height").map(|height| height / natural.height()));
        let x = scope.across("x").unwrap_or(0.0);
        let y = scope.down("y").unwrap_or(0.0);
        let scale = scale.unwrap_or(1.0);
        Rect::from_xywh(x, y, natural.width() * scale, natural.height() * scale)
    })?;
    placement::check_picture_place(fitter, frame, scope);
    if let Payload::Picture(picture) = payload {
        placement::check_bleed(fitter, picture, frame, scope);
    }
    let is_icon = matches!(payload, Payload::Drawing(drawing) if drawing.is_icon);
    let fit = match element.get("data-fit").map(str::trim) {
        Some("cover") => Fit::COVER,
        Some("contain") => Fit::CONTAIN,
        Some("stretch") => Fit::Stretch,
        _ => Fit::of(element).unwrap_or(if is_icon || element.is("image") {
            Fit::CONTAIN
        } else {
            Fit::COVER
        }),
    };
    let mut outline = Element {
        payload: None,
        ..element.with_children(Vec::new())
    };
    outline
        .attributes
        .retain(|attribute| group_for(element).get(&attribute.name).is_none());
    let usual = natural.transform(fit.transform(natural, frame))?;
    if !is_icon && !scope.in_picture {
        fitter
            .pictures
            .extend(placed_picture(payload, frame, usual, scope));
    }
    let mut content = match framed(element, usual, frame, fit) {
        Some(whole) => placed_at(fitter, payload, whole, frame, true, scope, &element.place)?,
        None => {
            if fit == Fit::COVER && !is_icon {
                note_crop(fitter, payload, usual, frame, scope);
            }
            placed(fitter, payload, frame, fit, scope, &element.place)?
        }
    };
    if !element.is("image")
        && !is_icon
        && (!element.is("rect")
            || scope
                .across("rx")
                .or(scope.down("ry"))
                .is_some_and(|radius| radius > 0.0))
    {
        content = clipped(content, outline.clone());
    }
    let mut group = group_for(element).holding(content);
    if !element.is("image")
        && !is_icon
        && element.get("stroke").is_some_and(|stroke| stroke != "none")
    {
        if scope.spares_ink {
            low_ink::outline(&mut outline, scope, None);
        }
        group = group.holding(outline.with("fill", "none").seal());
    }
    Some(group.seal())
}

fn placed_picture(
    payload: &Payload,
    frame: Rect,
    whole: Rect,
    scope: &Scope,
) -> Option<PlacedPicture> {
    let file = match payload {
        Payload::Picture(picture) => picture.entry.as_ref()?.shown(),
        Payload::Drawing(drawing) => drawing.root.place.file()?.to_owned(),
        _ => return None,
    };
    Some(PlacedPicture {
        file,
        frame: frame.transform(scope.to_piece)?,
        whole: whole.transform(scope.to_piece)?,
    })
}

/// Where the whole picture lies, if its focus or zoom moves it from its `usual` place.
fn framed(element: &Element, usual: Rect, frame: Rect, fit: Fit) -> Option<Rect> {
    let zoom = element.get(ZOOM).and_then(|zoom| zoom.parse::<f32>().ok());
    let focus = element.get(FOCUS).and_then(|focus| {
        let (x, y) = focus.split_once(' ')?;
        x.parse::<f32>().ok().zip(y.parse::<f32>().ok())
    });
    let (x, y) = match fit {
        _ if zoom.is_none() || focus.is_some() => focus?,
        Fit::Contain(x, y) | Fit::Cover(x, y) => (x, y),
        Fit::Stretch => (0.5, 0.5),
    };
    let width = usual.width() * zoom.unwrap_or(1.0);
    let height = usual.height() * zoom.unwrap_or(1.0);
    Rect::from_xywh(
        frame.left() + (frame.width() - width) * x,
        frame.top() + (frame.height() - height) * y,
        width,
        height,
    )
}

/// Tells of a picture that loses much to a crop that nobody chose.
fn note_crop(fitter: &mut Fitter, payload: &Payload, whole: Rect, frame: Rect, scope: &Scope) {
    let element = scope.element;
    let lost = 1.0 - (frame.width() * frame.height()) / (whole.width() * whole.height());
    // A scan's crop is judged as it is loaded.
    let is_scan = element
        .place
        .file()
        .is_some_and(|file| file.ends_with("plain-scan.svg"));
    let is_exempt = scope.is_ornament() || scope.in_picture || scope.is_definition || is_scan;
    if lost <= MOST_CROPPED + 0.001 || is_exempt {
        return;
    }
    let file = match payload {
        Payload::Picture(picture) => Some(&*picture.name),
        Payload::Drawing(drawing) => drawing.root.place.file(),
        _ => None,
    };
    let problem = Problem::note(
        Code::PictureCropped,
        "more than a third of this picture is cropped away",
    )
    .label(format!(
        "its box shows the middle {:.0}%",
        (1.0 - lost) * 100.0
    ))
    .help(
        "say which point stays in view, as `art_focus = \"50% 20%\"` for the picture in `art`; \
             a template marks ornament with aria-hidden=\"true\"",
    );
    fitter.report(
        problem,
        &element.place,
        Culprit::Part(stem(file.unwrap_or_default()).into()),
    );
}

/// A file's name as a field is sure to have it: with no folder or ending.
fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    name.split('.').next().unwrap_or(name)
}

/// `payload` in `frame`; an icon takes the fill of `scope`.
pub(super) fn placed(
    fitter: &mut Fitter,
    payload: &Payload,
    frame: Rect,
    fit: Fit,
    scope: &Scope,
    place: &Place,
) -> Option<Arc<Element>> {
    let natural = natural_box(payload)?;
    let whole = natural.transform(fit.transform(natural, frame))?;
    let is_cropped = matches!(fit, Fit::Cover(..));
    placed_at(fitter, payload, whole, frame, is_cropped, scope, place)
}

/// What `frame` shows of `payload`, which lies at `whole`.
fn placed_at(
    fitter: &mut Fitter,
    payload: &Payload,
    whole: Rect,
    frame: Rect,
    is_cropped: bool,
    scope: &Scope,
    place: &Place,
) -> Option<Arc<Element>> {
    let natural = natural_box(payload)?;
    let shown = whole
        .intersect(&frame)
        .filter(|shown| shown.width() > 0.0 && shown.height() > 0.0)?;
    match payload {
        Payload::Picture(picture) => placed_photo(fitter, picture, whole, shown, scope, place),
        Payload::Drawing(drawing) => {
            let inner = placed_drawing(fitter, drawing, natural, whole, scope);
            let spills =
                drawing.root.get("overflow") == Some("visible") || (drawing.is_icon && !is_cropped);
            Some(if spills {
                inner
            } else {
                clipped(inner, rectangle(shown, place))
            })
        }
        _ => None,
    }
}

fn placed_photo(
    fitter: &mut Fitter,
    picture: &Arc<Picture>,
    whole: Rect,
    shown: Rect,
    scope: &Scope,
    place: &Place,
) -> Option<Arc<Element>> {
    // In a pattern, where Figma puts its photographs, the scale is not known: it may fill the
    // piece.
    let scale = if scope.is_definition {
        fitter.size.width.max(fitter.size.height) / shown.width().min(shown.height())
    } else {
        magnification(scope.to_piece)
    };
    let dpi = (picture.width as f32 / whole.width()).min(picture.height as f32 / whole.height())
        / scale
        * MM_PER_INCH;
    let rendering = scope.inherited("image-rendering");
    let is_pixel_art = matches!(rendering, Some("pixelated" | "crisp-edges"));
    // Inkscape writes this for photographs too, so it does not excuse a small one.
    let is_blocky = is_pixel_art || (rendering == Some("optimizeSpeed") && dpi < BLURRY_DPI);
    if dpi.round() < BLURRY_DPI && !is_pixel_art && !scope.is_definition {
        let needed = |pixels: u32| (pixels as f32 * 300.0 / dpi).ceil();
        let problem = Problem::warning(
            Code::LowResolution,
            format!(
                "the picture {} will look blurry: it prints at only {dpi:.0} DPI (dots per inch)",
                picture.name
            ),
        )
        .about(&picture.name)
        .help(format!(
            "it has {} x {} pixels; {} x {} would give a sharp 300 DPI",
            picture.width,
            picture.height,
            needed(picture.width),
            needed(picture.height)
        ));
        fitter.report(problem, place, Culprit::Part(stem(&picture.name).into()));
    }
    let left = (shown.left() - whole.left()) / whole.width();
    let top = (shown.top() - whole.top()) / whole.height();
    let crop = Rect::from_xywh(
        left,
        top,
        shown.width() / whole.width(),
        shown.height() / whole.height(),
    )?;
    let area = shown.transform(scope.to_piece)?;
    let is_stranded = low_ink::is_stranded(picture, area, scope, fitter);
    if scope.spares_ink && !picture.has_alpha {
        fitter.grounds.push(Ground {
            area,
            color: None,
            is_mark: false,
        });
    }
    let opacity = if scope.spares_ink && !is_stranded {
        low_ink::PHOTO_OPACITY
    } else {
        1.0
    };
    let photo = Payload::Photo(Arc::new(Photo::new(
        picture.clone(),
        crop,
        shown,
        opacity,
        scale,
        is_blocky,
    )));
    let image = Element {
        payload: Some(photo),
        ..Element::new("image", place)
    };
    Some(if is_stranded {
        let darkened = Element::new("g", place).with("filter", low_ink::DARKENING);
        darkened.holding(image.seal()).seal()
    } else {
        image.seal()
    })
}

fn placed_drawing(
    fitter: &mut Fitter,
    drawing: &Drawing,
    natural: Rect,
    whole: Rect,
    scope: &Scope,
) -> Arc<Element> {
    let place = &drawing.root.place;
    let mut root = if drawing.is_icon {
        tinted(&drawing.root)
    } else {
        (*drawing.root).clone()
    };
    root.attributes.retain(|attribute| {
        !matches!(
            &*attribute.name,
            "x" | "y" | "viewBox" | "preserveAspectRatio" | "transform"
        )
    });
    let spared = scope.spares_ink.then(|| {
        let area = whole.transform(scope.to_piece);
        color::css(low_ink::symbol_color(scope.fill_color(), area, fitter))
    });
    let color = match scope
        .paint("fill")
        .filter(|fill| *fill != "none" && !fill.starts_with("url"))
    {
        _ if let Some(spared) = &spared => spared,
        fill => fill.or(scope.inherited("color")).unwrap_or("black"),
    };
    let own = [
        ("color", color),
        (
            "fill",
            if drawing.is_icon {
                "currentColor"
            } else {
                "black"
            },
        ),
    ];
    let opacity = scope
        .inherited("fill-opacity")
        .filter(|_| drawing.is_icon)
        .map(|opacity| ("fill-opacity", opacity));
    let resets = INHERITED
        .iter()
        .filter(|(name, _)| scope.inherited(name).is_some())
        .copied();
    for (name, value) in own.into_iter().chain(opacity).chain(resets) {
        if root.get(name).is_none() {
            root.set(name, value);
        }
    }
    let root = root
        .with("width", natural.width())
        .with("height", natural.height())
        .with("overflow", "visible")
        .with(PICTURE_ROOT, "")
        .seal();
    let to_frame = Fit::Stretch.transform(natural, whole);
    let spares_ink = fitter.low_ink && !drawing.minds_ink && !drawing.is_icon;
    let inner = Scope {
        in_picture: true,
        is_definition: scope.is_definition,
        ..Scope::root(
            &root,
            scope.to_piece.pre_concat(to_frame),
            Size::of_rect(natural),
            spares_ink,
            scope.language,
        )
    };
    let fitted = file(fitter, &root, &inner).seal();
    let mut has_ids = false;
    fitted.each(&mut |element| has_ids |= element.get("id").is_some());
    let fitted = if has_ids {
        renamed(&fitted, fitted.digest)
    } else {
        fitted
    };
    Element::new("g", place)
        .with("transform", measure::matrix(to_frame))
        .holding(fitted)
        .seal()
}

fn clipped(content: Arc<Element>, outline: Element) -> Arc<Element> {
    let outline = outline.seal();
    let id = format!("clip-{}", outline.digest);
    let clip = Element::new("clipPath", &outline.place)
        .with("id", &id)
        .holding(outline)
        .seal();
    Element::new("g", &content.place)
        .with("clip-path", format!("url(#{id})"))
        .holding(clip)
        .holding(content)
        .seal()
}

fn map_elements(element: &Element, change: &impl Fn(&Arc<Element>) -> Arc<Element>) -> Element {
    let child = |child: &Node| match child {
        Node::Element(inner) => Node::Element(change(inner)),
        text => text.clone(),
    };
    element.with_children(element.children.iter().map(child).collect())
}

/// An icon with its black turned to `currentColor`.
fn tinted(element: &Element) -> Element {
    let mut tinted = map_elements(element, &|inner| tinted(inner).seal());
    for attribute in &mut tinted.attributes {
        if matches!(&*attribute.name, "fill" | "stroke") && is_black(&attribute.value) {
            attribute.value = "currentColor".into();
        }
    }
    tinted.remove("color");
    tinted
}

/// A picture whose ids cannot clash with those of the template or of another picture.
fn renamed(element: &Arc<Element>, prefix: Digest) -> Arc<Element> {
    let mut copy = map_elements(element, &|inner| renamed(inner, prefix));
    for attribute in &mut copy.attributes {
        if &*attribute.name == "id" {
            attribute.value = format!("p{prefix}-{}", attribute.value).into();
        } else if attribute.target().is_some() {
            attribute.value = attribute
                .value
                .replacen('#', &format!("#p{prefix}-"), 1)
                .into();
        }
    }
    copy.seal()
}
