//! The built-in looks.

use std::collections::BTreeSet;

use image::RgbImage;

use crate::sandbox::Sandbox;
use crate::seen::assert_reference;

const HILLS: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
  <path d="M0 0h9v9H0z" fill="#9cd"/><path d="M0 9V7l3-4 3 3 3-2v5z" fill="#374"/></svg>"##;

/// A card with a picture, one with an icon and long rules, and one with neither.
fn three_cards() -> Sandbox {
    let long = "Draw two cards, and then discard one of them. ".repeat(7);
    let sandbox = Sandbox::new();
    sandbox.write("hills.svg", HILLS).write(
        "cards.csv",
        format!(
            "Name,Type,Cost,Attack,Art,Icon,Text\n\
             Heron,Ally,3,2,hills.svg,,**Wade** one space.\n\
             Ox,Beast,2 :fire: :fire:,3,,paw,\"{long}\"\n\
             Keeper of the Last Lighthouse,Relic,1,,,,Rest.\n"
        ),
    );
    sandbox
}

/// Each exported face, in the order of the files' names, and the messages.
fn faces(sandbox: &Sandbox, game: &str, flags: &[&str]) -> (Vec<RgbImage>, String) {
    let out = tempfile::tempdir().unwrap();
    let folder = out.path().to_str().unwrap();
    let export = [
        "export", game, "--to", "png", "--dpi", "50", "--strict", "--out", folder,
    ];
    let said = sandbox.ok(&[&export, flags].concat()).stderr;
    let mut files = Vec::new();
    let mut folders = vec![out.path().to_owned()];
    while let Some(folder) = folders.pop() {
        for path in folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending == "png") {
                files.push(path);
            }
        }
    }
    files.sort();
    let pictures = files
        .iter()
        .map(|file| image::open(file).unwrap().into_rgb8());
    (pictures.collect(), said)
}

fn built(csv: &str, flags: &[&str]) -> Vec<RgbImage> {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", csv);
    faces(&sandbox, "cards.csv", flags).0
}

fn names() -> impl Iterator<Item = &'static str> {
    cardpress::themes().iter().map(|theme| theme.name)
}

#[test]
fn each_theme_in_colour_and_low_ink() {
    let sandbox = three_cards();
    let listed = sandbox.ok(&["themes"]).stdout;
    let first_words = listed.lines().filter_map(|line| line.split(' ').next());
    assert!(first_words.eq(names()), "{listed}");
    for name in names() {
        let mut all = faces(&sandbox, "cards.csv", &["--theme", name]).0;
        all.extend(faces(&sandbox, "cards.csv", &["--theme", name, "--low-ink"]).0);
        all.dedup();
        let (width, height) = all[0].dimensions();
        let mut strip = RgbImage::new(width * all.len() as u32, height);
        for (face, index) in all.iter().zip(0..) {
            image::imageops::replace(&mut strip, face, i64::from(width * index), 0);
        }
        assert_reference(&format!("theme-{name}"), &strip);
    }
}

#[test]
fn each_theme_takes_any_size_and_shape() {
    let sandbox = three_cards();
    let sets = [
        "[[deck]]\nsize = 'mini'",
        "[[deck]]\nsize = 'tarot'",
        "[[deck]]\nsize = '70 x 70 mm'",
        "[[deck]]\nsize = '88 x 63 mm'",
        "[[tiles]]\nsize = '90 mm'\nshape = 'round'",
        "[[tiles]]\nsize = '90 mm'\nshape = 'hex'",
    ];
    let shared = "data = 'cards.csv'\ntemplate = 'plain-card.svg'\nback = 'plain-back.svg'";
    let sets = sets.iter().zip(1..);
    let game: Vec<_> = sets
        .map(|(set, id)| format!("{set}\nid = 's{id}'\n{shared}"))
        .collect();
    sandbox.write("game.toml", game.join("\n"));
    for name in names() {
        sandbox.ok(&["check", "--strict", "--theme", name]);
    }
}

#[test]
fn settings_are_the_same_in_a_game_a_set_and_the_flags_and_are_no_fields() {
    let sandbox = three_cards();
    let flags = [
        "--theme",
        "sci-fi",
        "--theme-color",
        "teal",
        "--title-font",
        "Alegreya",
    ];
    let flagged = faces(&sandbox, "cards.csv", &flags).0;
    assert!(flagged != faces(&sandbox, "cards.csv", &flags[..4]).0);
    let settings = "color = 'teal', title_font = 'Alegreya'";
    for (game, set) in [
        (
            format!("theme = {{ name = 'sci-fi', {settings} }}"),
            String::new(),
        ),
        (
            "theme = 'sci-fi'".into(),
            format!("theme = {{ {settings} }}"),
        ),
    ] {
        let text = format!("title = 'cards'\n{game}\n[[deck]]\ndata = 'cards.csv'\n{set}");
        sandbox.write("game.toml", text);
        assert!(faces(&sandbox, "game.toml", &[]).0 == flagged, "{game}");
    }
}

