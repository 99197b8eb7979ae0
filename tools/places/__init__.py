"""Where places are, their airports, and the roads between them."""

from .airports import find_airports
from .roads import get_road_distance
from .search import search_location

__all__ = ["find_airports", "get_road_distance", "search_location"]
