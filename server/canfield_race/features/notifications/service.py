"""Subscribing a device or a chat, and the job that tells them the news."""

import asyncio
import json
from contextlib import suppress
from functools import cache, partial
from itertools import compress
from pathlib import Path
from urllib.parse import urlsplit

from msgspec.structs import replace

from canfield_race.features.groups import service as groups
from canfield_race.features.groups.room import who_is_in
from canfield_race.features.groups.rules import Group
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.notifications import chat, push, rules
from canfield_race.features.notifications.news import News, Notice, find_news, night_notice
from canfield_race.features.notifications.rules import Known
from canfield_race.features.notifications.store import (
    KNOWN_TO_CHAT,
    KNOWN_TO_PLAYER,
    PUSHES,
    Chat,
    ChatStore,
    FailureStore,
    KnownStore,
    Pushes,
    PushStore,
    Subscription,
)
from canfield_race.features.players.store import Account, PlayerStore
from canfield_race.features.players.visit_store import VisitStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database, Unavailable
from canfield_race.wire import notifications as wire
from canfield_race.wire.errors import Refusal
from canfield_race.wire.text import inline

WORDS = Path(__file__).parents[2] / "web" / "notices.json"
"""The web client's build makes this file, from the catalogues that the pages use."""

LOOK_PRECISION_MS = 10_000

CHAT = "chat"
"""Among a notice's ``retries``, this stands for the group's chat. A device is its fingerprint."""


async def subscribe(
    db: Database, player_id: str, device: str, new: wire.NewSubscription, origin: str
) -> None:
    if not rules.is_push_service(new.endpoint):
        raise Refusal("bad_request", "This browser's push service is unknown.", case="push_service")
    contact = f"https://{urlsplit(origin).hostname}"
    to = Subscription(new.endpoint, new.keys.p256dh, new.keys.auth, new.language, contact)
    if not await asyncio.to_thread(push.has_usable_keys, to):
        raise Refusal("bad_request", "This subscription's keys are not valid.", case="push_keys")
    account = await PlayerStore(db).get(player_id)

    def add(pushes: Pushes) -> None:
        pushes.devices = {
            each: old
            for each, old in pushes.devices.items()
            if account and each in account.devices and old.endpoint != to.endpoint
        } | {device: to}

    await PushStore(db).change(player_id, add)
    await PlayerStore(db).update(player_id, seen=db.clock.now())
    await PlayerStore(db).update_expiry(player_id)
    for group in await groups.all_of(db, player_id):
        await plan_night(db, group)


async def note_look(db: Database, account: Account) -> None:
    """For a player who can be notified, every request counts as being seen."""
    player_id, now = account.player.id, db.clock.now()
    with suppress(Unavailable):
        if now - account.seen > LOOK_PRECISION_MS and await db.keyspace.has(PUSHES(player_id)):
            await PlayerStore(db).update(player_id, seen=now)


async def set_chat(db: Database, group: Group, new: wire.NewAnnouncements, origin: str) -> str:
    """Returns the name of the chat's service."""
    url = new.url.strip()
    if not (service := await chat.service_at(url)):
        raise Refusal("bad_request", "That is not the address of a chat.", case="chat")
    await ChatStore(db).save(group.id, Chat(url, service, new.language, origin))
    await plan_night(db, group)
    return service


async def plan_night(db: Database, group: Group) -> None:
    """Queue the reminder of the group's night, unless it is queued already."""
    if notice := night_notice(group):
        await db.jobs.add(notice)


async def failures(db: Database) -> list[wire.DeliveryFailure]:
    found = []
    for way, failure in (await FailureStore(db).all()).items():
        group, its_chat = await GroupStore(db).get(way), await ChatStore(db).get(way)
        if group or not its_chat:
            found.append(
                wire.DeliveryFailure(
                    service=its_chat.service if its_chat else way,
                    group=group.id if group else None,
                    group_name=group.name if group else None,
                    at=failure.at,
                    tries=failure.tries,
                    status=failure.status,
                )
            )
    return sorted(found, key=lambda each: -each.at)


async def tell(db: Database, rooms: Rooms, notice: Notice) -> int | None:
    """Deliver a notice. Failed deliveries get a job of their own, which finds the news afresh."""
    news, again_at = await find_news(db, rooms, notice)
    if news and news.by:
        by = await PlayerStore(db).person(news.by)
        news = news._replace(name=by.name) if by.active else None
    if news:
        deliveries = (_tell_player(db, rooms, notice, news, each) for each in news.audience)
        failed = await asyncio.gather(_tell_chat(db, notice, news), *deliveries)
        retries = tuple(each for some in failed for each in some)
        if retries and notice.tries < len(rules.RETRY_AFTER_S):
            at = db.clock.steady() + 1000 * rules.RETRY_AFTER_S[notice.tries]
            await db.jobs.add(replace(notice, at=at, retries=retries, tries=notice.tries + 1))
            keys = KNOWN_TO_CHAT(notice.group), *map(KNOWN_TO_PLAYER, news.audience)
            await asyncio.gather(*(_settle(db, key, notice) for key in compress(keys, failed)))
    if again_at is None or notice.retries:
        return None
    # Looking each hour follows a change of the clock, and ends a job that is no longer needed.
    return db.clock.steady() + min(again_at - db.clock.now(), rules.HOUR_MS)


