from datetime import datetime

import pytest

from fakes.documents import docx, pdf, xlsx
from surefoot.tools.files import document_text, documents


@pytest.fixture
def read(workspace):
    def saved_as(name, data):
        (workspace / name).write_bytes(data)
        return document_text(name).splitlines()

    return saved_as


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["€5", "Taxi £12", "1\xa0234,50\xa0€;" * 9, "item,cost\r\nCafé,€4.50\r\nCrème brûlée,£6\r\n"]
)
def test_text_reads_the_same_in_any_common_encoding(read, encoding, text):
    assert read("a.txt", text.encode(encoding)) == text.splitlines()


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Дата;Описание;Сумма\n01.03.2026;Такси из аэропорта;1200"),
        ("cp1250", "Data;Opis;Kwota\n01.03.2026;Opłata za przejazd, śniadanie i książka;12 zł"),
        ("cp1253", "Ημερομηνία;Περιγραφή;Ποσό\n01.03.2026;Ταξί από το αεροδρόμιο;12"),
        ("cp932", "日付,内容,金額\n2026/03/01,空港からのタクシー,1200"),
        ("cp1252", "Þýðing, päällä, œuvre, ¿qué?, 5 m³/h, São João — “€€€€” ½"),
    ],
)
def test_another_code_page_is_not_read_as_a_western_one(read, encoding, text):
    assert read("a.txt", text.encode(encoding)) == text.splitlines()


def test_text_that_fits_two_code_pages_alike_is_refused(read):
    with pytest.raises(ValueError, match="UTF-8"):
        read("a.txt", "日期,说明,金额\n2026/03/01,从机场到酒店的出租车,120".encode("gb18030"))


def test_every_page_of_a_pdf_is_read(read):
    assert read("A.PDF", pdf("Hotel $120", "Dinner $45")) == ["Hotel $120", "Dinner $45"]


def test_a_word_document_keeps_its_tables_in_place(read):
    assert read("a.docx", docx("Before", [["Taxi", "$12"]], "After")) == ["Before", "Taxi\t$12", "After"]


def test_cells_are_read_as_their_owner_sees_them(read):
    cells = [
        datetime(2026, 5, 1),
        "a, b",
        0.1 + 0.2,
        (0.25, "0%"),
        (-3, "[$€-407]0.00"),
        (5, '0 "km"'),
        "=1+1",
    ]
    assert read("a.xlsx", xlsx(May=[cells, [], ["end"]], June=[[1]])) == [
        "## Sheet: May",
        '2026-05-01,"a, b",0.3,25%,-€3,5 km,#UNCALCULATED',
        "",
        "end",
        "## Sheet: June",
        "1",
    ]


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.xlsx"])
def test_a_damaged_document_is_named(read, name):
    with pytest.raises(ValueError, match=f"{name} cannot be read as"):
        read(name, b"not a document")


def test_a_pdf_without_text_says_so(read):
    with pytest.raises(ValueError, match="Scans"):
        read("a.pdf", pdf(""))


def test_an_archive_that_unpacks_too_far_is_refused(read, monkeypatch):
    monkeypatch.setattr(documents, "UNPACKED_LIMIT", 2**20)
    with pytest.raises(ValueError, match="more than 1 MB"):
        read("a.docx", docx("x" * 2**20))
