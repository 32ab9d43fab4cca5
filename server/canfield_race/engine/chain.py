"""An immutable sequence that is as cheap to extend when it is long as when it is short."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")

CHUNK_LENGTH = 32


class Chain(Generic[T]):
    """A chain of tuples or of arrays. Extending it copies only the last, and shares the rest."""

    __slots__ = ("_earlier", "_latest", "_start")

    def __init__(self, latest: Sequence[T], earlier: "Chain[T] | None" = None, start: int = 0):
        self._latest, self._earlier, self._start = latest, earlier, start

    def __len__(self) -> int:
        return self._start + len(self._latest)

    def __iter__(self) -> Iterator[T]:
        return self.since(0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and tuple(self) == tuple(other)

    @property
    def last(self) -> T:
        return self._latest[-1]

    def since(self, index: int) -> Iterator[T]:
        """The items from this index on. Chunks that end before it are not visited."""
        part, chunks = self, []
        while part._start > index and part._earlier:
            chunks.append(part._latest)
            part = part._earlier
        return chain(part._latest[index - part._start :], *reversed(chunks))

    def extended(self, items: Sequence[T]) -> "Chain[T]":
        """The items must come in the same type of sequence as the first ones did."""
        if len(self._latest) >= CHUNK_LENGTH and items:
            return Chain(items, self, len(self))
        latest = self._latest + items  # type: ignore[operator]
        return Chain(latest, self._earlier, self._start)
