"""`surefoot keys`: who may use a deployment, and which of the operator's accounts they may use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from .screen import Screen, print_table, stop

if TYPE_CHECKING:
    from .deployment.users import User

app = typer.Typer(help="Let users into a deployment.", no_args_is_help=True, rich_markup_mode=None)

Name = Annotated[str, typer.Argument(metavar="USER")]
Accounts = Annotated[
    list[str], typer.Argument(metavar="ACCOUNT", help="mail, calendar, slack, github, database, mcp:SERVER")
]


@app.command()
def add(name: Name) -> None:
    """Make a key for a new or a known user. It is shown once; only its hash is kept."""
    from .deployment.users import add_key

    if not re.fullmatch(r"\w[\w.@+-]{0,99}", name, re.ASCII):
        raise stop("A user's name is up to 100 letters, digits and . @ + - _", 2)
    if name == "system":
        raise stop("The servers keep the name system for themselves; choose another.", 2)
    print(add_key(name))


@app.command("list")
def list_users() -> None:
    """List the users, how many keys each has, and their grants."""
    from .deployment.users import read_users

    if users := read_users():
        rows = [[name, str(len(user.key_hashes)), " ".join(user.grants)] for name, user in users.items()]
        print_table(["User", "Keys", "Grants"], rows)
    else:
        Screen().aside("There are no users. Try: surefoot keys add NAME")


@app.command()
def revoke(name: Name) -> None:
    """Stop all of a user's keys at once. Their data stays, for a new key to open."""
    with _changing(name) as user:
        user.key_hashes.clear()


@app.command()
def grant(name: Name, accounts: Accounts) -> None:
    """Let a user use your own accounts. A tool of yours can name one too: @traits(account="crm")."""
    with _changing(name) as user:
        user.grants = sorted({*user.grants, *accounts})


@app.command()
def deny(name: Name, accounts: Accounts) -> None:
    """Take grants back."""
    with _changing(name) as user:
        if unknown := set(accounts) - set(user.grants):
            raise stop(f"{name} has no grant of {min(unknown)}; `surefoot keys list` shows the grants.", 2)
        user.grants = sorted(set(user.grants) - set(accounts))


@contextmanager
def _changing(name: str) -> Iterator["User"]:
    from .deployment.users import changing_users

    with changing_users() as users:
        if name not in users:
            raise stop(f"There is no user {name}; `surefoot keys list` shows them.", 2)
        yield users[name]
    print(f"{name}: {len(users[name].key_hashes)} key(s); grants: {' '.join(users[name].grants) or 'none'}")
