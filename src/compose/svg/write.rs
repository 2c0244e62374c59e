//! Elements back to XML. Every value is escaped here, so none can become markup.

use std::fmt::Write;

use super::element::{Element, Node, Payload};
use crate::base::color;
use crate::base::geometry::{Path, PathSegment, Rect};
use crate::model::artwork::{Lettering, outlines};

/// resvg reads these only from a `style`.
const STYLE_ONLY: &[&str] = &["mix-blend-mode", "isolation", "font-kerning"];

pub(crate) fn element(out: &mut String, element: &Element) {
    match &element.payload {
        Some(Payload::Lettering(text)) => return lettering(out, text),
        Some(Payload::Photo(photo)) => {
            return image(
                out,
                &format!("photo:{}", photo.digest),
                photo.rect,
                photo.opacity,
            );
        }
        _ => {}
    }
    start_tag(
        out,
        &element.name,
        element
            .attributes
            .iter()
            .map(|attribute| (&*attribute.name, &*attribute.value)),
    );
    for child in &element.children {
        match child {
            Node::Element(child) => self::element(out, child),
            Node::Text(text, _) => escaped(out, text),
        }
    }
    let _ = write!(out, "</{}>", element.name);
}

pub(crate) fn start_tag<'a>(
    out: &mut String,
    name: &str,
    attributes: impl Iterator<Item = (&'a str, &'a str)>,
) {
    let mut style = String::new();
    out.push('<');
    out.push_str(name);
    for (name, value) in attributes.filter(|(name, _)| is_drawable(name)) {
        if STYLE_ONLY.contains(&name) {
            style.extend([name, ":", value.split(';').next().unwrap_or_default(), ";"]);
        } else {
            attribute(out, name, value);
        }
    }
    if !style.is_empty() {
        attribute(out, "style", &style);
    }
    out.push('>');
}

fn is_drawable(name: &str) -> bool {
    let well_formed = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    // An exported SVG may be opened in a browser, which would run `onclick`.
    well_formed
        && !["data-", "on", "xml"].iter().any(|start| {
            name.len() >= start.len() && name[..start.len()].eq_ignore_ascii_case(start)
        })
        && name != "style"
}

fn attribute(out: &mut String, name: &str, value: &str) {
    out.extend([" ", name, "=\""]);
    escaped(out, value);
    out.push('"');
}

pub(crate) fn escaped(out: &mut String, text: &str) {
    if !text
        .bytes()
        .any(|byte| matches!(byte, b'&' | b'<' | b'>' | b'"' | ..b' ' | 0xef))
    {
        return out.push_str(text);
    }
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            ..' ' | '\u{fffe}' | '\u{ffff}' => out.push(' '),
            _ => out.push(c),
        }
    }
}

/// The visible text, as outlines.
pub(crate) fn lettering(out: &mut String, lettering: &Lettering) {
    for same in lettering.runs.chunk_by(|a, b| a.1 == b.1) {
        if let Some((color, path)) = same[0]
            .1
            .and_then(|color| Some((color, outlines(same.iter().map(|(run, _)| run))?)))
        {
            let plain = r#"stroke="none" fill-opacity="1" fill-rule="nonzero""#;
            let _ = write!(
                out,
                r#"<path fill="{}" {plain} d="{}"/>"#,
                color::css(color),
                path_data(&path)
            );
        }
    }
}

pub(crate) fn image(out: &mut String, href: &str, rect: Rect, opacity: f32) {
    let x = rect.x();
    let y = rect.y();
    let width = rect.width();
    let height = rect.height();
    let _ = write!(
        out,
        r#"<image x="{x}" y="{y}" width="{width}" height="{height}" opacity="{opacity}" preserveAspectRatio="none""#
    );
    attribute(out, "href", href);
    out.push_str("/>");
}

pub(crate) fn path_data(path: &Path) -> String {
    let mut data = String::new();
    for segment in path.segments() {
        let _ = match segment {
            PathSegment::MoveTo(to) => write!(data, "M{} {}", to.x, to.y),
            PathSegment::LineTo(to) => write!(data, "L{} {}", to.x, to.y),
            PathSegment::QuadTo(via, to) => write!(data, "Q{} {} {} {}", via.x, via.y, to.x, to.y),
            PathSegment::CubicTo(one, two, to) => {
                write!(
                    data,
                    "C{} {} {} {} {} {}",
                    one.x, one.y, two.x, two.y, to.x, to.y
                )
            }
            PathSegment::Close => write!(data, "Z"),
        };
    }
    data
}
