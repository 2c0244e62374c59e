//! The keys of `game.toml` and of overrides files.

use proptest::prelude::*;

use super::mutation::{mutated, one_of, perhaps_mutated};
use super::{assert_sound, loaded, report_of, seeded};
use crate::load::OpenOptions;
use crate::model::game::Game;

const BOXES: &str = r#"
[[deck]]
id = "cards"
size = "63 x 88 mm"
version = [{ id = "red" }, { id = "blue" }]
card = [{ name = "Moth", type = "Beast", count = 30 }, { name = "Wick", type = "Item" }]
[[tokens]]
id = "coins"
size = "20 mm"
token = [{ name = "Coin", count = 40 }]
[[dice]]
die = [{ name = "Die", faces = "1..6" }]
[[rules]]
binding = "saddle"
size = "60 x 85 mm"
columns = 2
[[dividers]]
id = "tabs"
for = "cards"
by = "type"
tab = "9 mm"
tabs = 3
[[box]]
id = "tuck"
holds = "red"
sleeves = "thin"
stock = "250 gsm"
depth = "20 mm"
sides = "none"
[[box]]
id = "tray"
holds = ["tuck", "blue", "tabs", "coins", "dice", "rules"]
style = "tray"
size = "150 x 200 mm"
stock = { coins = "2 mm" }
optional = true
"#;
const BOX_WORDS: &str = "cards¦tray¦tuck¦tabs¦coins¦thick¦board¦standees¦tiles¦in¦pt¦a4¦jumbo¦+1";

const BOARDS: &str = r#"
[[board]]
id = "map"
size = "160 x 120 mm"
overlap = "8 mm"
grid = "hex"
track = "0..19"
labels = false
defaults = { columns = 5, rows = 3, text = "Roll and move." }
[[board.space]]
at = ["C2", "A1", "3..5"]
color = "blue"
[[board]]
id = "race"
size = "200 x 100 mm"
track = 12
route = "spiral"
[board.defaults]
columns = 4
[[board.space]]
at = 7
to = 2
text = "Back"
icon = "skull"
hidden = false
"#;
const BOARD_WORDS: &str = "square¦flat-hex¦hexagon¦snake¦loop¦grid¦rows¦columns¦B2¦-3..3¦a..z¦9..1";

const THEMES: &str = r##"
format = 1
[theme]
name = "fantasy"
accent = "silver"
title_font = "Alegreya"
type_colors = { Ship = "#1d4f73" }
collector_line = "{{ piece.number }}/{{ piece.of }} · {{ artist }}"
[print]
paper = "210 x 297 mm"
skip = [1, 7]
margin = "4 mm"
corner_radius = "1/8 in"
offset = "1.5mm,-2mm"
scale = "100.4%,99.8%"
cutter = "cricut"
marks = "rounded"
[[deck]]
theme = "classic"
bleed = "3 mm"
[[deck.card]]
each = { rank = "1..3", suit = ["Spades", "♥"] }
name = "{{ rank }} of {{ suit }}"
type = "Ship - Small"
artist = "Nobody"
art_focus = "50% 20%"
"##;
const THEME_WORDS: &str = "plain¦sci-fi¦color¦paper¦theme¦red¦#12¦light blue¦transparent¦{% if %}";

const WORDS: &str = r##"
languages = ["en", "de", "pt-BR"]
title = "Marsh"
title_de = "Sumpf"
references = true
overlook = ["stamp"]
[fields]
stamp = "v1 with [[Heron]]"
[words.de]
Grit = "Mumm"
[symbols]
"[coin]" = "coin"
"{R}" = { icon = "fire", color = "#c0392b", reminder = "One fire." }
[[keyword]]
name = "Ward"
name_de = "Schutz"
forms = ["Warded", "Ward off"]
match_case = true
reminder = "Prevent {{ n }} damage from [[cards/Warden]]."
reminder_de = "Verhindere {{ n }} {{ 'Punkt' if n == 1 else 'Punkte' }}."
[[deck]]
id = "cards"
data = "cards.csv"
columns = { text = "Rules" }
defaults = { reminders = true, foot = "{{ name | upper }}, {{ stamp }}" }
[[deck.card]]
name = "Ward Stone"
list = ["[[this]]", { text = "[[game.stamp]]", text_de = "[[Heron.cost]]" }]
"##;
const CARDS: &str = "\
    Name,Name DE,Qty,Cost,Grit,Rules,Rules (DE),Text,Text DE\n\
    Warden,Wächter,2,2{R},3,Ward 2,Schutz 2,Old,Alt\n\
    Heron,Reiher,1,[[Warden.cost]],1,\"Pay [[Warden.Grit]], \\[[or]] 1 [coin].\",,,\n";
const OVERRIDES: &str = r#"
title = "Bog"
theme = "party"
[cards."*"]
grit = "{{ grit | default(0) }}"
[cards.heron]
for-row = { name = "Heron", qty = "1", grit = "1" }
name = "Egret"
count = "{{ count + 1 }}"
[cards.newt]
add = true
text_de = "Wie [[Warden]]."
"#;
const WORDING: &str = "de¦en¦tr¦pt_br¦Ward¦Warden¦Heron¦this¦game¦text¦text_de¦Rules¦DE¦id¦Back¦\
                       [[this.text]]¦[[Heron.text]]¦[[[]]]¦{{ foot }}¦{{ n + 1 }}¦Total";

fn game(toml: &str) -> Game {
    loaded(&[("game/game.toml", toml)], &OpenOptions::default())
}

fn worded(texts: [&str; 3], language: Option<&str>) -> Game {
    let names = ["game/game.toml", "game/cards.csv", "game/overrides.toml"];
    let options = OpenOptions {
        language: language.map(Into::into),
        ..OpenOptions::default()
    };
    loaded(&Vec::from_iter(names.into_iter().zip(texts)), &options)
}

#[test]
fn the_samples_are_sound() {
    let translated = worded([WORDS, CARDS, OVERRIDES], Some("de"));
    for game in [game(BOXES), game(BOARDS), game(THEMES), translated] {
        let report = report_of(&game);
        assert!(!report.has_errors(), "{report}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn boxes_and_dividers_have_measures_or_an_error(toml in mutated(BOXES, BOX_WORDS)) {
        assert_sound(&game(&toml));
    }

    #[test]
    fn boards_have_spaces_or_an_error(toml in mutated(BOARDS, BOARD_WORDS)) {
        assert_sound(&game(&toml));
    }

    #[test]
    fn themes_and_print_options_can_be_used_or_are_left_out(toml in mutated(THEMES, THEME_WORDS)) {
        let game = game(&toml);
        assert_sound(&game);
        prop_assert!(game.print.resolve().is_ok());
    }

    #[test]
    fn a_translation_has_the_pieces_of_the_game_itself(
        toml in perhaps_mutated(WORDS, WORDING),
        cards in perhaps_mutated(CARDS, WORDING),
        overrides in perhaps_mutated(OVERRIDES, WORDING),
        language in one_of("de¦pt-BR"),
    ) {
        let texts = [&*toml, &cards, &overrides];
        let own = worded(texts, None);
        assert_sound(&own);
        if own.languages.codes.iter().any(|code| code == language) {
            let translated = worded(texts, Some(language));
            assert_sound(&translated);
            let ids = |game: &Game| {
                let pieces = game.sets.iter().flat_map(|set| &set.pieces);
                Vec::from_iter(pieces.map(|piece| piece.id.clone()))
            };
            prop_assert_eq!(ids(&translated), ids(&own));
        }
    }
}
