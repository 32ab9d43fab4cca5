import pytest

from tests.faults.harness import Harness
from tests.faults.scenes import SCENES
from tests.faults.stage import LINK_FAULTS, SERVICE_FAULTS, Stage


@pytest.mark.timeout(300)
async def test_nothing_is_lost_or_doubled_through_every_kind_of_fault(tmp_path):
    report = await Harness(seed=1, rooms=2, scenes=()).run(
        tmp_path, 2 * len(SERVICE_FAULTS), moves=500
    )
    assert report.violations == []
    assert set(report.faults) == {fault.__name__ for fault in SERVICE_FAULTS + LINK_FAULTS}
    assert report.dailies


@pytest.mark.parametrize(
    "scenes", [SCENES[:3], SCENES[3:6], SCENES[6:]], ids=["steps", "outages", "deals"]
)
async def test_rounds_keep_their_moves_and_true_times_whatever_time_does(tmp_path, scenes):
    report = await Harness(seed=1, rooms=0, scenes=scenes).run(tmp_path, faults=0, moves=0)
    assert (report.violations, report.rounds) == ([], 3 * len(scenes))


async def test_the_harness_catches_a_server_that_acknowledges_before_storing(tmp_path):
    harness = Harness(seed=1, rooms=1, service_faults=(Stage.kill_server,), scenes=())
    bug = "from tests.faults import hasty; hasty.install()"
    report = await harness.run(tmp_path, 20, moves=0, patch=bug)
    assert any("an acknowledged seq went back" in each for each in report.violations)
