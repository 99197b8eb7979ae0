"""The page's download, opened by LibreOffice."""

import shutil
import subprocess
from decimal import Decimal

import pytest
from openpyxl import load_workbook

LABELS = ["Café “Brasileira”, 東京", '=1+1 and "quotes"', "@home; -2"]
AS_UTF8_WITH_FORMULAS = "CSV:44,34,76,1,,1033,false,false,false,false,false,0,true"


def test_libreoffice_opens_the_download_with_its_total_and_text_intact(site, tmp_path):
    if not (office := shutil.which("soffice")):
        pytest.skip("needs LibreOffice")
    amounts = zip(LABELS, ["1234.56", "20.10", "-5"], ["USD", "EUR", "USD"], strict=True)
    operations = [
        {"op": "add", "label": label, "amount": amount, "unit": unit} for label, amount, unit in amounts
    ]
    message = {"role": "user", "content": "Add three", "additional_kwargs": {"operations": operations}}
    thread = site.client.threads.create()["thread_id"]
    trip = site.client.runs.wait(thread, "assistant", input={"messages": [message]})["trip"]
    (tmp_path / "trip.csv").write_bytes(site.get(f"/threads/{thread}/trip.csv").content)

    options = [f"-env:UserInstallation={tmp_path.as_uri()}/profile", f"--infilter={AS_UTF8_WITH_FORMULAS}"]
    subprocess.run(
        [office, *options, "--headless", "--convert-to", "xlsx", "trip.csv"], cwd=tmp_path, check=True
    )
    columns = {head.value: cells for head, *cells in load_workbook(tmp_path / "trip.xlsx").active.columns}

    texts = [LABELS[0], "'" + LABELS[1], "'@home, -2"]
    assert [(cell.data_type, cell.value) for cell in columns["description"]] == [
        ("s", text) for text in texts
    ]
    assert [cell.value for cell in columns["amount"]] == [1234.56, 20.1, -5]
    assert all(cell.is_date for cell in columns["date"])
    total = sum(Decimal(repr(cell.value)) for cell in columns["home_amount"])
    assert total == round(Decimal(trip["home"]["total"]), 2)
