"""What Surefoot adds to LangChain's agent. Each piece works in anyone's `create_agent`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .approval import Approval
    from .budget import FitToBudget
    from .number_check import NumberCheck
    from .tool_search import ToolSearch

__all__ = ["Approval", "FitToBudget", "NumberCheck", "ToolSearch"]

_MODULES = {
    "Approval": "approval",
    "FitToBudget": "budget",
    "NumberCheck": "number_check",
    "ToolSearch": "tool_search",
}


def __getattr__(name: str) -> Any:
    """Each is loaded when asked for, so that the number check brings nothing else with it."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
