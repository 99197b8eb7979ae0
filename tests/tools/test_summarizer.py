import textwrap

import pytest

from surefoot.tools.text.summarizer import summarize
from talk import WITH_RECAP, Thread, answer, ask

RAMBLE = "Someone mentioned an aunt who once kept seventeen exotic parrots beside a rusty bicycle in Antwerp."
SENTENCES = [
    "The council met on Monday.",
    RAMBLE,
    "The bridge is unsafe.",
    "Coffee was served late.",
    "The council will close the bridge for repairs.",
    "Bridge repairs start in May.",
]
TEXT = " ".join(SENTENCES)


def test_a_summary_is_the_texts_own_sentences_in_order():
    summary = summarize(f"Summarize in three sentences: {TEXT}")
    kept = [each for each in SENTENCES if each in summary]
    assert " ".join(kept) == summary and len(kept) == 3


def test_a_long_sentence_off_the_subject_loses_to_short_ones_on_it():
    summary = summarize(f"{TEXT} Can you sum this up?")
    assert "The council will close the bridge for repairs." in summary
    assert RAMBLE not in summary and "sum this up" not in summary


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapped_lines_give_the_same_summary(line_end):
    wrapped = line_end.join(textwrap.wrap(TEXT, 72))
    assert summarize(f"Summarize this:\n{wrapped}") == summarize(f"Summarize this:\n{TEXT}")


def test_a_long_list_item_stays_apart_from_the_next():
    items = ["- The council will close the old bridge for repairs in the spring", "- The ferry runs"]
    assert summarize("Summarize in one line:\n" + "\n".join(items)) in items


def test_a_repeated_sentence_is_said_once():
    assert summarize("tl;dr: " + "The ferry was late. " * 9 + "We got home.").count("ferry") == 1


def test_a_summary_needs_no_model():
    output = ask(f"Summarize this: {TEXT}")
    assert "close the bridge" in answer(output) and RAMBLE not in answer(output)


def test_a_bare_request_sums_up_the_message_before():
    thread = Thread(model="none")
    thread.ask(TEXT)
    assert "close the bridge" in answer(thread.ask("Summarize that."))


def test_a_recap_of_a_short_day_leaves_nothing_out():
    recap = answer(ask(WITH_RECAP)).partition("**Recap**")[2]
    assert all(stop in recap for stop in ("ball game", "museum", "aquarium", "pizza"))
    assert "journal" not in recap


def test_a_relative_clause_is_no_request_and_stays_in_its_sentence():
    told = "We drove to the game, which cost $55. We ate at the pier, where it rained."
    assert summarize(f"{told} Please write a recap.") == told
