//! Expressions in a template.

use std::collections::HashSet;
use std::sync::Arc;

use minijinja::{ErrorKind, Value};

use super::bindings::{Bindings, OF_EVERY_PIECE};
use crate::base::limits;
use crate::base::names::{excerpt, field_key, misspelling_of};
use crate::base::problem::{Code, Place, Problem};
use crate::compose::fault::{Culprit, Fault};
use crate::model::expression::{self, Program};

#[derive(Debug)]
pub(crate) struct Expression {
    source: String,
    /// The names that it reads, in the order in which it has them.
    pub names: Vec<Arc<str>>,
    /// The names in it that a row and the language may both have, and whether each is called as a
    /// function.
    contested: Vec<(Arc<str>, bool)>,
    equated: Vec<(String, String)>,
    form: ExpressionForm,
}

#[derive(Debug)]
enum ExpressionForm {
    /// Nothing but a field's name, which is by far the commonest.
    Name,
    Compiled(Program),
    /// `hit-points`: that field if there is one, and otherwise a subtraction.
    Dashed(Program),
    /// Text with `{% %}` in it.
    Statements(Program),
}

impl Expression {
    pub fn new(source: &str) -> Result<Self, Problem> {
        let source = source.trim();
        // `data-if="{{ flying }}"` is a natural slip, and can mean only one thing.
        let source = source
            .strip_prefix("{{")
            .and_then(|inner| inner.strip_suffix("}}"))
            .map_or(source, str::trim);
        expression::check_length(&format!(
            "{{{{{}",
            source.replace("}}", "} }").replace("%}", "% }")
        ))?;
        let compiled = Program::of_expression(source).map_err(|_| unreadable(source))?;
        let mut new = Self::reading(source, &compiled.names);
        let is_word = |part: &str| {
            part.starts_with(char::is_alphabetic)
                && part.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        new.form = if new.contested.is_empty()
            && new.names.first().is_some_and(|name| &**name == source)
        {
            ExpressionForm::Name
        } else if source.contains('-') && source.split('-').all(is_word) {
            new.names.push(source.into());
            ExpressionForm::Dashed(compiled)
        } else {
            ExpressionForm::Compiled(compiled)
        };
        Ok(new)
    }

    fn statements(source: &str) -> Result<Self, Problem> {
        expression::check_length(source)?;
        let program = Program::of_text(source).map_err(|_| unreadable(source))?;
        let reading = Self::reading(source, &program.names);
        Ok(Self {
            form: ExpressionForm::Statements(program),
            ..reading
        })
    }

    fn reading(source: &str, read: &HashSet<String>) -> Self {
        let is_before = |name: &str, signs: &[char]| {
            source
                .match_indices(name)
                .any(|(at, _)| source[at + name.len()..].trim_start().starts_with(signs))
        };
        let mut names = Vec::<Arc<str>>::new();
        let mut contested = Vec::new();
        for name in read.iter().map(|name| Arc::<str>::from(name.as_str())) {
            let is_function = expression::is_built_in(&name);
            let is_called = is_function && is_before(&name, &['(']);
            if is_function
                || (OF_EVERY_PIECE.contains(&&*name) && !is_before(&name, &['(', '.', '[']))
            {
                contested.push((name.clone(), is_called));
            }
            if !is_called {
                names.push(name);
            }
        }
        names.sort_by_key(|name| (source.find(&**name), name.clone()));
        Self {
            source: source.into(),
            names,
            contested,
            equated: expression::equated_names(source),
            form: ExpressionForm::Name,
        }
    }

    fn run(&self, bindings: &Arc<Bindings>) -> Result<Value, minijinja::Error> {
        let is_key = matches!(self.form, ExpressionForm::Name | ExpressionForm::Dashed(_));
        match (
            &self.form,
            is_key.then(|| bindings.lookup(&self.source)).flatten(),
        ) {
            (_, Some(value)) => Ok(value.clone()),
            (ExpressionForm::Name, None) => Ok(Value::UNDEFINED),
            (
                ExpressionForm::Compiled(program)
                | ExpressionForm::Dashed(program)
                | ExpressionForm::Statements(program),
                None,
            ) => program.run(self.context(bindings)),
        }
    }

    /// `range` is the row's field and `range(3)` the language's function, whichever of the two
    /// exist.
    fn context(&self, bindings: &Arc<Bindings>) -> Value {
        let meaning =
            |(name, is_called): &(Arc<str>, bool)| match (is_called, bindings.lookup(name)) {
                (true, None) => None,
                (true, Some(_)) => Some((name.clone(), expression::built_in(name)?)),
                (false, _) => Some((
                    name.clone(),
                    bindings.of_the_row(name).cloned().unwrap_or_default(),
                )),
            };
        let meanings: Vec<_> = self.contested.iter().filter_map(meaning).collect();
        Value::from_dyn_object(if meanings.is_empty() {
            bindings.clone()
        } else {
            Bindings::inside(bindings, meanings)
        })
    }

    /// `type == Spell` compares with a field that is not there. It shows on a piece whose type is
    /// that word.
    fn check_quotes(&self, bindings: &Bindings, place: &Place) -> Result<(), Fault> {
        let is_word = |(field, word): &&(String, String)| {
            let value = bindings.lookup(field).and_then(|value| value.as_str());
            value.is_some_and(|value| value.eq_ignore_ascii_case(word))
                && bindings.lookup(word).is_none()
        };
        let Some((field, word)) = self.equated.iter().find(is_word) else {
            return Ok(());
        };
        let problem = Problem::error(
            Code::ExpressionSyntax,
            format!("`{}` is taken for the name of a field here", excerpt(word)),
        )
        .help(format!(
            "put a fixed word in quotation marks: {field} == '{}'",
            excerpt(word)
        ));
        Err(Fault::new(problem, place, Culprit::Template))
    }

    /// The value, which is undefined for a field that is not there.
    pub fn value(&self, bindings: &Arc<Bindings>, place: &Place) -> Result<Value, Fault> {
        self.check_quotes(bindings, place)?;
        let is_too_long = |value: &Value| {
            value
                .as_str()
                .is_some_and(|text| text.len() > 4 * limits::TEXT_CHARS)
        };
        let value = self.run(bindings).and_then(|value| {
            if is_too_long(&value) {
                Err(ErrorKind::OutOfFuel.into())
            } else {
                Ok(value)
            }
        });
        value.map_err(|error| self.fault(&error, bindings, place))
    }

    /// Whether it holds. What rests on a missing field does not.
    pub fn test(&self, bindings: &Arc<Bindings>, place: &Place) -> Result<bool, Fault> {
        self.check_quotes(bindings, place)?;
        match self.run(bindings) {
            Ok(value) => Ok(value.is_true()),
            Err(error)
                if error.kind() != ErrorKind::OutOfFuel && self.lacks(bindings).is_some() =>
            {
                Ok(false)
            }
            Err(error) if error.kind() == ErrorKind::UndefinedError => Ok(false),
            Err(error) => Err(self.fault(&error, bindings, place)),
        }
    }

    fn try_print(&self, bindings: &Arc<Bindings>) -> Result<String, minijinja::Error> {
        let value = self.run(bindings)?;
        match &self.form {
            ExpressionForm::Name if value.is_undefined() => Err(ErrorKind::UndefinedError.into()),
            // A field's number prints as it was typed, so 1.0 stays 1.0.
            ExpressionForm::Name if value.is_number() && value.to_string().len() < 8 => {
                Ok(value.to_string())
            }
            // Only printing tells a missing field from an `if` with no `else`.
            _ if value.is_undefined() => {
                let as_text = Program::of_text(&format!("{{{{ {} }}}}", self.source))?;
                Ok(as_text.run(self.context(bindings))?.to_string())
            }
            _ => expression::printed(&value),
        }
    }

    /// The first field that it reads and the piece lacks.
    pub fn lacks(&self, bindings: &Bindings) -> Option<Arc<str>> {
        self.names.iter().find_map(|name| bindings.missing(name))
    }

    /// The name that it consists of.
    pub fn name(&self) -> Option<&Arc<str>> {
        self.names
            .first()
            .filter(|_| matches!(self.form, ExpressionForm::Name))
    }

    /// The name that it consists of, perhaps after `not`.
    pub fn flag(&self) -> Option<Arc<str>> {
        self.names
            .first()
            .filter(|name| self.source.trim_start_matches("not ") == &***name)
            .cloned()
    }

    fn fault(&self, error: &minijinja::Error, bindings: &Arc<Bindings>, place: &Place) -> Fault {
        let undefined = error.kind() == ErrorKind::UndefinedError;
        // Of the absent fields, some are only tested for. The culprit is the one whose presence
        // mends it.
        let mending = self.names.iter().find_map(|name| {
            let given = Bindings::inside(bindings, vec![(name.clone(), 1.into())]);
            bindings
                .missing(name)
                .filter(|_| self.try_print(&given).is_ok())
        });
        let Some(name) = mending.or_else(|| self.lacks(bindings).filter(|_| undefined)) else {
            let problem = if undefined {
                Problem::error(
                    Code::MissingField,
                    format!("`{}` has no value", excerpt(&self.source)),
                )
                .help("check the spelling of what comes after the dot or in the brackets")
            } else {
                expression::explain(error)
            };
            let is_misspelt = matches!(
                error.kind(),
                ErrorKind::UnknownFilter | ErrorKind::UnknownTest
            );
            return Fault::new(
                problem,
                place,
                if is_misspelt {
                    Culprit::Template
                } else {
                    Culprit::Fields(self.names.clone())
                },
            );
        };
        // `text2` beside `text` is no slip.
        let near = misspelling_of(
            &name,
            bindings
                .names()
                .into_iter()
                .filter(|other| bindings.is_field(other)),
        )
        .filter(|_| !name.ends_with(|c: char| c.is_ascii_digit()));
        let name = excerpt(&name);
        let problem = Problem::error(
            Code::MissingField,
            format!("the template prints the field `{name}`, which is missing"),
        )
        .about(&*name)
        .help(match near {
            Some(near) => {
                format!("there is a `{near}`: spell it the same in the game and in the template")
            }
            None => format!(
                "give `{name}` a value here or in the set's `defaults`, or put \
                 data-if=\"{name}\" on that element"
            ),
        });
        Fault::new(problem, place, Culprit::Missing(near.map(Arc::from)))
    }
}

fn unreadable(source: &str) -> Problem {
    if source.is_empty() {
        return Problem::error(
            Code::ExpressionSyntax,
            "a `{{ }}` or directive here is empty",
        )
        .help("write a field's name in it, or remove it");
    }
    let is_header = source.contains(' ') && source.chars().all(|c| c.is_alphanumeric() || c == ' ');
    let advice: String = if is_header {
        format!(
            "a column with that header is the field `{}`",
            field_key(source)
        )
    } else if source.matches("{{").count() > source.matches("}}").count() {
        "end each `{{` with `}}`".into()
    } else if source.contains("{%") {
        "end each `{% if %}` with `{% endif %}`, and each `{% for %}` with `{% endfor %}`".into()
    } else if source.contains(['‘', '’', '“', '”']) {
        "use straight quotation marks, not curly ones".into()
    } else if source.contains("&&") || source.contains("||") {
        "join tests with the words `and` and `or`".into()
    } else if source.contains('=') && !source.contains("==") {
        "to test whether two things are equal, write `==`, as in type == 'Spell'".into()
    } else {
        "write a field's name, or a test or sum such as `cost > 0`; fixed text needs 'quotation \
         marks'"
            .into()
    };
    Problem::error(
        Code::ExpressionSyntax,
        format!("the expression `{}` cannot be read", excerpt(source)),
    )
    .help(advice)
}

/// Text with expressions in it.
#[derive(Debug)]
pub(crate) struct Pattern(Vec<(String, Option<Expression>)>);

impl Pattern {
    pub fn is_needed_for(text: &str) -> bool {
        text.contains("{{") || text.contains("{%")
    }

