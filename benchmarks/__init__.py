"""Speed and memory, measured as ratios within one run. Run `python -m benchmarks`."""
