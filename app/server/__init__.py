"""What `surefoot serve` adds to the LangGraph server: the page, a guard, and the terminal's threads."""
