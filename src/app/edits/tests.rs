//! The files are the user's: these are the ways in which they may be written, and what must
//! survive.

use proptest::prelude::*;
use toml_edit::Table;

use super::*;
use crate::assets::files::Entry;
use crate::base::report::Report;

struct Change {
    path: Vec<Part>,
    key: String,
    text: Option<String>,
}

fn change(piece: &str, key: &str, text: Option<&str>) -> Change {
    Change {
        path: vec!["goods".into(), piece.into()],
        key: key.into(),
        text: text.map(Into::into),
    }
}

fn apply(document: &mut Document, change: &Change) -> Result<(), Report> {
    match &change.text {
        Some(text) => document.set(&change.path, &change.key, text.into())?,
        None => _ = document.remove(&change.path, &change.key),
    }
    Ok(())
}

fn edited(text: &str, change: &Change) -> String {
    let mut document = Document::parse(text).unwrap();
    apply(&mut document, change).unwrap();
    document.to_string()
}

#[test]
fn a_value_is_changed_where_it_stands() {
    let new = change("rusty-key", "text", Some("New"));
    for file in [
        "# Mine\n\
         [goods.rusty-key] # the key\n\
         # why\n\
         text   = \"Old\"  # beside\n\
         count = 2\n\n\
         [goods.axe]\n\
         text = 'Axe'\n",
        "[goods]\nrusty-key = { text = \"Old\", count = 2 }\n",
        "goods.rusty-key.text = \"Old\"\n",
        "[goods.rusty-key]\ntext = \"Old\"\n[goods.\"Rusty Key\"]\ncount = 2\n",
    ] {
        assert_eq!(edited(file, &new), file.replace("Old", "New"));
    }
}

#[test]
fn a_new_table_goes_at_the_very_end() {
    let new = change("axe", "text", Some("New"));
    let table = "[goods.axe]\ntext = \"New\"\n";
    assert_eq!(edited("", &new), table);
    for file in [
        "# Only a comment",
        "[goods.key]\na = 1\n\n[spells.fire]\nb = 2\n# c = 3",
        "goods.key.a = 1",
    ] {
        assert_eq!(
            edited(&format!("{file}\n"), &new),
            format!("{file}\n\n{table}")
        );
        assert_eq!(edited(file, &new), format!("{file}\n\n{table}"));
    }
    let mut board = change("board", "text", Some("New"));
    board.path.pop();
    assert_eq!(edited("", &board), "[goods]\ntext = \"New\"\n");
}

#[test]
fn a_removed_value_leaves_its_comments_but_no_empty_heading() {
    let gone = change("axe", "text", None);
    assert_eq!(edited("[goods.axe]\ntext = 'A'\n", &gone), "");
    assert_eq!(
        edited("[goods.axe]\n# why\ntext = 'A' # so\n", &gone),
        "[goods.axe]\n# why\n# so\n"
    );
    assert_eq!(
        edited("[goods.axe]\na = 1\n# why\ntext = 'A'\nb = 2\n", &gone),
        "[goods.axe]\na = 1\n# why\nb = 2\n"
    );
}

#[test]
fn numbers_stay_numbers_and_text_stays_text() {
    let written = |form: Form, text| form.parse(text).unwrap().to_string();
    assert_eq!(
        ["3", " 2.5 ", "007", "X"].map(|text| written(Form::Number, text)),
        ["3", "2.5", "\"007\"", "\"X\""]
    );
    assert_eq!(written(Form::Text, "3"), "\"3\"");
    assert_eq!(
        Form::of_field(&serde_json::json!({ "a": [1, "b"] })),
        (Form::Data, "{ a = [1, \"b\"] }".into())
    );
    assert!(Form::Data.parse("[1, ").is_err());
}

const GAME: &str = "\
# The deck
[[deck]]
id = 'goods'

# Weapons
[[deck.card]]
name = 'Axe' # sharp

[[deck.card]]
name = 'Bow'

[[deck.version]]
id = 'red'

# The end
";

fn deck() -> Vec<Part> {
    vec!["deck".into(), Part::Index(0)]
}

fn card(index: usize) -> Vec<Part> {
    [deck(), vec!["card".into(), Part::Index(index)]].concat()
}

fn row(name: &str) -> Table {
    Table::from_iter([("name", name)])
}

