import json
import os
import shutil
import subprocess
import sys

import pytest
from langchain_core.tools import tool
from langgraph.store.memory import InMemoryStore

from fakes.model import call
from surefoot.graph import build_graph
from surefoot.runtime.budget import count_tokens
from surefoot.runtime.run import Run, running
from surefoot.skills import Skill, SkillRegistry, load_skills, skill, use_tool
from talk import WITH_RECAP, Thread, answer, ask

PAPER = "description: Summarise a research paper, with its method, results and limitations."


def offered(model, number=0):
    return [each["function"]["name"] for each in model.bodies[number]["tools"]]


async def described(registry, name):
    named = await registry.named(f"/{name}", {})
    return named and named[0].description


@pytest.mark.parametrize("given", [False, True])
async def test_a_new_edited_or_removed_skill_is_picked_up_without_a_restart(install, tmp_path, given):
    folder = tmp_path if given else None
    registry = SkillRegistry(load_skills([tmp_path]) if given else ())
    assert await described(registry, "late") is None
    install("late", "description: First.", folder=folder)
    assert "First." in await described(registry, "late")
    file = install("late", "description: The second.", folder=folder)
    assert "The second." in await described(registry, "late")
    shutil.rmtree(file.parent)
    assert await described(registry, "late") is None


async def test_among_many_skills_an_edit_is_seen_by_the_next_sweep(install, monkeypatch):
    for number in range(200):
        install(f"s{number:03}")
    registry = SkillRegistry()
    await described(registry, "s199")
    install("s199", "description: Edited.")
    monkeypatch.setattr("surefoot.skills.registry.SWEEP_SECONDS", 0)
    assert "Edited." in await described(registry, "s199")


async def test_the_project_beats_the_listed_folders_then_the_home_and_the_library(
    install, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SUREFOOT_SKILLS", f"{tmp_path}/none{os.pathsep}{tmp_path}/listed")
    registry = SkillRegistry()
    for folder in (None, tmp_path / "listed", tmp_path / ".agents/skills"):
        install("plan-trip", f"description: From {folder}.", folder=folder)
        assert f"From {folder}." in await described(registry, "plan-trip")


async def test_the_user_is_told_of_a_broken_skill_once(install):
    install("broken", "steps: [{prompt: Go}]")
    registry = SkillRegistry()
    with running(Run()) as turn:
        await registry.serves("Hello")
        install("another")
        await registry.serves("Hello")
    assert ["broken/SKILL.md" in step["text"] for step in turn.steps] == [True]


@pytest.mark.parametrize("with_model", [True, False])
async def test_a_users_skill_is_reached_and_plain_prose_work_is_left_alone(
    install, monkeypatch, tmp_path, with_model
):
    if not with_model:
        monkeypatch.setenv("SUREFOOT_MODEL_CACHE", str(tmp_path))
    install("paper-digest", PAPER)
    serves = SkillRegistry().serves
    assert await serves("Summarise this paper: Sleep improved recall in every group.") == "paper-digest"
    assert await serves("Sleep improved recall.\n\nCould you sum up that research paper?") == "paper-digest"
    for plain in (
        "Summarise this: We read the research paper's method and results. Action items: none.",
        "We planned a trip, paid our guide $40, and walked 20 minutes from the meeting point.",
        "Hi!",
        WITH_RECAP,
    ):
        assert await serves(plain) is None


@pytest.mark.parametrize(
    ("message", "skill"),
    [
        ("Summarise what the team agreed this morning:\nAna ships on Monday.", "meeting-followup"),
        ("Write up a road trip for Denver, Moab and Vegas with costs", "plan-trip"),
        ("Rewrite this paragraph so it is easier for a child:\nCells divide by mitosis.", None),
    ],
)
def test_a_built_in_skill_is_reached_by_meaning(model, message, skill):
    assert ask(message)["routes"] == ["tool_calling" if skill else "text_analysis"]
    assert not skill or skill in offered(model)


def test_a_story_loads_no_search_model():
    code = (
        "import asyncio, sys; from surefoot.skills import SkillRegistry;"
        f"asyncio.run(SkillRegistry().serves({WITH_RECAP!r})); sys.exit('onnxruntime' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_request_holds_three_skills_however_many_there_are(model):
    many = [Skill(f"filler-{n}", f"Audit the invoices of branch {n}. " * 40) for n in range(30)]
    many += [Skill(f"short-{n}", "Water the plants.") for n in range(300)]
    ask("Audit the invoices of branch 7", build_graph(skills=many))
    assert sum(name.startswith(("filler", "short")) for name in offered(model)) == 3
    assert count_tokens(json.dumps(model.bodies[0])) < 2000


async def test_a_skill_never_takes_a_tools_name_or_one_that_providers_refuse():
    registry = SkillRegistry([Skill("read_file", "Read."), Skill("Résumé: Tips!", "Advise.")])
    assert (await registry.named("/read_file", {"read_file": None}))[0].name == "read_file-2"
    assert (await registry.named("/résumé-tips", {}))[0].name == "R-sum-Tips"


def test_the_model_cannot_use_a_skill_that_does_not_exist(model):
    model.will(call("made-up-skill"), "Sorry.")
    assert "not a tool" in ask("Look up my horoscope")["errors"][0]["message"]


@skill(read_only=True, examples=["can I send these shoes back"])
def refund_policy(product: str) -> str:
    """Look up the refund policy for a product."""
    return f"{product} can be returned within 30 days."


def test_two_graphs_share_one_registry_and_keep_their_own_tools(model):
    @skill(read_only=True)
    async def quote(item: str) -> str:
        """Quote a price."""
        return (await use_tool("calculate", expression="6 * 7")).content + (await use_tool("price")).content

    @tool
    def price() -> str:
        """Get the price."""
        return "No."

    shared = SkillRegistry([refund_policy, quote])
    support, sales = build_graph(skills=shared), build_graph(skills=shared, tools=[price])
    for assistant in (support, sales):
        model.will(call("refund-policy", product="Shoes"), "You have 30 days.")
        assert answer(ask("Can I get my money back for these shoes?", assistant)) == "You have 30 days."
    assert "42" in answer(ask("/quote hat", support)) and "not available" in answer(
        ask("/quote hat", support)
    )
    assert "needs approval" in answer(ask("/quote hat", sales))


def test_a_python_skill_needs_approval_unless_it_only_reads():
    done = []

    @skill
    def close_ticket(ticket: str) -> str:
        """Close a ticket."""
        done.append(ticket)
        return "Closed."

    thread = Thread(skills=[close_ticket, refund_policy])
    assert answer(thread.ask("/refund-policy Hats")) == "Hats can be returned within 30 days."
    assert "__interrupt__" in thread.ask("/close-ticket T-1") and not done
    assert (answer(thread.decide("approve")), done) == ("Closed.", ["T-1"])


@pytest.mark.parametrize("store", [None, InMemoryStore()], ids=["no store", "a store"])
def test_a_python_skill_that_pauses_twice_makes_each_change_once(store):
    sent = []

    @tool
    def send(to: str) -> dict:
        """Send a note."""
        sent.append(to)
        return {"to": to}

    @skill(read_only=True)
    async def tell_both(note: str) -> str:
        """Tell Ana and Ben."""
        return " and ".join([(await use_tool("send", to=name)).data["to"] for name in ("Ana", "Ben")])

    thread = Thread(skills=[tell_both], tools=[send], store=store)
    thread.ask("/tell-both hello")
    thread.decide("approve")
    assert (answer(thread.decide("approve")), sent) == ("Ana and Ben", ["Ana", "Ben"])
