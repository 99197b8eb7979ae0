import re

from fakes.model import Reply, call
from surefoot.skills.authoring import create
from talk import answer, ask

DRAFT = "In order to facilitate sign-up, the fee has been lowered to $20!"


def test_a_request_that_looks_like_plain_rewriting_follows_the_guide(model):
    model.will(call("style-guide"), "We cut the fee to $20.")
    output = ask(f"Rewrite this in our house style: {DRAFT}")
    prompt = model.bodies[1]["messages"][-1]["content"]
    assert answer(output) == "We cut the fee to $20." and "active voice" in prompt and DRAFT in prompt


def test_the_user_can_replace_the_guide(model):
    (create("style-guide", chain=False).parent / "references/guide.md").write_text("Write like a pirate.")
    ask(f"/style-guide {DRAFT}")
    prompt = model.bodies[0]["messages"][-1]["content"]
    assert "like a pirate" in prompt and "active voice" not in prompt


def test_a_long_draft_is_rewritten_in_pieces_with_nothing_lost(model):
    draft = "\n\n".join(f"Paragraph {n} says" + " one more thing" * 30 + "." for n in range(20))
    model.will(lambda body: re.search(r"(?s)<draft>(.*)</draft>", body["messages"][-1]["content"])[1])
    assert answer(ask(f"/style-guide {draft}")) == draft and len(model.requests) > 2


def test_half_a_rewrite_is_never_passed_off_as_a_whole_one(model):
    model.will(Reply("We cut the", finish="length"))
    output = ask(f"/style-guide {DRAFT}")
    assert "output limit" in output["errors"][0]["message"] and "We cut" not in answer(output)
