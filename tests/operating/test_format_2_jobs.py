"""Jobs that were queued in formats 1 and 2."""

import pytest
from msgspec import json

from canfield_race.features.duties import Erasure, GroupChanged
from canfield_race.features.rounds import FollowUp
from canfield_race.live.room_log import Deadline, MatchEnd
from canfield_race.maintenance.migration import converted
from canfield_race.storage.keyspace import Piece


@pytest.mark.parametrize(
    ("name", "job"),
    [
        ("BCDF:2:17", Deadline("BCDF", 2, at=17)),
        ("match-end:BCDF:17", MatchEnd("BCDF", at=17)),
        ("follow-up:BCDF:r::17", FollowUp("BCDF", "r", None)),
        ("follow-up:BCDF:r:c:17", FollowUp("BCDF", "r", "c")),
        ("erasure:p:17", Erasure("p")),
        ("enrolment:g:17", GroupChanged("g")),
    ],
)
def test_a_job_keeps_its_fields_and_its_time_however_often_it_is_converted(name, job):
    [queue] = converted(Piece(key="due", type="zset", ttl_ms=None, rows=[["20", name]]), 0)
    assert queue.rows == [["20", json.encode(job).decode()]]
    assert converted(queue, 0) == [queue]
