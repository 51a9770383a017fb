"""Benchmarks. `pytest benches` and `python -m benches.report` run the same workloads."""
