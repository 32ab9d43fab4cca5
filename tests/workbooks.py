"""Reads downloaded tables, with other libraries than wrote them."""

import csv
import io

import openpyxl


def read_workbook(content):
    """Each row by heading. Every cell must be a plain number or text, or be empty."""
    [sheet] = openpyxl.load_workbook(io.BytesIO(content))
    cells = [cell for row in sheet for cell in row]
    assert not [cell for cell in cells if cell.data_type not in ("n", "s") or cell.hyperlink]
    headings, *rows = sheet.values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def read_csv(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
