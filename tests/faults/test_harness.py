import sys

import pytest

from tests.faults import hasty
from tests.faults.harness import Harness
from tests.faults.stage import LINK_FAULTS, SERVICE_FAULTS, Stage


@pytest.mark.timeout(300)
async def test_nothing_is_lost_or_doubled_through_every_kind_of_fault(tmp_path):
    report = await Harness(seed=1, rooms=2).run(tmp_path, 2 * len(SERVICE_FAULTS), moves=500)
    assert report.violations == []
    assert set(report.faults) == {fault.__name__ for fault in SERVICE_FAULTS + LINK_FAULTS}
    assert report.dailies


async def test_the_harness_catches_a_server_that_acknowledges_before_storing(tmp_path):
    harness = Harness(seed=1, rooms=1, service_faults=(Stage.kill_server,))
    report = await harness.run(tmp_path, 20, moves=0, program=[sys.executable, hasty.__file__])
    assert any("an acknowledged seq went back" in each for each in report.violations)
