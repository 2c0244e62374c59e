//! `--to press`

use lopdf::{Dictionary, Document, Object, ObjectId};

use super::*;

const PDF: &str = "output/g/press/goods.pdf";
const CMYK: [&str; 6] = ["export", "g", "--to", "press", "--profile", "shop.icc"];

/// On a ground of the card's colour: a black area, a thin black rule, black and white words, and
/// black words under a veil.
const WORDED: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9">
<rect width="63.5" height="88.9" data-fill="color"/>
<rect x="5" y="5" width="30" height="15"/><rect x="5" y="30" width="50" height="0.6"/>
<text x="8" y="15" font-size="6" fill="#fff">White</text>
<text x="8" y="45" font-size="6" fill="#1a1a1a">{{ name }}</text>
<text x="8" y="70" font-size="6">Veiled</text>
<rect x="5" y="60" width="50" height="15" fill="#fff" opacity="0.1"/></svg>"##;

fn worded(color: &str) -> Sandbox {
    let cards = "[[deck.card]]\nname = 'Otter'\n[[deck.card]]\nname = 'Heron'";
    let sandbox = game(&format!(
        "[[deck]]\nid = 'goods'\ntemplate = 'worded.svg'\nback = 'none'\n\
         defaults = {{ color = '{color}' }}\n{cards}"
    ));
    sandbox.write("g/worded.svg", WORDED);
    sandbox.write("shop.icc", press_profile::bytes());
    sandbox
}

struct Pdf(Document);

impl Pdf {
    fn of(sandbox: &Sandbox) -> Self {
        Self(Document::load_mem(&sandbox.read(PDF)).unwrap())
    }

    fn pages(&self) -> Vec<&Dictionary> {
        let ids = self.0.page_iter();
        ids.map(|id| self.0.get_dictionary(id).unwrap()).collect()
    }

    fn at<'a>(&'a self, start: &'a Dictionary, keys: &[&str]) -> &'a Object {
        let value = start.get(keys[0].as_bytes()).unwrap();
        match &keys[1..] {
            [] => value,
            rest => self.at(
                self.0.dereference(value).unwrap().1.as_dict().unwrap(),
                rest,
            ),
        }
    }

    fn image(&self, page: usize) -> ObjectId {
        let image = self.at(self.pages()[page], &["Resources", "XObject", "Ground"]);
        image.as_reference().unwrap()
    }

    fn unpacked(&self, id: ObjectId) -> Vec<u8> {
        let stream = self.0.get_object(id).unwrap().as_stream().unwrap();
        stream.decompressed_content().unwrap()
    }

    fn operators(&self, page: usize) -> String {
        let contents = self.at(self.pages()[page], &["Contents"]);
        String::from_utf8(self.unpacked(contents.as_reference().unwrap())).unwrap()
    }
}

/// The pixel at so many millimetres from the trimmed corner of a poker card.
fn pixel<const N: usize>(image: &[u8], x: f32, y: f32) -> [u8; N] {
    let [x, y] = [x, y].map(|mm| (mm / 25.4 * 300.0 + 38.0) as usize);
    image.as_chunks::<N>().0[y * 826 + x]
}

fn total(inks: &[u8; 4]) -> u32 {
    inks.iter().map(|ink| u32::from(*ink)).sum::<u32>() * 100 / 255
}

#[test]
fn every_copy_has_its_pages_and_every_face_is_stored_once() {
    let sandbox = game(DECK);
    sandbox.ok(&["export", "g", "--to", "press"]);
    assert_eq!(files(&sandbox, "press"), ["goods.pdf"]);
    let pdf = Pdf::of(&sandbox);
    let colors = [BLUE, RED, BLUE, RED, BLUE, GREEN];
    assert_eq!(pdf.pages().len(), colors.len());
    for (number, (page, color)) in pdf.pages().into_iter().zip(colors).enumerate() {
        let boxed = |name| -> Vec<f32> {
            let sides = pdf.at(page, &[name]).as_array().unwrap().iter();
            sides.map(|side| side.as_float().unwrap()).collect()
        };
        assert_eq!(boxed("MediaBox"), [0.0, 0.0, 198.0, 270.0]);
        assert_eq!(boxed("BleedBox"), boxed("MediaBox"));
        assert_eq!(boxed("TrimBox"), [9.0, 9.0, 189.0, 261.0]);
        let image = pdf.unpacked(pdf.image(number));
        assert_eq!(pixel::<3>(&image, -3.17, -3.17), color[..3]);
        assert_eq!(pixel::<3>(&image, 66.6, 92.0), color[..3]);
        assert_eq!(pixel::<3>(&image, 5.1, 5.1), [0; 3]);
    }
    let streams = pdf.0.objects.values().filter(|it| it.as_stream().is_ok());
    assert_eq!(
        streams.count(),
        6,
        "an image and the operators of three faces"
    );
}

