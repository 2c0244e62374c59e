//! The routes of the Pieces view, asked as its page asks.

mod faults;
mod others;
mod own_game;
mod rows;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;
use crate::served::{Answer, Served};

const GAME_FILE: &str = "market/game.toml";
const OVERRIDES: &str = "market/overrides.toml";
const GAME: &str = r#"# My game
title = "Market"

[[deck]]
id = "goods" # names the PDF
total = 3

# Weapons
[[deck.card]]
name = "Axe"
text = "Chops." # too strong?
cost = 1

[[deck.card]]
name = "Bow"
text = "Shoots."
count = 2
"#;

/// A served game, and one tab of its page.
struct Tab {
    served: Served,
    sandbox: Sandbox,
    name: &'static str,
}

impl Tab {
    fn open(arguments: &[&str], files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::new();
        for (name, text) in files {
            sandbox.write(name, text);
        }
        Self {
            served: Served::start(sandbox.command(), arguments),
            sandbox,
            name: "one",
        }
    }

    fn market(game: &str, overrides: &str) -> Self {
        let files = [(GAME_FILE, game), (OVERRIDES, overrides)];
        Self::open(
            &["market"],
            &files[..if overrides.is_empty() { 1 } else { 2 }],
        )
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.sandbox.read(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.sandbox.path(name).exists()
    }

    fn try_post(&self, action: &str, mut body: Value) -> Answer {
        body["tab"] = self.name.into();
        body["inGame"] = true.into();
        self.served.post(action, &body)
    }

    fn post(&self, action: &str, body: Value) -> Value {
        let answer = self.try_post(action, body);
        assert_eq!(
            answer.status,
            200,
            "{}",
            String::from_utf8_lossy(&answer.body)
        );
        answer.json()
    }

    /// The message of the first problem.
    fn refused(&self, action: &str, body: Value) -> String {
        let answer = self.try_post(action, body);
        assert_eq!(
            answer.status,
            409,
            "{}",
            String::from_utf8_lossy(&answer.body)
        );
        answer.json()["problems"][0]["message"].to_string()
    }

    fn get(&self, action: &str) -> Value {
        self.served
            .get(&format!("{}/{action}", self.served.api))
            .json()
    }

    /// As it is now.
    fn gallery(&self) -> Value {
        self.get("gallery")
    }

    fn field(&self, set: &str, piece: &str, key: &str) -> Value {
        let draft = self.post("piece", json!({ "set": set, "piece": piece }));
        let mut fields = draft["fields"].as_array().unwrap().iter();
        fields
            .find(|own| own["key"] == key)
            .cloned()
            .unwrap_or_default()
    }

    /// What the editor would send once `text` has been typed in that field.
    fn typed(&self, set: &str, piece: &str, key: &str, text: Option<&str>) -> Value {
        let field = self.field(set, piece, key);
        let form = field["form"].as_str().unwrap_or("text");
        let typed = json!({ "key": key, "form": form, "text": text, "saved": field["saved"] });
        json!({ "set": set, "piece": piece, "fields": [typed] })
    }

    fn save(&self, set: &str, piece: &str, key: &str, text: &str) -> Value {
        self.post("save", self.typed(set, piece, key, Some(text)))
    }

    fn act(&self, action: &str, mut body: Value) -> Value {
        body["action"] = action.into();
        self.post("edit", body)
    }

    fn undo(&self) {
        self.post("undo", json!({}));
    }

    fn drop_picture(&self, set: &str, piece: &str, name: &str, bytes: &[u8]) -> Answer {
        let header = json!({ "tab": self.name, "set": set, "piece": piece });
        let listing = json!({ "header": header, "files": [[name, bytes.len()]] });
        let head = format!(
            "POST {}/edit/picture HTTP/1.1\r\nHost: {}\r\nContent-Type: application/octet-stream",
            self.served.api, self.served.host
        );
        let body = [format!("{listing}\n").as_bytes(), bytes].concat();
        self.served.send(&head, &body)
    }

    /// What is printed on each piece of the game, which has no errors.
    fn words(&self) -> Vec<String> {
        let gallery = self.gallery();
        assert_eq!(gallery["errors"], 0, "{}", gallery["problems"]);
        let sets = gallery["sets"].as_array().unwrap().iter();
        let pieces = sets.flat_map(|set| set["pieces"].as_array().unwrap());
        pieces
            .map(|own| own["words"].as_str().unwrap().into())
            .collect()
    }

    /// The indexes of the pieces that have those words on them.
    fn with(&self, words: &str) -> Vec<usize> {
        let all = self.words().into_iter().enumerate();
        all.filter(|(_, own)| own.contains(words))
            .map(|(index, _)| index)
            .collect()
    }
}

fn photo() -> Vec<u8> {
    let pixels = image::RgbImage::from_fn(900, 300, |x, _| image::Rgb([(x / 4) as u8, 90, 40]));
    let mut bytes = std::io::Cursor::new(Vec::new());
    pixels
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}
