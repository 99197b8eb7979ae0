"""Statements, exports and other tables of costs: what each column is, and then one amount a row."""

from .formats import NotATable, csv_rows, ofx_rows, qif_rows, split_rows
from .layout import Layout, Named
from .pasted import read_pasted
from .statement import Statement

__all__ = [
    "Layout",
    "Named",
    "NotATable",
    "Statement",
    "csv_rows",
    "ofx_rows",
    "qif_rows",
    "read_pasted",
    "split_rows",
]