#[test]
fn a_profile_makes_it_pdf_x_with_the_same_bytes_each_time() {
    let sandbox = worded("#c8b496");
    let ran = sandbox.ok(&CMYK);
    assert_eq!(ran.stderr, "");
    let bytes = sandbox.read(PDF);
    assert!(bytes.starts_with(b"%PDF-1.4"));
    let pdf = Pdf::of(&sandbox);
    let info = |key| pdf.at(&pdf.0.trailer, &["Info", key]);
    assert_eq!(info("GTS_PDFXVersion").as_str().unwrap(), b"PDF/X-1a:2003");
    assert_eq!(info("Trapped").as_name().unwrap(), b"False");
    for key in ["Title", "CreationDate", "ModDate"] {
        assert!(!info(key).as_str().unwrap().is_empty());
    }
    assert!(pdf.0.trailer.has(b"ID"));
    let intents = pdf.at(&pdf.0.trailer, &["Root", "OutputIntents"]);
    let intent = intents.as_array().unwrap()[0].as_dict().unwrap();
    assert_eq!(pdf.at(intent, &["S"]).as_name().unwrap(), b"GTS_PDFX");
    assert_eq!(pdf.at(intent, &["Info"]).as_str().unwrap(), b"Test press");
    let profile = pdf.at(intent, &["DestOutputProfile"]).as_reference();
    assert_eq!(pdf.unpacked(profile.unwrap()), sandbox.read("shop.icc"));
    let objects = format!("{:?}", pdf.0.objects);
    assert!(objects.contains("DeviceCMYK"));
    for barred in ["RGB", "ICCBased", "SMask", "Transparency", "/ca ", "/Font"] {
        assert!(!objects.contains(barred), "{barred}");
    }
    assert!(!pdf.operators(0).contains(" rg"));
    assert_eq!(
        pdf.image(0),
        pdf.image(1),
        "they differ only in their words"
    );

    std::fs::remove_dir_all(sandbox.path("output")).unwrap();
    sandbox.ok(&CMYK);
    assert!(sandbox.read(PDF) == bytes);
}

#[test]
fn black_words_and_rules_are_black_ink_over_an_unbroken_ground() {
    let sandbox = worded("#c8b496");
    sandbox.ok(&CMYK);
    let pdf = Pdf::of(&sandbox);
    let operators = pdf.operators(0);
    let inks: Vec<&str> = operators.lines().filter(|it| it.ends_with(" k")).collect();
    assert_eq!(inks, ["/KnockOut gs 0 0 0 0 k", "/Overprint gs 0 0 0 1 k"]);
    let state = |key| {
        pdf.at(
            pdf.pages()[0],
            &["Resources", "ExtGState", "Overprint", key],
        )
    };
    assert_eq!((state("op"), state("OPM")), (&true.into(), &1.into()));

    let image = pdf.unpacked(pdf.image(0));
    let ground = pixel::<4>(&image, 50.0, 25.0);
    assert!(ground[2] > 100, "{ground:?}");
    let row = |y| (80..300).map(move |x| (x as f32 / 10.0, y));
    assert!(row(43.5).all(|(x, y)| pixel::<4>(&image, x, y) == ground));
    let [cyan, magenta, yellow, _] = ground;
    assert_eq!(pixel::<4>(&image, 30.0, 30.3), [cyan, magenta, yellow, 255]);
    assert!(
        total(&pixel::<4>(&image, 33.0, 7.0)) > 250,
        "an area is rich black"
    );

    // The veiled words stay in the image, where they add black ink and no other.
    let veiled = pixel::<4>(&image, 50.0, 68.5);
    let letters: Vec<[u8; 4]> = row(68.5).map(|(x, y)| pixel(&image, x, y)).collect();
    assert!(letters.iter().any(|inks| inks[3] == 255));
    assert!(
        letters.iter().all(|inks| inks[..3] == veiled[..3]),
        "{letters:?}"
    );
}

