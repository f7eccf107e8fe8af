//! Tasks, metrics and event logs for sbfa.