#[test]
fn rows_come_and_go_among_the_comments() {
    let after = |text: &str, change: &dyn Fn(&mut Document) -> Option<()>| {
        let mut document = Document::parse(text).unwrap();
        change(&mut document).unwrap();
        document.to_string()
    };
    let cup = "\n[[deck.card]]\nname = \"Cup\"\n";
    for (index, above) in [(1, "# sharp\n"), (9, "'Bow'\n")] {
        let added = after(GAME, &|game| {
            game.insert_row(&deck(), "card", index, row("Cup"))
                .map(drop)
        });
        assert_eq!(added, GAME.replace(above, &format!("{above}{cup}")));
    }
    let added = after(GAME, &|game| {
        game.insert_row(&[], "deck", 9, row("Cup")).map(drop)
    });
    assert_eq!(added, format!("{GAME}\n[[deck]]\nname = \"Cup\"\n"));
    assert_eq!(
        after(GAME, &|game| game.remove_table(&card(0))),
        GAME.replace("[[deck.card]]\nname = 'Axe' # sharp\n\n", "")
    );
    let inline = "[[deck]]\ncard = [\n  { name = 'Axe' }, # sharp\n]\n";
    let added = after(inline, &|game| {
        game.insert_row(&deck(), "card", 9, row("Cup")).map(drop)
    });
    assert!(
        added.contains("# sharp") && added.contains("\n  { name = \"Cup\" }"),
        "{added}"
    );
    assert_eq!(
        after("#:schema s\n[[deck]]\n", &|game| game
            .set(&[], "title", "T".into())
            .ok()),
        "#:schema s\n\ntitle = \"T\"\n\n[[deck]]\n"
    );
}

struct Desk {
    file: UserFile,
    histories: Histories,
    _folder: tempfile::TempDir,
}

impl Desk {
    fn new(bytes: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = UserFile::in_own_folder(Entry::disk(folder.path().join("overrides.toml")));
        std::fs::write(file.entry.path(), bytes).unwrap();
        Self {
            file,
            histories: Histories::default(),
            _folder: folder,
        }
    }

    fn change(&mut self, work: impl Fn(&mut Document) -> Result<(), Report>) -> Result<(), Report> {
        self.histories.save("", || {
            let before = self.file.read()?;
            let mut document = before.document()?;
            work(&mut document)?;
            let change = FileChange {
                file: self.file.clone(),
                after: before.rewritten(&document)?,
                before,
            };
            Ok(("Axe".into(), vec![change]))
        })
    }

    fn save(&mut self, change: Change) -> Result<(), Report> {
        self.change(|document| apply(document, &change))
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.file.entry.path()).unwrap()
    }

    fn elsewhere(&self, from: &str, to: &str) {
        std::fs::write(self.file.entry.path(), self.text().replace(from, to)).unwrap();
    }
}

#[test]
fn a_file_from_notepad_keeps_its_line_ends_and_mark() {
    let file = "\u{feff}# Żółw\r\n[goods.axe]\r\ntext = \"\"\"\r\nOne\r\nTwo\"\"\"\r\n";
    let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [file.as_bytes(), &utf16] {
        let mut desk = Desk::new(bytes);
        desk.save(change("axe", "name", Some("Ax"))).unwrap();
        assert_eq!(desk.text(), format!("{file}name = \"Ax\"\r\n"));
        desk.histories.step("", Direction::Undo).unwrap();
        assert_eq!(std::fs::read(desk.file.entry.path()).unwrap(), bytes);
    }
}

#[test]
fn undo_takes_back_only_its_own_change() {
    let mut desk = Desk::new(b"[goods.axe]\ntext = 'Old'\ncount = 1\n");
    desk.save(change("axe", "text", Some("First"))).unwrap();
    desk.save(change("axe", "name", Some("Second"))).unwrap();
    desk.elsewhere("count = 1", "count = 2 # theirs");
    desk.elsewhere("Second", "Theirs");
    let refusal = desk.histories.step("", Direction::Undo).unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("`name` of Axe has been changed somewhere else")
    );
    desk.histories.step("", Direction::Undo).unwrap();
    assert_eq!(
        desk.text(),
        "[goods.axe]\ntext = 'Old'\ncount = 2 # theirs\nname = \"Theirs\"\n"
    );
    desk.histories.step("", Direction::Redo).unwrap();
    assert!(desk.text().contains("First") && desk.text().contains("# theirs"));
}

