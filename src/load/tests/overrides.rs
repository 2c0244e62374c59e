use super::{Folder, catalogue, column, ids, messages, with_game};
use crate::assets::files::Wanted;
use crate::load::options::OpenOptions;
use crate::load::{load, load_together, load_unsaved};
use crate::model::game::{Game, Role};

const GAME: &str = r#"
[[deck]]
id = "army"
total = 4
version = [{ id = "red" }, { id = "blue" }]
defaults = { power = 1, text = "{{ name }} hits for {{ power }}." }
card = [{ name = "Scout", count = 2 }, { name = "Tower {{ n }}", each = { n = "1..2" } }]
[[board]]
id = "field"
"#;

fn using(folder: &Folder, name: &str) -> OpenOptions {
    OpenOptions {
        overrides: vec![folder.path(name)],
        ..OpenOptions::default()
    }
}

fn overridden(overrides: &str) -> Game {
    let folder = with_game(GAME).with("mine.toml", overrides);
    folder.open("game", &using(&folder, "mine.toml"))
}

#[test]
fn derived_values_follow_and_ids_stay() {
    let game = overridden(
        "[red.tower-2]\n\
         name = 'Keep'\n\
         power = 5\n\
         [red.Scout]\n\
         text = '{{ text }} Runs.'\n\
         count = 9",
    );
    assert_eq!(messages(&game), "", "the total is counted before overrides");
    assert_eq!(ids(&game.sets[0]), ["scout", "tower-1", "tower-2"]);
    assert_eq!(
        column(&game.sets[0], "text"),
        [
            "Scout hits for 1. Runs.",
            "Tower 1 hits for 1.",
            "Keep hits for 5."
        ]
    );
    assert_eq!((game.sets[0].copies(), game.sets[1].copies()), (11, 4));
}

#[test]
fn the_more_particular_table_wins() {
    let game = overridden(
        "[blue.scout]\n\
         power = 4\n\
         [army.scout]\n\
         power = 3\n\
         [army.'*']\n\
         power = 2\n\
         [field]\n\
         color = 'green'",
    );
    assert_eq!(messages(&game), "");
    assert_eq!(
        [
            column(&game.sets[0], "power"),
            column(&game.sets[1], "power")
        ],
        [["3", "2", "2"], ["4", "2", "2"]]
    );
    assert_eq!(column(&game.sets[2], "color"), ["green"]);
}

#[test]
fn pieces_are_added_removed_and_redrawn() {
    let game = overridden(
        "[army.war-dog]\n\
         add = true\n\
         [red.scout]\n\
         count = 0\n\
         [red.war-dog]\n\
         template = 'a.svg'\n\
         back = 'b.svg'",
    );
    assert_eq!(messages(&game), "");
    assert_eq!((game.sets[0].copies(), game.sets[1].copies()), (3, 5));
    assert_eq!(column(&game.sets[1], "text")[3], "War dog hits for 1.");
    let templates = [Role::Front, Role::Back]
        .map(|role| &*game.sets[0].pieces[3].face(role).unwrap().template.name);
    assert_eq!(templates, ["a.svg", "b.svg"]);
}

#[test]
fn later_files_win_and_unsaved_text_stands_in() {
    let folder = with_game(GAME)
        .with("game/overrides.toml", "[red.scout]\npower = 2\ncount = 7")
        .with("mine.toml", "[army.'*']\npower = 3");
    let scout = |game: Game| {
        (
            column(&game.sets[0], "power").remove(0),
            game.sets[0].pieces[0].count,
        )
    };
    let location = folder.location("game");
    let options = using(&folder, "mine.toml");
    assert_eq!(scout(folder.game()), ("2".into(), 7));
    assert_eq!(scout(folder.open("game", &options)), ("3".into(), 7));
    let unsaved = |name| {
        load_unsaved(
            &location,
            &options,
            &folder.path(name),
            "red.scout.power = 4",
        )
        .0
    };
    assert_eq!(
        scout(unsaved("game/../game/overrides.toml")),
        ("3".into(), 2)
    );
    assert_eq!(scout(unsaved("mine.toml")), ("4".into(), 7));
    assert_eq!(scout(unsaved("new.toml")), ("4".into(), 7));
}

#[test]
fn only_the_pictures_that_it_names_are_read_beside_a_with_file() {
    let folder = with_game(GAME)
        .with("mine/mine.toml", "[red.scout]\nart = 'me.png'")
        .with("mine/Me.png", "")
        .with("mine/private.png", "");
    let (_, files) = load(&folder.location("game"), &using(&folder, "mine/mine.toml"));
    assert_eq!(
        files.find("me.png", Wanted::Picture, None).unwrap().path(),
        folder.path("mine/Me.png")
    );
    assert!(
        ["private.png", "../mine/private.png"]
            .iter()
            .all(|name| files.find(name, Wanted::Picture, None).is_err())
    );
}

#[test]
fn a_shared_file_need_only_fit_one_game() {
    let folder = with_game(GAME)
        .with(
            "other/game.toml",
            "[[deck]]\nid = 'red'\ncard = [{ name = 'Rose' }]",
        )
        .with(
            "mine.toml",
            "red.rose.count = 2\nblue.scout.count = 5\nblue.scuot.count = 1",
        );
    let games = load_together(
        &[folder.location("game"), folder.location("other")],
        &using(&folder, "mine.toml"),
    );
    assert_eq!(
        (games[0].0.sets[1].copies(), games[1].0.sets[0].copies()),
        (7, 2)
    );
    let reported = |game: &Game| {
        game.problems
            .iter()
            .map(|problem| problem.line())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (reported(&games[0].0), reported(&games[1].0)),
        (vec![Some(3)], vec![])
    );
}

#[test]
fn mistakes_in_overrides() {
    let cases = [
        "[red.scuot]\ncount = 1",
        "[red.dragon]\ncount = 1",
        "[field.scout]\ncount = 1",
        "[rde.scout]\ncount = 1\n[rde.tower-1]\ncount = 1",
        "[purple.scout]\ncount = 1",
        "[scout]\ncount = 1",
        "[red]\ncount = 1",
        "count = 1\n[[deck]]",
        "[red.scout]\nadd = true\nid = 'spy'\neach = {}\ncount = 'many'",
        "[field.annex]\nadd = true",
        "[red.scout]\ntext = Hello",
    ];
    insta::assert_snapshot!(catalogue(cases.map(|case| (case, overridden(case)))));
    let folder = with_game(GAME);
    assert!(
        messages(&folder.open("game", &using(&folder, "gone.toml")))
            .contains("gone.toml: there is no such file")
    );
}

#[test]
fn a_count_can_be_worked_out_from_one_that_is_not_written() {
    let doubled = "[deck.'*']\ncount = '{{ count * 2 }}'";
    let folder = with_game("[[deck]]\ndata = 'a.csv'\ncard = [{ name = 'D' }]")
        .with("game/a.csv", "Name,Qty,Text\nA,3x,a\nB,,b\nC,2,c")
        .with("game/overrides.toml", doubled);
    assert_eq!(
        column(&folder.game().sets[0], "count"),
        ["6", "2", "4", "2"]
    );
}

#[test]
fn a_heading_that_needs_quotation_marks_is_written_out() {
    for name in ["Rusty Key", "King's Ransom", "Épée", "*"] {
        let said = messages(&overridden(&format!("[red.{name}]\ncount = 2")));
        assert!(
            said.contains(&format!("write `[red.\"{name}\"]`")),
            "{said}"
        );
    }
}
