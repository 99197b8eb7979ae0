"""The number check: each figure in a model's reply must follow from the evidence."""

from .checker import Checker, Verdict, check_reply, unsourced
from .evidence import Evidence, Item

__all__ = ["Checker", "Evidence", "Item", "Verdict", "check_reply", "unsourced"]
