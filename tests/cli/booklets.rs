//! `[[rules]]`: Markdown over numbered pages.

use crate::sandbox::Sandbox;
use crate::seen;

const GAME: &str = r#"title = "Test"
[[tokens]]
id = "coins"
size = "20 mm"
template = "coin.svg"
token = [{ name = "Gold", count = 3 }, { name = "Silver", count = 4 }]

[[rules]]
id = "rules"
file = "rules.md"
size = "100 x 140 mm"
template = "page.svg"
"#;

fn game(markdown: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    let svg = |size: &str, body: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}">{body}</svg>"#)
    };
    let page = r#"<rect data-flow="text" x="8" y="8" width="84" height="120" font-size="3.2"/>
        <text x="8" y="135" font-size="3">[{{ page }}/{{ pages }}]</text>"#;
    sandbox.write(
        "g/coin.svg",
        svg(
            "20 20",
            r#"<rect x="-3" y="-3" width="26" height="26" fill="gold"/>"#,
        ),
    );
    sandbox
        .write("g/page.svg", svg("100 140", page))
        .write("g/game.toml", GAME)
        .write("g/rules.md", markdown);
    sandbox
}

/// The text of each page, without its spaces.
fn pages(markdown: impl AsRef<[u8]>) -> Vec<String> {
    let sandbox = game(markdown);
    sandbox.ok(&["build", "g", "--set", "rules", "--strict"]);
    let document = lopdf::Document::load_mem(&sandbox.read("output/g/rules.pdf")).unwrap();
    let text = |number| {
        document
            .extract_text(&[number])
            .unwrap()
            .split_whitespace()
            .collect()
    };
    document
        .get_pages()
        .into_keys()
        .map(text)
        .filter(|text: &String| text.contains('['))
        .collect()
}

#[test]
fn every_word_is_printed_once_and_in_order() {
    let markdown: String = (0..600)
        .map(|word| format!("w{word}x{}", if word % 37 == 0 { "\n\n" } else { " " }))
        .collect();
    let pages = pages(markdown);
    assert!(pages.len() > 1);
    for (index, page) in pages.iter().enumerate() {
        assert!(
            page.contains(&format!("[{}/{}]", index + 1, pages.len())),
            "{page}"
        );
    }
    let all = pages.concat();
    let words: Vec<u32> = all
        .split('w')
        .filter_map(|word| word.split_once('x')?.0.parse().ok())
        .collect();
    assert_eq!(words, (0..600).collect::<Vec<_>>());
}

#[test]
fn a_heading_is_never_last_on_its_page() {
    let markdown: String = (0..30)
        .map(|n| format!("## Head{n}.\n\nBody{n}.\n\n{}", "More\n\n".repeat(n % 4)))
        .collect();
    for page in pages(markdown) {
        assert_eq!(
            page.matches("Head").count(),
            page.matches("Body").count(),
            "{page}"
        );
    }
}

#[test]
fn a_long_table_repeats_its_head() {
    let pages = pages(format!(
        "| Roll | Effect |\n|--|--|\n{}",
        "| 1 | none |\n".repeat(50)
    ));
    assert!(pages.len() > 1 && pages.iter().all(|page| page.contains("RollEffect")));
    assert_eq!(pages.concat().matches("none").count(), 50);
}

#[test]
fn the_parts_list_comes_from_the_game() {
    let pages = pages("{{ parts }}\n\n---\n\n{{ parts.coins }}");
    assert!(
        pages[0].contains("7tokens") && pages[0].contains("coins.pdf"),
        "{}",
        pages[0]
    );
    assert!(pages[1].contains("3Gold4Silver"), "{}", pages[1]);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let markdown = "# Café\n\n- one\n- two\n\n| a | b |\n|--|--|\n| 1 | 2 |\n";
    let windows = format!("\u{feff}{}", markdown.replace('\n', "\r\n"));
    assert_eq!(pages(&windows), pages(markdown));
    assert_eq!(
        pages(
            windows
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        ),
        pages(markdown)
    );
}

#[test]
fn sums_footnotes_and_html_print_as_they_are_meant() {
    let markdown = "Deal 2*X and 3*Y.[^1]\n\n\
                    [^1]: Round down.\n\n\
                    <div align=\"center\">\n\
                    <!-- to do\n\
                    later -->\n\
                    <img src=\"coin.svg\" alt=\"A coin\"> Ask <your friend>.\n\
                    </div>\n";
    assert_eq!(
        pages(markdown)[0].replace("[1/1]", ""),
        "Deal2*Xand3*Y.11Rounddown.Ask<yourfriend>.Acoin"
    );
}

#[test]
fn mistakes_point_into_the_markdown() {
    let wide = "W".repeat(80);
    let markdown = format!(
        "{{{{ parts.coin }}}}\n\n![](piece:coins/glod)\n\n![](gone.png)\n\nPay :coyn:.\n\n{wide}\n"
    );
    insta::assert_snapshot!(game(markdown).refused(&["check", "g"]).replace('\\', "/"));
}

#[test]
fn a_page_matches_its_reference_picture() {
    let sandbox = game(
        "# Rules\n\n\
         Pay **two** :coin: to *move*, or run `build`.\n\n\
         ## A turn\n\n\
         1. Draw.\n   - Then look.\n\
         2. Play.\n\n\
         | Roll | Effect |\n\
         |:-:|--|\n\
         | 1 | Lose a :heart: |\n\
         | 2 | Nothing |\n\n\
         > **Example.** Ann pays and moves.\n\n\
         ![Gold](piece:coins/gold) ![Silver](piece:coins/silver \"10 mm\")\n",
    );
    sandbox.ok(&["build", "g", "--set", "rules", "--paper", "120 x 160 mm"]);
    let page = &seen::pages(sandbox.read("output/g/rules.pdf"), 127.0)[0];
    seen::assert_reference(
        "booklet-page",
        &image::imageops::crop_imm(page, 50, 50, 500, 700).to_image(),
    );
}
