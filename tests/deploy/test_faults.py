"""Workers that die and models that fail, on real Postgres and Redis with two workers."""

import json
import os
import signal
import subprocess
from threading import Event

import pytest

from deployed import APPROVE, new_site, until
from fakes.dev_server import free_port
from fakes.model import call, failure
from fakes.server import Response
from served import PROGRAM
from talk import DAY_OUT

pytestmark = pytest.mark.deploy
TELL = "Tell the team on Slack hello"
# Aegra's setting for when a run is saved: Surefoot's choice, and the default of LangGraph's own server.
whenever_saved = pytest.mark.parametrize("stack", ["exit", "async"], indirect=True)
saved_at_the_end = pytest.mark.parametrize("stack", ["exit"], indirect=True)


@pytest.fixture(scope="module")
def stack(request):
    with new_site() as site, site.on_aegra(AEGRA_CHECKPOINT_DURABILITY=request.param):
        yield site


@pytest.fixture
def site(stack):
    stack.reset()
    return stack


@pytest.fixture
def ann(site):
    with site.user("slack") as user:
        yield user


class Trap:
    """A fake's reply that kills the worker which waits for it, the first time."""

    def __init__(self, site, reply):
        self.site, self.reply, self.sprung = site, reply, Event()

    def __call__(self, _):
        if not self.sprung.is_set():
            [(worker,)] = self.site.sql("SELECT claimed_by FROM runs WHERE status = 'running'")
            pid = int(worker.split("-")[-3])
            assert os.getpgid(pid) == self.site.process.pid
            os.kill(pid, signal.SIGKILL)
            self.sprung.set()
        return self.reply


def paused(site, user, *then):
    site.model.will(call("post_slack_message", text="Hello"), *then)
    user.ask(TELL, thread := user.thread())
    return thread


@whenever_saved
def test_a_run_whose_worker_is_killed_finishes_once(site, ann):
    site.model.will(trap := Trap(site, "A fine day."))
    thread = ann.thread()
    assert ann.outcome(ann.start(thread, DAY_OUT)) == "success" and trap.sprung.is_set()
    question, answer = ann.said(thread)
    assert question == DAY_OUT and answer.count("A fine day.") == 1
    assert ann.state(thread)["values"]["trip"]["cost"] == {"USD": "137.00"}


@whenever_saved
def test_a_send_whose_worker_is_killed_is_not_repeated(site, ann):
    thread = paused(site, ann, "Done.")
    site.outside.respond = Trap(site, Response("ok"))
    assert ann.outcome(ann.start(thread, command=APPROVE)) == "success"
    assert site.posts == ["Hello"] and "check whether it took effect" in ann.said(thread)[-1]


@whenever_saved
def test_a_repeated_run_does_not_spend_its_approval_on_the_next_send(site, ann):
    thread = paused(site, ann, Trap(site, call("post_slack_message", text="Unseen")))
    ann.outcome(ann.start(thread, command=APPROVE))
    assert site.posts == ["Hello"] and ann.pending(thread) == [{"text": "Unseen"}]


@saved_at_the_end
def test_one_worker_resumes_what_the_other_paused(site, ann):
    def workers(thread):
        lines = (json.loads(line) for line in site.log().splitlines() if "Worker picked up run" in line)
        return {line["worker"].split("-")[-3] for line in lines if line["thread_id"] in thread}

    def crossed():
        site.reset()
        with site.user("slack") as user:
            thread = paused(site, user, "Done.")
            assert user.ask(thread=thread, command=APPROVE) == "Done." and site.posts == ["Hello"]
            assert user.run(thread, command=APPROVE).status_code == 409
            user.ask("6 x 7")  # the workers take turns, so this shifts which one is next
        return len(workers(thread)) == 2

    until(crossed)


@pytest.mark.parametrize("fault", ["429", "hang"])
@saved_at_the_end
def test_the_computed_facts_outlast_a_failing_model(site, ann, fault):
    done = Event()
    limited = failure(429, "rate_limit_exceeded", retry_after="1")
    site.model.will(limited if fault == "429" else lambda _: done.wait(200) and "Too late.")
    answer = ann.ask(DAY_OUT, thread := ann.thread())
    done.set()
    assert "$137.00" in answer and "9.3" in answer
    assert [error["source"] for error in ann.state(thread)["values"]["errors"]] == ["model"]


@pytest.mark.parametrize("end", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_after_a_restart_everything_is_there(end):
    with new_site() as site, site.user("slack") as ann:
        with site.on_aegra():
            ann.ask(DAY_OUT, trip := ann.thread())
            ann.ask("Remember that my dog is called Otter.")
            waiting = paused(site, ann, "Done.")
            command = [PROGRAM, "deploy", "--port", str(free_port())]
            second = subprocess.run(command, env=os.environ | site.env, capture_output=True)
            assert b"Another `surefoot deploy`" in second.stderr
            os.killpg(site.process.pid, end)
            site.process.wait()
        with site.on_aegra():
            assert len(ann.post("/threads/search", json={}).json()) == 3
            assert "$147.00" in ann.ask("Then we paid $10 for parking.", trip)
            assert "Otter" in ann.ask("What do you remember about me?")
            assert ann.ask(thread=waiting, command=APPROVE) == "Done." and site.posts == ["Hello"]
        assert not (site.home / "postgres/data/postmaster.pid").exists()
