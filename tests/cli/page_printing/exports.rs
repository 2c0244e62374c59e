//! Each export is a ZIP of the files that the command writes.

use serde_json::{Value, json};

use super::{GAME, assert_same, body, refusal, serve, unzipped};
use crate::exports::press_profile;
use crate::paper::words;
use crate::served::{Answer, Served};

fn ask(served: &Served, action: &str, header: &Value, profile: Option<&[u8]>) -> Answer {
    let files = Vec::from_iter(profile.map(|bytes| ("shop.icc", bytes.len())));
    let line = format!("{}\n", json!({ "header": header, "files": files }));
    let head = format!(
        "POST {}/{action} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/octet-stream",
        served.api, served.host
    );
    served.send(
        &head,
        &[line.as_bytes(), profile.unwrap_or_default()].concat(),
    )
}

/// The warnings, and the ZIP.
fn export(served: &Served, header: &Value, profile: Option<&[u8]>) -> (Value, Vec<u8>) {
    let mut line = body(ask(served, "export", header, profile));
    let zip = line.split_off(1 + line.iter().position(|byte| *byte == b'\n').unwrap());
    (
        serde_json::from_slice::<Value>(&line).unwrap()["warnings"].clone(),
        zip,
    )
}

#[test]
fn every_export_has_the_files_that_the_command_writes() {
    let (sandbox, served) = serve(GAME);
    let url = "https://example.com/market";
    for (flags, folder, header) in [
        (
            "png --dpi 40 --lang de",
            "png-de",
            json!({ "to": "png", "dpi": "40", "language": "de" }),
        ),
        (
            "svg --low-ink",
            "svg",
            json!({ "to": "svg", "lowInk": true }),
        ),
        (
            "mpc",
            "mpc",
            json!({ "to": "mpc", "sets": ["goods", "coins"] }),
        ),
        (
            "tgc --only bow",
            "tgc",
            json!({ "to": "tgc", "sets": ["goods"], "pieces": { "goods": ["bow"] } }),
        ),
        (
            "press --dpi 40",
            "press",
            json!({ "to": "press", "dpi": "40" }),
        ),
        (
            &format!("tts --dpi 40 --url {url}"),
            "tts",
            json!({ "to": "tts", "dpi": "40", "url": url }),
        ),
    ] {
        sandbox.ok(&words(&format!("export market --to {flags}")));
        let (_, zip) = export(&served, &header, None);
        assert_same(&zip, &sandbox.path(&format!("output/market/{folder}")));
    }
}

#[test]
fn a_press_takes_an_uploaded_profile_and_tells_of_colours_that_it_cannot_print() {
    let (sandbox, served) = serve(&GAME.replace("count = 3", "count = 3, color = '#00f'"));
    let profile = press_profile::bytes();
    sandbox.write("shop.icc", &profile);
    sandbox.ok(&words(
        "export market --to press --dpi 40 --profile shop.icc --ink-limit 240",
    ));
    let header = json!({ "to": "press", "dpi": "40", "inkLimit": "240%" });
    let (warnings, zip) = export(&served, &header, Some(&profile));
    assert_same(&zip, &sandbox.path("output/market/press"));
    assert!(
        warnings.to_string().contains(r#""set":"coins""#),
        "{warnings}"
    );

    for (wrong, why) in [
        (vec![0; 200], "not an ICC"),
        (vec![0; 10_000_001], "limit is 10 MB"),
    ] {
        let problem = refusal(ask(&served, "export-plan", &header, Some(&wrong)));
        assert!(problem["message"].to_string().contains(why), "{problem}");
    }
}

#[test]
fn the_plan_says_what_to_order_and_what_a_shop_cannot_make() {
    let (_sandbox, served) = serve(GAME);
    let plan = ask(&served, "export-plan", &json!({ "to": "mpc" }), None).json();
    assert_eq!(plan["sets"].as_array().unwrap().len(), 1);
    assert!(
        plan["sets"][0]["product"]
            .to_string()
            .contains("Poker Cards")
    );
    assert_eq!(plan["warnings"][0]["hint"], "print it at home");
    let only_coins = json!({ "to": "mpc", "sets": ["coins"], "draft": true });
    assert_eq!(
        refusal(ask(&served, "export", &only_coins, None))["code"],
        "not-sold"
    );
}

#[test]
fn a_saved_object_points_to_the_folder_that_was_typed() {
    let (sandbox, served) = serve(GAME);
    let mut header = json!({ "to": "tts", "dpi": "40" });
    assert_eq!(
        refusal(ask(&served, "export", &header, None))["control"],
        "url"
    );
    header["url"] = "pictures".into();
    assert_eq!(
        refusal(ask(&served, "export", &header, None))["control"],
        "url"
    );
    header["url"] = r#""C:\My Games\market""#.into();
    let files = unzipped(&export(&served, &header, None).1);
    let object = String::from_utf8_lossy(&files["market.json"]);
    assert!(object.contains("file:///C:/My%20Games/market/"));
    assert!(!sandbox.path("output").exists());
}
