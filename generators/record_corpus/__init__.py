"""Records tests/corpus from a real API server: `python -m generators.record_corpus`."""
