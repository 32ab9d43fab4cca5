import asyncio

from canfield_race.live.background_tasks import keep_running


async def test_a_background_task_starts_again_after_any_error(caplog):
    errors, recovered = [KeyError("surprise")], asyncio.Event()

    async def work():
        if errors:
            raise errors.pop()
        recovered.set()

    task = asyncio.create_task(keep_running(work))
    await recovered.wait()
    task.cancel()
    assert "surprise" in caplog.text
