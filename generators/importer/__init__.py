"""Reads the facts of Kubernetes' schema from its git history."""
