//! The real binary, in a folder of its own.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    /// A new folder with these files, each a name and its text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(sandbox.path(name), text).unwrap());
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn sbfa(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sbfa"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// The standard output and standard error of a command that must succeed.
    #[track_caller]
    pub fn succeed(&self, arguments: &str) -> (String, String) {
        let output = self.sbfa(arguments).output().unwrap();
        let [out, notes] = [output.stdout, output.stderr].map(|s| String::from_utf8(s).unwrap());
        assert!(output.status.success(), "{arguments}: {notes}");
        (out, notes)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{arguments} --json")).0).unwrap()
    }

    /// Checks for exit code 2, no result, and one error that has all the `words`.
    #[track_caller]
    pub fn refuse(&self, arguments: &str, words: &[&str]) {
        assert_fails(&mut self.sbfa(arguments), 2, words);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// Checks for the exit `code`, no result, and one error that has all the `words`.
#[track_caller]
pub fn assert_fails(command: &mut Command, code: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{command:?}: {message}");
    assert!(output.stdout.is_empty(), "{command:?}");
    assert_eq!(message.lines().filter(|line| line.starts_with("error: ")).count(), 1);
    assert!(words.iter().all(|word| message.contains(word)), "{command:?}: {message}");
}

/// An object's keys, sorted.
pub fn keys(object: &Value) -> Vec<&str> {
    let mut keys: Vec<_> = object.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys
}
