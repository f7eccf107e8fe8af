//! An HTML page, built from top to bottom.

use maud::{DOCTYPE, Markup, PreEscaped, Render, html};

use super::{Figure, Table};

/// A page with its style and figures inside it, and no scripts. Where a method takes a
/// [`Render`], a string is escaped and [`html!`] gives markup.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    blocks: Vec<Markup>,
}

impl Page {
    /// A page with only its title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// Starts a section.
    pub fn heading(&mut self, text: &str) {
        self.blocks.push(html! { h2 { (text) } });
    }

    /// Adds running text.
    pub fn paragraph(&mut self, text: impl Render) {
        self.blocks.push(html! { p { (text) } });
    }

    /// Adds a figure. Its `name`, such as "Figure 1.", opens the caption.
    pub fn figure(&mut self, name: &str, caption: impl Render, figure: &Figure) {
        self.blocks.push(html! {
            figure {
                .wide { (PreEscaped(figure.svg())) }
                figcaption { b { (name) } " " (caption) }
            }
        });
    }

    /// Adds a table. Its `name` opens the caption.
    pub fn table(&mut self, name: &str, caption: impl Render, table: &Table) {
        self.blocks.push(html! {
            figure {
                figcaption { b { (name) } " " (caption) }
                .wide { (table) }
            }
        });
    }

    /// The whole file.
    pub fn html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body { main {
                    h1 { (self.title) }
                    @for block in &self.blocks { (block) "\n" }
                } }
            }
        };
        page.into_string()
    }
}
