//! Builds a booklet, and reads its pages back as text or as pictures.

use image::RgbImage;

use crate::sandbox::Sandbox;
use crate::seen;

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const GREEN: [u8; 3] = [0, 255, 0];

/// A game in `g` whose booklet has those keys. `green.svg` is a square.
pub fn game(keys: &str, markdown: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let toml = format!("title = \"Night Ferry\"\n[[rules]]\nid = \"rules\"\n{keys}\n");
    let square = r##"<rect width="10" height="10" fill="#0f0"/>"##;
    sandbox
        .write("g/game.toml", toml)
        .write("g/rules.md", markdown)
        .write("g/green.svg", svg("10 10", square));
    sandbox
}

pub fn svg(size: &str, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}">{body}</svg>"#)
}

/// Words in a colour that [`bounds`] can find.
pub fn in_color(color: &str, words: &str) -> String {
    format!(r#"<span style="color:{color}">{words}</span>"#)
}

/// The text of each page of the PDF, without its spaces.
pub fn texts(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let document = lopdf::Document::load_mem(&sandbox.read(&format!("output/g/{name}.pdf")));
    let document = document.unwrap();
    let text = |number| document.extract_text(&[number]).unwrap();
    let pages = document.get_pages().into_keys().map(text);
    pages
        .map(|text| text.split_whitespace().collect())
        .collect()
}

/// At five pixels to a millimetre.
pub fn pictures(sandbox: &Sandbox) -> Vec<RgbImage> {
    seen::pages(sandbox.read("output/g/rules.pdf"), 127.0)
}

/// The left, top, right and bottom of all that is in that colour, in millimetres.
pub fn bounds(page: &RgbImage, color: [u8; 3]) -> Option<[f32; 4]> {
    let is_it = |pixel: [u8; 3]| (0..3).all(|at| pixel[at].abs_diff(color[at]) < 90);
    let found = page.enumerate_pixels().filter(|(.., pixel)| is_it(pixel.0));
    let boxes = found.map(|(x, y, _)| [x, y, x + 1, y + 1].map(|at| at as f32 / 5.0));
    boxes.reduce(|a, b| {
        [
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[2].max(b[2]),
            a[3].max(b[3]),
        ]
    })
}

/// `w0x w1x` and so on, in paragraphs.
pub fn numbered_words(count: u32) -> String {
    let word = |word| format!("w{word}x{}", if word % 37 == 36 { "\n\n" } else { " " });
    (0..count).map(word).collect()
}

pub fn word_numbers(text: &str) -> Vec<u32> {
    let numbers = text
        .split('w')
        .map(|word| word.split_once('x')?.0.parse().ok());
    numbers.flatten().collect()
}
