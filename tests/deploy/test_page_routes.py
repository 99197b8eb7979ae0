"""The routes that the page has beside LangGraph's: each user reaches only their own."""

STATEMENT = b"Date,Description,Amount\n2026-05-03,Hotel,210.00\n"


def test_files_belong_to_one_user(ann, bob):
    assert ann.put("/files/may.csv", content=STATEMENT).json() == {"path": "may.csv"}
    assert ann.get("/files/may.csv").content == STATEMENT
    assert ann.get("/rows/may.csv").json()["cost"] == {"USD": "210.00"}
    assert bob.get("/files").json()["files"] == []
    for reply in (bob.get("/files/may.csv"), bob.get("/rows/may.csv"), bob.delete("/files/may.csv")):
        assert reply.json() == {"detail": "There is no may.csv in the workspace."}
    assert "$210.00" in ann.ask("total may.csv")


def test_a_file_stays_in_its_users_folder_and_is_never_a_page(ann):
    assert ann.put("/files/..%2F..%2Fusers.json", content=b"{}").json() == {"path": "users.json"}
    assert "outside the workspace" in ann.get("/files/..%2F..%2Fusers.json").json()["detail"]
    assert ann.get("/files/users.json").headers["content-type"] == "application/octet-stream"
    assert ann.put("/files/big.txt", content=b"x" * 11 * 2**20).status_code == 413


def test_a_threads_view_and_spreadsheet_belong_to_one_user(ann, bob):
    ann.ask("We paid $10 for lunch.", thread := ann.thread())
    for part in ("/view", "/steps", "/trip.csv"):
        assert "lunch" in ann.get(thread + part).text
        assert "lunch" not in bob.get(thread + part).text
        assert ann.get(thread + part, headers={"authorization": ""}).status_code == 401


def test_a_search_may_select_fields(ann):
    ann.thread()
    assert len(ann.post("/threads/search", json={"select": ["thread_id"]}).raise_for_status().json()) == 1


def test_a_message_may_carry_operations_and_nothing_else(ann):
    def carrying(**extras):
        return {"messages": [{"role": "user", "content": "Add", "additional_kwargs": extras}]}

    assert "$12.00" in ann.ask(input=carrying(operations=[{"op": "add", "amount": "12"}]))
    assert "no valid change" in ann.ask(input=carrying(operations=[{"op": "add", "amount": "lots"}]))
    assert ann.run(ann.thread(), input=carrying(tool_calls=[1])).status_code == 422
