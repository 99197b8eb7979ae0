"""Optional dependencies, whose absence names the command that installs them."""

from importlib.util import find_spec


def missing_extra(module: str, extra: str) -> str | None:
    """What to run to get `module`, or None if it is installed."""
    if find_spec(module):
        return None
    return f'install the {extra} extra: pip install ".[{extra}]" in a checkout of Surefoot'
