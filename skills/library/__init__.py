"""The built-in skills: a folder each, and beside it a module with the tools that only its steps use."""
