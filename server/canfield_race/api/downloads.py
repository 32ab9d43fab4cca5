"""Files that a browser saves. A table is given as a workbook for people, and as CSV for programs.

How a spreadsheet reads a CSV file's commas and numbers depends on its language. A workbook's cells
have types, so it opens the same everywhere.
"""

import asyncio
import csv
import io
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias

from fastapi import Response

from canfield_race.features.players import rules as players_rules
from canfield_race.wire.matches import MatchRow
from canfield_race.wire.seasons import SeasonRow

Cell: TypeAlias = str | int | float | None
# Where a spreadsheet could see the start of a formula, in ASCII or in full-width characters. In
# many locales it also starts a new cell at a semicolon, even inside our quotes.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
_WRITER = ThreadPoolExecutor(1, "workbooks")
"""One thread writes all workbooks, so that a crowd's downloads can't starve the event loop."""


class Download(Response):
    def __init__(self, content: bytes, filename: str) -> None:
        """The file's name goes into a header, so it must not come from a user."""
        headers = {
            "Content-Disposition": f'attachment; filename="{filename}"',
            "Cache-Control": "no-store",
        }
        super().__init__(content, headers=headers)

    @classmethod
    def documented(cls) -> dict[str, Any]:
        """The options of a route that gives such a file, for the API's description."""
        content = {cls.media_type: {"schema": {"type": "string", "format": "binary"}}}
        return {"response_class": Response, "responses": {200: {"content": content}}}


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    cells: Sequence[Cell]
    pinned: bool = False
    """It stays in view while the workbook is scrolled. Only the first columns can."""
    rare: bool = False
    """It is empty in most tables. A workbook then leaves it out, and a CSV file has it last."""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    """The file's name, without its ending."""
    columns: Sequence[Column]


def player_columns(rows: Sequence[MatchRow | SeasonRow]) -> Iterator[Column]:
    """The columns with which a match's table and a season's both begin."""
    tags = players_rules.tags({row.player: row.name for row in rows})
    shown = [f"#{tags[row.player]}" if row.player in tags else None for row in rows]
    yield Column("Rank", [row.rank for row in rows], pinned=True)
    yield Column("Name", [row.name for row in rows], pinned=True)
    yield Column("Tag", shown, pinned=True, rare=True)
    yield Column("Points", [row.points for row in rows])
    yield Column("Cards", [row.cards for row in rows])
    yield Column("Seconds", [row.time_ms / 1000 for row in rows])


def yes(true: object) -> Cell:
    return "yes" if true else None


class CsvFile(Download):
    """Whoever wrote a text cell, it is never read as a formula."""

    media_type = "text/csv"

    def __init__(self, table: Table) -> None:
        columns = sorted(table.columns, key=lambda column: column.rare)
        rows = zip(*([each.heading, *map(_inert, each.cells)] for each in columns), strict=True)
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
        # Excel reads the file as UTF-8 only if it starts with a byte order mark.
        super().__init__(text.getvalue().encode("utf-8-sig"), f"{table.name}.csv")


def _inert(cell: Cell) -> Cell:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell


class Workbook(Download):
    """One sheet of numbers and texts, with no formula and no link."""

    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

    @classmethod
    async def of(cls, table: Table) -> "Workbook":
        columns = [each for each in table.columns if not each.rare or any(each.cells)]
        content = await asyncio.get_running_loop().run_in_executor(_WRITER, _xlsx, columns)
        return cls(content, f"{table.name}.xlsx")


def _xlsx(columns: Sequence[Column]) -> bytes:
    # Most servers are never asked for a workbook, so they don't spend memory on its library.
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        heading = book.add_format({"bold": True, "bottom": 1})
        # With this format, a text such as =1+1 stays a text even after its cell has been edited.
        text = book.add_format({"quote_prefix": True})
        for x, column in enumerate(columns):
            sheet.write_string(0, x, column.heading, heading)
            for y, cell in enumerate(column.cells, 1):
                if isinstance(cell, str):
                    sheet.write_string(y, x, cell, text)
                elif cell is not None:
                    sheet.write_number(y, x, cell)
        sheet.freeze_panes(1, sum(column.pinned for column in columns))
        sheet.autofit()
    return file.getvalue()
