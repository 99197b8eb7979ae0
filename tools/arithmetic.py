"""Exact arithmetic."""

import asyncio

from langchain_core.tools import tool

from ..quantities import amounts
from ..quantities.facts import Fact
from .traits import calculation


@calculation(
    "what is 38237 times 42",
    "compound interest on $5,000 at 4% for 10 years",
    "monthly payment on a loan or mortgage",
    "how much does each person owe with the tip",
    "pencils cost 35 cents each, how much change do I get",
    "work out the average, percentage or square root",
)
@tool
async def calculate(expression: str) -> Fact:
    """Work out arithmetic exactly, such as 5000 * (1 + 0.04/12)^120. Has sqrt, round, ln, sum, mean, max."""
    return await asyncio.to_thread(amounts.calculate, expression)
