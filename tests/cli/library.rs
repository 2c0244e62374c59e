//! The library with files in memory, and with bytes in place of an output folder.

use std::io::{self, Write};

use cardpress::{
    Advice, BuildOptions, MemoryFiles, OpenOptions, Project, ProxyOptions, Report, Role,
};

use crate::sandbox::Sandbox;

const GAME: &str = r#"
title = "Market"

[[deck]]
id = "goods"
template = "Card.svg"
back = "plain-back.svg"
data = "goods.csv"

[[tokens]]
id = "coins"
token = [{ name = "Penny", count = 4 }, { name = "Spare", count = 0 }]

[[rules]]
id = "rules"
file = "rules.md"
"#;

const CARD: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
  <text x="5" y="12" font-size="6" data-max-width="53">{{ name }}</text>
  <rect x="5" y="20" width="50" height="40" data-image="art"/>
</svg>"#;

const KEY: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 4">
  <circle cx="2" cy="2" r="1.5" fill="teal"/>
</svg>"#;

const MARKET: [(&str, &str); 6] = [
    ("cards/market/game.toml", GAME),
    (
        "cards/market/goods.csv",
        "Name,Count,Art\nKey,2,key\nRope,1,art\\key.svg\n",
    ),
    ("cards/market/art/key.svg", KEY),
    ("cards/market/rules.md", "# Rules\n\nBuy low."),
    (
        "cards/market/overrides.toml",
        "[goods.rope]\nname = 'Long Rope'",
    ),
    ("templates/card.svg", CARD),
];

fn market(changes: &[(&str, &str)], open: &OpenOptions) -> Project {
    let files = MARKET.iter().chain(changes).copied().collect();
    Project::from_files(files, "market", open).unwrap()
}

fn on_disk() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in MARKET {
        sandbox.write(path, text);
    }
    sandbox
}

fn on_a4() -> BuildOptions {
    let mut options = BuildOptions::default();
    options.print.paper = Some("a4".parse().unwrap());
    options
}

fn codes(report: &Report) -> Vec<&str> {
    report
        .problems()
        .iter()
        .map(|problem| problem.code())
        .collect()
}

fn names(project: &Project) -> Vec<(String, u32)> {
    let (sets, report) = project.list(&BuildOptions::default());
    assert!(!report.has_errors(), "{report}");
    sets[0]
        .pieces
        .iter()
        .map(|piece| (piece.name.clone(), piece.count))
        .collect()
}

#[test]
fn a_pdf_from_memory_is_the_one_that_the_command_writes() {
    let sandbox = on_disk();
    sandbox.ok(&["build", "market", "--paper", "a4", "--combine"]);
    sandbox.ok(&["build", "market", "--paper", "a4", "--set", "goods"]);
    let project = market(&[], &OpenOptions::default());

    let mut pdf = Vec::new();
    let written = project.write_pdf(&on_a4(), &mut pdf).unwrap();
    assert_eq!((&*written.contents, written.sheets), ("7 pieces", 3));
    assert!(pdf == sandbox.read("output/market/market.pdf"));

    let mut one_set = on_a4();
    one_set.sets = vec!["goods".into()];
    let mut pdf = Vec::new();
    project.write_pdf(&one_set, &mut pdf).unwrap();
    assert!(pdf == sandbox.read("output/market/goods.pdf"));
}

#[test]
fn a_face_from_memory_is_the_one_that_an_export_writes() {
    let sandbox = on_disk();
    sandbox.ok(&["export", "market", "--to", "png"]);
    sandbox.ok(&["export", "market", "--to", "svg"]);
    let project = market(&[], &OpenOptions::default());
    for (set, piece, role, file) in [
        ("goods", "rope", Role::Front, "goods/rope-front"),
        ("GOODS", "Long Rope", Role::Back, "goods/rope-back"),
        ("coins", "penny", Role::Front, "coins/penny-front"),
        ("rules", "page-1", Role::Front, "rules/page-1-front"),
    ] {
        let face = project
            .face(set, piece, role, &BuildOptions::default())
            .unwrap();
        let exported = |kind| sandbox.read(&format!("output/market/{kind}/{file}.{kind}"));
        assert!(face.png().unwrap() == exported("png"), "{file}");
        assert!(face.svg().unwrap() == exported("svg"), "{file}");
    }
}

#[test]
fn a_face_for_the_screen_has_bleed_and_a_limit() {
    let project = market(&[], &OpenOptions::default());
    let size = |set, piece, width| {
        let face = project.face(set, piece, Role::Front, &on_a4()).unwrap();
        let picture = image::load_from_memory(&face.png_with_bleed(width).unwrap()).unwrap();
        (picture.width(), picture.height())
    };
    assert_eq!(size("goods", "key", 250), (274, 374));
    assert!(size("goods", "key", u32::MAX).1 < 4400);
    // A piece with no copies can still be looked at.
    assert!(size("coins", "spare", 100).0 > 100);
}

#[test]
fn an_error_stops_the_pdf_and_its_own_face_but_no_other() {
    let rows = ("cards/market/goods.csv", "Name,Art\nKey,key\nRope,lost\n");
    let project = market(&[rows], &OpenOptions::default());
    let mut options = on_a4();
    let mut pdf = Vec::new();
    let report = project.write_pdf(&options, &mut pdf).unwrap_err();
    assert_eq!((codes(&report), pdf.len()), (vec!["file-not-found"], 0));
    let problem = &report.problems()[0];
    assert_eq!(
        (problem.file(), problem.line()),
        (Some("cards/market/goods.csv"), Some(3))
    );
    assert!(
        project
            .face("goods", "rope", Role::Front, &options)
            .is_err()
    );
    assert!(project.face("goods", "key", Role::Front, &options).is_ok());

    options.draft = true;
    assert!(
        project
            .write_pdf(&options, &mut pdf)
            .unwrap()
            .report
            .has_errors()
    );
    assert!(pdf.ends_with(b"%%EOF\n"));
    let draft = project
        .face("goods", "rope", Role::Front, &options)
        .unwrap();
    assert!(draft.report().has_errors());
}

