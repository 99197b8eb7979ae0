"""Running Python in a sandbox that has no files, no network and no environment."""

import ast
import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from langchain_core.tools import tool

from ..runtime import run
from .parts import PART_CHARACTERS
from .traits import calculation

if TYPE_CHECKING:
    from pydantic_monty import AsyncMonty

SECONDS = 10
MEGABYTES = 256
PRINTED_BYTES = 2**20


@calculation(
    "run this Python snippet",
    "write and execute a script that lists the primes below 500",
    "what is the 90th Fibonacci number",
    "sort these values and give me the median and standard deviation",
    "count how often each letter occurs in this word",
)
@tool
async def run_python(code: str) -> str:
    """Run Python and get what it prints. No files, network or third-party packages."""
    from pydantic_monty import CollectString, MontyCrashedError, MontyRuntimeError, MontySyntaxError

    printed = CollectString(PRINTED_BYTES)
    pool, zone = await asyncio.to_thread(lambda: (_pool(), run.preferences().zone))
    try:
        async with (
            pool,
            pool.checkout(
                limits={"max_feed_duration_secs": SECONDS, "max_memory": MEGABYTES * 2**20},
                os_policy={"timezone": zone.key or "utc", "sleep": "zero"},  # sleep would escape the limit
            ) as session,
        ):
            await session.feed_run(_printing_its_value(code), print_callback=printed)
    except MontyCrashedError as error:
        raise ValueError(_stopped(f"{SECONDS} seconds" if error.timed_out else f"{MEGABYTES} MB")) from None
    except (MontyRuntimeError, MontySyntaxError) as error:
        cause = _limit_passed(error.exception()) or error.display()[-1000:]
        raise ValueError(
            cause + (printed.output and f"\nIt last printed:\n{printed.output[-500:]}")
        ) from None
    output = printed.output.rstrip()
    if len(output) > PART_CHARACTERS:
        return f"{output[:PART_CHARACTERS]}\n[Cut off: it printed {len(output):,} characters.]"
    return output or "The code printed nothing."


def _pool() -> "AsyncMonty":
    from pydantic_monty import AsyncMonty

    return AsyncMonty(max_processes=1, request_timeout=SECONDS + 2)


def _printing_its_value(code: str) -> str:
    """Show a last expression as a notebook would, inside the sandbox, where its size is limited too."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # the sandbox reports these
        match ast.parse(code).body:
            case [*_, ast.Expr(lineno=row, col_offset=column)]:
                lines = code.encode().splitlines()
                lines[row - 1] = lines[row - 1][:column] + b"_ = " + lines[row - 1][column:]
                return b"\n".join([*lines, b"if _ is not None: print(_)"]).decode()
    return code


def _limit_passed(error: BaseException) -> str | None:
    match error:
        case TimeoutError() if "limit" in str(error):
            return _stopped(f"{SECONDS} seconds")
        case MemoryError():
            return _stopped(f"{MEGABYTES} MB of memory or {PRINTED_BYTES >> 20} MB of output")
    return None


def _stopped(limit: str) -> str:
    return f"The code was stopped at the limit of {limit}."
