"""The query parameters that choose one page of a list."""

from typing import Annotated

from fastapi import Query

from canfield_race.wire import limits

Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=limits.PAGE_ROWS)]
LimitOrZero = Annotated[int, Query(ge=0, le=limits.PAGE_ROWS)]
"""For a list whose totals are worth asking for without any of its rows."""
