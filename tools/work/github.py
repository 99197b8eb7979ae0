"""Reading a GitHub issue or pull request."""

import re
from datetime import UTC, datetime
from typing import Any

import httpx
from langchain_core.tools import tool
from pydantic import Field, SecretStr

from ...quantities.facts import Unanswerable
from ...runtime.http import ServiceError, read_json, request
from ...runtime.settings import EnvSettings
from ..parts import part_of
from ..replies import expecting
from ..traits import lookup

REPOSITORY = re.compile(
    r"(?:(?:https://)?github\.com/)?([A-Za-z0-9][\w-]*/(?!\.\.?/?$)[\w.-]+?)(?:\.git)?/?", re.ASCII
)


class GitHubSettings(EnvSettings):
    github_url: str = "https://api.github.com"
    github_token: SecretStr | None = Field(None, alias="GITHUB_TOKEN")


@lookup(
    "what is issue 42 in langchain-ai/langgraph about",
    "is that pull request still open",
    "summarise the bug report",
    account="github",
)
@tool
async def get_github_issue(repo: str, number: int, part: int = 1) -> dict[str, Any]:
    """Read a GitHub issue or pull request. repo is "owner/name"."""
    if not (named := REPOSITORY.fullmatch(repo.strip())):
        raise Unanswerable(f'{repo!r} is not a repository. Write it as "owner/name".')
    settings, name = GitHubSettings.current(), f"{named[1]}#{number}"
    headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
    if settings.github_token:
        headers["Authorization"] = f"Bearer {settings.github_token.get_secret_value()}"
    url, refusals = f"{settings.github_url}/repos/{named[1]}/issues/{number}", (401, 403, 404, 410)
    response = await request("GitHub", "GET", url, headers=headers, follow_redirects=True, expect=refusals)
    with expecting("GitHub"):
        if not response.is_success:
            raise _refusal(response, name)
        issue = read_json("GitHub", response)
        return {
            "kind": "pull request" if "pull_request" in issue else "issue",
            "number": issue["number"],
            "title": issue["title"],
            "state": "merged" if issue.get("pull_request", {}).get("merged_at") else issue["state"],
            "author": (issue.get("user") or {}).get("login"),
            "assignees": [each["login"] for each in issue.get("assignees") or []],
            "labels": [label["name"] for label in issue.get("labels") or []],
            "created": issue.get("created_at"),
            "comments": issue.get("comments"),
            "url": issue["html_url"],
            "body": part_of(issue.get("body") or "", part),
        }


def _refusal(response: httpx.Response, name: str) -> Exception:
    if response.status_code == 404:
        return Unanswerable(f"GitHub has no {name}, or it is private and GITHUB_TOKEN does not give access.")
    if response.status_code == 410:
        return Unanswerable(f"{name} was deleted.")
    if response.headers.get("x-ratelimit-remaining") == "0":
        reset = datetime.fromtimestamp(int(response.headers["x-ratelimit-reset"]), UTC)
        return ServiceError(
            f"GitHub is limiting requests until {reset:%H:%M} UTC. GITHUB_TOKEN raises the limit."
        )
    return ServiceError(f"GitHub refused the request ({response.json()['message']}). Check GITHUB_TOKEN.")
