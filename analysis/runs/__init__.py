"""Stored runs: a folder of Parquet parts, and a manifest that says what they hold."""
