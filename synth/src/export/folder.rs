//! The files of an export, and writing them.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Export, SIGNATURE};
use crate::Error;
use crate::error::write;

impl Export {
    /// Writes all of its files in `folder`, and returns their paths. It replaces those of an
    /// earlier export, but writes nothing if any other file is in the way.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let verilog = self.verilog();
        if top_module_declares(&verilog, self.name.as_str()) {
            return Err(Error::NameOfASignal(self.name.to_string()));
        }
        let mut files = vec![
            (".v", verilog),
            ("_tb.v", self.testbench(&self.vectors())),
            (".core", self.fusesoc_core()),
            (".md", self.datasheet()),
        ];
        if self.bus.is_some() {
            files.extend([(".rdl", self.system_rdl()), (".h", self.c_header())]);
        }
        let name = |ending| format!("{}{ending}", self.name);
        let mut paths = files.iter().map(|(ending, _)| folder.join(name(ending)));
        if let Some(path) = paths.find(|path| is_foreign(path)) {
            return Err(Error::InTheWay(path));
        }
        files.iter().map(|(ending, text)| write(folder, &name(ending), text)).collect()
    }
}

/// Verilator warns of a signal that has the name of the top module around it.
fn top_module_declares(verilog: &str, name: &str) -> bool {
    let top = verilog.lines().take_while(|line| *line != "endmodule");
    top.filter(|line| line.split(' ').any(|word| word == "wire"))
        .any(|line| line.trim_end_matches([',', ';']).rsplit(' ').next() == Some(name))
}

/// Whether there is a file at `path` that no export has made.
pub(crate) fn is_foreign(path: &Path) -> bool {
    let is_ours = |bytes: Vec<u8>| {
        String::from_utf8_lossy(&bytes).lines().take(2).any(|line| line.contains(SIGNATURE))
    };
    path.exists() && !fs::read(path).is_ok_and(is_ours)
}
