//! Whatever the page sends, a refusal changes no file, and a change can be undone.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::app::upload::Upload;
use crate::app::{Job, PreviewOptions, Request, Response, Site, Status};
use crate::assets::files::{FileFacts, Store, Volume};
use crate::base::digest::Digest;
use crate::tests::mutation::{damaged, mutated, one_of};
use crate::tests::{seeded, zipped};

type Tree = BTreeMap<PathBuf, Vec<u8>>;

/// Files as a browser keeps them.
#[derive(Debug)]
struct Held(Mutex<Tree>);

impl Held {
    fn tree(&self) -> Tree {
        self.0.lock().unwrap().clone()
    }
}

impl Volume for Held {
    fn facts(&self, path: &Path) -> Option<FileFacts> {
        self.read(path).ok().map(|bytes| FileFacts {
            revision: Digest::of(&bytes).0.into(),
            bytes: bytes.len() as u64,
        })
    }

    fn children(&self, folder: &Path) -> Vec<PathBuf> {
        let child =
            |path: &PathBuf| Some(folder.join(path.strip_prefix(folder).ok()?.iter().next()?));
        let children: BTreeSet<_> = self.0.lock().unwrap().keys().filter_map(child).collect();
        children.into_iter().collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.0.lock().unwrap().get(path).cloned();
        Ok(bytes.ok_or(io::ErrorKind::NotFound)?)
    }

    fn replace(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
        let mut tree = self.0.lock().unwrap();
        match bytes {
            Some(bytes) => tree.insert(path.into(), bytes.into()),
            None => tree.remove(path),
        };
        Ok(())
    }
}

struct Page {
    site: Site,
    files: &'static Held,
}

impl Page {
    fn new(files: &[(&str, &str)]) -> Self {
        let tree = files.iter().map(|&(name, text)| (name.into(), text.into()));
        let files = Box::leak(Box::new(Held(Mutex::new(tree.collect()))));
        let site = Site::new(Store::Hosted(files), &PreviewOptions::default()).unwrap();
        Self { site, files }
    }

    fn ask(&self, method: &str, path: &str, body: &[u8]) -> Response {
        self.site.answer(&Request {
            method: method.into(),
            path: path.into(),
            query: String::new(),
            body: body.into(),
            job: Job::default(),
        })
    }

    /// To the first game.
    fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Response {
        let games: Value = serde_json::from_slice(&self.ask("GET", "/api", b"").body).unwrap();
        let address = games[0]["address"].as_str().unwrap();
        self.ask("POST", &format!("{address}/{route}"), body.as_ref())
    }
}

const GAME: [(&str, &str); 3] = [
    (
        "cards/moor/game.toml",
        "# Mine\ntitle = 'Moor'\n\n[[deck]]\nid = 'cards'\nsize = '20 mm'\ntemplate = 'card.svg'\n\
         data = 'cards.csv'\ntotal = 4\n\n[[deck.card]]\nname = 'Moth' # Grey\ncount = 2\n",
    ),
    ("cards/moor/cards.csv", "Name,Cost\nNewt,1\nEel,2\n"),
    (
        "cards/moor/card.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'/>",
    ),
];
const PROXIES: [(&str, &str); 2] = [
    (
        "cards/moor/proxies.toml",
        "# Mine\nfrom = ['cards.csv']\nlist = \"2 Newt\\n1 Eal\\n\"\n",
    ),
    GAME[1],
];

