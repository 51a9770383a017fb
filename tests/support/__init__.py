"""Helpers that several test modules, the benchmarks and the corpus recorder share."""