#[test]
fn a_column_called_theme_is_a_field_like_any_other() {
    let card = |theme: &str| built(&format!("Name,Text,Theme\nOtter,Swims.,{theme}"), &[]);
    assert_eq!(card("fantasy").len(), 1);
    assert!(card("fantasy") != card(""));
}

#[test]
fn the_collector_line_takes_a_column_off_the_card() {
    for name in names() {
        let with = |csv, line| built(csv, &["--theme", name, "--collector-line", line]);
        let quoted = with(
            "Name,Text,Artist\nOtter,Swims.,Ann",
            "{{ piece.number }} · {{ artist }}",
        );
        assert!(
            quoted == with("Name,Text\nOtter,Swims.", "1 · Ann"),
            "{name}"
        );
        assert!(
            quoted != with("Name,Text\nOtter,Swims.", "2 · Ann"),
            "{name}"
        );
    }
}

#[test]
fn slips_in_a_theme_get_a_suggestion() {
    let sandbox = three_cards();
    for (flag, value, meant) in [
        ("--theme", "fantsy", "`fantasy`"),
        ("--collector-line", "{{ atack }}", "`attack`"),
        ("--theme-color", "grean", "green"),
    ] {
        let said = sandbox.refused(&["check", "cards.csv", flag, value]);
        assert!(said.contains(meant), "{said}");
    }
    assert!(
        sandbox
            .refused(&["new", "mine", "--theme", "clasic"])
            .contains("`classic`")
    );
}

#[test]
fn new_copies_a_theme_out_to_change() {
    for name in names() {
        let sandbox = Sandbox::new();
        sandbox.ok(&["new", "mine", "--theme", name]);
        sandbox.ok(&["check", "mine", "--strict"]);
        sandbox.write(&format!("mine/templates/{name}-card.svg"), "<svg");
        let said = sandbox.refused(&["check", "mine"]);
        assert!(said.contains(&format!("{name}-card.svg")), "{said}");
    }
}

#[test]
fn twelve_types_differ_and_keep_their_colours_when_printed_alone() {
    let types = "Ally Spell Relic Site Beast Event Trap Hero Item Curse Quest Land";
    let rows = types
        .split(' ')
        .zip('a'..)
        .map(|(kind, name)| format!("{name},{kind},x\n"));
    let csv = format!("Name,Type,Text\n{}", rows.collect::<String>());
    let frame = |face: &RgbImage| face[(100, 12)].0;
    let colours: Vec<_> = built(&csv, &[]).iter().map(frame).collect();
    assert_eq!(colours.iter().collect::<BTreeSet<_>>().len(), 12);
    assert_eq!(frame(&built(&csv, &["--only", "d"])[0]), colours[3]);
    assert_eq!(
        frame(&built("Name,Type,Text\na,Ally,x", &[])[0]),
        colours[0]
    );
}

#[test]
fn a_cost_of_several_icons_has_its_badge() {
    for cost in [
        "2 :fire: :fire:",
        ":fire::fire::water-color::leaf-color:",
        "2 gold",
    ] {
        let card = &built(&format!("Name,Type,Cost,Text\nOx,Ally,{cost},x"), &[])[0];
        let is_pale = |y: u32| card[(16, y)].0.iter().all(|channel| *channel > 200);
        assert!((11..15).any(is_pale), "{cost}");
    }
}

#[test]
fn a_rank_and_a_suit_make_a_playing_card_however_they_are_spelt() {
    let card = |row: &str| {
        built(
            &format!("Name,Rank,Suit\nCard,{row}"),
            &["--theme", "classic"],
        )
    };
    assert!(card("Seven,Hearts") == card("7,♥"));
    assert!(card("Queen,S") == card("Q,spades"));
    assert!(card("7,Hearts") != card("8,Hearts"));
}

#[test]
fn a_name_or_title_with_no_room_is_told_of() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.toml",
        "title = 'The Lighthouse at the End of the World'\n[[tokens]]\nsize = '14 mm'\n\
         back = 'plain-back.svg'\n[[tokens.token]]\nname = 'Invulnerability'\nicon = 'shield'",
    );
    let said = sandbox.ok(&["check", "--strict"]).stderr;
    assert!(said.contains("the title is left off"), "{said}");
    assert!(said.contains("the name is left off"), "{said}");
}
