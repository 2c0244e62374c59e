//! XLSX, ODS and XLS files, and their number formats.

use std::io::{Cursor, Write};

use proptest::prelude::*;

use super::mutation::{damaged, mutated, perhaps_mutated, pieced_from};
use super::{assert_sound, loaded, report_of, seeded, zipped};
use crate::load::OpenOptions;
use crate::model::game::Game;

const SHEET: &str = r#"<worksheet>
<cols><col min="4" max="4" hidden="1"/></cols>
<sheetData>
<row r="1">
<c r="A1" t="inlineStr"><is><t>Name</t></is></c>
<c r="B1" t="inlineStr"><is><t>Qty</t></is></c>
<c r="C1" t="inlineStr"><is><t>Odds</t></is></c>
<c r="D1" t="inlineStr"><is><t>Text</t></is></c>
</row>
<row r="2">
<c r="A2" t="inlineStr"><is><t>Bow</t></is></c>
<c r="B2"><f>1+1</f><v>2</v></c>
<c r="C2" s="1"><v>0.25</v></c>
</row>
<row r="3" ht="0">
<c r="D3" t="b"><v>1</v></c>
</row>
<row r="5">
<c r="A5" t="inlineStr"><is><t>Axe</t></is></c>
<c r="B5"><v>1</v></c>
<c r="C5" s="2"><v>45000.5</v></c>
</row>
</sheetData>
<mergeCells>
<mergeCell ref="A2:A3"/>
<mergeCell ref="B2:B3"/>
</mergeCells>
</worksheet>"#;
const SHEET_WORDS: &str = "A1¦B9¦XFD1048576¦A1:D5¦A5:A1¦e¦d¦str¦s¦n¦Total¦#REF!¦Name¦-0.0625";

fn xlsx(sheet: &str, format: &str) -> Vec<u8> {
    const SCHEMA: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |kind: &str, target: &str| {
        let link = format!("<Relationship Id='a' Type='{SCHEMA}/{kind}' Target='{target}'/>");
        format!("<Relationships>{link}</Relationships>")
    };
    let book = format!(
        "<workbook xmlns:r='{SCHEMA}'><sheets><sheet name='Cards' r:id='a'/></sheets></workbook>"
    );
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='{}'/></numFmts><cellXfs>\
         <xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='22'/></cellXfs></styleSheet>",
        quick_xml::escape::escape(format)
    );
    zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", book),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "cards.xml")),
        ("xl/styles.xml", styles),
        ("xl/cards.xml", sheet.to_owned()),
    ])
}

const FORMAT_PARTS: &str = "\
    0¦0¦#¦?¦.¦,¦%¦;¦;¦@¦ ¦/¦E+¦e-0¦General¦\"é\"¦\"¦\\¦_¦*¦+¦-¦[¦]¦[Red]¦[>9]¦\
    [<=-1]¦[$€-407]¦[h]¦[ss]¦yyyy¦mmm¦d¦dddd¦h¦:mm¦ss¦AM/PM¦?/8¦??/??¦\
    0000000000¦.0000000000¦火";

const CONTENT: &str = r#"<office:document-content>
<table:table table:name="Cards">
<table:table-column table:number-columns-repeated="2"/>
<table:table-column table:visibility="collapse"/>
<table:table-row>
<table:table-cell office:value-type="string"><text:p>Name</text:p></table:table-cell>
<table:table-cell office:value-type="string"><text:p>Qty</text:p></table:table-cell>
<table:table-cell office:value-type="string"><text:p>Odds</text:p></table:table-cell>
</table:table-row>
<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>
<table:table-row>
<table:table-cell office:value-type="string" table:number-rows-spanned="2">
<office:annotation><text:p>Why?</text:p></office:annotation>
<text:p>Long<text:s text:c="1"/>bow &amp; quiver</text:p>
</table:table-cell>
<table:table-cell office:value-type="float" office:value="2" table:number-columns-repeated="1">
<text:p>2</text:p>
</table:table-cell>
<table:table-cell office:value-type="percentage" office:value="0.25">
<text:p>25,0 %</text:p>
</table:table-cell>
</table:table-row>
<table:table-row table:visibility="filter">
<table:covered-table-cell/>
<table:table-cell office:value-type="float" office:value="1"/>
<table:table-cell office:value-type="time" office:time-value="PT01H30M00S"/>
</table:table-row>
</table:table>
</office:document-content>"#;
const CONTENT_WORDS: &str = "date¦boolean¦currency¦string¦visible¦row¦column¦cell¦1.200,5¦&nbsp;¦1";

