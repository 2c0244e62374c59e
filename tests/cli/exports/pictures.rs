//! `--to png` and `--to svg`

use std::collections::HashSet;

use base64::Engine;
use resvg::tiny_skia::{Pixmap, Transform};

use super::*;

#[test]
fn a_png_is_trimmed_and_knows_its_dpi() {
    let sandbox = game(DECK);
    let ran = sandbox.ok(&["export", "g", "--to", "png"]);
    assert_eq!(
        ran.stdout.replace('\\', "/"),
        "output/g/png/goods: 3 cards\n"
    );
    let names = ["map-back", "map-front", "rusty-key-back", "rusty-key-front"];
    assert_eq!(
        files(&sandbox, "png"),
        names.map(|name| format!("goods/{name}.png"))
    );
    let front = picture(&sandbox, "png/goods/rusty-key-front.png");
    assert_eq!(
        (front.dimensions(), front[(749, 1049)].0, mark(&front)),
        ((750, 1050), RED, [59, 59, 177, 177])
    );
    assert_eq!(picture(&sandbox, "png/goods/map-back.png")[(0, 0)].0, BLUE);

    sandbox.ok(&["export", "g", "--to", "png", "--dpi", "100"]);
    let bytes = sandbox.read("output/g/png/goods/map-front.png");
    let reader = png::Decoder::new(std::io::Cursor::new(bytes))
        .read_info()
        .unwrap();
    assert_eq!(
        (reader.info().size(), reader.info().pixel_dims.unwrap().xppu),
        ((250, 350), 3937)
    );
}

#[test]
fn round_and_hexagonal_pieces_are_clear_outside_their_outline() {
    let set = |shape: &str| {
        format!(
            "[[tokens]]\n\
             id = '{shape}'\n\
             shape = '{shape}'\n\
             size = '1 in'\n\
             [[tokens.token]]\n\
             name = 'A'\n"
        )
    };
    let sandbox = game(&["round", "hex", "square"].map(set).concat());
    sandbox.ok(&["export", "g", "--to", "png"]);
    for (shape, share) in [
        ("round", std::f32::consts::FRAC_PI_4),
        ("hex", 0.75),
        ("square", 1.0),
    ] {
        let picture = picture(&sandbox, &format!("png/{shape}/a-front.png"));
        let covered: f32 = picture
            .pixels()
            .map(|pixel| f32::from(pixel[3]) / 255.0)
            .sum();
        assert!(
            (covered / picture.pixels().len() as f32 - share).abs() < 0.005,
            "{shape}"
        );
        assert_eq!(
            (picture[(150, 150)][3], picture[(0, 0)][3] == 0),
            (255, shape != "square")
        );
    }
}

#[test]
fn awkward_names_give_plain_files_that_differ() {
    let card = |keys: &str| format!("[[deck.card]]\n{keys}\n");
    let cards = [
        "name = '../../Up'",
        "name = 'CON'",
        "id = 'épée'",
        "id = 'Epee'",
        "name = 'a'",
        "name = 'a front'",
    ];
    let sandbox = game(&format!(
        "[[deck]]\nid = 'd'\ntemplate = 'poker.svg'\ndefaults = {{ color = 'red' }}\n{}",
        cards.map(card).concat()
    ));
    sandbox.ok(&["export", "g", "--to", "svg"]);
    let names = [
        "a-front-front",
        "a-front",
        "con-front",
        "epee-front",
        "epee_2-front",
        "up-front",
    ];
    assert_eq!(
        files(&sandbox, "svg"),
        names.map(|name| format!("d/{name}.svg"))
    );
}

#[test]
fn a_board_too_large_for_a_png_is_told_what_would_fit() {
    let sandbox = game(
        "[[board]]\n\
         id = 'b'\n\
         size = '2000 mm'\n\
         template = 'square.svg'\n\
         defaults = { color = 'red' }",
    );
    insta::assert_snapshot!(
        sandbox
            .refused(&["export", "g", "--to", "png"])
            .replace('\\', "/")
    );
    sandbox.ok(&["export", "g", "--to", "svg"]);
}

