use super::spreadsheets::{bare, bare_with, cards};
use super::{catalogue, column, messages};
use crate::model::game::Game;

/// An uncompressed zip file.
fn zip(files: &[(String, String)]) -> Vec<u8> {
    let mut body = Vec::new();
    let mut directory = Vec::new();
    for (name, content) in files {
        let mut crc = flate2::Crc::new();
        crc.update(content.as_bytes());
        let sizes = [
            crc.sum(),
            content.len() as u32,
            content.len() as u32,
            name.len() as u32,
        ]
        .map(u32::to_le_bytes);
        let shared = [&[20, 0, 0, 0, 0, 0, 0, 0, 33, 0], sizes.as_flattened()].concat();
        let offset = (body.len() as u32).to_le_bytes();
        directory.extend(
            [
                b"PK\x01\x02\x14\0",
                &shared[..],
                &[0; 10],
                &offset,
                name.as_bytes(),
            ]
            .concat(),
        );
        body.extend(
            [
                b"PK\x03\x04",
                &shared[..],
                name.as_bytes(),
                content.as_bytes(),
            ]
            .concat(),
        );
    }
    let count = (files.len() as u16).to_le_bytes();
    let extent = [directory.len() as u32, body.len() as u32].map(u32::to_le_bytes);
    [
        &body[..],
        &directory,
        b"PK\x05\x06\0\0\0\0",
        &count,
        &count,
        extent.as_flattened(),
        &[0, 0],
    ]
    .concat()
}

/// Rows of cells parted by `|`. A cell that starts with `<` is the inside of a `<c>`; one that ends
/// in `%` is a share.
fn sheet(rows: &[&str], after: &str) -> String {
    let cell = |text: &str| match (text.parse::<f64>(), text.strip_suffix('%')) {
        (Ok(_), _) => format!("<c><v>{text}</v></c>"),
        (_, Some(share)) => format!("<c s='1'><v>{share}</v></c>"),
        _ if text.starts_with('<') || text.is_empty() => format!("<c>{text}</c>"),
        _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let rows: String = rows
        .iter()
        .map(|row| {
            format!(
                "<row>{}</row>",
                row.split('|').map(cell).collect::<String>()
            )
        })
        .collect();
    format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>")
}

fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    const SCHEMA: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, target: &str| {
        format!("<Relationship Id='{id}' Type='{SCHEMA}/{kind}' Target='{target}'/>")
    };
    let names: String = sheets
        .iter()
        .map(|(name, _)| format!("<sheet name='{name}' r:id='{name}'/>"))
        .collect();
    let links: String = sheets
        .iter()
        .map(|(name, _)| link(name, "worksheet", &format!("worksheets/{name}.xml")))
        .collect();
    let parts = [
        (
            "_rels/.rels",
            format!(
                "<Relationships>{}</Relationships>",
                link("book", "officeDocument", "xl/workbook.xml")
            ),
        ),
        (
            "xl/workbook.xml",
            format!("<workbook xmlns:r='{SCHEMA}'><sheets>{names}</sheets></workbook>"),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{links}</Relationships>"),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='9'/></cellXfs></styleSheet>"
                .into(),
        ),
    ];
    let sheets = sheets
        .iter()
        .map(|(name, xml)| (format!("xl/worksheets/{name}.xml"), xml.clone()));
    zip(&parts
        .into_iter()
        .map(|(name, xml)| (name.to_owned(), xml))
        .chain(sheets)
        .collect::<Vec<_>>())
}

fn two_decks() -> Vec<u8> {
    xlsx(&[
        ("Intro", sheet(&["Read me first"], "")),
        ("Heroes", sheet(&["Name|Qty", "Ada|2"], "")),
        ("Items", sheet(&["Name|Qty", "Bow|3"], "")),
    ])
}