/// Routes with their bodies, which have `'` for `"`.
const REQUESTS: [(&str, &str); 16] = [
    (
        "save",
        "{'set':'cards','piece':'newt','fields':[{'key':'cost','form':'number','text':'3'}]}",
    ),
    (
        "save",
        "{'set':'cards','piece':'moth','inGame':true,'fields':[\n\
         {'key':'list','form':'data','text':'[1, { a = 2 }]'},\n\
         {'key':'name','form':'text','text':'Owl','saved':'Moth'}]}",
    ),
    (
        "piece",
        "{'set':'cards','piece':'moth','fields':[{'key':'count','form':'number'}]}",
    ),
    (
        "edit",
        "{'action':'copyPiece','set':'cards','piece':'moth'}",
    ),
    (
        "edit",
        "{'action':'deletePiece','set':'cards','piece':'moth'}",
    ),
    (
        "edit",
        "{'action':'addSet','kind':'tokens','title':'Coins'}",
    ),
    ("edit", "{'action':'copySet','set':'cards'}"),
    (
        "edit",
        "{'action':'setting','set':'cards','key':'size','text':'30 mm'}",
    ),
    (
        "edit",
        "{'action':'table','set':'cards','rows':[\n{'piece':'moth','isDeleted':true},\n\
         {'fields':[{'key':'name','form':'text','text':'Owl'}]}]}",
    ),
    ("edit/headers", "{'set':'cards','cells':['Name','Qty']}"),
    (
        "sheets",
        "{'paper':'99 x 148 mm','gap':'2','skip':'1, 3-4','margin':'4 mm','fill':'blank',\n\
         'copies':{'cards':{'moth':3}},\n'pieces':{'cards':['moth','eel']}}",
    ),
    (
        "printer",
        "{'across':100.2,'down':99.5,'x':1,'y':-0.5,'margin':4}",
    ),
    (
        "proxy/save",
        "{'kind':'counts','list':'list','cards':[{'card':1,'name':'Eel','count':3}]}",
    ),
    (
        "proxy/save",
        "{'kind':'mend','list':'list','names':{'Eal':'Eel'}}",
    ),
    (
        "proxy/save",
        "{'kind':'settings','values':{'size':'50 mm','fields':['cost'],'slips':true}}",
    ),
    ("proxy/cards", "{'words':'owl','only':'list','page':0}"),
];
const REQUEST_WORDS: &str = "\
    null¦moth¦newt¦cards¦count¦id¦each¦back¦template¦for-row¦add¦data¦flag¦\
    title¦languages¦theme.name¦box¦board¦rules¦dice¦deleteSet¦addPiece¦\
    except¦{{ name }}¦a.b¦\\n¦\\u0000¦../a.svg";

fn page_for(route: &str) -> Page {
    Page::new(if route.starts_with("proxy") {
        &PROXIES
    } else {
        &GAME
    })
}

/// Routes that take files, each with what the page says of its file, and that file's name.
const UPLOADS: [(&str, &str, &str); 9] = [
    (
        "edit/picture",
        "{'set':'cards','piece':'moth','key':'art'}",
        "moth.svg",
    ),
    ("edit/fonts", "{}", "own.ttf"),
    ("proxy/files", "{'purpose':'source'}", "more.csv"),
    ("proxy/files", "{'purpose':'moreSources'}", "more.csv"),
    ("proxy/files", "{'purpose':'list'}", "deck.txt"),
    ("proxy/files", "{'purpose':'back'}", "back.svg"),
    ("proxy/files", "{'purpose':'template'}", "front.svg"),
    (
        "export-plan",
        "{'to':'png','dpi':'150',\n'pieces':{'cards':['moth']}}",
        "shop.txt",
    ),
    (
        "export-plan",
        "{'to':'tts','url':'https://example.org/moor/'}",
        "shop.txt",
    ),
];
const UPLOAD_WORDS: &str = "\
    null¦newt¦back¦template¦count¦list¦except¦pdfBacks¦source¦svg¦press¦mpc¦inkLimit¦\
    csv¦png¦zip¦pdf¦ydk¦toml¦proxies¦game¦cards¦../a¦art/¦\\u0000";

fn sample_of(name: &str) -> &'static [u8] {
    match name.rsplit('.').next() {
        Some("svg") => GAME[2].1.as_bytes(),
        Some("ttf") => include_bytes!("../../../fonts/CardpressSciFi-Bold.ttf"),
        Some("csv") => b"Name,Cost\nOwl,4\nNewt,5\n",
        _ => b"2 Newt\n1 Eel\n",
    }
}

/// An export takes a file only as the profile of a press.
fn sent(route: &str, header: &str, name: &str, bytes: &[u8]) -> Vec<u8> {
    let has_file = route != "export-plan" || header.contains("press");
    let listing = Vec::from_iter(has_file.then(|| json!([name, bytes.len()])));
    let header = header.replace('\n', "");
    let line = format!("{{\"header\":{header},\"files\":{}}}\n", json!(listing));
    [line.as_bytes(), if has_file { bytes } else { &[] }].concat()
}

