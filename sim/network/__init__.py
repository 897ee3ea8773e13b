"""The small network of `learned` and `master`: its inputs, its arithmetic, and its file."""

from .weights import SUFFIX, Progress, Weights
