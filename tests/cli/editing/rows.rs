//! An edit to a spreadsheet's row stays with that row.

use serde_json::json;

use super::Tab;

const EDITS: &str = "cards-overrides.toml";

fn sheet(text: &str) -> Tab {
    Tab::open(&["cards.csv"], &[("cards.csv", text)])
}

/// The index of the one piece that has the edit, once the spreadsheet holds `text`.
fn edited_in(tab: &Tab, text: &str) -> usize {
    tab.sandbox.write("cards.csv", text);
    let found = tab.with("Edited");
    assert_eq!(found.len(), 1, "{}", tab.text(EDITS));
    found[0]
}

#[test]
fn an_edit_follows_a_row_with_a_repeated_name_or_none() {
    for (name, ids) in [("Imp", ["imp", "imp-2"]), ("", ["card-1", "card-2"])] {
        let rows = |texts: &[&str]| {
            let rows = texts.iter().map(|text| format!("{name},1,{text}\n"));
            format!(
                "Name,Count,Text\n{}Axe,1,Chops.\n",
                rows.collect::<String>()
            )
        };
        for (index, id) in ids.into_iter().enumerate() {
            let tab = sheet(&rows(&["Bites.", "Hides."]));
            tab.save("cards", id, "text", "Edited.");
            assert_eq!(
                edited_in(&tab, &rows(&["Flies.", "Bites.", "Hides."])),
                index + 1
            );
            // Its old id is now another row's, which can be edited too.
            tab.save("cards", id, "text", "Other.");
            assert_eq!(
                (tab.with("Other"), tab.with("Edited")),
                (vec![index], vec![index + 1])
            );
            tab.sandbox.ok(&["check", "cards.csv", "--with", EDITS]);
        }
    }
}

#[test]
fn rows_that_are_alike_keep_their_own_edits() {
    let tab = sheet("Name,Text\nImp,Bites.\nImp,Bites.\nImp,Bites.\n");
    tab.save("cards", "imp-2", "text", "Edited.");
    assert_eq!(
        edited_in(
            &tab,
            "Name,Text\nImp,New.\nImp,Bites.\nImp,Bites.\nImp,Bites.\n"
        ),
        2
    );
}

#[test]
fn cells_that_an_earlier_release_noted_still_find_their_row() {
    let edits = "[cards.imp-2]\ntext = 'Edited.'\nfor-row = { name = 'Imp', \
                 text = 'Bites whoever comes near it and then fli… af1affbf955d86eb' }\n";
    let start = "Imp,Bites whoever comes near it and then flies";
    let rows = format!("Name,Text\n{start} off.\n{start} away.\n");
    let tab = Tab::open(&["cards.csv"], &[("cards.csv", &rows), (EDITS, edits)]);
    assert_eq!(tab.with("Edited"), [0]);
}

#[test]
fn a_named_row_may_change_or_gain_a_namesake() {
    let tab = sheet("Name,Text,Cost\nAxe,Chops.,1\nImp,Bites.,2\n");
    tab.save("cards", "imp", "text", "Edited.");
    assert_eq!(
        edited_in(&tab, "Name,Text,Cost\nImp,Bites.,3\nAxe,Chops.,1\n"),
        0
    );
    assert_eq!(
        edited_in(
            &tab,
            "Name,Text,Cost\nImp,Flies.,2\nAxe,Chops.,1\nImp,Bites.,2\n"
        ),
        2
    );
}

#[test]
fn an_id_column_orphans_nothing() {
    let tab = sheet("Name,Text\nImp,Bites.\nImp,Hides.\nAxe,Chops.\n");
    tab.save("cards", "imp-2", "text", "Edited.");
    let by_hand = "\n[cards.axe]\ntext = 'By hand.'\n";
    tab.sandbox.write(EDITS, tab.text(EDITS) + by_hand);
    let with_ids = "Id,Name,Text\nimp-2,Imp,Bites.\nb,Imp,Hides.\nc,Axe,Chops.\n";
    assert_eq!(edited_in(&tab, with_ids), 1);
    assert_eq!(tab.with("By hand"), [2]);
    tab.save("cards", "imp-2", "text", "Other.");
    assert_eq!((tab.with("Other"), tab.with("Edited")), (vec![0], vec![1]));
}

#[test]
fn an_edit_whose_row_has_changed_stops_and_asks() {
    let tab = sheet("Name,Text,Cost\nImp,Bites.,1\nImp,Hides.,2\n");
    tab.save("cards", "imp", "text", "Edited.");
    tab.sandbox.write(
        "cards.csv",
        "Name,Text,Cost\nImp,Hides.,2\nImp,Bites hard.,1\n",
    );
    let refusal = tab
        .sandbox
        .refused(&["build", "cards.csv", "--with", EDITS]);
    assert!(refusal.contains("has been changed or removed"), "{refusal}");
    let mut stray = tab.get("edit/strays")[0].clone();
    assert_eq!(stray["guess"], json!({ "set": "cards", "piece": "imp-2" }));
    stray["to"] = stray["guess"].clone();
    tab.act("stray", stray);
    assert_eq!(
        edited_in(&tab, "Name,Text,Cost\nImp,Bites hard.,1\nImp,Hides.,2\n"),
        0
    );
}

#[test]
fn what_is_being_typed_follows_its_row_too() {
    let tab = sheet("Name,Text\nImp,Bites.\nImp,Hides.\n");
    let mut edit = tab.typed("cards", "imp-2", "text", Some("Edited."));
    edit["row"] = tab.post("piece", edit.clone())["row"].clone();
    tab.sandbox
        .write("cards.csv", "Name,Text\nImp,Bites.\nImp,Flies.\n");
    assert!(
        tab.refused("save", edit.clone())
            .contains("in the meantime")
    );
    tab.sandbox.write(
        "cards.csv",
        "Name,Text\nImp,Bites.\nImp,Flies.\nImp,Hides.\n",
    );
    assert_eq!(tab.post("save", edit)["piece"], "imp-3");
    tab.post("save", tab.typed("cards", "imp-3", "text", None));
    assert_eq!(tab.text(EDITS), "");
}
