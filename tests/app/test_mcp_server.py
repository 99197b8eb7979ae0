import os
import sys

from fastmcp import Client
from fastmcp.client.transports import StdioTransport


async def test_another_client_gets_the_read_only_tools_behind_their_guards(workspace, tmp_path):
    (workspace / "notes.txt").write_text("Pack boots.")
    (workspace / ".env").write_text("private")
    command = ["-c", "from surefoot.app.mcp_server import serve; serve()"]
    log = tmp_path / "log"
    transport = StdioTransport(sys.executable, command, dict(os.environ), keep_alive=False, log_file=log)
    async with Client(transport) as client:
        tools = {tool.name: tool for tool in await client.list_tools()}
        assert {"read_file", "run_python"} <= tools.keys()
        assert not {"write_file", "query_database", "fetch_url"} & tools.keys()
        assert all(tool.annotations.read_only_hint for tool in tools.values())

        async def call(name, **arguments):
            result = await client.call_tool_mcp(name, arguments)
            return result.is_error, result.content[0].text

        assert await call("read_file", path="notes.txt") == (False, "Pack boots.")
        assert await call("run_python", code="6 * 7") == (False, "42")
        assert await call("read_file") == (True, "Invalid arguments. path: Field required.")
        assert (await call("read_file", path=".env"))[0]
        assert not log.read_text()
        assert (await call("write_file", path="new.txt", content="x"))[0]
    assert not (workspace / "new.txt").exists()
