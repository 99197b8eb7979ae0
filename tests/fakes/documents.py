"""Real PDF, Word and Excel files, as bytes."""

import io


def pdf(*pages):
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    with rc_context({"pdf.fonttype": 42}), PdfPages(file := io.BytesIO()) as document:
        for text in pages:
            figure = Figure()
            figure.text(0.1, 0.5, text, parse_math=False)
            document.savefig(figure)
    return file.getvalue()


def docx(*blocks):
    """A block is a paragraph's text, or a table's rows."""
    from docx import Document

    document = Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        for row, texts in zip(document.add_table(len(block), len(block[0])).rows, block, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    document.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(**sheets):
    """Each sheet's rows. A cell is a value, or a value and its number format."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row, cells in enumerate(rows, 1):
            for column, given in enumerate(cells, 1):
                if isinstance(given, tuple):
                    sheet.cell(row, column, given[0]).number_format = given[1]
                else:
                    sheet.cell(row, column, given)
    workbook.save(file := io.BytesIO())
    return file.getvalue()
