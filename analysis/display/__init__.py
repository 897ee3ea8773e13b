"""Results as people read them: words, tables, plots, HTML and CSV."""
