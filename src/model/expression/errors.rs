//! What went wrong in an expression, in words for a designer.

use minijinja::ErrorKind;

use crate::base::color::Color;
use crate::base::limits;
use crate::base::names::{excerpt, misspelling_of};
use crate::base::problem::{Code, Problem};

/// Carries a problem of our own out through MiniJinja.
pub(super) fn failure(problem: Problem) -> minijinja::Error {
    minijinja::Error::from(ErrorKind::InvalidOperation).with_source(problem)
}

pub(crate) fn explain(error: &minijinja::Error) -> Problem {
    if let Some(own) =
        std::error::Error::source(error).and_then(|source| source.downcast_ref::<Problem>())
    {
        return own.clone();
    }
    let detail = error
        .detail()
        .map_or_else(|| error.kind().to_string(), str::to_owned);
    match error.kind() {
        ErrorKind::OutOfFuel => Problem::error(
            Code::PastLimit,
            "this `{{ }}` takes too many steps, or makes too much text",
        )
        .help(format!(
            "the limits are {} steps and {} characters",
            limits::FUEL,
            limits::TEXT_CHARS
        )),
        ErrorKind::SyntaxError => {
            Problem::error(Code::ExpressionSyntax, "this `{{ }}` cannot be read")
                .label(detail)
                .help(
                    "write a field as `{{ name }}`; to print the braces themselves, write `{{ \
                     '{{' }}`",
                )
        }
        ErrorKind::UnknownFilter
        | ErrorKind::UnknownFunction
        | ErrorKind::UnknownTest
        | ErrorKind::UnknownMethod => Problem::error(
            Code::ExpressionFailed,
            format!("this `{{{{ }}}}` cannot be worked out: {detail}"),
        )
        .help(
            "check the spelling; the usual ones are written as `name | upper` and `cost | \
             default(0)`",
        ),
        _ => Problem::error(
            Code::ExpressionFailed,
            format!("this `{{{{ }}}}` cannot be worked out: {detail}"),
        )
        .help("check that each field in it has the kind of value that it needs"),
    }
}

pub(crate) fn not_a_colour(text: &str) -> Problem {
    let with_hash = format!("#{}", text.trim());
    let joined = text.replace([' ', '-'], "");
    let plain = "black white grey red orange yellow green blue purple pink brown gold silver teal"
        .split(' ');
    let meant = [&*with_hash, &*joined]
        .into_iter()
        .find(|color| color.parse::<Color>().is_ok());
    Problem::error(
        Code::NotAColour,
        format!("`{}` is not a colour", excerpt(text)),
    )
    .about(text)
    .suggest(
        meant.or_else(|| misspelling_of(text, plain)),
        "write a colour, such as `darkgreen` or `#1a7f37`",
    )
}
