//! Simulators, lock-step comparison and traces for sbfa.
