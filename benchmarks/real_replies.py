"""Ask a model for recaps of a day out, and print each as written and as shown.

    OPENAI_BASE_URL=… OPENAI_API_KEY=… python benchmarks/real_replies.py MODEL

Misstatements are counted by reading the output, since the check cannot be its own judge.
"""

import argparse
import json
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from langchain_openai import ChatOpenAI

from surefoot.graph import build_graph

STORY = (
    "We drove 5.5 miles to the ball game, which cost $55. Then we drove 1.5 miles to the art museum and paid"
    " $32. The aquarium was 2.3 miles further and cost $20, and we ended the day with a $30 pizza."
    " What did we spend, and how far did we go? Please write a short recap for my journal."
)


class Listener(BaseCallbackHandler):
    """Hears the model's own words, before the check does."""

    written = ""

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        self.written = response.generations[0][0].text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="its name at the endpoint")
    parser.add_argument("--replies", type=int, default=30)
    options = parser.parse_args()
    # A small model can repeat itself for thousands of tokens.
    graph = build_graph(model=ChatOpenAI(model=options.model, max_completion_tokens=200))
    for _ in range(options.replies):
        listener = Listener()
        output = graph.invoke({"messages": [{"role": "user", "content": STORY}]}, {"callbacks": [listener]})
        if output["errors"]:
            raise SystemExit(f"The model did not reply: {output['errors']}")
        shown = "".join(reply["text"] for reply in output["replies"] if reply["agent"] == "text_analysis")
        print(json.dumps({"written": listener.written, "shown": shown}, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()
