//! Refusals, each with its fix.

use std::io;

use super::MAX_EVENTS;

/// Why a log cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages are the documentation")]
pub enum LogError {
    #[error("line {line}: {text:?} {problem}")]
    BadRow { line: u64, text: String, problem: String },
    #[error("line {line}: {text:?} can be read in more than one way; choose {choices}")]
    Ambiguous { line: u64, text: String, choices: String },
    #[error("it is not clear which column holds the times; choose {0}")]
    UnclearColumn(String),
    #[error("it has no column {name:?}; choose {choices}")]
    NoSuchColumn { name: String, choices: String },
    #[error(
        "'{0}' is not a format; give a unit such as seconds or milliseconds, or a strftime \
         pattern such as '%d/%m/%Y %H:%M'"
    )]
    NotAFormat(String),
    #[error("it has more than {MAX_EVENTS} events; replay a part of it")]
    TooManyEvents,
    #[error("a replay needs at least 2 different times, and it has {0}")]
    TooFewEvents(usize),
    #[error(transparent)]
    Read(#[from] io::Error),
}

impl LogError {
    pub(super) fn bad_row(line: u64, text: &str, problem: impl Into<String>) -> Self {
        Self::BadRow { line, text: excerpt(text), problem: problem.into() }
    }

    pub(super) fn ambiguous(line: u64, text: &str, choices: impl Into<String>) -> Self {
        Self::Ambiguous { line, text: excerpt(text), choices: choices.into() }
    }
}

/// As much of a row as suits a message.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().chars().take_while(|&letter| letter != '\n').take(40).collect()
}
