"""Chains: skills whose steps, each a prompt or a tool, are run and validated by code."""
