//! The page and `calibrate` keep the same corrections.

use serde_json::json;

use super::{GAME, body, refusal, serve};
use crate::paper::words;
use crate::served::Served;

const SAVED: &str = "settings/printer.toml";

#[test]
fn readings_are_kept_for_the_command_and_apply_at_once() {
    let (sandbox, _) = serve(GAME);
    sandbox.write(
        SAVED,
        "# The old one\n[print]\nmargin = '9mm'\noffset = '5mm,5mm'\n",
    );
    let served = Served::start(sandbox.command(), &["market"]);
    let order = json!({ "sets": ["goods"], "vector": true });
    let is_as_built = |flags: &str| {
        sandbox.ok(&words(&format!("build market --set goods --vector{flags}")));
        body(served.post("pdf", &order)) == sandbox.read("output/market/goods.pdf")
    };
    assert!(is_as_built(""));
    body(served.post("printer", &json!({ "x": 1.5, "y": -2, "across": 100.5 })));
    assert_eq!(
        String::from_utf8(sandbox.read(SAVED)).unwrap(),
        "# The old one\n[print]\noffset = \"1.5mm,-2mm\"\nscale = \"100.5%,100%\"\n"
    );
    assert!(is_as_built("") && !is_as_built(" --offset 0mm,0mm"));

    sandbox.ok(&words("calibrate --margin 7mm --save"));
    let shown = served.get(&format!("{}/printer", served.api)).json();
    assert_eq!(
        [&shown["x"], &shown["across"], &shown["margin"]],
        [1.5, 100.5, 7.0]
    );
    let before = sandbox.read(SAVED);
    for wrong in [
        json!({ "x": 26 }),
        json!({ "down": 50 }),
        json!({ "margin": 51 }),
    ] {
        assert_eq!(refusal(served.post("printer", &wrong))["code"], "bad-value");
    }
    assert_eq!(sandbox.read(SAVED), before);
    body(served.post("printer", &json!({})));
    assert_eq!(sandbox.read(SAVED), b"# The old one\n[print]\n");
}
