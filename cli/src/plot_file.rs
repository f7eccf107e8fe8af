//! The file of `sbfa run --plot`.

use std::path::Path;

use anyhow::Result;
use sbfa_lab::plots::Plots;

use crate::{mistake::Mistake, state_file::Destination};

/// A place that was found fit for plots, and the format that its name asks for.
pub struct PlotFile {
    destination: Destination,
    format: fn(&Plots) -> String,
}

impl PlotFile {
    /// Call it before the work, so that a wrong path wastes none. It leaves nothing behind.
    pub fn new(path: &Path) -> Result<Self, Mistake> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("svg") => Plots::svg,
            Some("html" | "htm") => Plots::html,
            _ => {
                let name = path.display();
                return Err(Mistake(format!("cannot plot to {name}; name a .svg or .html file")));
            }
        };
        Ok(Self { destination: Destination::new(path)?, format })
    }

    pub fn write(&self, plots: &Plots) -> Result<()> {
        self.destination.write((self.format)(plots).as_bytes())
    }
}
