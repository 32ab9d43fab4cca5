import gc
import os
from contextlib import AsyncExitStack, suppress
from functools import partial
from itertools import chain, groupby, islice
from operator import attrgetter

import pytest
from hypothesis import settings
from redis.asyncio import Redis

from canfield_client import Client
from canfield_race.storage.database import open_database
from tests import timewarp
from tests.redises import RedisServer
from tests.servers import PASSPHRASE, SITE_NAME, Server, serving

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# At the default of 700, a worker spends much of its time searching its own modules for cycles.
gc.set_threshold(20_000)

# The suite's processes wake each other all the time. Linux lets a batch process finish its turn
# first, which saves a tenth of the CPU. Servers and browsers inherit this.
with suppress(AttributeError, OSError):
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))

LONG_TESTS = (
    "tests/browser/test_access.py",
    "tests/browser/test_engines.py",
    "tests/browser/test_upgrade.py",
    "tests/faults/test_harness.py",
    "tests/features/players/test_no_trace.py",
    "tests/test_benchmarks.py",
    "tests/test_install.py",
)
BUSY_TESTS = tuple(f"tests/{each}/" for each in ("engine", "fuzz", "room", "solver", "web", "wire"))
"""These hardly ever wait."""


def pytest_collection_modifyitems(items):
    """Order the workers' equal shares so that no core is idle, least of all at the end.

    Each begins with long tests, goes on to whole files from every folder, and ends with busy ones.
    """
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    long = [item for item in items if item.nodeid.startswith(LONG_TESTS)]
    busy = iter([item for item in items if item.nodeid.startswith(BUSY_TESTS)])
    others = (item for item in items if not item.nodeid.startswith(LONG_TESTS + BUSY_TESTS))
    files = [list(file) for _, file in groupby(others, attrgetter("path"))]
    files.sort(key=lambda file: file[0].path.name)
    ordered = []
    for worker in range(workers):
        share = (len(items) - len(ordered)) // (workers - worker)
        first = [*long[worker::workers], *chain(*files[worker::workers])]
        ordered += [*first, *islice(busy, max(share - len(first), 0))]
    items[:] = [*ordered, *busy]


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _shared_deals(tmp_path_factory, worker_id):
    base = tmp_path_factory.getbasetemp()
    Server.deals = (base if worker_id == "master" else base.parent) / "deals"
    Server.deals.mkdir(exist_ok=True)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server on its private Redis, for the tests that need no settings of their own."""
    with serving(tmp_path_factory.mktemp("data"), new_players_limit="100000/hour") as server:
        yield server


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """One private server with a name of its own. It must never print or log its passphrase."""
    settings = {"passphrase": PASSPHRASE, "site_name": SITE_NAME}
    with serving(tmp_path_factory.mktemp("data"), **settings) as server:
        yield server
    assert "kitchen" not in (server.greeting + server.log).lower()


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a server for this test alone. Options are arguments, and settings are keywords."""
    servers = []

    def start(*options, data_dir=None, **settings):
        servers.append(Server(data_dir or tmp_path_factory.mktemp("data"), *options, **settings))
        return servers[-1].start()

    yield start
    for server in reversed(servers):
        server.stop()
    assert not [server.errors for server in servers if "Traceback" in server.errors]


@pytest.fixture
def start_redis(tmp_path_factory):
    """Starts an outside Redis. Ask for it before ``start_server``, so that it stops last."""
    started = []

    def start(**config):
        started.append(RedisServer(tmp_path_factory.mktemp("redis"), **config))
        return started[-1].start()

    yield start
    for redis in started:
        redis.kill()


@pytest.fixture
def outside(start_redis):
    """An outside Redis that a ``kill -9`` costs nothing."""
    return start_redis(appendfsync="always")


@pytest.fixture
def on(outside, start_server):
    """A server on ``outside``."""
    return start_server(redis_url=outside.url)


@pytest.fixture
def server_at(start_server, tmp_path):
    """Starts a server whose clock shows this ISO time. Its ``set_clock`` turns it to another."""

    def start(moment, *options, **settings):
        dial = tmp_path / "dial"
        timewarp.turn(dial, moment)
        server = start_server(*options, dial=dial, **settings)
        server.set_clock = partial(timewarp.turn, dial)
        return server

    return start


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def guest(request, stack):
    """Makes a client that is a new player, on the shared server unless given another."""

    async def new_guest(name=None, on=None, bot=False):
        url = (on or request.getfixturevalue("server")).url
        client = await stack.enter_async_context(Client(url))
        client.id = (await client.become_guest(name, bot=bot)).id
        return client

    return new_guest


@pytest.fixture
def room(guest, stack):
    """Makes a room with a connected seat for each name. The first is the host."""

    async def new_room(*names, on=None, **options):
        clients = [await guest(name, on) for name in names]
        codes = await clients[0].create_room(**options)
        seats = [await stack.enter_async_context(client.join(codes.code)) for client in clients]
        for seat, client in zip(seats, clients, strict=True):
            seat.client, seat.id, seat.code = client, client.id, codes.code
        return seats

    return new_room


@pytest.fixture
def race(room):
    """Like ``room``, once the cards are dealt."""

    async def new_race(*names, **options):
        seats = await room(*names, **options)
        if not options.get("practice"):
            await seats[0].start()
        for seat in seats:
            await seat.phase("racing")
        return seats

    return new_race


@pytest.fixture
async def db(server):
    async with open_database(server.redis_url) as db:
        yield db


@pytest.fixture
async def redis(server):
    """The shared server's Redis, to see what is really stored."""
    async with Redis.from_url(server.redis_url, decode_responses=True) as redis:
        yield redis
