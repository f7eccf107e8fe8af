//! The reference against an independent implementation's figures, and the bit-exact model
//! against the reference. Add `-- --nocapture` to see every comparison.

use sbfa_lab::{Experiment, Summary, Task};
use sbfa_model::{Config, Driver, Reference, Rule};

use {Rule::*, Task::*};

use crate::agreement::{COLUMNS, Check, Estimate, columns};

/// Delay, actions, reward and the final weight of period 24, over 4,000 runs.
const TOY_FIGURES: [(Task, &[Rule], [f64; 4]); 12] = [
    (Windowed, &[UrMa, UrMs], [0.0, 1.77, 0.927, 0.621]),
    (Windowed, &[PcrMa, PcrMs], [0.0, 1.47, 0.993, 0.788]),
    (NoWindow, &[UrMa, UrMs], [1.55, 2.34, 1.0, 0.479]),
    (NoWindow, &[PcrMa, PcrMs], [0.13, 1.63, 1.0, 0.774]),
    (Decaying, &[UrMa], [1.55, 2.34, 0.953, 0.479]),
    (Decaying, &[UrMs], [1.54, 2.18, 0.954, 0.521]),
    (Decaying, &[PcrMa], [0.13, 1.63, 0.996, 0.774]),
    (Decaying, &[PcrMs], [0.19, 1.60, 0.995, 0.778]),
    (NonResetting, &[UrMa], [2.69, 2.72, 0.910, 0.344]),
    (NonResetting, &[UrMs], [3.11, 2.60, 0.897, 0.345]),
    (NonResetting, &[PcrMa], [0.46, 1.89, 0.985, 0.751]),
    (NonResetting, &[PcrMs], [1.12, 2.01, 0.963, 0.710]),
];

/// Half of the last digit of each column above.
const TOY_ROUNDING: [f64; 4] = [0.005, 0.005, 0.0005, 0.0005];

#[test]
fn toy_regime_agrees_for_every_rule_and_task() {
    let mut check = Check::default();
    for (task, rules, figures) in TOY_FIGURES {
        for &rule in rules {
            let config = Config { rule, ..Config::preset("toy").unwrap() };
            let criterion = 24.try_into().unwrap();
            let experiment = Experiment { task, criterion, trials: 200, runs: 4000, seed: 1 };
            let [float, model] = on_both_engines(&experiment, &config).map(|s| columns(&s, 3));
            for column in 0..COLUMNS.len() {
                let name = format!("{task} {rule} {}", COLUMNS[column]);
                // The figure has as many runs behind it, and so the same standard error.
                let figure = Estimate { mean: figures[column], ..float[column] };
                check.float_matches(&name, float[column], figure, TOY_ROUNDING[column]);
            }
            check.model_matches(&format!("{task} {rule}"), model, float);
        }
    }
    check.finish();
}

/// A short form of the `naive` example.
#[test]
fn naive_regime_agrees() {
    let mut check = Check::default();
    check.naive_regime(|criterion| match criterion {
        113 => 500,
        1193 => 200,
        _ => 40,
    });
    check.finish();
}

fn on_both_engines(experiment: &Experiment, config: &Config) -> [Summary; 2] {
    let float = experiment.run_in_parallel(&Reference::new(config));
    let model = experiment.run_in_parallel(&Driver::model(&config.design().unwrap()));
    [float.unwrap(), model.unwrap()]
}
