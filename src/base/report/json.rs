//! A report for editors and scripts.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::Report;
use crate::base::problem::{Affected, Place, Problem, Severity};

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let errors = self.count(Severity::Error);
        let warnings = self.count(Severity::Warning);
        json!({
            "errors": errors,
            "warnings": warnings,
            "problems": self.problems,
            "shrunk": self.shrunk,
        })
        .serialize(serializer)
    }
}

impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let details = &self.0;
        let piece = |piece: &Affected| {
            at(
                &piece.place,
                json!({
                    "set": piece.set,
                    "id": piece.id,
                    "name": piece.name,
                    "field": piece.field,
                }),
            )
        };
        let problem = json!({
            "severity": details.severity,
            "code": self.code(),
            "message": details.message,
            "label": details.label,
            "hint": details.hint,
            "advice": details.advice,
            "pieces": details.pieces.iter().map(piece).collect::<Vec<_>>(),
            "related": details.related.as_ref().map(|(place, label)| at(place, json!({
                "label": label,
            }))),
        });
        at(&details.place, problem).serialize(serializer)
    }
}

fn at(place: &Place, mut object: Value) -> Value {
    let (line, column) = place.position().unzip();
    object["file"] = json!(place.file());
    object["line"] = json!(line);
    object["column"] = json!(column);
    object
}