#[test]
fn cells_read_as_the_workbook_shows_them() {
    let rows = [
        "Name|Count|Odds|Type",
        "Bow|<f>1+2</f><v>3</v>|0.25%|Weapon",
        "Axe|1.0|0.30000000000000004|",
        "Total|<f>SUM(B2:B3)</f>",
    ];
    let game = bare(
        "a.xlsx",
        xlsx(&[(
            "Cards",
            sheet(&rows, "<mergeCells><mergeCell ref='D2:D3'/></mergeCells>"),
        )]),
    );
    assert_eq!(cards(&game), ["3 Bow", "1 Axe"]);
    assert_eq!(
        [column(&game.sets[0], "odds"), column(&game.sets[0], "type")],
        [["25%", "0.3"], ["Weapon", "Weapon"]]
    );
    assert!(
        !game.sets[0]
            .problems
            .iter()
            .any(|problem| problem.is_error())
    );
}

#[test]
fn the_sheet_of_cards_is_found_or_chosen() {
    assert_eq!(cards(&bare("misnamed.csv", two_decks())), ["2 Ada"]);
    for choice in ["items", "3"] {
        assert_eq!(
            cards(&bare_with("a.xlsx", two_decks(), |options| options.sheet =
                Some(choice.into()))),
            ["3 Bow"]
        );
    }
}

#[test]
fn a_log_is_not_taken_for_the_cards() {
    let log = || sheet(&["Date|Name|Notes", "May|Sam|Cheaper bows"], "");
    let game = bare(
        "a.xlsx",
        xlsx(&[
            ("Changelog", log()),
            ("Items", sheet(&["Name|Text", "Bow|Shoots."], "")),
        ]),
    );
    assert_eq!(
        (cards(&game), messages(&game).contains("Warning")),
        (vec!["1 Bow".into()], false)
    );
    let game = bare(
        "a.xlsx",
        xlsx(&[
            ("Sheet1", log()),
            ("Sheet2", sheet(&["Name|Qty", "Bow|3"], "")),
        ]),
    );
    assert_eq!(cards(&game), ["3 Bow"]);
}

fn merging(rows: &[&str], areas: &[&str]) -> Game {
    let areas: String = areas
        .iter()
        .map(|area| format!("<mergeCell ref='{area}'/>"))
        .collect();
    bare(
        "a.xlsx",
        xlsx(&[(
            "Cards",
            sheet(rows, &format!("<mergeCells>{areas}</mergeCells>")),
        )]),
    )
}

#[test]
fn rows_with_a_merged_name_are_one_card_unless_each_has_a_count() {
    let rows = [
        "Name|Qty|Text",
        "Orc|2|Hits.",
        "||Roars.",
        "||Runs.",
        "Elf|1|Shoots.",
    ];
    for (areas, is_doubtful) in [(&["A2:A4", "B2:B4"][..], false), (&["A2:A4"], true)] {
        let game = merging(&rows, areas);
        assert_eq!(cards(&game), ["2 Orc", "1 Elf"]);
        assert_eq!(column(&game.sets[0], "text")[0], "Hits.\nRoars.\nRuns.");
        assert_eq!(messages(&game).contains("Warning"), is_doubtful);
    }
    assert_eq!(
        cards(&merging(
            &["Name|Qty|Text", "Orc|2|Hits.", "|3|Roars."],
            &["A2:A3"]
        )),
        ["2 Orc", "3 Orc"]
    );
}

#[test]
fn merged_headers_may_take_two_rows() {
    let game = merging(
        &["Name|Qty|Cost|", "||Wood|Gold", "Hut|2|1|3"],
        &["A1:A2", "B1:B2", "C1:D1"],
    );
    assert_eq!(
        (cards(&game), column(&game.sets[0], "cost_gold")),
        (vec!["2 Hut".into()], vec!["3".into()])
    );
}