fn ods(content: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", content),
    ])
}

/// The records of an old workbook with one card, whose row is hidden.
fn xls_records() -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| {
        [
            &kind.to_le_bytes(),
            &(data.len() as u16).to_le_bytes(),
            data,
        ]
        .concat()
    };
    let begin = |part: u8| record(0x809, &[0, 6, part, 0, 0, 0, 0, 0, 0, 0, 0, 0, 6, 0, 0, 0]);
    let end = record(0x0a, &[]);
    let label = |row: u8, column: u8, text: &str| {
        let start = [row, 0, column, 0, 0, 0, text.len() as u8, 0, 0];
        record(0x204, &[&start, text.as_bytes()].concat())
    };
    let book = |sheet_start: u8| {
        let sheet = record(0x85, &[sheet_start, 0, 0, 0, 0, 0, 1, 0, b'A']);
        [begin(5), sheet, end.clone()].concat()
    };
    [
        book(book(0).len() as u8),
        begin(0x10),
        record(0x7d, &[2, 0, 2, 0, 0, 9, 0, 0, 1, 0, 0, 0]),
        record(0x208, &[1, 0, 0, 0, 2, 0, 0, 1, 0, 0, 0, 0, 0x20, 0, 0, 0]),
        label(0, 0, "Name"),
        label(0, 1, "Qty"),
        label(1, 0, "Bow"),
        record(
            0x203,
            &[&[1, 0, 1, 0, 0, 0][..], &2f64.to_le_bytes()].concat(),
        ),
        record(0xe5, &[1, 0, 1, 0, 2, 0, 0, 0, 0, 0]),
        end.clone(),
    ]
    .concat()
}

fn xls(records: &[u8]) -> Vec<u8> {
    let bytes = Cursor::new(Vec::new());
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, bytes).unwrap();
    let mut stream = file.create_stream("Workbook").unwrap();
    stream.write_all(records).unwrap();
    drop(stream);
    file.into_inner().into_inner()
}

fn read(bytes: Vec<u8>) -> Game {
    loaded(&[("cards.xlsx", bytes)], &OpenOptions::default())
}

#[test]
fn the_samples_are_sound() {
    for bytes in [xlsx(SHEET, "0%"), ods(CONTENT), xls(&xls_records())] {
        let game = read(bytes);
        let report = report_of(&game);
        assert!(!report.has_errors(), "{report}");
        assert_eq!(game.sets[0].pieces[0].count, 2);
        assert!(
            report
                .problems()
                .iter()
                .any(|it| it.code() == "hidden-cells")
        );
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn an_xlsx_file_gives_cards_or_an_error(
        sheet in mutated(SHEET, SHEET_WORDS),
        format in perhaps_mutated("0.0%;[Red]-0", SHEET_WORDS),
    ) {
        assert_sound(&read(xlsx(&sheet, &format)));
    }

    #[test]
    fn an_ods_file_gives_cards_or_an_error(content in mutated(CONTENT, CONTENT_WORDS)) {
        assert_sound(&read(ods(&content)));
    }

    #[test]
    fn an_xls_file_gives_cards_or_an_error(records in damaged(xls_records())) {
        assert_sound(&read(xls(&records)));
    }

    #[test]
    fn no_number_format_keeps_a_card_from_being_read(
        format in pieced_from(FORMAT_PARTS, 7),
        number in prop_oneof![
            -2.0..2.0,
            (-99_999..99_999).prop_map(f64::from),
            prop::sample::select(&[0.0, 1e-300, 0.999_999_999_9, 2_958_465.9, 1e19, -1e308][..]),
        ],
    ) {
        let sheet = SHEET.replace("0.25", &format!("{number:e}"));
        let game = read(xlsx(&sheet, &format!("{format}0")));
        let report = report_of(&game);
        prop_assert!(!report.has_errors(), "{}", report);
        let shown = game.sets[0].pieces[0].fields.get("odds").unwrap().text();
        prop_assert!(!shown.contains("NaN") && !shown.contains("inf"), "{}", shown);
    }
}
