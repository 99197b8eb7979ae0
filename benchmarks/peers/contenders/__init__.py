"""A module for each framework, with functions that build its agent for a kind of work."""

from collections.abc import AsyncIterator, Callable

Agent = Callable[[str, bool], AsyncIterator[str]]
"""From a message, and whether to stream, to the pieces of the answer."""