    pub fn new(text: &str) -> Result<Self, Problem> {
        if text.contains("{%") || text.contains("{{-") || text.contains("-}}") {
            return Expression::statements(text).map(Self::of);
        }
        let mut parts = Vec::new();
        let mut rest = text;
        while let Some((before, inside)) = rest.split_once("{{") {
            // Braces in a quoted string or a table need the real parser.
            let Some((Ok(expression), after)) = inside
                .split_once("}}")
                .map(|(source, after)| (Expression::new(source), after))
            else {
                let own = || {
                    inside
                        .split_once("}}")
                        .and_then(|(source, _)| Expression::new(source).err())
                };
                return Expression::statements(text)
                    .map(Self::of)
                    .map_err(|problem| own().unwrap_or(problem));
            };
            parts.push((before.to_owned(), Some(expression)));
            rest = after;
        }
        if !rest.is_empty() {
            parts.push((rest.to_owned(), None));
        }
        Ok(Self(parts))
    }

    pub fn fixed(text: &str) -> Self {
        Self(vec![(text.into(), None)])
    }

    pub fn of(expression: Expression) -> Self {
        Self(vec![(String::new(), Some(expression))])
    }

    pub fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.0
            .iter()
            .flat_map(|(_, expression)| expression)
            .flat_map(|expression| &expression.names)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.0
            .iter()
            .flat_map(|(_, expression)| expression)
            .any(|expression| expression.source.contains(word))
    }

    pub fn print(&self, bindings: &Arc<Bindings>, place: &Place) -> Result<String, Fault> {
        let mut text = String::new();
        for (literal, expression) in &self.0 {
            text += literal;
            if let Some(expression) = expression {
                expression.check_quotes(bindings, place)?;
                let printed = expression
                    .try_print(bindings)
                    .map_err(|error| expression.fault(&error, bindings, place))?;
                if text.is_empty() {
                    text = printed
                } else {
                    text += &printed
                }
            }
        }
        Ok(text)
    }
}
