//! An expression, or text with `{{ }}` in it, compiled once and run for any number of pieces.
//!
//! MiniJinja lets no value define its own operators, so each operator among its compiled steps is
//! given a call to ours. Since that is after parsing, it reaches every place where one can stand.

use std::collections::{BTreeMap, HashSet};

use minijinja::machinery::{self, CodeGenerator, Instruction, Instructions};
use minijinja::{AutoEscape, Error, Value};

use super::functions::LANGUAGE;
use super::operators::{self, Comparison};

self_cell::self_cell! {
    struct Steps {
        owner: String,
        #[covariant]
        dependent: Instructions,
    }
}

pub(crate) struct Program {
    steps: Steps,
    /// The names that it reads, in no order.
    pub names: HashSet<String>,
}

impl Program {
    /// For what stands between `{{` and `}}`, or in a directive.
    pub fn of_expression(source: &str) -> Result<Self, Error> {
        let names = LANGUAGE
            .compile_expression(source)?
            .undeclared_variables(false);
        let steps = Steps::try_new(source.to_owned(), |source| {
            let mut generator = CodeGenerator::new("expression", source);
            generator.compile_expr(&machinery::parse_expr(source)?);
            Ok::<_, Error>(with_our_operators(&generator.finish().0))
        })?;
        Ok(Self { steps, names })
    }

    /// For text that may hold `{{ }}` and `{% %}`.
    pub fn of_text(source: &str) -> Result<Self, Error> {
        let mut names = HashSet::new();
        let steps = Steps::try_new(source.to_owned(), |source| {
            let template = LANGUAGE.template_from_str(source)?;
            names = template.undeclared_variables(false);
            let compiled = machinery::get_compiled_template(&template);
            Ok::<_, Error>(with_our_operators(&compiled.instructions))
        })?;
        Ok(Self { steps, names })
    }

    /// What an expression comes to, or what a text prints. `fields` holds the names.
    pub fn run(&self, fields: Value) -> Result<Value, Error> {
        let mut text = String::new();
        let no_blocks = BTreeMap::new();
        let (value, _) = machinery::eval(
            &LANGUAGE,
            self.steps.borrow_dependent(),
            fields,
            &no_blocks,
            &mut machinery::make_string_output(&mut text),
            AutoEscape::None,
        )?;
        Ok(value.unwrap_or_else(|| text.into()))
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.steps.borrow_owner())
    }
}

fn with_our_operators<'a>(compiled: &Instructions<'a>) -> Instructions<'a> {
    let mut steps = Vec::new();
    let mut new_places = Vec::new();
    for step in (0..).map_while(|place| compiled.get(place)) {
        new_places.push(steps.len() as u32);
        steps.extend(in_place_of(step.clone()));
    }
    new_places.push(steps.len() as u32);

    let mut instructions = Instructions::new(compiled.name(), compiled.source());
    for mut step in steps {
        if let Instruction::Jump(to)
        | Instruction::JumpIfFalse(to)
        | Instruction::JumpIfFalseOrPop(to)
        | Instruction::JumpIfTrueOrPop(to)
        | Instruction::Iterate(to) = &mut step
        {
            *to = new_places[*to as usize];
        }
        instructions.add(step);
    }
    instructions
}

fn in_place_of(step: Instruction) -> Vec<Instruction> {
    use Instruction::{
        Add, ApplyFilter, CompareAndPreserve, Div, Eq, Gt, Gte, In, IntDiv, Lt, Lte, Mul, Ne, Neg,
        Pow, Rem, Sub, Swap, UnpackList,
    };
    // The last number would be a slot in which MiniJinja remembers the filter; this one means none.
    let call = |name, operands| ApplyFilter(name, Some(operands), !0);
    // Unpacking a list leaves its first item on top, and an operator wants its right side there.
    let after = |name, operator| vec![call(name, 2), UnpackList(2), Swap, operator];
    let chained = |comparison: Comparison| vec![call(comparison.in_chain, 2), UnpackList(2)];
    match step {
        Add => after(operators::BEFORE_ADD, step),
        Mul => after(operators::BEFORE_MULTIPLY, step),
        Sub | Div | IntDiv | Rem | Pow => after(operators::BEFORE_ARITHMETIC, step),
        Eq | Ne => after(operators::BEFORE_EQUAL, step),
        In => after(operators::BEFORE_IN, step),
        Neg => vec![call(operators::BEFORE_NEGATE, 1), step],
        Lt => vec![call(operators::LESS.sign, 2)],
        Lte => vec![call(operators::AT_MOST.sign, 2)],
        Gt => vec![call(operators::MORE.sign, 2)],
        Gte => vec![call(operators::AT_LEAST.sign, 2)],
        // MiniJinja does not export the type of these signs, so they are told apart by name.
        CompareAndPreserve(sign) => match &*format!("{sign:?}") {
            "Lt" => chained(operators::LESS),
            "Lte" => chained(operators::AT_MOST),
            "Gt" => chained(operators::MORE),
            "Gte" => chained(operators::AT_LEAST),
            "Eq" | "Ne" => after(operators::BEFORE_EQUAL, step),
            _ => after(operators::BEFORE_IN, step),
        },
        _ => vec![step],
    }
}
