//! Where the built-in card puts each column.

use lopdf::Document;

use crate::sandbox::Sandbox;

const SQUARE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>"#;

/// The picture of each face that the command prints, and its messages.
fn faces(sandbox: &Sandbox, arguments: &[&str]) -> (Vec<Vec<u8>>, String) {
    let ran = sandbox.ok(&[arguments, &["--dpi", "60", "--lossless", "--strict"]].concat());
    let pdf = ran.stdout.split(':').next().unwrap();
    let document = Document::load_mem(&sandbox.read(pdf)).unwrap();
    let streams = document
        .objects
        .values()
        .filter_map(|object| object.as_stream().ok());
    let pictures = streams.filter(|stream| stream.dict.has(b"Width"));
    let pictures: Vec<_> = pictures.map(|stream| stream.content.clone()).collect();
    assert!(!pictures.is_empty());
    (pictures, ran.stderr)
}

fn built(csv: &str) -> (Vec<Vec<u8>>, String) {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", csv).write("sun.svg", SQUARE);
    sandbox.write("moon.svg", SQUARE.replace("h9v9", "v9h9"));
    sandbox.write("otter.svg", SQUARE.replace("h9v9", "h4v9"));
    faces(&sandbox, &["build", "cards.csv"])
}

#[test]
fn short_and_long_columns_keep_their_order() {
    let columns = built("Name,When,Text\nOtter,At dawn,Swims away.").0;
    assert!(columns == built("Name,Text\nOtter,\"**When:**\u{a0}At dawn\nSwims away.\"").0);
    assert!(columns != built("Name,Text,When\nOtter,Swims away.,At dawn").0);
}

#[test]
fn the_main_picture_is_drawn_and_one_more_is_the_icon() {
    let (card, said) = built("Name,Badge 1,Badge 2,Main picture\nOtter,sun.svg,moon.svg,otter.svg");
    assert!(card == built("Name,Icon,Art\nOtter,sun.svg,otter.svg").0);
    assert!(
        said.contains("pictures past one and an icon: `Badge 2`"),
        "{said}"
    );
}

#[test]
fn what_is_left_off_is_named() {
    let (card, said) = built(
        "Name,Text,Card id,Ink,Wiki,Sketch\nOtter,Swims.,7,#fff,https://example.org/a,otter.psd",
    );
    assert!(card == built("Name,Text\nOtter,Swims.").0);
    for words in [
        "colour codes: `Card id`, `Ink` and `Wiki`",
        "drawn: `Sketch`",
    ] {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn back_text_is_on_the_back_or_told_of() {
    let sandbox = Sandbox::new();
    let cards = r#"[{"back_text": "Sleeps all day.", "name": "Otter", "text": "Swims."}]"#;
    sandbox.write("cards.json", cards);
    let flashcard = built("Name,Text,Back\nOtter,Swims.,Sleeps all day.").0;
    assert_eq!(flashcard.len(), 2);
    assert!(faces(&sandbox, &["build", "cards.json"]).0 == flashcard);
    assert!(faces(&sandbox, &["proxy", "--from", "cards.json"]).0 == flashcard);

    let front = built("Name,Text\nOtter,Swims.").0;
    sandbox.write("game.toml", "[[deck]]\ndata = 'cards.json'\nback = 'none'");
    for arguments in [
        &["build"][..],
        &["proxy", "--from", "cards.json", "--back", "none"],
    ] {
        let (card, said) = faces(&sandbox, arguments);
        assert!(card == front && said.contains("`back_text`"), "{said}");
    }
}

#[test]
fn the_columns_of_names_and_counts_are_never_stats() {
    let plain = built("Name,Attack\nHobgoblin,1").0;
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Card Name,Qty,Attack\nGoblin,6,1");
    for keys in [
        "name = 'Hobgoblin'\ncount = 5",
        "card_name = 'Hobgoblin'\nqty = 5",
        "name = 'Hobgoblin'\ncount = 5\nqty = 4",
    ] {
        sandbox.write("mine.toml", format!("[cards.goblin]\n{keys}"));
        for command in [&["build"][..], &["proxy", "--from"]] {
            let arguments = [command, &["cards.csv", "--with", "mine.toml"]].concat();
            assert!(faces(&sandbox, &arguments).0 == plain, "{command:?} {keys}");
        }
    }
}
