"""The job that closes and records a round even if nobody is connected to its room."""

from typing import NamedTuple


class Deadline(NamedTuple):
    """Look at this round at this time."""

    code: str
    round: int
    at: int

    def __str__(self) -> str:
        return f"{self.code}:{self.round}:{self.at}"
