//! A running `cardpress serve`, and the requests that its page would send. The benchmark uses it
//! too.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Served {
    child: Child,
    /// Such as `127.0.0.1:7727`.
    pub host: String,
    /// Where the first game's requests go.
    pub api: String,
    /// The last gallery that was fetched.
    pub gallery: Value,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&self.body)))
    }
}

impl Served {
    /// `command` is cardpress itself, and `arguments` follow `serve`.
    pub fn start(mut command: Command, arguments: &[&str]) -> Self {
        command
            .args(["serve", "--port", "0"])
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let host = line
            .split('/')
            .nth(2)
            .unwrap_or_else(|| panic!("no address in {line:?}"))
            .into();
        let mut served = Self {
            child,
            host,
            api: String::new(),
            gallery: Value::Null,
        };
        served.api = served.get("/api").json()[0]["address"]
            .as_str()
            .unwrap()
            .into();
        served.catch_up();
        served
    }

    /// `head` is the request's first line and its headers.
    pub fn send(&self, head: &str, body: &[u8]) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let mut bytes = Vec::new();
        stream
            .write_all(
                &[
                    format!("{head}\r\nContent-Length: {}\r\n\r\n", body.len()).as_bytes(),
                    body,
                ]
                .concat(),
            )
            .unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes
            .windows(4)
            .position(|four| four == b"\r\n\r\n")
            .unwrap();
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head,
            body: bytes.split_off(end + 4),
        }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.host), b"")
    }

    pub fn post(&self, action: &str, body: &Value) -> Answer {
        let head = format!(
            "POST {}/{action} HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json",
            self.api, self.host
        );
        self.send(&head, body.to_string().as_bytes())
    }

    pub fn picture(&self, digest: &Value, width: u32) -> Vec<u8> {
        let answer = self.get(&format!(
            "{}/picture/{}?width={width}",
            self.api,
            digest.as_str().unwrap()
        ));
        assert_eq!(
            answer.status,
            200,
            "{}",
            String::from_utf8_lossy(&answer.body)
        );
        answer.body
    }

    /// Takes the gallery as it is now.
    pub fn catch_up(&mut self) {
        self.gallery = self.get(&format!("{}/gallery", self.api)).json();
    }

    /// Waits for a newer gallery that `is_wanted`.
    pub fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> &Value {
        loop {
            let version = &self.gallery["version"];
            let path = format!("{}/gallery?after={version}&pieces=changed", self.api);
            let mut newer = self.get(&path).json();
            assert!(
                !newer.is_null(),
                "the gallery did not change as expected: {}",
                self.gallery["problems"]
            );
            fill_in(&mut newer, &mut self.gallery);
            self.gallery = newer;
            if is_wanted(&self.gallery) {
                return &self.gallery;
            }
        }
    }

    /// Waits until the first set's fronts differ, and returns the indexes of those that do.
    pub fn redrawn(&mut self) -> Vec<usize> {
        let old = fronts(&self.gallery);
        let new = fronts(self.until(|gallery| fronts(gallery) != old));
        (0..new.len())
            .filter(|index| old.get(*index) != Some(&new[*index]))
            .collect()
    }
}

/// A piece that has not changed comes as its index in the same set of the `known` gallery.
fn fill_in(newer: &mut Value, known: &mut Value) {
    for set in newer["sets"].as_array_mut().unwrap() {
        let mut sets = known["sets"].as_array_mut().into_iter().flatten();
        let Some(earlier) = sets.find(|earlier| earlier["id"] == set["id"]) else {
            continue;
        };
        for piece in set["pieces"].as_array_mut().unwrap() {
            if let Some(index) = piece.as_u64() {
                *piece = earlier["pieces"][index as usize].take();
            }
        }
    }
}

/// The digests of the first set's fronts.
pub fn fronts(gallery: &Value) -> Vec<Value> {
    let pieces = gallery["sets"][0]["pieces"]
        .as_array()
        .into_iter()
        .flatten();
    pieces
        .map(|piece| piece["faces"][0]["picture"].clone())
        .collect()
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
