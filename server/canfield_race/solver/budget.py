"""How much time and memory a search may use."""

from time import process_time

_POSITIONS_PER_CHECK = 128
"""Reading the clock for every position would slow the search."""


class OverBudget(Exception):
    """The search ran out of time or of memory."""


class Budget:
    def __init__(self, seconds: float, positions: int) -> None:
        self._deadline = process_time() + seconds
        self._positions = positions
        self.spent = 0

    def spend(self) -> None:
        """Count one more position, or raise ``OverBudget``."""
        late = self.spent % _POSITIONS_PER_CHECK == 0 and process_time() > self._deadline
        if late or self.spent >= self._positions:
            raise OverBudget
        self.spent += 1
