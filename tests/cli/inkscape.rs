//! The worked example of the docs, after Inkscape has saved its template.

use crate::sandbox::Sandbox;

#[test]
fn a_layout_prints_the_same_once_inkscape_has_saved_it() {
    let sandbox = Sandbox::new();
    let blocks = include_str!("../../docs/layout.md").split("```");
    for block in blocks.filter_map(|block| block.split_once(" file=")) {
        let (name, content) = block.1.split_once('\n').unwrap();
        sandbox.write(name, content);
    }
    let printed = || {
        sandbox.ok(&[
            "export", "lantern", "--to", "png", "--strict", "--lang", "de", "--dpi", "100",
        ]);
        sandbox.read("output/lantern/png-de/cards/lighthouse-keeper-front.png")
    };
    let as_written = printed();
    sandbox.write("lantern/card.svg", include_str!("../inkscape/example.svg"));
    assert!(printed() == as_written);
}
