"""A thread's trips in tests, worked on with no graph."""

import asyncio
import json

from surefoot.ledger.trip import Edit, read_edit
from surefoot.runtime.context import Context
from surefoot.tools.trip.desk import Desk
from surefoot.tools.trip.operations import trip_tools


class Trips:
    """A thread's state, with one desk a turn."""

    def __init__(self, *commands, **state):
        self.state = state
        for command in commands:
            self.say(command)

    def turn(self, message, work):
        async def run():
            self.desk = Desk(self.state, message, Context(time_zone="UTC"))
            await work(self.desk)
            return await self.desk.close()

        text, update = asyncio.run(run())
        self.state |= json.loads(json.dumps(update))
        return text

    def say(self, text):
        edit = read_edit(text, self.state.get("trip"), self.state.get("past_trips"), after_trip=True)
        return self.turn(text, lambda desk: desk.carry_out(edit))

    def send(self, **operation):
        return self.turn("", lambda desk: desk.carry_out(Edit.from_json({"operations": [operation]})))

    def call(self, message, *calls):
        async def work(desk):
            tools = {tool.name: tool for tool in trip_tools(desk)}
            await asyncio.gather(*(tools[name].ainvoke(arguments) for name, arguments in calls))

        return self.turn(message, work)

    @property
    def trip(self):
        return self.state["trip"]

    @property
    def debts(self):
        return [tuple(payment.values()) for payment in self.trip["settlement"]["payments"]]
