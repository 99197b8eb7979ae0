from xml.etree import ElementTree

import pytest

from surefoot.tools.charts import draw_chart
from surefoot.tools.gate import call_tool, run_tool

CHART = {"title": "From $5 to $10 <each>", "labels": ["taxi", "taxi", 2024], "values": [1234.5, -2, 0.1]}


async def test_a_chart_is_saved_only_once_approved(workspace):
    assert (await call_tool(draw_chart, CHART)).error
    assert not list(workspace.iterdir())
    assert (await run_tool(draw_chart, CHART | {"kind": "line"})).content == "Saved the chart as chart.png."
    assert (workspace / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_words_and_values_are_drawn_as_given(workspace):
    draw_chart.invoke(CHART | {"path": "out/costs.svg"})
    texts = [text.text for text in ElementTree.parse(workspace / "out/costs.svg").findall(".//{*}text")]
    assert {CHART["title"], "2024", "1,234.5", "-2", "0.1"} <= set(texts)
    assert texts.count("taxi") == 2


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"values": [1]}, "3 labels and 1 values"),
        ({"values": [], "labels": []}, "from 1 to 1,000"),
        ({"values": [1, 2, "nan"]}, "finite"),
        ({"path": "chart.txt"}, ".png"),
        ({"path": "../chart.png"}, "outside the workspace"),
    ],
)
async def test_a_bad_request_names_its_cause(change, cause):
    assert cause in (await run_tool(draw_chart, CHART | change)).error