#[test]
fn a_face_that_is_not_there_is_named() {
    let project = market(&[], &OpenOptions::default());
    let said = |set, piece, role| {
        let report = project.face(set, piece, role, &on_a4()).unwrap_err();
        let problem = &report.problems()[0];
        format!("{}: {}", problem.message(), problem.hint().unwrap())
    };
    assert_eq!(
        said("good", "key", Role::Front),
        "Market has no set `good`: did you mean `goods`?"
    );
    assert_eq!(
        said("coins", "Peny", Role::Front),
        "there is no piece called `Peny`: did you mean `Penny`?"
    );
    assert_eq!(
        said("goods", "key", Role::Side(255)),
        "the piece has no side-256: its faces are: front, back"
    );
}

#[test]
fn a_writer_that_fails_is_an_error() {
    struct Full;
    impl Write for Full {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(io::ErrorKind::StorageFull.into())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let report = market(&[], &OpenOptions::default())
        .write_pdf(&on_a4(), Full)
        .unwrap_err();
    assert_eq!(codes(&report), ["cannot-write"]);
}

#[test]
fn a_game_in_memory_reads_neither_the_disk_nor_its_neighbours() {
    let sandbox = on_disk();
    let picture = sandbox
        .path("cards/market/art/key.svg")
        .display()
        .to_string();
    for name in [&*picture, "../other/key.svg"] {
        let rows = format!("Name,Art\nRope,{name}\n");
        let changes = [
            ("cards/market/goods.csv", &*rows),
            ("cards/other/key.svg", KEY),
        ];
        let report = market(&changes, &OpenOptions::default()).check(&on_a4());
        assert_eq!(codes(&report), ["file-outside-game"], "{name}");
    }
    let mut open = OpenOptions::default();
    open.overrides = vec![sandbox.path("cards/market/overrides.toml")];
    assert_eq!(
        codes(&market(&[], &open).check(&on_a4())),
        ["file-unreadable"]
    );
    let lost = Project::from_files(MemoryFiles::new(), sandbox.path("cards/market"), &open);
    assert_eq!(lost.unwrap_err().code(), "game-not-found");
}

#[test]
fn overrides_in_memory_apply_and_lend_their_pictures() {
    let mut open = OpenOptions::default();
    open.overrides = vec!["./mine\\edits.toml".into()];
    let edits = (
        "mine/edits.toml",
        "[goods.key]\ncount = 7\nart = 'photo.svg'",
    );
    let project = market(&[edits, ("mine/photo.svg", KEY)], &open);
    assert_eq!(
        names(&project),
        [("Key".into(), 7), ("Long Rope".into(), 1)]
    );
    assert!(project.check(&on_a4()).problems().is_empty());

    let files = MemoryFiles::from_iter([("mine/edits.toml", "[shodan.power]\ncount = 99")]);
    let built_in = Project::from_files(files, "system-shock", &open).unwrap();
    let (sets, _) = built_in.list(&on_a4());
    let mut pieces = sets.iter().flat_map(|set| &set.pieces);
    assert!(pieces.any(|piece| (&*piece.id, piece.count) == ("power", 99)));
}

#[test]
fn a_spreadsheet_and_proxies_come_from_memory() {
    let files = MemoryFiles::from_iter([
        (
            "cards.csv",
            &b"Name;Qty\nCl\xe9 rouill\xe9e;2\nRope;1\n"[..],
        ),
        ("list.txt", b"3 Rope"),
        ("scans/Map.svg", KEY.as_bytes()),
    ]);
    let bare = Project::from_files(files.clone(), "cards.csv", &OpenOptions::default()).unwrap();
    assert_eq!(
        names(&bare),
        [("Clé rouillée".into(), 2), ("Rope".into(), 1)]
    );

    let mut options = ProxyOptions::default();
    options.sources = vec!["cards.csv".into()];
    options.list = Some("list.txt".into());
    let listed = Project::proxy_from_files(files.clone(), &options);
    assert_eq!(
        listed.write_pdf(&on_a4(), io::sink()).unwrap().contents,
        "3 cards"
    );

    options.sources = vec!["scans".into()];
    options.list = None;
    assert_eq!(
        names(&Project::proxy_from_files(files, &options)),
        [("Map".into(), 1)]
    );
}

#[test]
fn a_file_in_memory_has_the_limit_of_one_on_disk() {
    let files = MemoryFiles::from_iter([("game.toml", vec![b' '; 70_000_000])]);
    let project = Project::from_files(files, "", &OpenOptions::default()).unwrap();
    let report = project.check(&on_a4());
    assert!(
        report.problems()[0]
            .message()
            .contains("it has 70 MB, and the limit is"),
        "{report}"
    );
}

#[test]
fn advice_names_an_option_as_data() {
    let mut options = BuildOptions::default();
    options.print.paper = Some("60 x 80 mm".parse().unwrap());
    options.sets = vec!["goods".into()];
    let report = market(&[], &OpenOptions::default()).check(&options);
    let problem = &report.problems()[0];
    let names_paper = |part: &Advice| matches!(part, Advice::Option { name: "paper", .. });
    assert!(problem.advice().iter().any(names_paper), "{report}");
    let joined: String = problem.advice().iter().map(Advice::to_string).collect();
    assert_eq!(problem.hint(), Some(&*joined));
}
