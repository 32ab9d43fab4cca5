import asyncio

from canfield_race.live import background_tasks
from canfield_race.live.background_tasks import keep_running


async def test_a_background_task_starts_again_after_any_error_and_logs_it_once(caplog, monkeypatch):
    monkeypatch.setattr(background_tasks, "PAUSE_S", 0)
    errors, recovered = [KeyError("surprise")] * 2, asyncio.Event()

    async def work():
        if errors:
            raise errors.pop()
        recovered.set()

    task = asyncio.create_task(keep_running(work))
    await recovered.wait()
    task.cancel()
    assert "surprise" in caplog.text
    assert len(caplog.records) == 1