/// Draws the SVG with no fonts and no other files, and compares it with the PNG.
fn assert_same_picture(sandbox: &Sandbox, game: &str, name: &str) -> String {
    let text = String::from_utf8(sandbox.read(&format!("output/{game}/svg/{name}.svg"))).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let mut ids = HashSet::new();
    assert!(
        document
            .descendants()
            .filter_map(|node| node.attribute("id"))
            .all(|id| ids.insert(id)),
        "{name}"
    );
    for attribute in document.descendants().flat_map(|node| node.attributes()) {
        let link = attribute
            .value()
            .strip_prefix('#')
            .filter(|_| attribute.name() == "href");
        let link = link.or(attribute
            .value()
            .strip_prefix("url(#")
            .and_then(|rest| rest.strip_suffix(')')));
        assert!(link.map_or(
            attribute.name() != "href" || attribute.value().starts_with("data:"),
            |id| ids.contains(id)
        ));
    }
    let png = image::load_from_memory(&sandbox.read(&format!("output/{game}/png/{name}.png")))
        .unwrap()
        .into_rgba8();
    let tree = usvg::Tree::from_str(
        &text,
        &usvg::Options::default(),
        &usvg::Resolvers::default(),
    )
    .unwrap();
    let mut drawn = Pixmap::new(png.width(), png.height()).unwrap();
    let scale = Transform::from_scale(
        png.width() as f32 / tree.size().width(),
        png.height() as f32 / tree.size().height(),
    );
    resvg::render(&tree, scale, &mut drawn.as_mut());
    let differs = |(ours, theirs): &(&image::Rgba<u8>, &resvg::tiny_skia::PremultipliedColorU8)| {
        let shown = ours
            .0
            .map(|channel| (u32::from(channel) * u32::from(ours[3]) / 255) as u8);
        let pairs = [
            (shown[0], theirs.red()),
            (shown[1], theirs.green()),
            (shown[2], theirs.blue()),
        ];
        pairs
            .into_iter()
            .chain([(ours[3], theirs.alpha())])
            .any(|(a, b)| a.abs_diff(b) > 64)
    };
    let wrong = png.pixels().zip(drawn.pixels()).filter(differs).count();
    assert!(
        wrong * 500 < png.pixels().len(),
        "{name}: {wrong} pixels differ"
    );
    let words = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    words
        .flat_map(|text| {
            text.descendants()
                .filter(|node| node.is_text())
                .filter_map(|node| node.text())
        })
        .collect()
}

#[test]
fn an_svg_stands_alone_and_draws_as_the_png_does() {
    let sandbox = game(
        "[[deck]]\n\
         id = 'd'\n\
         template = 'rich.svg'\n\
         [[deck.card]]\n\
         name = 'A'\n\
         art = 'art.png'\n\
         icon = 'icon.svg'\n\
         text = 'Pay **two** <coins> & draw a card from the top of the deck.'",
    );
    let mut art = std::io::Cursor::new(Vec::new());
    let pixels = image::RgbImage::from_fn(600, 400, |x, y| {
        image::Rgb([(x / 3) as u8, (y / 2) as u8, 90])
    });
    pixels.write_to(&mut art, image::ImageFormat::Png).unwrap();
    let art = art.into_inner();
    let inline = base64::engine::general_purpose::STANDARD.encode(&art);
    sandbox.write("g/art.png", art).write(
        "g/icon.svg",
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">
<linearGradient id="a&amp;b"><stop stop-color="#0f0"/><stop offset="1"/></linearGradient>
<rect width="100%" height="50%" fill="url(#a&amp;b)"/></svg>"##,
    );
    sandbox.write(
        "g/rich.svg",
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9">
<defs><rect id="box" x="5" y="60" width="40" height="20"/><path id="arc" d="M5 55Q30 45 58 55"/>
<linearGradient id="a&amp;b"><stop stop-color="#fc0"/><stop offset="1" stop-color="#8cf"/></linearGradient>
<clipPath id="cut"><rect x="5" y="5" width="25" height="20" rx="6"/></clipPath>
<pattern id="dots" width="2" height="2" patternUnits="userSpaceOnUse"><circle cx="1" cy="1" r=".6"/></pattern>
<mask id="hole"><circle cx="45" cy="15" r="9" fill="#fff"/></mask>
<filter id="soft"><feGaussianBlur stdDeviation="1"/></filter></defs>
<rect width="100%" height="90%" fill="url(#a&amp;b)"/>
<g clip-path="url(#cut)"><rect x="5" y="5" width="25" height="20" data-image="art" data-fit="cover"/></g>
<g mask="url(#hole)"><image x="33" y="5" width="27" height="18" href="data:image/png;base64,{inline}"/></g>
<rect x="5" y="28" width="12" height="12" data-image="icon"/>
<text style="font-size:3.5px;shape-inside:url(#box)">{{{{ text }}}}</text>
<rect x="20" y="28" width="12" height="12" fill="url(#dots)"/>
<rect x="35" y="28" width="10" height="12" fill="url(#a&amp;b)" stroke="#000" filter="url(#soft)"/>
<rect x="48" y="20" width="10" height="20" fill="#f08" style="mix-blend-mode:difference"/>
<circle id="pip" cx="50" cy="62" r="2" data-repeat="3" data-step="0 5"/>
<text font-size="6"><textPath href="#arc">On a curve</textPath></text></svg>"##
        ),
    );
    for target in ["png", "svg"] {
        sandbox.ok(&["export", "g", "--to", target]);
    }
    let words = assert_same_picture(&sandbox, "g", "d/a-front");
    assert!(
        words.contains("Pay two <coins> & draw a card from the top of the deck."),
        "{words}"
    );
    assert!(words.contains("On a curve"), "{words}");
}

#[test]
fn built_in_pieces_draw_the_same_either_way() {
    let sandbox = Sandbox::new();
    for target in ["png", "svg"] {
        sandbox.ok(&[
            "export",
            "serberia-2177",
            "--to",
            target,
            "--set",
            "extras",
            "--set",
            "standees",
        ]);
    }
    for set in ["extras", "standees"] {
        for entry in sandbox
            .path(&format!("output/serberia-2177/png/{set}"))
            .read_dir()
            .unwrap()
        {
            let stem = entry
                .unwrap()
                .path()
                .file_stem()
                .unwrap()
                .to_string_lossy()
                .into_owned();
            assert_same_picture(&sandbox, "serberia-2177", &format!("{set}/{stem}"));
        }
    }
}
