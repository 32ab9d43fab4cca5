"""Two servers and their Redis, and all that can be done to them and to a client's link."""

import asyncio
import random
import signal
import time
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime

from canfield_race.storage.clock import CLOCK
from tests import timewarp
from tests.faults.proxy import Proxy
from tests.redises import RedisServer
from tests.servers import Server
from tests.sockets import until

UNLIMITED = "1000000/hour"
MINUTE_S, DAY_S = 60, 24 * 3600


class Stage:
    """A fault returns when the service is whole again."""

    def __init__(self, redis, servers, redis_links, dial):
        self.redis, self.servers, self._redis_links, self._dial = redis, servers, redis_links, dial
        self._skipped_s = 0
        self.clock_errors_s = [0]
        """How far ahead of the true time Redis's clock has been, and lastly how far it is now."""

    def now(self):
        """The true time, in which an outage took as long as it is said to have."""
        return time.time() + self._skipped_s

    def step_clock(self, by_s):
        self.clock_errors_s.append(self.clock_errors_s[-1] + by_s)
        self._move_redis_on(by_s)

    async def set_clock(self, by_s):
        """Step the clock, and wait until a server has noticed."""
        skew = self.redis.client.hget(CLOCK(), "skew")
        self.step_clock(by_s)
        await until(lambda: self.redis.client.hget(CLOCK(), "skew") != skew)
        await asyncio.sleep(1.5)  # The other server notices, and the rooms follow.

    async def outage(self, seconds, gracefully=False):
        async with self.all_down(gracefully):
            self._skipped_s += seconds
            self._move_redis_on(seconds)

    @asynccontextmanager
    async def all_down(self, gracefully):
        ending = (server.stop if gracefully else server.kill for server in self.servers)
        await asyncio.gather(*map(_to_the_end, ending))
        yield
        await asyncio.gather(*(_to_the_end(server.start) for server in self.servers))

    async def restart(self, server):
        await _to_the_end(server.stop)
        await _to_the_end(server.start)

    def _move_redis_on(self, seconds):
        """The servers read another time from Redis, and its keys expire as if it were so."""
        timewarp.step(self._dial, self._skipped_s + self.clock_errors_s[-1])
        timewarp.age_keys(self.redis.client, seconds)

    async def nudge_clock(self, dice):
        """By some minutes, and always toward the true time, so that the day stays the same."""
        minutes = dice.randint(1, 30)
        await self.set_clock(minutes * MINUTE_S * (-1 if self.clock_errors_s[-1] >= 0 else 1))

    async def kill_both_servers(self, dice):
        await self.outage(dice.randint(0, 3 * MINUTE_S))

    async def kill_server(self, dice):
        server = dice.choice(self.servers)
        server.kill()
        await _to_the_end(server.start)

    async def kill_redis(self, dice):
        self.redis.kill()
        await asyncio.sleep(dice.uniform(0, 1.5))
        await _to_the_end(self.redis.start)

    async def restart_in_turn(self, dice):
        for server in dice.sample(self.servers, len(self.servers)):
            await self.restart(server)

    async def freeze_server(self, dice):
        with frozen(dice.choice(self.servers).process):
            await asyncio.sleep(_a_while(dice))

    async def freeze_redis(self, dice):
        with frozen(self.redis.process):
            await asyncio.sleep(_a_while(dice))

    async def stall_redis(self, dice):
        """Longer than a call's timeout, and short enough that rooms hold on to their moves."""
        with frozen(self.redis.process):
            await asyncio.sleep(3)

    async def cut_redis_reply(self, dice):
        first, second = self._redis_links
        with first.cutting_replies(b'"moved"'), second.cutting_replies(b'"moved"'):
            await _until_one_is_cut(first, second)

    async def drop_subscriptions(self, dice):
        await until(lambda: self.redis.client.client_kill_filter(_type="pubsub"))


async def cut_client_reply(link, dice):
    with link.cutting_replies(b""):
        await _until_one_is_cut(link)


async def silence_client(link, dice):
    with link.silenced():
        await asyncio.sleep(_a_while(dice))


async def stall_client(link, dice):
    with link.stalled():
        await asyncio.sleep(_a_while(dice))


SERVICE_FAULTS = (
    Stage.kill_server,
    Stage.kill_redis,
    Stage.restart_in_turn,
    Stage.freeze_server,
    Stage.freeze_redis,
    Stage.stall_redis,
    Stage.cut_redis_reply,
    Stage.drop_subscriptions,
    Stage.nudge_clock,
    Stage.kill_both_servers,
)
LINK_FAULTS = (cut_client_reply, silence_client, stall_client)


@asynccontextmanager
async def staged(folder, **server_options):
    redis = RedisServer(folder, appendfsync="always").start()
    async with Proxy(lambda: redis.port) as first, Proxy(lambda: redis.port) as second:
        dial = folder / "dial"
        settings = {
            "dial": dial,
            "new_players_limit": UNLIMITED,
            "new_rooms_limit": UNLIMITED,
            "daily_timezone": f"Etc/GMT{datetime.now(UTC).hour - 12:+}",  # Far from its midnight.
        }
        servers = [
            Server(folder, redis_url=f"redis://127.0.0.1:{link.port}", **settings | server_options)
            for link in (first, second)
        ]
        try:
            await asyncio.gather(*(_to_the_end(server.start) for server in servers))
            yield Stage(redis, servers, (first, second), dial)
        finally:
            for process in (*servers, redis):
                process.kill()


def any_server(stage, seed):
    """A client's link, which like a load balancer lands on either server."""
    dice = random.Random(seed)
    return Proxy(lambda: dice.choice(stage.servers).port)


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def _a_while(dice):
    """Mostly a hiccup, and sometimes longer than every timeout."""
    return dice.uniform(4, 5) if dice.random() < 0.2 else dice.uniform(0.2, 1.5)


async def _until_one_is_cut(*links):
    before = sum(link.replies_cut for link in links)
    await until(lambda: sum(link.replies_cut for link in links) > before)


async def _to_the_end(action):
    """Even if the run is cancelled, so that no process starts after the others were ended."""
    doing = asyncio.ensure_future(asyncio.to_thread(action))
    try:
        await asyncio.shield(doing)
    finally:
        await doing
