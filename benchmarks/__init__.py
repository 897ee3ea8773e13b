"""Benchmarks of speed, memory and playing strength. Run them with `python -m benchmarks`."""
