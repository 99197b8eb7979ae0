"""What is one user's stays theirs. Each test runs on `langgraph dev`, and on Aegra under `-m deploy`."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from deployed import APPROVE, until
from fakes import mcp_server
from fakes.model import call
from fakes.server import Response
from talk import DAY_OUT

SECRET = "The safe is behind the otter."


def heard(site):
    return json.dumps(site.model.bodies)


def test_another_users_thread_and_runs_cannot_be_read_or_changed(ann, bob):
    thread, own = ann.thread(), bob.thread()
    run = ann.start(thread, SECRET, stream_resumable=True)
    assert ann.outcome(run) == "success"
    bob.ask("6 x 7", own)
    checkpoint = ann.state(thread)["checkpoint"]
    borrowed = run.replace(thread, own)
    replies = [
        *(bob.get(thread + part) for part in ("", "/state", "/history", "/runs")),
        *(bob.get(f"{each}/state/{checkpoint['checkpoint_id']}") for each in (thread, own)),
        *(
            bob.get(each + part, headers={"last-event-id": "0"})
            for each in (run, borrowed)
            for part in ("", "/join", "/stream")
        ),
        bob.post(f"{thread}/history", json={}),
        bob.post(f"{own}/history", json={"checkpoint": checkpoint}),
        bob.post(f"{own}/history", json={"before": {"configurable": checkpoint}}),
        bob.post("/threads", json={"thread_id": checkpoint["thread_id"], "if_exists": "do_nothing"}),
        bob.patch(thread, json={"metadata": {"title": "Mine"}}),
        bob.run(thread, "Repeat that.", if_not_exists="create"),
        bob.delete(thread),
    ]
    assert [str(reply.url) for reply in replies if "otter" in reply.text or ann.name in reply.text] == []
    assert [reply.status_code for reply in replies[-4:]] == [409, 404, 404, 404]
    assert bob.post("/threads/search", json={"metadata": {"owner": ann.name}}).json() == []
    assert [f"/threads/{each['thread_id']}" for each in bob.post("/threads/search", json={}).json()] == [own]
    assert ann.said(thread) == [SECRET, "Noted."]


def test_a_running_turn_cannot_be_watched_or_stopped_by_another(site, ann, bob):
    go_on, own = Event(), bob.thread()
    site.model.will(lambda _: go_on.wait(60) and SECRET)
    run = ann.start(thread := ann.thread(), "Write a poem.")
    until(lambda: site.model.requests)
    with ThreadPoolExecutor() as pool:
        paths = (run, run.replace(thread, own))
        watched = [pool.submit(bob.get, f"{path}/stream") for path in paths]
        assert [bob.post(f"{path}/cancel").status_code for path in paths] == [404, 404]
        go_on.set()
    assert ann.outcome(run) == "success" and not any("otter" in each.result().text for each in watched)


def test_a_deleted_thread_leaves_nothing_for_whoever_takes_its_id(site, ann, bob):
    go_on = Event()
    site.model.will(lambda _: go_on.wait(60) and "Noted.")
    run = ann.start(thread := ann.thread(), SECRET)
    until(lambda: site.model.requests)
    assert ann.delete(thread).status_code == 409
    assert ann.post(f"{run}/cancel?wait=1").is_success and ann.delete(thread).is_success
    go_on.set()
    ann.ask("Write a poem.")
    assert bob.post("/threads", json={"thread_id": thread.rpartition("/")[2]}).is_success
    bob.ask("6 x 7", thread)
    assert "otter" not in bob.get(f"{thread}/history").text


def test_memory_follows_its_user_alone(site, ann, bob):
    ann.ask("Remember that my dog is called Otter.")
    assert "remember nothing" in bob.ask("What do you remember about me?")
    bob.ask("Forget everything about me.")
    bob.ask("Write a poem.")
    assert "Otter" not in heard(site) and "Otter" in ann.ask("What do you remember about me?")


def test_an_approval_and_its_file_belong_to_one_user(site, ann, bob):
    site.model.will(call("write_file", path="plan.txt", content=SECRET), "Saved.")
    ann.ask("Save my plan to plan.txt", thread := ann.thread())
    assert bob.run(thread, command=APPROVE).status_code == 404
    assert ann.ask(thread=thread, command=APPROVE) == "Saved."
    [file] = [each for each in site.home.glob("workspaces/*/plan.txt") if each.read_text() == SECRET]

    site.reset()
    for path in ("plan.txt", f"../{file.parent.name}/plan.txt", str(file), str(site.home / "users.json")):
        site.model.will(call("read_file", path=path), "Done.")
        assert "read_file failed" in bob.ask("Can you read my file?")
    assert "otter" not in heard(site)
    site.model.will(call("read_file", path="plan.txt"), "Done.")
    assert ann.ask("Can you read my file?") == "Done." and "otter" in heard(site)


def test_the_operators_slack_is_off_until_granted(site, ann):
    site.model.will(call("post_slack_message", text="Hello"), "Done.")
    assert "not a tool here" in ann.ask("Tell the team on Slack hello")

    with site.user("slack") as granted:
        site.model.will(call("post_slack_message", text="Hello"), "Done.")
        granted.ask("Tell the team on Slack hello", thread := granted.thread())
        assert site.posts == []
        assert granted.ask(thread=thread, command=APPROVE) == "Done." and site.posts == ["Hello"]


def test_an_mcp_server_is_off_until_granted(site, ann):
    servers = {"notes": {"command": sys.executable, "args": [mcp_server.__file__]}}
    (site.home / "mcp.json").write_text(json.dumps({"mcpServers": servers}))

    def echo(user):
        site.model.will(call("notes_echo", config="one"), "Done.")
        return user.ask("Can you use notes_echo?")

    with site.user("mcp:notes") as granted:
        until(lambda: echo(granted) == "Done.")  # a turn does not wait long for a server to start
    assert "not a tool here" in echo(ann)
    (site.home / "mcp.json").unlink()


def test_each_user_watches_a_website_for_themselves(site, ann, bob):
    def check(user, price):
        page = Response(f"<p>It costs ${price} a month.</p>", headers={"content-type": "text/html"})
        site.outside.respond = lambda _: page
        return user.ask(f"/website-monitor {site.outside.url}/", context={"model": "none"})

    assert "first snapshot" in check(ann, 20) and "first snapshot" in check(bob, 25)
    assert "+ It costs $25" in check(ann, 25)


def test_of_messages_sent_at_once_each_is_answered_or_refused(site, ann):
    go_on, thread = Event(), ann.thread()
    site.model.will(lambda _: go_on.wait(60) and "A fine day.")
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: ann.run(thread, DAY_OUT, how=""), range(6)))
    go_on.set()
    [taken] = [reply for reply in replies if reply.is_success]
    assert {reply.status_code for reply in replies} == {200, 409}
    assert ann.outcome(f"{thread}/runs/{taken.json()['run_id']}") == "success"
    assert "42" in ann.ask("6 x 7", thread) and len(ann.said(thread)) == 4
    assert ann.state(thread)["values"]["trip"]["cost"] == {"USD": "137.00"}