#[test]
fn no_spot_has_more_ink_than_the_limit() {
    let sandbox = worded("#8c6446");
    let most = |limit: &[&str]| {
        sandbox.ok(&[&CMYK[..], limit].concat());
        let pdf = Pdf::of(&sandbox);
        let image = pdf.unpacked(pdf.image(0));
        let under_words = (80..200).map(|x| pixel::<4>(&image, x as f32 / 10.0, 43.5));
        let lightest = under_words.map(|[c, m, y, _]| total(&[c, m, y, 255])).min();
        let darkest = image.as_chunks::<4>().0.iter().map(total).max();
        (darkest.unwrap(), lightest.unwrap())
    };
    assert!(most(&["--ink-limit", "400"]).0 > 350);
    assert!((295..=300).contains(&most(&[]).0));
    let (image, with_words) = most(&["--ink-limit", "200%"]);
    assert!((195..=200).contains(&image), "{image}");
    assert!((195..=200).contains(&with_words), "{with_words}");
}

#[test]
fn a_colour_that_will_shift_is_warned_of_and_stops_a_strict_export() {
    let sandbox = worded("#00f");
    sandbox.write("g/worded.svg", marked(63.5, 88.9));
    let said = sandbox.refused(&[&CMYK[..], &["--strict"]].concat());
    assert!(said.contains("#0000ff prints as #"), "{said}");
    assert!(files(&sandbox, "press").is_empty());
    let said = sandbox.ok(&CMYK).stderr;
    assert!(
        said.starts_with("warning") && said.contains("Heron"),
        "{said}"
    );
}

#[test]
fn a_profile_that_will_not_do_is_refused() {
    let sandbox = worded("#fff");
    let good = press_profile::bytes();
    let changed = |at: usize, bytes: &[u8]| {
        let mut profile = good.clone();
        profile[at..at + bytes.len()].copy_from_slice(bytes);
        profile
    };
    let profiles = [
        b"a profile".to_vec(),
        moxcms::ColorProfile::new_srgb().encode().unwrap(),
        changed(12, b"scnr"),
        good[..good.len() / 2].to_vec(),
        changed(128, &[0xff; 40]),
        changed(good.len() / 3, &vec![0; good.len() / 2]),
    ];
    let mut all = Vec::new();
    for profile in profiles {
        all.push(sandbox.write("shop.icc", profile).refused(&CMYK));
    }
    sandbox.write("shop.icc", &good);
    all.push(sandbox.refused(&[&CMYK[..], &["--ink-limit", "24"]].concat()));
    all.push(sandbox.refused(&["export", "g", "--to", "press", "--profile", "none.icc"]));
    assert!(!sandbox.path("output").exists());
    all.push(sandbox.write("shop.icc", changed(8, &[4])).ok(&CMYK).stderr);
    insta::assert_snapshot!(all.join("\n"));
}

#[test]
fn a_pdf_goes_with_its_set_and_dice_are_left_out() {
    let more = "[[dice]]\nid = 'dice'\n[[dice.die]]\nname = 'D'\nfaces = [1, 2, 3, 4, 5, 6]\n";
    let spare = DECK.replace("goods", "spare");
    let sandbox = game(&format!("{DECK}{spare}{more}"));
    let export = ["export", "g", "--to", "press", "--dpi", "30"];
    assert!(sandbox.ok(&export).stderr.contains("`dice` is left out"));
    sandbox.ok(&[&export[..], &["--set", "goods"]].concat());
    assert_eq!(files(&sandbox, "press"), ["goods.pdf", "spare.pdf"]);
    sandbox.write("g/game.toml", DECK.replace("count = 2", "count = 1200"));
    assert_eq!(sandbox.ok(&export).stderr, "");
    assert_eq!(files(&sandbox, "press"), ["goods.pdf"]);
    assert_eq!(Pdf::of(&sandbox).pages().len(), 2402);
}
