"""Tables as CSV files that open cleanly in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from fastapi import Response

Cell: TypeAlias = str | int | float | None

# Where a spreadsheet could see the start of a formula, in ASCII or in full-width characters. In
# many locales it also starts a new cell at a semicolon, even inside our quotes.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


class Spreadsheet(Response):
    """A download of these rows. Whoever wrote a text cell, it is never read as a formula."""

    media_type = "text/csv"

    def __init__(self, rows: Iterable[Sequence[Cell]], filename: str) -> None:
        """The file's name goes into a header, so it must not come from a user."""
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
        headers = {
            "Content-Disposition": f'attachment; filename="{filename}"',
            "Cache-Control": "no-store",
        }
        # Excel reads the file as UTF-8 only if it starts with a byte order mark.
        super().__init__(text.getvalue().encode("utf-8-sig"), headers=headers)


def _inert(cell: Cell) -> Cell:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
