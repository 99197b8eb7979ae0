"""Markdown tables of figures, and putting them in their place in docs/benchmarks.md."""

import argparse
import os
import platform
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "benchmarks.md"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---", *["--:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def figure(value: float) -> str:
    """Three significant digits, or all those before the point."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def machine() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    processor = f"{os.cpu_count()} cores of {named[1] if named else platform.machine()}"
    system = f"{platform.system()}, Python {platform.python_version()}"
    return f"Measured on {processor}, {system}, at a load average of {os.getloadavg()[1]:.1f}."


def command_line(about: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--write", action="store_true", help="update docs/benchmarks.md")
    return parser


def timing_options(about: str | None) -> argparse.ArgumentParser:
    parser = command_line(about)
    parser.add_argument("--quick", action="store_true", help="one short round, to see that it works")
    return parser


def publish(sections: Mapping[str, str], write: bool) -> None:
    print("\n\n".join(f"## {name}\n\n{text}" for name, text in sections.items()))
    if write:
        _write_sections(sections)


def _write_sections(sections: Mapping[str, str]) -> None:
    """Replace what stands between `<!-- name -->` and `<!-- /name -->`."""
    page = PAGE.read_text(encoding="utf-8")
    for name, text in sections.items():
        before, rest = page.split(f"<!-- {name} -->")
        page = f"{before}<!-- {name} -->\n\n{text}\n\n{rest[rest.index(f'<!-- /{name} -->') :]}"
    PAGE.write_text(page, encoding="utf-8")
