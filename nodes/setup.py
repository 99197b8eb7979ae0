"""What `build_graph` was given, as the nodes see it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ..skills import SkillRegistry
from ..tools.catalogue import Catalogue

if TYPE_CHECKING:
    from langchain.agents.middleware import AgentMiddleware
    from langchain_core.language_models import BaseChatModel


@dataclass(frozen=True)
class Setup:
    model: "BaseChatModel | str | None"
    catalogue: Catalogue
    skills: SkillRegistry
    system_prompt: str | None = None
    middleware: "Sequence[AgentMiddleware[Any, Any]]" = ()
    response_format: Any = None
    agents: dict[tuple[int, ...], Any] = field(default_factory=dict)
    """The loop, as built for each model that a run has chosen."""

    @property
    def is_all_agent(self) -> bool:
        """Middleware and a response format act in the agent, so then no other node may call the model."""
        return bool(self.middleware) or self.response_format is not None
