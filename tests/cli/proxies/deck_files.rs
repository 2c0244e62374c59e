//! The files of deck programs, as lists.

use super::*;

const CARDS: &str = "Name,Code,Id,Set,Text\n\
    Otter,01001,7,AAA,Swims.\n\
    Heron,01002,1001,AAA,Waits.\n\
    Otter,00000483,9,BBB,Dives.\n\
    Land,02001,10,BBB,Stays.\n";

const COCKATRICE: &str = r#"<?xml version="1.0"?><cockatrice_deck version="1"><zone name="main">
<card number="3" name="Otter" setShortName="AAA"/><card number="1" name="Heron"/></zone></cockatrice_deck>"#;
const ARKHAM: &str = r#"{"investigator_code": "01002", "slots": {"01001": 3}, "sideSlots": []}"#;
const SAVE: &str = r#"{"SaveName": "", "ObjectStates": [{"Name": "Deck", "ContainedObjects": [
{"Name": "Card", "Nickname": "Otter"}, {"Name": "Card", "Nickname": "Otter"},
{"Name": "Card", "Nickname": "Otter"}]}, {"Name": "Card", "Nickname": "Heron\nBird"}]}"#;

/// Three otters that swim, and a heron.
const DECKS: [&str; 7] = [
    COCKATRICE,
    r#"<deck game="0"><section name="Main"><card qty="3" id="9">Otter</card>
<card qty="1" id="7">Heron</card></section></deck>"#,
    r#"<Deck><Cards CatID="9" Quantity="3" Sideboard="false" Name="Otter"/>
<Cards CatID="7" Quantity="1" Sideboard="true" Name="Heron"/></Deck>"#,
    "<deck version=\"0.8\"><superzone name=\"Deck\"><card><name id=\"o\">Otter</name></card>
<card><name>Otter</name><set>aaa</set></card><card><name>Otter</name></card>
<card><name>Heron</name></card></superzone></deck>",
    ARKHAM,
    "#created by me\n#main\n1001\n1001\n#extra\n1001\n!side\n1002\n",
    SAVE,
];

fn cards() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", CARDS);
    sandbox
}

/// A 1 for each card whose text is printed.
fn printed(sandbox: &Sandbox) -> [usize; 3] {
    let words = words(sandbox);
    ["Swims", "Waits", "Dives"].map(|text| usize::from(words.contains(text)))
}

#[test]
fn each_format_is_told_by_its_content_wherever_it_is_named() {
    let sandbox = cards();
    sandbox.write("all.txt", "4 Otter\n2 Heron");
    for deck in DECKS {
        sandbox.write("deck.csv", deck);
        for arguments in ["deck.csv --from cards.csv", "--from cards.csv deck.csv"] {
            let ran = proxy(&sandbox, arguments);
            assert!(ran.stdout.contains(": 4 cards"), "{deck}: {}", ran.stdout);
        }
        let ran = proxy(&sandbox, "all.txt --from cards.csv --except deck.csv");
        assert!(ran.stdout.contains(": 2 cards"), "{deck}: {}", ran.stdout);
        assert_eq!(printed(&sandbox), [1, 1, 0], "{deck}");
    }
}

#[test]
fn a_deck_file_can_be_pasted() {
    let sandbox = cards();
    sandbox.write("deck", COCKATRICE.replace("AAA", "BBB").replace('3', "1"));
    let mut command = sandbox.command();
    command.args(["proxy", "-", "--from", "cards.csv", "--dpi", "40"]);
    command.stdin(std::fs::File::open(sandbox.path("deck")).unwrap());
    let said = String::from_utf8(command.output().unwrap().stdout).unwrap();
    assert!(said.contains(": 2 cards"), "{said}");
    assert_eq!(printed(&sandbox), [0, 1, 1]);
}

#[test]
fn a_large_database_gives_the_cards_of_any_deck_file() {
    let sandbox = Sandbox::new();
    let filler = (0..12_000).map(|n| {
        let code = format!("9{n:05}");
        json!({ "code": code, "name": format!("Filler {n}"), "text": "x".repeat(80) })
    });
    let wanted = [
        json!({ "code": "01001", "name": "Otter", "text": "Swims." }),
        json!({ "code": "01002", "name": "Heron", "text": "Waits." }),
    ];
    let database = json!(filler.chain(wanted).collect::<Vec<_>>()).to_string();
    assert!(database.len() > 1_000_000);
    sandbox.write("cards.json", database);
    for deck in DECKS {
        sandbox.write("deck", deck);
        let ran = proxy(&sandbox, "--from cards.json deck");
        assert!(ran.stdout.contains(": 4 cards"), "{deck}: {}", ran.stdout);
    }
}

#[test]
fn a_scan_is_found_by_the_code_in_its_name() {
    let sandbox = Sandbox::new();
    scan(&sandbox, "pics/483.png", (50, 70), [200, 0, 0]);
    scan(&sandbox, "pics/01001.png", (50, 70), [0, 200, 0]);
    sandbox.write("deck.ydk", "#main\n483\n483\n1001");
    assert!(
        proxy(&sandbox, "deck.ydk --from pics")
            .stdout
            .contains(": 3 cards")
    );
}

#[test]
fn mistakes_in_a_deck_file_have_their_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Code\nOtter,1001\nHeron,01002\n");
    let as_list = |text: &str| {
        sandbox.write("deck", text);
        sandbox.refused(&["proxy", "deck", "--from", "cards.csv"])
    };
    let as_source = |text: &str| {
        sandbox.write("deck.json", text);
        sandbox.refused(&["proxy", "--from", "deck.json"])
    };
    let all = [
        as_list(
            "<deck>\n<section>\n<card qty='1'>Otetr</card>\n<card qty='1'>Land</card>\n\
             <card qty='-2'>Heron</card>\n<card qty='1'/>\n</section>\n</deck>",
        ),
        as_list("<deck>\n<section>\n<card qty='1'>Otter</section>"),
        as_list("<?xml version='1.0'?><svg/>"),
        as_list("{\"slots\": {\n\"01001\": 1,\n\"09999\": 2}}"),
        as_list("{\"slots\": {\n\"01002\": 1,\n}}"),
        as_list(r#"[{"name": "Otter"}]"#),
        as_list(&SAVE.replace("Otter", "")),
        as_source(SAVE),
        as_source(ARKHAM),
    ];
    let told = all.iter().flat_map(|said| said.split_inclusive("\n\n"));
    let errors: String = told.filter(|it| it.starts_with("error")).collect();
    insta::assert_snapshot!(errors);
    assert!(!sandbox.path("output").exists());
}
