"""Questions so plain that code can read the tool call from them: weather, money, airports and roads."""

from .call import PlainCall
from .reading import read_call

__all__ = ["PlainCall", "read_call"]
