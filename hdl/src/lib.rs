//! The sbfa cores as rust-hdl modules.
