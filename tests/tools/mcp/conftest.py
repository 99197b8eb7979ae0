import json

import pytest

from surefoot.tools.mcp import mcp_tools


@pytest.fixture
async def configure(home):
    """Writes mcp.json. Taking the file away afterwards stops its servers."""
    file = home / "mcp.json"
    yield lambda **servers: file.write_text(json.dumps({"mcpServers": servers}))
    file.unlink(missing_ok=True)
    await mcp_tools()
