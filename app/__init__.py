"""The ways in. They parse and show; the work is done below."""
