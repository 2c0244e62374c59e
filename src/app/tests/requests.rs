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

type Tree = BTreeMap<PathBuf, String>;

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
        let text = self.0.lock().unwrap().get(path).cloned();
        Ok(text.ok_or(io::ErrorKind::NotFound)?.into())
    }

    fn replace(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()> {
        let mut tree = self.0.lock().unwrap();
        match bytes {
            Some(bytes) => tree.insert(path.into(), String::from_utf8_lossy(bytes).into()),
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
    fn post(&self, route: &str, body: &str) -> Response {
        let games: Value = serde_json::from_slice(&self.ask("GET", "/api", b"").body).unwrap();
        let address = games[0]["address"].as_str().unwrap();
        self.ask("POST", &format!("{address}/{route}"), body.as_bytes())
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
        let answer = page_for(route).post(route, &body.replace('\'', "\""));
        let said = String::from_utf8_lossy(&answer.body);
        assert_eq!(answer.status, Status::Ok, "{body}: {said}");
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
        let page = page_for(route);
        let before = page.files.tree();
        let answer = page.post(route, &body);
        let after = page.files.tree();
        if answer.status != Status::Ok {
            prop_assert!(!answer.body.is_empty());
            prop_assert_eq!(&after, &before);
        }
        for (path, text) in after.iter().filter(|(path, _)| !before.contains_key(*path)) {
            prop_assert!(path.starts_with("cards/moor") || route == "printer", "{}", text);
        }
        for (path, text) in &after {
            let is_toml = path.extension().is_some_and(|ending| ending == "toml");
            prop_assert!(!is_toml || text.parse::<toml::Table>().is_ok(), "{}", text);
        }
        if after != before && route != "printer" {
            prop_assert_eq!(page.post("undo", "").status, Status::Ok);
            prop_assert_eq!(page.files.tree(), before);
            prop_assert_eq!(page.post("redo", "").status, Status::Ok);
            prop_assert_eq!(page.files.tree(), after);
        }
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
