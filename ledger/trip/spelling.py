"""Slips of the finger in the words that commands hang on: "remvoe", "actualy", "totl"."""

import re

_CUES = """actually remove delete change correct total split export settle reopen remember forget yesterday
    category expenses spreadsheet should"""
_REAL_WORDS = "spit slit forge settee chang expense"
_SHORTHAND = {"rember": "remember", "acually": "actually", "plz": "please"}
_SHORTHAND |= {
    "hw": "how",
    "wat": "what",
    "yday": "yesterday",
    "pd": "paid",
    "payed": "paid",
    "thx": "thanks",
}
_EMOJI = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f\u200d]|(?<= )[:;]-?[()DP](?!\\S)")
# A capital in mid-sentence makes a name, which is no slip: "Angkor Wat", "Lake Tota". So is "Wat Pho".
_WORD = re.compile(r"(?<![\w.])(?!(?<=\w )[A-Z][a-z]|Wat [A-Z])[A-Za-z]+\b(?!\.\w)")


def _slips(word: str) -> set[str]:
    """With a letter dropped, doubled, or swapped with the next. The first letter is seldom missed."""
    cuts = [(word[:at], word[at], word[at + 1 :]) for at in range(1, len(word))]
    return {
        slip
        for before, letter, after in cuts
        for slip in (before + after, before + letter * 2 + after, before + after[:1] + letter + after[1:])
    }


_MEANT = {slip: word for word in _CUES.split() for slip in _slips(word) - {word, *_REAL_WORDS.split()}}
_MEANT |= _SHORTHAND


def without_emoji(text: str) -> str:
    return _EMOJI.sub(" ", text)


def respelled(text: str) -> str:
    return _WORD.sub(lambda word: _MEANT.get(word[0].lower(), word[0]), text)