/// A route, and a body of which the header, the file's name or the file is changed.
fn changed_upload() -> impl Strategy<Value = (&'static str, Vec<u8>)> {
    prop::sample::select(&UPLOADS[..]).prop_flat_map(|(route, header, name)| {
        let header = header.replace('\'', "\"");
        let bytes = sample_of(name);
        let (head, rest) = bytes.split_at(bytes.len().min(600));
        let parts = prop_oneof![
            (
                mutated(&header, UPLOAD_WORDS),
                Just(name.to_owned()),
                Just(head.to_vec())
            ),
            (
                Just(header.clone()),
                mutated(name, UPLOAD_WORDS),
                Just(head.to_vec())
            ),
            (Just(header), Just(name.to_owned()), damaged(head.to_vec())),
        ];
        parts.prop_map(move |(header, name, head)| {
            (route, sent(route, &header, &name, &[&head, rest].concat()))
        })
    })
}

/// Sends it to a new page, which must refuse it whole or be able to undo it.
fn keeps_files_sound(route: &str, body: &[u8]) -> Result<(), TestCaseError> {
    let page = page_for(route);
    let before = page.files.tree();
    let answer = page.post(route, body);
    let after = page.files.tree();
    if answer.status != Status::Ok {
        prop_assert!(!answer.body.is_empty());
        prop_assert!(after == before, "{}", String::from_utf8_lossy(&answer.body));
    }
    for (path, bytes) in &after {
        let text = String::from_utf8_lossy(bytes);
        prop_assert!(
            path.starts_with("cards/moor") || route == "printer",
            "{}",
            text
        );
        let is_toml = path.extension().is_some_and(|ending| ending == "toml");
        prop_assert!(!is_toml || text.parse::<toml::Table>().is_ok(), "{}", text);
    }
    if after != before && route != "printer" {
        prop_assert_eq!(page.post("undo", "").status, Status::Ok);
        let undone = page.files.tree();
        // The files that proxies were given stay, so that they can be chosen again.
        let is_kept = |path: &PathBuf| route == "proxy/files" && !before.contains_key(path);
        prop_assert!(undone.iter().filter(|(path, _)| !is_kept(path)).eq(&before));
        prop_assert_eq!(page.post("redo", "").status, Status::Ok);
        prop_assert!(page.files.tree() == after);
    }
    Ok(())
}

fn upload(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let listing = Vec::from_iter(files.iter().map(|(name, bytes)| json!([name, bytes.len()])));
    let mut body = format!("{}\n", json!({ "files": listing })).into_bytes();
    body.extend(files.iter().flat_map(|(_, bytes)| bytes));
    body
}

/// Files as a person may drop them on the start screen.
fn dropped() -> impl Strategy<Value = Vec<(String, Vec<u8>)>> {
    let folder =
        one_of("¦¦Moor/¦Moor/¦Moor/art/¦cards/a/¦cards/b/¦templates/¦.git/¦a.csv/¦../¦C:\\");
    let name = one_of(
        "a.csv¦A.CSV¦con.tsv¦火.json¦???.csv¦deck_2.csv¦game.toml¦Game.toml.txt¦proxies.toml¦\
         list.txt¦a.ydk¦a.png¦a.docx¦a.zip¦it's \"a\".xlsx",
    );
    let files = prop::collection::btree_set((folder, name), 0..5);
    files.prop_map(|files| {
        let file = |(folder, name)| (format!("{folder}{name}"), b"Name\nNewt\n".to_vec());
        files.into_iter().map(file).collect()
    })
}

#[test]
fn the_samples_are_sound() {
    for (route, body) in REQUESTS {
        let answer = page_for(route).post(route, body.replace('\'', "\""));
        let said = String::from_utf8_lossy(&answer.body);
        assert_eq!(answer.status, Status::Ok, "{body}: {said}");
    }
    for (route, header, name) in UPLOADS {
        let body = sent(route, &header.replace('\'', "\""), name, sample_of(name));
        let answer = page_for(route).post(route, body);
        let said = String::from_utf8_lossy(&answer.body);
        assert_eq!(answer.status, Status::Ok, "{header}: {said}");
    }
}

