//! `data-repeat`: a copy of an element for each item of a list, or a number of copies.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::ValueKind;

use super::Filler;
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::compose::fault::{Culprit, Fault};
use crate::compose::svg::{LAST_COPY, Node};
use crate::compose::template::bindings::Bindings;
use crate::compose::template::compile::Live;
use crate::compose::template::expression::Expression;

impl Filler<'_> {
    pub(super) fn repeat(
        &mut self,
        live: &Live,
        variable: Option<&Arc<str>>,
        items: &Expression,
        bindings: &Arc<Bindings>,
        out: &mut Vec<Node>,
    ) {
        let turns = self.turns(items, bindings, &live.element.place);
        let turns = self.keep(turns).unwrap_or_default();
        let length = turns.len();
        let before = out.len();
        for (index, item) in turns.into_iter().enumerate() {
            let facts = [
                ("index", Value::from(index + 1)),
                ("index0", index.into()),
                ("length", length.into()),
                ("first", (index == 0).into()),
                ("last", (index + 1 == length).into()),
            ];
            let facts = Value::from_object(Bindings::new(
                facts.map(|(name, value)| (name.into(), value)).into(),
            ));
            let values = [("loop".into(), facts)]
                .into_iter()
                .chain(variable.map(|name| (name.clone(), item)));
            self.element(
                live,
                &Bindings::inside(bindings, values.collect()),
                index,
                out,
            );
            if self.room.is_none() {
                return;
            }
        }
        let counted = items
            .name()
            .filter(|name| live.element.get("data-step").is_some() && bindings.is_field(name));
        if let (Some(name), [_, .., Node::Element(last)]) = (counted, &mut out[before..]) {
            *last = (**last).clone().with(LAST_COPY, name).seal();
        }
    }

    fn turns(
        &self,
        items: &Expression,
        bindings: &Arc<Bindings>,
        place: &Place,
    ) -> Result<Vec<Value>, Fault> {
        let value = items.value(bindings, place)?;
        let fault = |problem| Fault::new(problem, place, Culprit::Fields(items.names.clone()));
        let too_many = |count: String| {
            let problem = Problem::error(
                Code::PastLimit,
                format!(
                    "the template would repeat something {count} times, and the limit is {}",
                    limits::REPEATS
                ),
            );
            fault(
                problem
                    .about(count)
                    .help("for a large number, print the number itself"),
            )
        };
        if matches!(
            value.kind(),
            ValueKind::Seq | ValueKind::Iterable | ValueKind::Map
        ) {
            let all: Vec<Value> = value
                .try_iter()
                .into_iter()
                .flatten()
                .take(limits::REPEATS + 1)
                .collect();
            return if all.len() > limits::REPEATS {
                Err(too_many("too many".into()))
            } else {
                Ok(all)
            };
        }
        let text = if value.kind() == ValueKind::Bool {
            u8::from(value.is_true()).to_string()
        } else {
            value.to_string()
        };
        match text.trim().parse::<f64>() {
            _ if !value.is_true() => Ok(Vec::new()),
            Ok(count) if count > limits::REPEATS as f64 => Err(too_many(text)),
            // A sum may well come to a fraction, but a field that does is a slip.
            Ok(count)
                if count.is_finite()
                    && (items.name().is_none_or(|name| !bindings.is_field(name))
                        || (count >= 0.0 && count.fract() == 0.0)) =>
            {
                Ok((1..=count as usize).map(Value::from).collect())
            }
            _ => Err(fault(
                Problem::error(
                    Code::NotANumber,
                    format!(
                        "the template cannot repeat something `{}` times",
                        excerpt(&text)
                    ),
                )
                .about(&text)
                .help("write a whole number, or leave it empty for none"),
            )),
        }
    }
}
