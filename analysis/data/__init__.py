"""The kernel's rows as DataFrames."""
