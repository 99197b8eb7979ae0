"""Long text: its key sentences with no model, and reading it part by part with one."""
