"""`surefoot deploy`: the chat page and the LangGraph API for many users, on Postgres and Redis."""

import os
import sys
from typing import Annotated

import typer

from .ask import GraphOption
from .screen import stop
from .serve import HostOption, PortOption, check_port


def deploy(
    port: PortOption = 2024,
    host: HostOption = "127.0.0.1",
    workers: Annotated[int, typer.Option(min=1, help="How many processes serve; about one a core.")] = 2,
    graph: GraphOption = None,
) -> None:
    """Serve many users, each with a key, from Postgres and Redis.

    It starts those two itself, unless DATABASE_URL and REDIS_URL name yours.
    """
    from ..runtime.extras import missing_extra
    from .deployment.users import read_users

    if not any(user.key_hashes for user in read_users().values()):
        raise stop("Nobody has a key, and this server lets nobody in without one: surefoot keys add NAME", 2)
    if fix := missing_extra("aegra_api", "deploy"):
        raise stop(f"To deploy, {'use Python 3.12 or later and ' * (sys.version_info < (3, 12))}{fix}.")
    check_port(host, port)
    if graph:
        os.environ["SUREFOOT_GRAPH"] = graph

    from .deployment.stack import run_stack

    run_stack(host, port, workers)