#[test]
fn an_open_document_is_read() {
    let text = |text: &str| {
        format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        )
    };
    let number = |value: &str, shown: &str| {
        format!(
            "<table:table-cell office:value='{value}'><text:p>{shown}</text:p></table:table-cell>"
        )
    };
    let merged = text("Weapon").replacen(" ", " table:number-rows-spanned='2' ", 1);
    let rows = [
        ["Name", "Copies", "Type", "Odds", "Bonus"].map(text),
        [
            text("Bow"),
            number("2", "2"),
            merged,
            number("0.25", "25%"),
            number("2", "+2"),
        ],
        [
            text("Axe"),
            number("1", "1,00"),
            "<table:covered-table-cell/>".into(),
            number("1.5", "1,5"),
            number("7", "007"),
        ],
    ];
    let rows = rows
        .map(|cells| format!("<table:table-row>{}</table:table-row>", cells.concat()))
        .concat();
    let content = format!(
        "<office:document-content><table:table table:name='Cards'><table:table-row \
         table:number-rows-repeated='2'><table:table-cell/></table:table-row>{rows}</table:table></office:document-content>"
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ];
    let game = bare(
        "a.ods",
        zip(&parts.map(|(name, xml)| (name.into(), xml.into()))),
    );
    assert_eq!(cards(&game), ["2 Bow", "1 Axe"]);
    let shown = ["type", "odds", "bonus"].map(|key| column(&game.sets[0], key));
    assert_eq!(shown, [["Weapon", "Weapon"], ["25%", "1,5"], ["+2", "007"]]);
}

#[test]
fn what_is_said_about_workbooks() {
    let mut swollen = two_decks();
    let entry = swollen
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    swollen[entry + 27] = 0x7f;
    let cases = [
        ("several sheets", bare("a.xlsx", two_decks())),
        (
            "an unknown sheet",
            bare_with("a.xlsx", two_decks(), |options| {
                options.sheet = Some("Itmes".into())
            }),
        ),
        (
            "a formula with no result",
            bare(
                "a.xlsx",
                xlsx(&[("A", sheet(&["Name|Cost", "Bow|<f>1+2</f><v/>"], ""))]),
            ),
        ),
        ("a file cut short", bare("a.xlsx", &two_decks()[..300])),
        ("a file that swells", bare("a.xlsx", swollen)),
    ];
    insta::assert_snapshot!(catalogue(cases));
}

#[test]
fn a_second_row_of_headers_and_merged_names_are_pieces_when_read_literally() {
    let rows = ["Name|Qty|Cost|", "||Wood|Gold", "Hut|2|1|3", "||4|5"];
    let merged = "<mergeCells><mergeCell ref='A3:A4'/></mergeCells>";
    let book = xlsx(&[("Cards", sheet(&rows, merged))]);
    assert_eq!(cards(&bare("a.xlsx", &book)), ["2 Hut"]);
    let literal = bare_with("a.xlsx", &book, |options| options.literal = true);
    assert_eq!(cards(&literal), ["1 Card 1", "2 Hut", "1 Hut"]);
}

#[test]
fn junk_in_hundreds_of_columns_is_left_out_with_one_warning() {
    let junk = "|x".repeat(700);
    for headers in ["Name|Qty", "Name|Might"] {
        let rows = [
            headers,
            &format!("Bow|1{junk}"),
            &format!("Axe|1{junk}"),
            &format!("|{junk}"),
        ];
        let text = rows.join("\n").replace('|', ",");
        for game in [
            bare("a.xlsx", xlsx(&[("A", sheet(&rows, ""))])),
            bare("a.csv", text),
        ] {
            let said = messages(&game);
            assert_eq!(cards(&game), ["1 Bow", "1 Axe"], "{said}");
            assert!(
                said.contains("Warning: 700 columns from C to ZZ have no header"),
                "{said}"
            );
            assert_eq!(
                said.matches("Warning").count() + said.matches("Error").count(),
                1,
                "{said}"
            );
        }
    }
}
