//! Reads back where a PDF puts its faces, in millimetres from each page's top left corner.

use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object};
use usvg::tiny_skia_path::{Point, Rect, Transform};

const MM_PER_POINT: f32 = 25.4 / 72.0;

pub struct Page {
    pub width: f32,
    pub height: f32,
    pub faces: Vec<Face>,
}

/// A face that was drawn as pixels.
#[derive(Debug)]
pub struct Face {
    /// The colour of its middle pixel.
    pub color: [u8; 3],
    /// From the trimmed face to the page.
    pub to_page: Transform,
    /// What shows of it, in its own coordinates.
    pub window: Rect,
}

impl Face {
    /// Where a point of the face is on the page.
    pub fn at(&self, x: f32, y: f32) -> (f32, f32) {
        let mut point = Point::from_xy(x, y);
        self.to_page.map_point(&mut point);
        (point.x, point.y)
    }
}

#[derive(Clone, Copy)]
struct State {
    to_page: Transform,
    /// The first rectangle that was drawn, which clips a face, and the transform at that time.
    frame: Option<(Rect, Transform)>,
}

pub fn pages(document: &Document) -> Vec<Page> {
    let read = |id| {
        let page = document.get_dictionary(id).unwrap();
        let media = numbers(page.get(b"MediaBox").unwrap().as_array().unwrap());
        let width = media[2] * MM_PER_POINT;
        let height = media[3] * MM_PER_POINT;
        let to_page = Transform::from_row(MM_PER_POINT, 0.0, 0.0, -MM_PER_POINT, 0.0, height);
        let mut faces = Vec::new();
        walk(
            document,
            page,
            &document.get_page_content(id),
            State {
                to_page,
                frame: None,
            },
            &mut faces,
        );
        Page {
            width,
            height,
            faces,
        }
    };
    document.page_iter().map(read).collect()
}

fn walk(
    document: &Document,
    owner: &Dictionary,
    content: &[u8],
    mut state: State,
    faces: &mut Vec<Face>,
) {
    let mut saved = Vec::new();
    for operation in Content::decode(content).unwrap().operations {
        match (&*operation.operator, &numbers(&operation.operands)[..]) {
            ("q", _) => saved.push(state),
            ("Q", _) => state = saved.pop().unwrap(),
            ("cm", &[a, b, c, d, e, f]) => {
                state.to_page = state
                    .to_page
                    .pre_concat(Transform::from_row(a, b, c, d, e, f))
            }
            ("re", &[x, y, width, height]) => {
                state.frame = state
                    .frame
                    .or(Rect::from_xywh(x, y, width, height).map(|window| (window, state.to_page)));
            }
            ("Do", _) => {
                let path = [&b"Resources"[..], b"XObject"];
                let objects = path.iter().fold(owner, |at, key| {
                    at.get_deref(key, document).unwrap().as_dict().unwrap()
                });
                let name = operation.operands[0].as_name().unwrap();
                let stream = objects
                    .get_deref(name, document)
                    .unwrap()
                    .as_stream()
                    .unwrap();
                let bytes = stream.get_plain_content().unwrap();
                match stream.dict.get(b"Width").and_then(Object::as_i64) {
                    Ok(width) => faces.push(face(state, &bytes, width as usize)),
                    Err(_) => walk(document, &stream.dict, &bytes, state, faces),
                }
            }
            _ => {}
        }
    }
}

fn face(state: State, pixels: &[u8], width: usize) -> Face {
    let (window, to_page) = state.frame.unwrap();
    let image = Rect::from_xywh(0.0, 0.0, 1.0, 1.0)
        .unwrap()
        .transform(state.to_page)
        .unwrap();
    let shown = window
        .transform(to_page)
        .unwrap()
        .inset(0.01, 0.01)
        .unwrap();
    assert_eq!(
        image.intersect(&shown),
        Some(shown),
        "the image does not fill its window"
    );
    let middle = 3 * (pixels.len() / 3 / width / 2 * width + width / 2);
    Face {
        color: pixels[middle..middle + 3].try_into().unwrap(),
        to_page,
        window,
    }
}

fn numbers(objects: &[Object]) -> Vec<f32> {
    objects
        .iter()
        .filter_map(|object| object.as_float().ok())
        .collect()
}
