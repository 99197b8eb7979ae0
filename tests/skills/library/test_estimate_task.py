from fakes.model import call
from talk import answer, ask

SUBTASKS = [
    {"subtask": "Wrap | the call", "low_hours": 0.1, "high_hours": 2},
    {"subtask": "Test it", "low_hours": 0.2, "high_hours": 1.5},
]


def test_the_named_code_is_read_and_the_ranges_are_summed_by_code(model, workspace):
    (workspace / "src").mkdir()
    (workspace / "src/client.py").write_text("def fetch(): ...")
    (workspace / "src/.env").write_text("KEY=private")
    (workspace / "main.py").write_text("def main(): ...")
    model.will(call("estimate-task"), {"result": SUBTASKS})
    output = ask("Estimate the effort to add retries in src/ and main.py, and to gone.py.")
    prompt = model.bodies[1]["messages"][-1]["content"]
    assert "def fetch" in prompt and "def main" in prompt and "private" not in prompt
    assert "| **Total** | **0.3–3.5** |" in answer(output) and "Wrap \\| the call" in answer(output)
    assert "There is no gone.py" in answer(output)
    assert [fact["value"] for fact in output["facts"]] == ["0.3", "3.5"]


def test_code_outside_the_workspace_is_neither_read_nor_estimated(model, tmp_path):
    (tmp_path / "other.py").write_text("private")
    output = ask(f"/estimate-task add retries to {tmp_path}/other.py")
    assert "outside the workspace" in output["errors"][0]["message"] and not model.requests
