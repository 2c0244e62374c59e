//! Printers as they are: with no duplex, with drift, and short of toner.

use lopdf::Document;

use crate::placed;
use crate::sandbox::Sandbox;
use crate::sheets::{POKER, assert_in_register, build, deck, duplex, face_counts, near, pages};

#[test]
fn backs_can_be_printed_without_duplex() {
    let sandbox = deck(POKER, &[5, 6]);
    let across = |(x, y)| (210.0 - x, y);
    let separate = build(&sandbox, "--paper a4 --backs separate");
    assert_eq!(duplex(&separate), "Simplex");
    let separate = placed::pages(&separate);
    assert_eq!(face_counts(&separate), [9, 2, 9, 2]);
    for sheet in 0..2 {
        assert_in_register(&separate[sheet], &separate[sheet + 2], POKER, across);
    }

    let folded = pages(&sandbox, "--paper a4 --backs fold");
    assert_eq!(face_counts(&folded), [8, 8, 6]);
    for page in folded.iter() {
        assert_in_register(page, page, POKER, across);
    }
    assert_eq!(face_counts(&pages(&sandbox, "--backs none")), [9, 2]);
}

#[test]
fn a_piece_too_large_to_fold_gets_backs_to_glue_on_with_no_offset() {
    let sandbox = deck((180.0, 180.0), &[1, 1]);
    let glued = pages(&sandbox, "--paper a4 --backs fold --offset 2mm,2mm");
    assert_eq!(face_counts(&glued), [1; 4]);
    for sheet in 0..2 {
        assert_in_register(
            &glued[sheet],
            &glued[sheet + 2],
            (180.0, 180.0),
            |(x, y)| (210.0 - x, y),
        )
    }
    assert!(
        sandbox
            .ok(&["build", "game", "--dpi", "40", "--backs", "fold"])
            .stdout
            .contains("Glue each page marked Back")
    );
}

#[test]
fn saved_corrections_reach_every_build_unless_options_replace_them() {
    let sandbox = deck(POKER, &[2, 3]);
    sandbox.ok(&[
        "calibrate",
        "--offset",
        "-1.5mm,2mm",
        "--scale",
        "101%,99%",
        "--save",
    ]);
    let sheet = Document::load_mem(&sandbox.read("output/calibration.pdf")).unwrap();
    assert_eq!(sheet.get_pages().len(), 2);
    assert!(
        sheet
            .extract_text(&[1])
            .unwrap()
            .contains("--offset -1.5mm,2mm --scale 101%,99%")
    );

    let corrected = pages(&sandbox, "--paper a4");
    assert!(near(
        corrected[0].faces[4].at(63.5, 88.9),
        (105.0 + 31.75 * 1.01, 148.5 + 44.45 * 0.99)
    ));
    assert_in_register(&corrected[0], &corrected[1], POKER, |(x, y)| {
        (210.0 - x - 1.5, y + 2.0)
    });
    let plain = pages(&sandbox, "--paper a4 --offset 0,0 --scale 100%");
    assert_in_register(&plain[0], &plain[1], POKER, |(x, y)| (210.0 - x, y));
}

#[test]
fn a_large_correction_pushes_no_card_off_the_page() {
    let pages = pages(
        &deck(POKER, &[9]),
        "--paper letter --offset 0,8mm --scale 102%",
    );
    assert_eq!(face_counts(&pages).iter().sum::<usize>(), 18);
    for (page, face) in pages
        .iter()
        .flat_map(|page| page.faces.iter().map(move |face| (page, face)))
    {
        for (x, y) in [face.at(0.0, 0.0), face.at(POKER.0, POKER.1)] {
            assert!(
                (0.0..page.width).contains(&x) && (0.0..page.height).contains(&y),
                "{face:?}"
            );
        }
    }
}

#[test]
fn a_damaged_file_of_corrections_is_reported_and_kept() {
    let sandbox = deck(POKER, &[1]);
    sandbox.write("settings/printer.toml", "[print]\noffset = 'a little'\n");
    assert!(
        sandbox
            .refused(&["build", "game"])
            .contains("printer.toml:2")
    );
    sandbox.ok(&["calibrate", "--offset", "1mm,0mm", "--save"]);
    build(&sandbox, "");

    sandbox.write("settings/printer.toml", "[print");
    sandbox.refused(&["calibrate", "--offset", "1mm,0mm", "--save"]);
    assert_eq!(sandbox.read("settings/printer.toml"), b"[print");
}

#[test]
fn new_corrections_keep_the_comments_on_the_old() {
    let sandbox = Sandbox::new();
    let file = |offset| format!("[print]\n# Measured in May.\noffset = \"{offset}\" # tray 2\n");
    sandbox.write("settings/printer.toml", file("1mm,1mm"));
    sandbox.ok(&["calibrate", "--offset", "2mm,0mm", "--save"]);
    let saved = String::from_utf8(sandbox.read("settings/printer.toml")).unwrap();
    assert_eq!(saved, file("2mm,0mm"));
}

#[test]
fn impossible_corrections_are_wrong_usage() {
    let sandbox = Sandbox::new();
    for options in ["--save", "--offset 1mm", "--offset 40mm,0", "--scale 1.01"] {
        let arguments: Vec<&str> = std::iter::once("calibrate")
            .chain(options.split(' '))
            .collect();
        assert_eq!(sandbox.run(&arguments).status, 2, "{options}");
    }
    assert!(!sandbox.path("settings").exists() && !sandbox.path("output").exists());
}

#[test]
fn low_ink_turns_solid_colour_pale_and_moves_nothing() {
    let sandbox = deck(POKER, &[2]);
    let [full, spare] = ["", "--low-ink"].map(|options| pages(&sandbox, options));
    assert_eq!(face_counts(&spare), [2, 2]);
    for (full, spare) in full
        .iter()
        .zip(&spare)
        .flat_map(|(full, spare)| full.faces.iter().zip(&spare.faces))
    {
        assert_eq!(full.to_page, spare.to_page);
        assert!(spare.color.iter().all(|part| *part > 200), "{spare:?}");
    }
}
