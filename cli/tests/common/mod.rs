//! The real binary, in a folder of its own.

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

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Checks that a command gives the model's result and final state on another `engine`, which
    /// counts no clocks.
    #[track_caller]
    pub fn assert_like_the_model(&self, command: &str, engine: &str) {
        let mut expected = self.json(&format!("{command} --save model.sbfa"));
        expected.get_mut("clocks").map(Value::take);
        assert_eq!(self.json(&format!("{command} {engine} --save engine.sbfa")), expected);
        assert_eq!(self.bytes("engine.sbfa"), self.bytes("model.sbfa"));
    }

    /// Puts a shell script in the folder, to stand in for a tool.
    #[cfg(unix)]
    pub fn install(&self, name: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;
        fs::write(self.path(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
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

/// Checks that a build meets the board's clock, and that synthesis has kept the bank's bits.
#[track_caller]
pub fn assert_sound_build(fit: &Value, bitstream: &[u8], bank_bits: u64) {
    assert!(fit["fmax_mhz"].as_f64().unwrap() >= 100.0, "{fit}");
    assert!(fit["rams"].as_u64().unwrap() <= 32, "{fit}");
    assert!(fit["logic_cells"].as_u64().unwrap() > bank_bits, "{fit}");
    let synchronisation_word = [0x7e, 0xaa, 0x99, 0x7e];
    assert!(bitstream.windows(4).any(|bytes| bytes == synchronisation_word));
}
