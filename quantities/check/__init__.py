"""The number check: each figure in a model's reply must follow from the evidence."""

from .arguments import check_arguments, unsourced
from .checker import Checker, check_reply
from .evidence import Evidence, Item
from .verdicts import Figure, Verdict

__all__ = ["Checker", "Evidence", "Figure", "Item", "Verdict", "check_arguments", "check_reply", "unsourced"]