#[test]
fn a_word_in_a_column_of_true_and_false_stays_a_word() {
    for (typed, saved) in [("yes", "\"yes\""), (" TRUE", "true"), ("", "false")] {
        let page = Page::new(&GAME);
        let fields = json!([{ "key": "foil", "form": "flag", "text": typed }]);
        let edit = json!({ "set": "cards", "piece": "moth", "inGame": true, "fields": fields });
        assert_eq!(page.post("save", edit.to_string()).status, Status::Ok);
        let game = String::from_utf8(page.files.read(GAME[0].0.as_ref()).unwrap()).unwrap();
        assert!(game.contains(&format!("foil = {saved}\n")), "{game}");
    }
}

#[test]
fn a_font_that_was_removed_by_hand_does_not_stop_undo() {
    let page = Page::new(&GAME);
    let before = page.files.tree();
    page.post(
        "edit",
        json!({ "action": "copySet", "set": "cards" }).to_string(),
    );
    page.post(
        "edit/fonts",
        sent("", "{}", "own.ttf", sample_of("own.ttf")),
    );
    let font = page
        .files
        .tree()
        .into_keys()
        .find(|path| !before.contains_key(path));
    page.files.replace(&font.unwrap(), None).unwrap();
    for _ in 0..2 {
        page.post("undo", "");
    }
    assert_eq!(page.files.tree(), before);
}

#[test]
fn files_for_proxies_that_cannot_be_saved_are_not_left_behind() {
    let page = Page::new(&[(PROXIES[0].0, "from = ['cards.csv'"), PROXIES[1]]);
    let before = page.files.tree();
    for (purpose, name) in [("back", "back.svg"), ("source", "more.csv")] {
        let header = json!({ "purpose": purpose }).to_string();
        let answer = page.post("proxy/files", sent("", &header, name, sample_of(name)));
        assert_eq!(
            (answer.status, &page.files.tree()),
            (Status::Conflict, &before)
        );
    }
}

#[test]
fn a_file_and_a_folder_of_one_name_are_refused() {
    let files = ["a.csv", "A.csv/b.csv"].map(|name| (name.into(), b"Name\nNewt\n".into()));
    let page = Page::new(&[]);
    let answer = page.ask("POST", "/api/start/import", &upload(&files));
    let said = String::from_utf8_lossy(&answer.body);
    assert!(said.contains("are called `a.csv`"), "{said}");
    assert_eq!(page.files.tree(), Tree::new());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_request_is_refused_whole_or_can_be_undone(
        (route, body) in prop::sample::select(&REQUESTS[..]).prop_flat_map(|(route, body)| {
            (Just(route), mutated(&body.replace('\'', "\""), REQUEST_WORDS))
        }),
    ) {
        keeps_files_sound(route, body.as_bytes())?;
    }

    #[test]
    fn so_is_a_file_that_is_added((route, body) in changed_upload()) {
        keeps_files_sound(route, &body)?;
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn dropped_files_become_one_game_or_nothing(files in dropped(), is_zipped: bool) {
        let files = if is_zipped { vec![("Moor.zip".into(), zipped(&files))] } else { files };
        let page = Page::new(&[]);
        let answer = page.ask("POST", "/api/start/import", &upload(&files));
        let tree = page.files.tree();
        let games = crate::load::in_games_folder(&Store::Hosted(page.files));
        prop_assert_eq!(games.len(), usize::from(answer.status == Status::Ok));
        for path in tree.keys() {
            prop_assert!(path.starts_with(Path::new("cards").join(games[0].name())));
            // No disk could hold a file and a folder of one name.
            prop_assert!(path.ancestors().skip(1).all(|folder| !tree.contains_key(folder)));
        }
    }

    #[test]
    fn a_damaged_upload_is_shared_out_to_the_last_byte_or_refused(
        body in damaged(upload(&[("a/b.csv".into(), vec![9; 9]), ("c.png".into(), vec![7; 40])])),
    ) {
        if let Ok(upload) = Upload::read(&body) {
            let joined = Vec::from_iter(upload.files.iter().flat_map(|file| file.bytes).copied());
            let start = body.iter().position(|byte| *byte == b'\n').unwrap() + 1;
            prop_assert_eq!(joined, &body[start..]);
        }
    }
}
