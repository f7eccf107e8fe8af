//! The FuseSoC core file.

use super::Export;

impl Export {
    pub(super) fn fusesoc_core(&self) -> String {
        let documents = ["md"].iter().chain(self.bus.iter().flat_map(|_| &["rdl", "h"]));
        let documents = Vec::from_iter(documents.map(|kind| format!("{}.{kind}", self.name)));
        self.fill(
            include_str!("templates/fusesoc.yaml"),
            &[("BANNER", &self.banner("#")), ("DOCUMENTS", &documents.join(", "))],
        )
    }
}
