//! A folder with a `proxies.toml`.

use lopdf::Document;
use serde_json::Value;

use super::scan;
use crate::sandbox::Sandbox;

pub const CARDS: &str =
    "Name,Cost,Text\nEmber Drake,5,Flies.\nSpark Bolt,1,Burns.\nOld Map,2,Draw.\n";

fn deck(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine/cards.csv", CARDS);
    sandbox.write("mine/proxies.toml", format!("format = 1\n{settings}"));
    sandbox
}

/// Each as `2 Name`.
pub fn printed(sandbox: &Sandbox) -> Vec<String> {
    let listing = sandbox.ok(&["list", "mine", "--json"]).stdout;
    let mut lines = Vec::new();
    gather(&serde_json::from_str(&listing).unwrap(), &mut lines);
    lines
}

fn gather(value: &Value, lines: &mut Vec<String>) {
    match value {
        Value::Object(piece) if piece.contains_key("fields") => {
            lines.push(format!(
                "{} {}",
                piece["count"],
                piece["name"].as_str().unwrap()
            ));
        }
        Value::Object(parts) => parts.values().for_each(|part| gather(part, lines)),
        Value::Array(parts) => parts.iter().for_each(|part| gather(part, lines)),
        _ => {}
    }
}

#[test]
fn a_folder_builds_what_the_command_would() {
    let sandbox = deck(
        "from = 'cards.csv'\nlist = '''\n3 spark bolt\n2x Old Map\n'''\nexcept = 'Old Map'\n\
         fields = ['text']\nsize = 'bridge'\nslips = true\n[print]\npaper = 'a5'\ndpi = 40\n",
    );
    assert_eq!(printed(&sandbox), ["3 Spark Bolt", "1 Old Map"]);
    sandbox.ok(&["build", "mine"]);
    sandbox.write("list.txt", "3 spark bolt\n1 Old Map");
    super::proxy(
        &sandbox,
        "list.txt --from mine/cards.csv --fields text --size bridge --slips --paper a5",
    );
    let pictures = |name: &str| {
        let pdf = Document::load_mem(&sandbox.read(name)).unwrap();
        let pages = crate::placed::pages(&pdf);
        let streams = pdf.objects.values().filter_map(|it| it.as_stream().ok());
        let pictures = streams.filter(|stream| stream.dict.has(b"Width"));
        let pictures: Vec<_> = pictures.map(|stream| stream.content.clone()).collect();
        (pages.len(), pages[0].width, pictures)
    };
    let built = pictures("output/mine/proxy.pdf");
    assert!(!built.2.is_empty() && built == pictures("output/proxy.pdf"));
}

#[test]
fn a_built_in_game_gives_one_of_its_decks() {
    let sandbox = deck("from = 'sewers-of-luna'\nset = 'cache'\nexcept = 'Bayonet'\n");
    // A game of that name outside the folder is not the one that is meant.
    sandbox.write("sewers-of-luna/game.toml", "not a game");
    let lines = printed(&sandbox);
    assert!(lines.len() > 20 && !lines.iter().any(|line| line.contains("Bayonet")));
    sandbox.write("mine/proxies.toml", "from = 'sewers-of-luna'\nset = 'cash'");
    let said = sandbox.refused(&["check", "mine"]);
    assert!(said.contains("no deck called `cash`") && said.contains("proxies.toml:2"));
}

#[test]
fn the_folder_s_own_pictures_are_cards_but_for_those_that_were_added() {
    let sandbox = deck("from = '.'\nback = 'added/blue.png'\n");
    for name in ["Ant", "more/Bee", "added/blue", "output/old"] {
        scan(&sandbox, &format!("mine/{name}.png"), (63, 88), [0, 0, 200]);
    }
    assert_eq!(printed(&sandbox), ["1 Ant", "1 Bee"]);
    sandbox.write(
        "mine/overrides.toml",
        "[proxy.bee]\ncount = 4\nname = 'Wasp'",
    );
    assert_eq!(printed(&sandbox), ["1 Ant", "4 Wasp"]);
}

#[test]
fn a_deck_file_among_the_sources_is_the_list() {
    let sandbox = deck("from = ['my.cod', 'cards.csv']\n");
    sandbox.write(
        "mine/my.cod",
        "<cockatrice_deck><zone name='main'><card number='4' name='Old Map'/></zone>\
         </cockatrice_deck>",
    );
    assert_eq!(printed(&sandbox), ["4 Old Map"]);
}

#[test]
fn overrides_reach_the_cards_of_the_source() {
    let sandbox = deck("from = 'cards.csv'\nlist = '2 Old Map'\n");
    sandbox.write(
        "mine/overrides.toml",
        "[proxy.old-map]\ntext = 'Dig twice.'",
    );
    let listing = sandbox.ok(&["list", "mine", "--json"]).stdout;
    assert!(listing.contains("Dig twice.") && !listing.contains("Draw."));
    assert_eq!(printed(&sandbox), ["2 Old Map"]);
}

#[test]
fn nothing_outside_the_folder_is_read() {
    let sandbox = deck("");
    sandbox.write("other.csv", CARDS);
    let whole = sandbox.path("other.csv").display().to_string();
    let mut names = vec!["../other.csv", "a/../../other.csv", &whole];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&whole, sandbox.path("mine/link.csv")).unwrap();
        names.push("link.csv");
    }
    for key in [
        "from",
        "list_file",
        "except_file",
        "template",
        "back",
        "pdf.backs",
    ] {
        for name in &names {
            let source = if key == "from" {
                ""
            } else {
                "from = 'cards.csv'"
            };
            sandbox.write("mine/proxies.toml", format!("{key} = '{name}'\n{source}"));
            let said = sandbox.refused(&["check", "mine"]);
            assert!(
                said.contains("not inside the proxies' folder"),
                "{key}: {said}"
            );
        }
    }
}

#[test]
fn mistakes_in_the_file_are_told_with_their_lines() {
    let mut said = String::new();
    for settings in [
        "from = 'cards.csv'\nlist = '''\n1 Old Map\n2 Spark Blot\n'''",
        "from = 'card.csv'\nslip = true\nbleed = 'much'\n[pdf]\ngird = '3x3'",
        "from = []",
    ] {
        said += &deck(settings)
            .refused(&["check", "mine"])
            .replace('\\', "/");
    }
    let sandbox = deck("");
    sandbox.write("mine/proxies.toml", "format = 2");
    said += &sandbox.refused(&["check", "mine"]).replace('\\', "/");
    insta::assert_snapshot!(said);
}
