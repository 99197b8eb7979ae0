"""The doctor's checks. Each tries the real thing. "off" is a choice; "failing" needs a fix."""

import asyncio
import os
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from ..runtime.embeddings import Embedder, fetch_model
from ..runtime.failures import diagnose
from ..runtime.http import ServiceError
from ..runtime.loop import run_sync
from ..runtime.memory import recall
from ..runtime.providers import ADD_A_KEY, ModelFailed, candidates, connect
from ..runtime.settings import BadSetting, ModelSettings, Settings, home
from ..runtime.storage.store import open_store
from ..runtime.storage.threads import open_saver
from ..skills import SkillRegistry
from ..skills.authoring import problems_of
from ..tools.catalogue import CORRECT, builtin_tools, unavailable
from ..tools.definitions import definitions
from ..tools.mcp import mcp_status

ENDPOINTS = {
    "groq": "GROQ_BASE_URL",
    "openai": "OPENAI_BASE_URL",
    "anthropic": "ANTHROPIC_BASE_URL",
    "azure_openai": "AZURE_OPENAI_ENDPOINT",
    "google_genai": "GOOGLE_GEMINI_BASE_URL",
    "ollama": "OLLAMA_HOST",
}

State = Literal["ok", "off", "failing"]
Found = Iterator[tuple[State, str]]


class Finding(NamedTuple):
    part: str
    state: State
    detail: str


def examine() -> Iterator[Finding]:
    checks = {
        "Model": _model,
        "Fallback": _fallback,
        "Search": _search,
        "Tools": _tools,
        "Skills": _skills,
        "MCP": _mcp,
        "Threads": _threads,
        "Memory": _memory,
    }
    for part, check in checks.items():
        try:
            yield from (Finding(part, *found) for found in check())
        except Exception as error:  # one broken part must not hide the others
            yield Finding(part, "failing", str(error) or type(error).__name__)


def _model() -> Found:
    settings, usable = ModelSettings.current(), candidates()
    if settings.model == "none":
        yield "off", "SUREFOOT_MODEL is none, so code alone answers."
    elif settings.model or settings.groq_key or settings.openai_key:
        yield _try_model(settings.model or str(usable[0]))
    elif settings.openai_url:
        yield "failing", "OPENAI_BASE_URL is set, but no model; set SUREFOOT_MODEL to openai:NAME."
    else:
        yield "off", f"None is set, so code alone answers. {ADD_A_KEY}"


def _fallback() -> Found:
    settings = ModelSettings.current()
    if settings.fallback_model in (None, "none") or settings.model == "none":
        yield "off", "For a second model when the first fails, set SUREFOOT_FALLBACK_MODEL."
    else:
        yield _try_model(settings.fallback_model)


def _try_model(name: str) -> tuple[State, str]:
    if name not in candidates():
        return "failing", f"{name} has no key; set GROQ_API_KEY."
    variable = ENDPOINTS.get(name.partition(":")[0], "")
    address = os.getenv(variable, "").split("//", 1)[-1]
    host = urlsplit(f"//{address}").netloc.rpartition("@")[2]  # the rest of a URL may hold a secret
    try:
        seconds, tokens = run_sync(_ping(name))
    except (ModelFailed, BadSetting) as failure:
        return "failing", f"{failure}{f' {variable} points to {host}.' if host else ''}"
    place = f" at {host}" if host else ""
    return "ok", f"{name} answered in {seconds:.1f} s{place}. A request may hold {tokens:,} tokens."


async def _ping(name: str) -> tuple[float, int]:
    """One small request, with no retry or fallback to hide a fault, and with a tool if turns send any."""
    model, settings = await connect(name), ModelSettings.current()
    tools = definitions([each for each in builtin_tools() if each.name == "calculate"])
    client = model.client.bind_tools(tools) if settings.tool_mode == "native" else model.client
    began = time.perf_counter()
    try:
        async with asyncio.timeout(settings.model_timeout):
            await client.ainvoke("Say OK.", **model.capped(200))
    except Exception as error:
        raise ModelFailed(diagnose(error, model).advice) from None
    seconds = time.perf_counter() - began
    await model.make_room(model.tokens)
    return seconds, model.tokens


def _search() -> Found:
    try:
        folder = fetch_model()
    except (ServiceError, OSError) as error:
        state = "off" if Settings.current().offline else "failing"
        yield state, f"By words alone. {error} When online, run: python -m surefoot.runtime.embeddings"
        return
    try:
        Embedder(folder).query("a test")
    except Exception:
        yield "failing", f"The search model does not load; delete {folder} to have it downloaded again."
    else:
        yield "ok", "By meaning and by words."


def _tools() -> Found:
    by_fix = defaultdict(list)
    for tool in builtin_tools():
        by_fix[unavailable(tool)].append(tool.name)
    yield "ok", f"{len(by_fix.pop(None, []))} are on; `surefoot tools` lists them."
    for fix, names in by_fix.items():
        yield "failing" if fix.startswith(CORRECT) else "off", f"{', '.join(names)}: {fix}"


def _skills() -> Found:
    shelf = SkillRegistry().shelf()
    yield "ok", f"{len(shelf.skills)} are loaded; `surefoot skills list` lists them."
    for problem in problems_of(shelf):
        yield "failing", problem


def _mcp() -> Found:
    if not (servers := run_sync(mcp_status())):
        yield "off", f"To add servers, list them in {home() / 'mcp.json'}."
    for server in servers:
        state = "failing" if server.problem else "ok"
        yield state, server.problem or f"{server.name}: {len(server.tools)} tools."


def _threads() -> Found:
    saver = open_saver()
    with saver.cursor() as cursor:  # it takes the write lock, which a read-only file refuses
        (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
    if verdict == "ok":
        yield "ok", f"{len(saver.threads())} in {saver.path}."
    else:
        yield "failing", f"{saver.path} is damaged; export what you can, then move it aside to start afresh."


def _memory() -> Found:
    store = open_store()
    yield "ok", f"{len(run_sync(recall(store)))} remembered in {store.path}."
