"""Someone who keeps a trip in a thread, for tests."""

import re

from talk import Thread, answer, asking

GROUP = "I'm travelling with Ana and Ben"
AQUARIUM = "add a $20 aquarium, I paid"
LEFT_TO_THE_USER = re.compile("not final|do not know who paid|has not changed|not verified")


class Traveller(Thread):
    def say(self, *texts, **context):
        """The answer to the last of these messages."""
        for text in texts:
            self.output = self.graph.invoke(asking(text), self.config, context={"time_zone": "UTC"} | context)
            assert self.output["errors"] == []
        return answer(self.output)

    @property
    def trip(self):
        return self.output["trip"]

    def debts(self):
        self.say("who owes whom?")
        return {fact["text"] for fact in self.output["facts"]}


def add(label, amount, payer=None, **more):
    return "add_expense", {"label": label, "amount": amount, "payer": payer} | more
