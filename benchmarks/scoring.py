"""What the scorers share: their command line, their files of cases, and a run with no model."""

import argparse
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def command_line(about: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+", help="cases, one JSON object a line")
    parser.add_argument("--misses", action="store_true", help="print each case that is missed")
    return parser


def read_cases(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@contextmanager
def without_a_model() -> Iterator[None]:
    """Offline too, and in a home of its own."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SUREFOOT_HOME=home, SUREFOOT_MODEL="none", SUREFOOT_OFFLINE="1")
        yield
