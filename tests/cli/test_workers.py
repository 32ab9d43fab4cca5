import inspect
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import psutil
import pytest
import uvicorn
from packaging.requirements import Requirement

from canfield_race.api.transport import workers
from canfield_race.api.transport.http_connection import HttpConnection
from canfield_race.api.transport.socket_connection import SocketConnection
from tests.servers import environment, health_is
from tests.sockets import until


async def test_a_worker_that_dies_while_redis_is_away_is_replaced(outside, start_server, guest):
    server = start_server("--workers=2", redis_url=outside.url)
    await until(lambda: outside.client.pubsub_numsub("idle")[0][1] == 2)

    async def kill_redis_and_a_worker(times):
        outside.kill()
        children = psutil.Process(server.process.pid).children()
        oldest = min(
            (child for child in children if "spawn_main" in " ".join(child.cmdline())),
            key=psutil.Process.create_time,
        )
        oldest.kill()
        await until(lambda: len(server.logged("A worker is waiting for Redis")) == times)

    await kill_redis_and_a_worker(1)
    await health_is(server, 503)
    outside.start()
    await until(lambda: outside.client.pubsub_numsub("idle")[0][1] == 2)
    assert (await guest(on=server)).id
    [death] = server.logged("A worker died, and was replaced")
    assert death["status"] == -signal.SIGKILL

    await kill_redis_and_a_worker(2)
    server.stop()
    assert server.process.returncode == 0


def test_workers_that_cannot_start_make_the_server_exit_with_an_error(tmp_path):
    script = tmp_path / "broken.py"
    script.write_text(
        "from canfield_race.api import app\n"
        "from canfield_race.cli import main\n"
        "app.running = None\n"
        "if __name__ == '__main__': main()\n"
    )
    words = [sys.executable, script, "serve", "--workers=2", "--port=0", f"--data-dir={tmp_path}"]
    done = subprocess.run(words, env=environment(), capture_output=True, text=True, timeout=60)
    assert (done.returncode, "A worker failed to start" in done.stderr) == (1, True)


def test_uvicorn_is_held_to_the_release_whose_private_classes_are_extended():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    [allowed] = (
        r.specifier for r in map(Requirement, project["dependencies"]) if r.name == "uvicorn"
    )
    major, minor, *_ = uvicorn.__version__.split(".")
    assert (uvicorn.__version__ in allowed, f"{major}.{int(minor) + 1}" in allowed) == (True, False)
    not_overriding = [
        name
        for ours in (HttpConnection, SocketConnection, workers._Supervisor)
        for name in vars(ours)
        if not (name.startswith("_") or hasattr(ours.__base__, name))
    ]
    # A slot holds an attribute that uvicorn sets on each instance.
    source = inspect.getsource(SocketConnection.__base__)
    slots = [name for name in SocketConnection.__slots__ if re.search(rf"self\.{name}\b", source)]
    own = [name for name in not_overriding if name not in slots]
    assert own == ["read_frames", "write_text", "unsent_bytes"]


@pytest.mark.parametrize("ours", [HttpConnection, SocketConnection, workers._Supervisor])
def test_uvicorn_still_has_each_attribute_that_its_subclass_uses(ours):
    def attributes(cls):
        return set(re.findall(r"self\.([a-z]\w*)", inspect.getsource(cls))) | set(dir(cls))

    deleted = {"request", "response"} if ours is SocketConnection else set()
    used = attributes(ours) - set(vars(ours)) | deleted
    assert used - attributes(ours.__base__) == set()
