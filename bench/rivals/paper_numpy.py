"""The paper's PCR-MS on the decaying task in NumPy, with all runs stepping together.

Usage: paper_numpy.py CRITERION ALPHA BETA RUNS TRIALS SECONDS PERIOD...

It stops when every run has had its trials or the time is up, and prints its counts as JSON.
"""

import json
import sys
import time

import numpy as np
import numpy.typing as npt

HORIZON = 65_535

Floats = npt.NDArray[np.float64]
Flags = npt.NDArray[np.bool_]


def learn(weights: Floats, active: Flags, p: Floats, gain: Floats, loss: Floats) -> Floats:
    """One update of each row. A row with no inactive weight stays as it is."""
    moves = p < 1
    q = np.where(moves, 1 - p, 1)
    for_active = np.where(moves, 1 - loss + gain * q / p, 1)
    for_inactive = np.where(moves, 1 - gain + loss * p / q, 1)
    return weights * np.where(active, for_active[:, None], for_inactive[:, None])


def main() -> None:
    criterion, alpha, beta, run_count, trial_count, seconds = map(float, sys.argv[1:7])
    periods = np.array(sys.argv[7:], dtype=np.uint16)
    runs = int(run_count)
    random = np.random.default_rng(1)
    weights = np.full((runs, len(periods)), 1 / len(periods))
    # A counter for each oscillator is much faster than a remainder. That of period 0 never fires.
    phase = np.zeros(weights.shape, dtype=np.uint16)
    active = np.zeros(weights.shape, dtype=np.bool_)
    step = np.zeros(runs, dtype=np.int64)
    trials = np.zeros(runs, dtype=np.int64)
    steps = actions = 0

    start = time.perf_counter()
    while trials.min() < trial_count and time.perf_counter() - start < seconds:
        steps += runs
        step += 1
        phase += 1
        np.equal(phase, periods, out=active)
        phase *= ~active
        p = weights.sum(axis=1, where=active)
        acting = np.flatnonzero(random.random(runs) < p)
        ended = step == HORIZON
        if acting.size:
            delay = step[acting] - criterion
            reward = np.exp(-delay / criterion) * (delay >= 0)
            gain, loss = reward * alpha, (1 - reward) * beta
            weights[acting] = learn(weights[acting], active[acting], p[acting], gain, loss)
            ended[acting] |= delay >= 0
            actions += int(np.count_nonzero(trials[acting] < trial_count))
        if ended.any():
            trials += ended
            step[ended] = 0
            phase[ended] = 0

    counts = {
        "seconds": time.perf_counter() - start,
        "steps": steps,
        "actions": actions,
        "finished": bool(trials.min() >= trial_count),
        "numpy": np.__version__,
    }
    print(json.dumps(counts))


if __name__ == "__main__":
    main()
