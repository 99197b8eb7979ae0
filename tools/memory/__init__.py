"""Memory across threads. Only the user's own words change it, so the model has no tool for it."""
