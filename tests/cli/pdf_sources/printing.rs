//! What the cards of a PDF look like on paper.

use std::collections::BTreeMap;

use lopdf::{Document, Object, Stream, dictionary};

use super::sample::*;
use crate::sandbox::Sandbox;
use crate::seen;

const PDF: &str = "output/proxy.pdf";

fn proxy(pages: &[Page], arguments: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.pdf", pdf(pages));
    sandbox.write("list.txt", "3 Card 2\n2x 4\nCard 5\n");
    sandbox.write("owned.txt", "Card 2\n");
    let line = format!("proxy {arguments} --from game.pdf --paper a4");
    sandbox.ok(&Vec::from_iter(line.split_whitespace()));
    sandbox
}

/// The square millimetres that each design's colour covers.
fn areas(sandbox: &Sandbox) -> BTreeMap<usize, f64> {
    let mut areas = BTreeMap::<usize, f64>::new();
    for page in seen::pages(sandbox.read(PDF), 101.6) {
        for run in page.as_chunks::<3>().0.chunk_by(|a, b| a == b) {
            if let Some(design) = design_of(run[0]) {
                *areas.entry(design).or_default() += run.len() as f64 / 16.0;
            }
        }
    }
    // The soft edges of lines and letters are grey.
    areas.retain(|_, area| *area > 60.0);
    areas
}

#[track_caller]
fn assert_areas(sandbox: &Sandbox, expected: &[(usize, f64)]) {
    let found = areas(sandbox);
    let is_near = |(design, area): &(usize, f64)| (found[design] / area - 1.0).abs() < 0.03;
    assert!(
        found.len() == expected.len() && expected.iter().all(is_near),
        "{found:?}"
    );
}

#[test]
fn text_stays_text_and_a_page_is_stored_once() {
    let mut page = flattened(SIX.page(0..6));
    page.content = text(40.0, 50.0, "Sharp");
    for mode in ["", "--vector", "--low-ink"] {
        let sandbox = proxy(std::slice::from_ref(&page), mode);
        let document = Document::load_mem(&sandbox.read(PDF)).unwrap();
        let streams = document
            .objects
            .values()
            .filter_map(|object| object.as_stream().ok());
        let has_words = |stream: &&Stream| {
            let content = stream.decompressed_content().unwrap_or_default();
            String::from_utf8_lossy(&content).contains("(Sharp) Tj")
        };
        assert_eq!(streams.clone().filter(has_words).count(), 1, "{mode}");
        assert_eq!(
            streams
                .filter(|stream| stream.content.len() > 20_000)
                .count(),
            1,
            "{mode}"
        );
    }
}

#[test]
fn bleed_is_the_cards_own_and_never_a_neighbours() {
    let touching = Grid { gap: 0.0, ..SIX };
    let with_bleed = 66.0 * 91.0;
    for page in [touching.page(0..6), flattened(touching.page(0..6))] {
        assert_areas(&proxy(&[page], "--cards 3 --gap 6mm"), &[(2, with_bleed)]);
    }
    // A stripe that is only in the bleed shows that the page's own is used.
    let mut page = SIX.page(0..6);
    let [red, green, blue] = colour(30).map(|channel| f64::from(channel) / 255.0);
    page.content += &format!("{red} {green} {blue} rg 22.5 12 1.5 85 re f");
    let areas = areas(&proxy(&[page], "--cards 1 --gap 6mm"));
    assert!(areas.keys().eq(&[0, 30]), "{areas:?}");
}

#[test]
fn lists_sizes_and_slips_apply() {
    let pages = [SIX.page(0..6)];
    let each = 66.0 * 91.0;
    let listed = proxy(&pages, "list.txt --except owned.txt --gap 6mm");
    assert_areas(&listed, &[(1, 2.0 * each), (3, 2.0 * each), (4, each)]);
    let tarot = proxy(&pages, "--cards 6 --size tarot --gap 6mm");
    assert_areas(&tarot, &[(5, 75.85 * 126.65)]);

    let slips = seen::pages(proxy(&pages, "--cards 1 --slips").read(PDF), 25.4).remove(0);
    let is_faded =
        |pixel: &&image::Rgb<u8>| pixel.0.iter().all(|channel| (150..166).contains(channel));
    let area = slips.pixels().filter(is_faded).count();
    assert!((58 * 83..=64 * 89).contains(&area), "{area}");
}

#[test]
fn what_was_filled_in_on_a_page_is_printed() {
    let mut document = document(&[SIX.page(0..1)]);
    let [red, green, blue] = colour(30).map(|channel| f64::from(channel) / 255.0);
    let bounds = [100, 650, 200, 750].map(Object::from).to_vec();
    let drawing = format!("{red} {green} {blue} rg 100 650 100 100 re f");
    let form = dictionary! { "Subtype" => "Form", "BBox" => bounds.clone() };
    let look = dictionary! { "N" => document.add_object(Stream::new(form, drawing.into())) };
    let field = dictionary! { "Subtype" => "Widget", "Rect" => bounds, "AP" => look };
    let page = document
        .get_dictionary_mut(document.get_pages()[&1])
        .unwrap();
    page.set("Annots", vec![field.into()]);
    let sandbox = Sandbox::new();
    sandbox.write("game.pdf", saved(document));
    sandbox.ok(&["proxy", "--from", "game.pdf", "--dpi", "100"]);
    assert!(areas(&sandbox).keys().eq(&[0, 30]));
}

#[test]
fn the_cuts_are_drawn_over_the_pages() {
    let sandbox = proxy(&[SIX.page(0..2)], "--show-cuts");
    let picture = image::open(sandbox.path("output/proxy-cuts/game-page-1.png")).unwrap();
    let picture = picture.into_rgb8();
    let pixels = |mm: f64| (mm / 297.0 * f64::from(picture.height())) as u32;
    let at = |x: f64, y: f64| picture[(pixels(x), pixels(y))].0;
    assert_eq!(
        [at(25.0, 40.0), at(35.0, 40.0)],
        [[0xe0, 0, 0x7a], colour(0)]
    );
    assert_eq!(at(25.0, 140.0), [255; 3]);
}
