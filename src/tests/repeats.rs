//! What is fitted once for many faces must come out as if it were fitted for each.

use super::in_memory;
use crate::project::PictureCheck;
use crate::{BuildOptions, OpenOptions, Project};

const CARD: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40mm" height="40mm">
  <g data-attr-fill="ink" data-attr-font-size="size" data-attr-transform="place">
    <g data-attr-font-weight="weight" data-attr-data-max-width="room">
      <text x="30" y="60">{{ kind }}</text>
    </g>
  </g>
</svg>"#;
const DECK: &str = "[[deck]]\nid = 'cards'\nsize = '40 mm'\ntemplate = 'card.svg'\n\
    defaults = { kind = 'Creature', ink = 'black', size = 14, place = 'translate(0)', weight = 400, room = 99 }\n";
const ROWS: [&str; 9] = [
    "",
    "ink = 'navy'",
    "size = 16",
    "weight = 700",
    "place = 'translate(90)'",
    "place = 'translate(90)'\nnotes = 'The same'",
    "room = 45",
    "room = 5",
    "kind = 'Spell'",
];

/// Each card's look, the codes of its problems, and how many of its texts shrank.
fn outcomes(rows: &[&str]) -> Vec<(u64, Vec<String>, usize)> {
    let row = |(number, row)| format!("[[deck.card]]\nname = 'c{number}'\n{row}\n");
    let rows: String = rows.iter().enumerate().map(row).collect();
    let game = format!("{DECK}{rows}");
    let files = in_memory(&[("game/game.toml", &*game), ("game/card.svg", CARD)]);
    let project = Project::from_files(files, "game", &OpenOptions::default()).unwrap();
    let options = BuildOptions::default();
    let preflight = project.preflight(&options, PictureCheck::Skimmed).unwrap();
    let set = &preflight.proofs[0].set;
    let outcome = |piece: &crate::model::game::Piece| {
        let face = preflight.checker().draw(set, piece, &piece.faces[0]);
        let codes = face.faults.iter().map(|own| own.problem.code().to_owned());
        (face.artwork.digest.0, codes.collect(), face.shrunk.len())
    };
    set.pieces.iter().map(outcome).collect()
}

#[test]
fn a_short_text_follows_the_groups_round_it_on_each_card() {
    let together = outcomes(&ROWS);
    assert_eq!(together, ROWS.map(|row| outcomes(&[row]).remove(0)));
    let looks = std::collections::BTreeSet::from_iter(together.iter().map(|own| own.0));
    assert_eq!(looks.len(), ROWS.len() - 1);
    let has_news = Vec::from_iter(together.iter().map(|own| own.1.len() + own.2 > 0));
    assert_eq!(has_news, [0, 0, 0, 0, 1, 1, 1, 1, 0].map(|news| news == 1));
}