#[test]
fn rows_are_taken_back_wherever_they_have_moved_to() {
    let mut desk = Desk::new(GAME.as_bytes());
    desk.change(|game| Ok(game.set(&card(1), "name", "Longbow".into())?))
        .unwrap();
    desk.change(|game| {
        game.insert_row(&deck(), "card", 9, row("Cup"));
        Ok(())
    })
    .unwrap();
    desk.change(|game| {
        game.remove_table(&card(0));
        Ok(())
    })
    .unwrap();
    desk.elsewhere(
        "id = 'goods'\n",
        "id = 'goods'\n[[deck.card]]\nname = 'Theirs'\n",
    );
    for _ in 0..3 {
        desk.histories.step("", Direction::Undo).unwrap();
    }
    let read: toml::Table = desk.text().parse().unwrap();
    let cards = read["deck"][0]["card"].as_array().unwrap().iter();
    let names: Vec<&str> = cards.map(|card| card["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["Axe", "Theirs", "Bow"]);
    assert!(desk.text().contains("# sharp") && desk.text().contains("# Weapons"));
}

#[test]
fn if_one_file_changed_at_the_last_moment_none_is_written() {
    let desks = [Desk::new(b"# one\n"), Desk::new(b"# one\n")];
    let changes = desks.each_ref().map(|desk| FileChange {
        file: desk.file.clone(),
        before: desk.file.read().unwrap(),
        after: Contents(Some(b"# mine\n".into())),
    });
    desks[1].elsewhere("one", "two");
    assert!(!file::write_all(&changes).unwrap());
    assert_eq!(desks.each_ref().map(Desk::text), ["# one\n", "# two\n"]);
}

#[test]
fn a_broken_or_locked_file_is_not_replaced() {
    for broken in ["[goods.axe\n", "[[goods.axe]]\ntext = 'A'\n", "goods = 1\n"] {
        let mut desk = Desk::new(broken.as_bytes());
        desk.save(change("axe", "text", Some("New"))).unwrap_err();
        assert_eq!(desk.text(), broken);
    }
    let mut desk = Desk::new(b"");
    let mut permissions = desk.file.entry.path().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.file.entry.path(), permissions).unwrap();
    assert!(
        desk.save(change("axe", "text", Some("New")))
            .unwrap_err()
            .to_string()
            .contains("read-only")
    );
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_if_the_user_named_it() {
    let target = Desk::new(b"# real\n");
    let mut desk = Desk::new(b"");
    std::fs::remove_file(desk.file.entry.path()).unwrap();
    std::os::unix::fs::symlink(target.file.entry.path(), desk.file.entry.path()).unwrap();
    desk.save(change("axe", "text", Some("New"))).unwrap_err();
    assert_eq!(target.text(), "# real\n");
    desk.file.home = None;
    desk.save(change("axe", "text", Some("New"))).unwrap();
    assert!(desk.file.entry.path().is_symlink() && target.text().contains("New"));
}

proptest! {
    #![proptest_config(crate::tests::seeded(200))]

    #[test]
    fn any_edits_read_back_and_keep_every_comment(
        edits in prop::collection::vec((0..5usize, 0..4usize, prop::option::of("[a\"'\\\\\n\t#=\\]ż{ ]{0,8}")), 1..12),
    ) {
        let mut text = String::from(
            "# c1\n\
             [goods]\n\
             # c2\n\
             cup = { text = 'x' } # c3\n\
             # c4\n\
             map.text = 'y' # c5\n\n\
             # c6\n\
             [goods.axe] # c7\n\
             # c8\n\
             text = 'a' # c9\n\
             name = 'b'\n\
             # c10\n\
             [goods.axe.back] # c11\n\
             icon = 'c' # c12\n\
             [goods.bow]\n\
             count = 1\n\
             # c13",
        );
        let mut wanted = std::collections::BTreeMap::new();
        for (piece, key, value) in edits {
            let (piece, key) = (
                ["axe", "bow", "cup", "map", "new"][piece],
                ["text", "name", "back", "ilość"][key],
            );
            text = edited(&text, &change(piece, key, value.as_deref()));
            wanted.insert((piece, key), value);
        }
        let read: toml::Table = text.parse().unwrap();
        for ((piece, key), value) in wanted {
            let found = read["goods"].get(piece).and_then(|fields| fields.get(key));
            prop_assert_eq!(found.map(|found| found.as_str().unwrap()), value.as_deref());
        }
        for comment in (1..=13).map(|number| format!("# c{number}")) {
            prop_assert!(
                text.lines().any(|line| line.ends_with(&comment)),
                "{} is lost from\n{}",
                comment,
                text
            );
        }
    }
}