async def _tell_player(
    db: Database, rooms: Rooms, notice: Notice, news: News, player_id: str
) -> list[str]:
    """Returns the devices that are worth another try."""
    pushes = await PushStore(db).get(player_id)
    account = await PlayerStore(db).get(player_id) if pushes.devices else None
    if account is None or account.banned or news.kind in pushes.off:
        return []
    looking = (
        player_id in news.present
        or db.clock.now() - account.seen < rules.LOOKING_MS
        or await _is_racing(db, rooms, player_id)
    )
    devices = pushes.devices.keys() & account.devices.keys()
    if notice.retries:
        devices &= set(() if looking else notice.retries)
    elif not await _claim(db, KNOWN_TO_PLAYER(player_id), notice, news, send=not looking):
        return []

    async def fails(device: str) -> bool:
        to, chosen = pushes.devices[device], account.options(device).language
        language = chosen if chosen and chosen != "browser" else to.language
        return await _push(db, player_id, to, news, language)

    failed = await asyncio.gather(*map(fails, devices))
    if not any(failed):
        await _settle(db, KNOWN_TO_PLAYER(player_id), notice)
    return [device for device, again in zip(devices, failed, strict=True) if again]


async def _is_racing(db: Database, rooms: Rooms, player_id: str) -> bool:
    for code in await VisitStore(db).codes(player_id, latest=1):
        if (room := await who_is_in(db, rooms, code)) and room.phase == "racing":
            return any(each.player == player_id for each in room.people)
    return False


async def _push(db: Database, player_id: str, to: Subscription, news: News, language: str) -> bool:
    """Returns whether it is worth another try."""
    words = partial(rules.worded, await asyncio.to_thread(_words), language)
    title = inline(news.group.name) if news.group else words("challenge", "")
    body = words(news.message, inline(news.name))
    message = push.Message(title, body, news.path, push.tag_of(f"{player_id} {news.topic}"))
    key = await PushStore(db).key(push.new_key)
    status = await push.send(key, to, message, news.keep_ms // 1000)

    def drop(pushes: Pushes) -> None:
        pushes.devices = {device: each for device, each in pushes.devices.items() if each != to}

    service = urlsplit(to.endpoint).hostname or ""
    if status in (404, 410):
        await PushStore(db).change(player_id, drop)
    elif status and 200 <= status < 300:
        await FailureStore(db).clear(service)
    else:
        await FailureStore(db).note(service, status)
    return rules.is_worth_retrying(status)


async def _tell_chat(db: Database, notice: Notice, news: News) -> list[str]:
    if not (news.group and news.for_chat and (to := await ChatStore(db).get(news.group.id))):
        return []
    group = news.group
    if news.kind == "beaten":  # The lead can change hands several times.
        news = news._replace(topic=push.tag_of(f"{news.topic} {news.by}"))
    if notice.retries:
        if CHAT not in notice.retries:
            return []
    elif not await _claim(db, KNOWN_TO_CHAT(group.id), notice, news, send=True):
        return []
    name, words = inline(rules.harmless(news.name)), await asyncio.to_thread(_words)
    body = rules.worded(words, to.language, news.for_chat, name)
    link = f"{await db.address.last_shared() or to.origin}/groups/{group.id}"
    # A name at the start of a line could still begin a list.
    if await chat.post(to.url, f"🃏 {inline(rules.harmless(group.name))} · {body}\n{link}"):
        await _settle(db, KNOWN_TO_CHAT(group.id), notice)
        await FailureStore(db).clear(group.id)
        return []
    await FailureStore(db).note(group.id, None)
    return [CHAT]


async def _claim(db: Database, key: str, notice: Notice, news: News, *, send: bool) -> bool:
    """Note that a player or a chat has this news. Only one job is ever told to send it.

    That job is told so on each run until it has called ``_settle``, so a crash loses nothing.
    """
    job, now, claimed = _name_of(notice), db.clock.now(), False

    def noted(known: dict[str, Known]) -> dict[str, Known]:
        nonlocal claimed
        topic = news.topic
        if news.kind == "gathering":
            topic = rules.gathering_topic(known, topic, now)
        owed = send and rules.admits(known, news.kind, now)
        known = {topic: Known(now, owed, job if owed else "")} | rules.still_known(known, now)
        claimed = send and known[topic].owed_by == job
        return known

    await KnownStore(db).change(key, noted)
    return claimed


async def _settle(db: Database, key: str, notice: Notice) -> None:
    """Note that this job has delivered the news, or has queued another try."""
    job = _name_of(notice)

    def settled(known: dict[str, Known]) -> dict[str, Known]:
        return known | {
            topic: each._replace(owed_by="") for topic, each in known.items() if each.owed_by == job
        }

    await KnownStore(db).change(key, settled)


def _name_of(notice: Notice) -> str:
    return push.tag_of(repr(notice))


@cache
def _words() -> dict[str, dict[str, str]]:
    words: dict[str, dict[str, str]] = json.loads(WORDS.read_bytes())
    return words
