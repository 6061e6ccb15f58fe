"""Speed and quality, measured as ratios to baselines from the same run. See docs/benchmarks.md."""
