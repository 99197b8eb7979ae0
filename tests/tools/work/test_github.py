import pytest

from fakes.server import Response
from surefoot.tools.gate import run_tool
from surefoot.tools.work import get_github_issue

ISSUE = {
    "number": 7,
    "title": "Totals are off",
    "state": "closed",
    "body": None,
    "user": None,
    "labels": [{"name": "bug"}],
    "comments": 2,
    "html_url": "https://github.com/acme/app/issues/7",
}


async def issue(repo="acme/app", **more):
    return await run_tool(get_github_issue, {"repo": repo, "number": 7} | more)


@pytest.mark.parametrize("repo", ["acme/app", "https://github.com/acme/app.git"])
async def test_a_public_issue_is_read_without_a_token(services, repo):
    services.replies["github"] = ISSUE
    data = (await issue(repo)).data
    assert (data["kind"], data["title"], data["labels"], data["body"]) == (
        "issue",
        "Totals are off",
        ["bug"],
        "",
    )
    [request] = services.requests
    assert request.path.endswith("/repos/acme/app/issues/7")
    assert "authorization" not in request.headers


async def test_a_moved_pull_request_is_followed_with_the_token(services, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "ghp_test")
    moved = Response("", 301, {"location": f"{services.url}/github/repositories/1/issues/7"})
    merged = ISSUE | {"pull_request": {"merged_at": "2025-01-01T00:00:00Z"}}
    services.replies["github"] = lambda request: moved if "acme" in request.path else merged
    data = (await issue()).data
    assert (data["kind"], data["state"]) == ("pull request", "merged")
    assert services.requests[-1].headers["authorization"] == "Bearer ghp_test"


async def test_a_long_body_comes_in_parts(services):
    services.replies["github"] = ISSUE | {"body": "word " * 2000 + "the end"}
    assert "part=2" in (await issue()).data["body"]
    assert (await issue(part=2)).data["body"].endswith("the end")


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Response({"message": "Not Found"}, 404), "has no acme/app#7, or it is private"),
        (Response({"message": "Gone"}, 410), "was deleted"),
        (Response({"message": "Bad credentials"}, 401), "Check GITHUB_TOKEN"),
        (
            Response({}, 403, {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "1800000000"}),
            "until 08:00 UTC",
        ),
        ([], "unexpected form"),
    ],
)
async def test_a_refusal_names_its_cause(services, reply, said):
    services.replies["github"] = reply
    assert said in (await issue()).error


@pytest.mark.parametrize("repo", ["app", "acme/..", "../user", "acme/app/pulls", "acme/app?x=1"])
async def test_only_a_repository_name_reaches_the_url(services, repo):
    assert "owner/name" in (await issue(repo)).error
    assert not services.requests
