from array import array

from hypothesis import given
from hypothesis import strategies as st

from canfield_race.engine.chain import CHUNK_LENGTH, Chain


@given(st.lists(st.integers(0, 2 * CHUNK_LENGTH), max_size=8), st.data())
def test_a_history_reads_like_a_list_and_extending_it_leaves_it_as_it_was(lengths, data):
    versions = [(Chain(array("q")), [])]
    for length in lengths:
        history, items = data.draw(st.sampled_from(versions[-2:]))
        new = range(1000 * len(versions), 1000 * len(versions) + length)
        versions.append((history.extended(array("q", new)), [*items, *new]))
    for history, items in versions:
        index = data.draw(st.integers(0, len(items) + 1))
        assert (len(history), list(history.since(index))) == (len(items), items[index:])
        assert history == Chain(tuple(items))
        assert not items or history.last == items[-1]


def test_extending_a_long_history_copies_no_more_than_one_chunk():
    copied = []

    class Chunk(tuple):
        def __add__(self, items):
            copied.append(len(self))
            return Chunk((*self, *items))

    history = Chain(Chunk())
    for number in range(10_000):
        history = history.extended(Chunk([number]))
    assert list(history) == list(range(10_000))
    assert max(copied) < CHUNK_LENGTH
