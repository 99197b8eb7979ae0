"""What docs/deploying.md tells an operator to do."""

import gzip
import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing

import pytest

from deployed import APPROVE, STORED, STORED_KEY, User, new_site
from fakes.dev_server import free_port
from fakes.postgres import Postgres
from served import PROGRAM
from surefoot.app.deployment.services import redis
from surefoot.graph import build_graph
from surefoot.runtime.storage.threads import thread_config
from talk import DAY_OUT, asking

pytestmark = pytest.mark.deploy


def test_two_commands_start_together_on_one_empty_database():
    with Postgres() as postgres, new_site() as one, new_site() as two, ExitStack() as running:
        shared = running.enter_context(redis(one.folder / "redis"))
        shared = one.env | shared | {"DATABASE_URL": postgres.create_database()}
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda site: running.enter_context(site.on_aegra(**shared)), (one, two)))
        with one.user() as here, User(two.url, here.name, here.key) as there:
            here.ask(DAY_OUT, thread := here.thread())
            assert "$147.00" in there.ask("Then we paid $10 for parking.", thread)
        assert not (one.home / "postgres").exists()


def test_a_backup_restores_into_a_new_home():
    def shell(command, site):
        reach = {"PGHOST": f"{site.home}/postgres", "PGUSER": "surefoot", "PGDATABASE": "postgres"}
        subprocess.run(command, shell=True, env=os.environ | site.env | reach, cwd=old.folder, check=True)

    with new_site() as old, new_site() as new, old.user() as ann:
        with old.on_aegra():
            ann.ask(DAY_OUT, thread := ann.thread())
            ann.ask("Remember that my dog is called Otter.")
            shell("pg_dump --format=custom --file=surefoot.dump", old)
            shell('tar -czf home.tgz -C "$SUREFOOT_HOME" --exclude=./postgres --exclude=./redis .', old)
        shell('tar -xzf home.tgz -C "$SUREFOOT_HOME"', new)
        with new.on_aegra():
            shell("pg_restore --clean --if-exists --single-transaction --dbname=postgres surefoot.dump", new)
        ann.base_url = new.url
        with new.on_aegra():
            assert "$147.00" in ann.ask("Then we paid $10 for parking.", thread)
            assert "Otter" in ann.ask("What do you remember about me?")


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DATABASE_URL", "postgresql://ann:hunter22@/none?host=/nowhere"),
        ("REDIS_URL", "unix:///nowhere"),
        ("REDIS_URL", "nowhere"),
        ("SUREFOOT_TURNS_A_MINUTE", "many"),
    ],
)
def test_a_bad_setting_is_named_and_nothing_is_left_running(variable, value):
    with new_site() as site:
        command, env = [PROGRAM, "deploy", f"--port={free_port()}"], os.environ | site.env | {variable: value}
        done = subprocess.run(command, env=env, cwd=site.folder, capture_output=True, text=True)
        assert done.returncode == 1 and variable in done.stderr
        assert "Traceback" not in done.stderr and "hunter22" not in done.stderr + done.stdout
        assert not [*site.home.glob("postgres/data/postmaster.pid"), *site.home.glob("redis/socket")]


def test_keys_threads_memory_and_an_approval_that_release_0_1_stored_carry_on():
    with Postgres() as postgres, new_site() as site:
        database = postgres.create_database(gzip.decompress((STORED / "database.sql.gz").read_bytes()))
        shutil.copy(STORED / "users.json", site.home)
        with site.on_aegra(DATABASE_URL=database), User(site.url, "ann", STORED_KEY) as ann:
            [thread] = [
                f"/threads/{each['thread_id']}" for each in ann.post("/threads/search", json={}).json()
            ]
            assert ann.said(thread)[2] == DAY_OUT
            assert ann.pending(thread) == [{"path": "plan.txt", "content": "Leave at nine."}]
            shown = ann.get(f"{thread}/view").json()
            assert shown["trip"]["cost"] == {"USD": "137.00"} and len(shown["pauses"]) == 1
            ann.ask(thread=thread, command=APPROVE)
            assert [file.read_text() for file in site.home.rglob("plan.txt")] == ["Leave at nine."]
            assert "$149.00" in ann.ask("add a $12 taxi", thread)
            assert "Otter" in ann.ask("What do you remember about me?")

            with site.user() as bob:
                bob.ask("I wonder if my dog is called Otter", his := bob.thread())
                ann.ask("Forget everything.")
                assert "Otter" in bob.said(his)[0]
            kept = [ann.get(thread + part).text for part in ("", "/history", "/runs")]
            assert "[forgotten]" in kept[1] and not any("Otter" in each for each in kept)
            assert "$149.00" in ann.ask("total so far", thread)


async def test_a_total_that_a_stopped_run_left_in_the_state_is_the_next_turns_too():
    from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver

    with Postgres() as postgres, new_site() as site:
        database = postgres.create_database()
        with site.on_aegra(DATABASE_URL=database), site.user() as ann:
            ann.ask("We paid $100 for the hotel.", thread := ann.thread())
            # No request can time a stop that finely, so the thread's last run is made to have ended so.
            async with AsyncPostgresSaver.from_conn_string(database) as saver:
                story, config = asking("We paid $17 for lunch."), thread_config(thread.rpartition("/")[2])
                events = build_graph(checkpointer=saver).astream(story, config, stream_mode="updates")
                async with aclosing(events):
                    await anext(update async for update in events if "trip_planner" in update)
                await saver.conn.execute("UPDATE runs SET status = 'interrupted'")
            assert ann.state(thread)["values"]["trip"]["cost"] == {"USD": "117.00"}
            assert "$117.00" in ann.ask("total so far", thread)
