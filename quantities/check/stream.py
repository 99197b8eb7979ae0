"""Cut streamed text into sentences, at the same places however it is chunked."""

import re

_ABBREVIATIONS = "approx ca est vs st mt dr mr mrs rs fr incl excl avg e.g i.e u.s z.b env aprox"
_NO_ABBREVIATION = "".join(rf"(?<!\b{re.escape(word)}\.)" for word in _ABBREVIATIONS.split())
_NO_LIST_NUMBER = "".join(rf"(?<!^[ #*\d]{{{indent}}}\d\.)" for indent in range(5))
_END = re.compile(
    r"[^\r\n](?=[\r\n])"
    rf"|[.!?…।؟](?i:{_NO_ABBREVIATION}){_NO_LIST_NUMBER}[\"'”’)*_]{{0,4}}(?= {{1,3}}[^\sa-z(])"
    r"|[。！？](?=[^」』）。！？])",
    re.MULTILINE,
)
_REACH = 10  # characters, to either side, that decide whether a sentence ends


class Sentences:
    """White space goes with the sentence after it. The end of a line always ends one."""

    def __init__(self) -> None:
        self._settled: list[str] = []
        self._window = ""
        self._start = 0  # where the window's unsettled text begins; what is before it is context

    def feed(self, chunk: str) -> list[str]:
        text, sentences = self._window + chunk, []
        for found in _END.finditer(text, self._start):
            sentences.append("".join(self._settled) + text[self._start : found.end()])
            self._settled, self._start = [], found.end()
        # Only the last few characters are looked at again, which keeps an endless sentence linear.
        unsettled = max(self._start, len(text) - _REACH)
        self._settled.append(text[self._start : unsettled])
        context = max(0, unsettled - _REACH)
        self._window, self._start = text[context:], unsettled - context
        return sentences

    def finish(self) -> list[str]:
        rest = "".join(self._settled) + self._window[self._start :]
        self._settled, self._window, self._start = [], "", 0
        return [rest] if rest else []
