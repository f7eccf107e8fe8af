//! How well the paper's rules learn, for `docs/algorithm.md`.

use anyhow::Result;
use sbfa_lab::{Experiment, Sample, Summary, Task};
use sbfa_model::{Config, Driver, Rate, Reference, Rule};

use crate::presets::task_of;
use crate::table;

pub fn measure() -> Result<()> {
    let columns = ["`float` / `model`", "Delay", "Actions", "Reward", "Heaviest period", "Weight"];
    table::begin("Learning", &columns);
    let toy = Config::preset("toy")?;
    for task in Task::ALL {
        for rule in Rule::PAPER {
            let experiment = Experiment { task, ..task_of("toy", 200, 4000)? };
            row(format!("`{task}`, `{rule}`"), &Config { rule, ..toy.clone() }, experiment)?;
        }
    }
    for periods in ["0..111:10", "0..111:2"] {
        let experiment = task_of("naive-113", 400, 500)?;
        row(format!("`{periods}`"), &Config::new(periods.parse()?), experiment)?;
    }
    for (slowness, runs) in [(32, 8000), (256, 1000), (1024, 250), (4096, 62)] {
        let rate = |one_in: usize| format!("1/{one_in}").parse::<Rate>();
        let config = Config { alpha: rate(slowness)?, beta: rate(2 * slowness)?, ..toy.clone() };
        row(format!("α = 1/{slowness}"), &config, task_of("toy", slowness * 25 / 4, runs)?)?;
    }
    Ok(())
}

fn row(name: String, config: &Config, experiment: Experiment) -> Result<()> {
    let float = experiment.run_in_parallel(&Reference::new(config))?;
    let model = experiment.run_in_parallel(&Driver::model(&config.design()?))?;
    let pairs = cells(config, &float).into_iter().zip(cells(config, &model));
    table::row([name].into_iter().chain(pairs.map(|(float, model)| format!("{float} / {model}"))));
    Ok(())
}

fn cells(config: &Config, Summary { settled, weights, .. }: &Summary) -> [String; 5] {
    let mean = |sample: &Sample| sample.mean().unwrap_or_default();
    let weighted = config.periods.iter().zip(weights.iter().map(mean));
    let (period, weight) = weighted.max_by(|a, b| a.1.total_cmp(&b.1)).expect("an oscillator");
    [
        format!("{:.2}", mean(&settled.delay)),
        format!("{:.2}", mean(&settled.actions)),
        format!("{:.3}", mean(&settled.reward)),
        period.to_string(),
        format!("{weight:.3}"),
    ]
}
