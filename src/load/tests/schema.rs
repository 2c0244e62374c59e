use std::collections::BTreeSet;

use serde_json::Value;

use crate::load::keys::{self, HEADINGS};
use crate::model::game::RESERVED_KEYS;

fn schema() -> Value {
    serde_json::from_str(include_str!("../../../schema/game.schema.json")).unwrap()
}

/// What a `$ref` or a list's `items` leads to.
fn follow<'a>(schema: &'a Value, part: &'a Value) -> &'a Value {
    match (part["$ref"].as_str(), part.get("items")) {
        (Some(pointer), _) => follow(schema, schema.pointer(&pointer[1..]).unwrap()),
        (None, Some(items)) => follow(schema, items),
        (None, None) => part,
    }
}

/// Each must have a description, for an editor to show.
fn keys_of<'a>(schema: &'a Value, table: &'a Value) -> BTreeSet<&'a str> {
    let properties = follow(schema, table)["properties"].as_object().unwrap();
    for (key, property) in properties {
        let shared = property["$ref"]
            .as_str()
            .and_then(|pointer| schema.pointer(&pointer[1..]));
        assert!(
            shared.unwrap_or(property)["description"].is_string(),
            "`{key}` has no description"
        );
    }
    properties.keys().map(String::as_str).collect()
}

#[test]
fn the_schema_has_the_loaders_keys() {
    let schema = &schema();
    let all = |keys: &[&[&'static str]]| keys.concat().into_iter().collect::<BTreeSet<_>>();
    assert_eq!(keys_of(schema, schema), all(&[&keys::of_game()]));
    assert_eq!(
        keys_of(schema, &schema["properties"]["print"]),
        all(&[keys::PRINT])
    );
    assert_eq!(schema["properties"]["format"]["maximum"], keys::FORMAT);
    let properties = &schema["properties"];
    assert_eq!(
        keys_of(schema, &properties["keyword"]),
        all(&[keys::KEYWORD])
    );
    assert_eq!(
        keys_of(schema, &properties["symbols"]["additionalProperties"]),
        all(&[keys::SYMBOL])
    );
    let board = follow(schema, &properties["board"]);
    assert_eq!(
        keys_of(schema, &board["properties"]["space"]),
        all(&[keys::SPACE])
    );
    for heading in HEADINGS {
        let set = follow(schema, &schema["properties"][heading.name]);
        assert_eq!(
            keys_of(schema, set),
            all(&[&heading.keys()]),
            "{}",
            heading.name
        );
        assert_eq!(set["additionalProperties"], false);
        let Some(row) = heading.row else { continue };
        assert_eq!(
            keys_of(schema, &set["properties"][row]),
            all(&[RESERVED_KEYS, heading.row_keys]),
            "{row}"
        );
        assert_eq!(
            keys_of(schema, &set["properties"]["version"]),
            all(&[keys::VERSION, &["template", "back"]])
        );
    }
}
