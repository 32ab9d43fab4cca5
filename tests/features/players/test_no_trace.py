"""A player uses every feature, takes a new name and deletes themselves. Nothing may be left.

A new feature is covered as it is, since ``tour`` finds its routes and commands by itself.
"""

import asyncio
import gzip
import json

import pytest

from canfield_race.features.admin import service as admin
from canfield_race.features.challenges.store import CHALLENGE
from canfield_race.features.players.merge_store import MERGES
from canfield_race.features.records.store import RECORD
from canfield_race.maintenance.backup import back_up
from canfield_race.storage import keys
from canfield_race.storage.database import open_database
from tests import stand_ins
from tests.features.players.tour import STRANGER, Tour
from tests.jobs import jobs_done
from tests.unpacking import layers

FIRST_NAME, SECOND_NAME, ADDRESS = "Zebulonia", "Quixotina", "203.0.113.77"

EMOJI = "🦩"

NO_PLAYERS_DOING = {"daily:early", "{format}:steps"}
"""Only a wrong clock and a migration write these."""


def holding(places, *words):
    """Each place that holds one of the words, with that word."""
    return {
        (place, word)
        for place, data in places
        for layer in layers(data)
        for word in words
        if word.encode() in layer
    }


async def lines_of_backup(db, path):
    await back_up(db, path)
    lines = gzip.decompress(path.read_bytes()).splitlines()
    return [(json.loads(line).get("key", "the file"), line) for line in lines]


async def none_left(search):
    """Logs are trimmed, and lists are refreshed, a moment after the jobs are done."""
    for _ in range(10):
        if not (found := await search()):
            return
        await asyncio.sleep(0.5)
    pytest.fail("\n".join(f"{place} holds {word}" for place, word in sorted(found)))


@pytest.mark.timeout(400)
async def test_a_player_who_used_everything_leaves_no_trace(
    start_redis, start_server, stack, tmp_path
):
    redis = start_redis(notify_keyspace_events="EA")
    writes = stack.enter_context(redis.client.pubsub(ignore_subscribe_messages=True))
    writes.psubscribe("__keyevent@0__:*")
    limits = {"failed_lookups_limit": "100000/hour", "trusted_proxies": "127.0.0.1"}
    tour = Tour(start_server(redis_url=redis.url, **limits).url)
    await stack.enter_async_context(tour.http)
    db = await stack.enter_async_context(open_database(redis.url))
    eve, ann = await tour.arrive(FIRST_NAME, ADDRESS), await tour.arrive("Ann", "203.0.113.1")

    async def in_backup(*words):
        await jobs_done(redis.url)
        return holding(await lines_of_backup(db, tmp_path / "backup.jsonl.gz"), *words)

    async def in_answers(*words):
        answers = await asyncio.gather(*map(tour.read_everything, (ann, mum, STRANGER)))
        return holding([pair for each in answers for pair in each.items()], *words)

    mum = await tour.arrive("Mum", "203.0.113.2")
    tour.visitors.remove(mum)  # On the tour, an admin would ban the others.
    tour.known["player"].remove(mum.id)
    await admin.set_flag(db, mum.id, True)
    for by, about in ((mum, eve), (eve, ann)):  # Eve is an admin for a while.
        await tour.ask(mum, "POST", f"/api/admin/players/{by.id}/admin")
        (await tour.ask(by, "POST", f"/api/admin/players/{about.id}/link")).raise_for_status()
    await tour.ask(mum, "DELETE", f"/api/admin/players/{eve.id}/admin")

    await asyncio.gather(tour.dare(eve), tour.dare(ann))
    await tour.use_everything()
    service = await stack.enter_async_context(stand_ins.serving())
    for each in (eve, ann):
        phone = stand_ins.Phone(service).subscription
        (await tour.ask(each, "PUT", "/api/players/me/subscription", phone)).raise_for_status()
    chat = f"/api/admin/groups/{tour.known['group'][0]}/announcements"
    (await tour.ask(mum, "PUT", chat, {"url": stand_ins.Chat(service).url})).raise_for_status()
    await tour.read_everything(eve)
    await tour.send_every_command(eve, about=ann)
    await tour.leave_rooms_unvisited(eve)
    assert any(RECORD.matches(key) for key, _ in await in_backup(eve.id))
    assert any(url.endswith(".xlsx") for url, _ in await in_answers(FIRST_NAME))

    (await tour.ask(eve, "PATCH", "/api/players/me", {"name": SECOND_NAME})).raise_for_status()
    await none_left(lambda: in_backup(FIRST_NAME, ADDRESS))
    await none_left(lambda: in_answers(FIRST_NAME, ADDRESS))

    (await tour.ask(eve, "PUT", "/api/players/me/emoji", {"emoji": EMOJI})).raise_for_status()
    await tour.send_every_command(ann, about=eve)
    await tour.remove(ann, eve)
    (await tour.ask(eve, "DELETE", "/api/players/me")).raise_for_status()
    await none_left(lambda: in_backup(FIRST_NAME, SECOND_NAME, EMOJI, eve.id, ADDRESS))
    tour.known["player"].remove(eve.id)
    await none_left(lambda: in_answers(FIRST_NAME, SECOND_NAME, EMOJI, eve.id, ADDRESS))

    # Ann has used everything too. After a merge, her id is kept only to lead to the new one.
    heir = await tour.arrive("Heir", "203.0.113.3")
    merge = f"/api/admin/players/{ann.id}/merge"
    (await tour.ask(mum, "POST", merge, {"into": heir.id})).raise_for_status()

    async def not_moved():
        found = await in_backup(ann.id)
        return {pair for pair in found if not (pair[0] == MERGES() or CHALLENGE.matches(pair[0]))}

    await none_left(not_moved)
    (await tour.ask(ann, "DELETE", "/api/players/me")).raise_for_status()
    await none_left(lambda: in_backup(ann.id, heir.id))

    written = set()
    while write := writes.get_message(timeout=0.1) or writes.get_message(timeout=0.1):
        written.add(write["data"])
    unused = {kind.template for kind in keys.DECLARED if kind.backed_up}
    unused -= {kind.template for kind in map(keys.kind_of, written) if kind}
    assert unused <= NO_PLAYERS_DOING, "Teach the tour to use whatever writes these."
