"""The shared state, one module a node, and their prompts."""
