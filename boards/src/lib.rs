//! Board tops and pins for sbfa.
