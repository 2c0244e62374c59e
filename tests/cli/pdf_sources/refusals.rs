//! PDFs that cannot be used, and options that make no sense.

use cardpress::BuildOptions;
use lopdf::{
    Document, EncryptionState, EncryptionVersion, Object, Permissions, Stream, dictionary,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::sample::*;
use crate::sandbox::Sandbox;

const SMALL: Grid = Grid {
    paper: [90.0, 65.0],
    card: [32.0, 45.0],
    rows: 1,
    margin: [10.0, 10.0],
    ..SIX
};

fn locked(password: &str) -> Vec<u8> {
    let mut document = document(&[SMALL.page(0..2)]);
    document
        .trailer
        .set("ID", vec![Object::string_literal("0123456789abcdef"); 2]);
    let version = EncryptionVersion::V2 {
        document: &document,
        owner_password: "owner",
        user_password: password,
        key_length: 128,
        permissions: Permissions::PRINTABLE,
    };
    let state = EncryptionState::try_from(version).unwrap();
    document.encrypt(&state).unwrap();
    saved(document)
}

/// A page that places what `make` adds to the document, under the name `X`.
fn placing(make: impl FnOnce(&mut Document) -> Stream) -> Vec<u8> {
    let mut page = SMALL.page(0..2);
    page.content += "/X Do";
    let mut document = document(&[page]);
    let placed = make(&mut document);
    let names = dictionary! { "X" => document.add_object(placed) };
    let page = document
        .get_dictionary_mut(document.get_pages()[&1])
        .unwrap();
    page.set("Resources", dictionary! { "XObject" => names });
    saved(document)
}

#[test]
fn a_pdf_that_cannot_be_used_is_refused_with_the_reason() {
    let whole = pdf(&[SMALL.page(0..2)]);
    let blank = |size| Page {
        size,
        ..Page::default()
    };
    let mut garbled = document(&[SMALL.page(0..2)]);
    garbled.compress();
    for stream in garbled
        .objects
        .values_mut()
        .filter_map(|object| object.as_stream_mut().ok())
    {
        let middle = stream.content.len() / 2;
        stream.content[middle] ^= 0x55;
    }
    let vast_picture = placing(|_| {
        let header = dictionary! { "Subtype" => "Image", "Width" => 20_000, "Height" => 20_000 };
        Stream::new(header, vec![0; 9])
    });
    let forms_in_forms = placing(|document| {
        let form =
            dictionary! { "Subtype" => "Form", "BBox" => [0, 0, 9, 9].map(Object::from).to_vec() };
        (0..9).fold(Stream::new(form.clone(), Vec::new()), |inner, _| {
            let mut form = form.clone();
            let names = dictionary! { "X" => document.add_object(inner) };
            form.set("Resources", dictionary! { "XObject" => names });
            Stream::new(form, "/X Do ".repeat(10).into())
        })
    });
    let files = [
        Vec::new(),
        b"<html>Not found</html>".to_vec(),
        whole[..whole.len() / 2].to_vec(),
        saved(garbled),
        locked("secret"),
        pdf(&vec![blank(A4); 2001]),
        pdf(&[blank([5000.0, 100.0])]),
        vast_picture,
        forms_in_forms,
        pdf(&[blank(A4)]),
        pdf(&[rules()]),
    ];
    insta::assert_snapshot!(files.map(|file| said(&open(file, |_| ()))).join("\n"));
}

#[test]
fn a_pdf_that_opens_without_a_password_is_read() {
    let project = open(locked(""), |_| ());
    let mut written = Vec::new();
    project
        .write_pdf(&BuildOptions::default(), &mut written)
        .unwrap();
    let page = crate::seen::pages(written, 25.4).remove(0);
    assert!(page.pixels().filter(|pixel| pixel.0 == colour(1)).count() > 1000);
}

#[test]
fn a_mistake_in_an_option_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("game.pdf", pdf(&[SMALL.page(0..2)]));
    let refused = |options: &str| {
        let line = format!("proxy --from {options}");
        sandbox.refused(&Vec::from_iter(line.split(' ')))
    };
    let lines = [
        "game.pdf --grid 3",
        "game.pdf --pages 2",
        "game.pdf --pages 3-1",
        "game.pdf --cards 1,5",
        "game.pdf --source-margin 10",
        "game.pdf --source-size jumbo --grid 3x3",
        "game.pdf --source-backs long",
        "game.pdf --source-backs last",
        "missing.pdf",
        "system-shock --grid 3x3",
    ];
    insta::assert_snapshot!(lines.map(refused).join("\n"));
    assert!(!sandbox.path("output").exists());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(60, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_bytes_give_a_whole_pdf_or_an_error(
        changes in prop::collection::vec((any::<Index>(), prop::sample::select(&b"09-. /[<(R\0\xff"[..])), 1..12),
    ) {
        let mut bytes = pdf(&[SMALL.page(0..2)]);
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        let mut written = Vec::new();
        match open(bytes, |_| ()).write_pdf(&BuildOptions::default(), &mut written) {
            Ok(_) => prop_assert!(!Document::load_mem(&written).unwrap().get_pages().is_empty()),
            Err(report) => prop_assert!(report.has_errors()),
        }
    }
}
