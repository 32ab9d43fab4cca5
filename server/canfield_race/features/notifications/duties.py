"""Turning results into notices, and keeping subscriptions with their players."""

from urllib.parse import urlsplit

from canfield_race.features.challenges.store import CHALLENGE, ChallengeStore
from canfield_race.features.duties import Credit, Cutoff, Exporter, Sections, nothing
from canfield_race.features.group_deals.store import GroupDealStore
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.notifications import service as notifications
from canfield_race.features.notifications.news import Notice
from canfield_race.features.notifications.store import (
    SENDERS,
    ChatStore,
    Pushes,
    PushStore,
    SenderStore,
)
from canfield_race.features.players.store import PlayerStore
from canfield_race.storage import Database
from canfield_race.wire.notifications import OwnNotifications


async def credit(db: Database, part: Credit) -> None:
    if part.result is None or part.result.repeat:
        return
    if part.challenge:
        await db.jobs.add(Notice("tried", subject=part.challenge, by=part.player))
    elif part.record.deal and (deal := await GroupDealStore(db).get(part.record.deal)):
        await db.jobs.add(Notice("played_deal", deal.group, part.record.deal, part.player))
    elif part.result.day:
        for group_id in await GroupStore(db).ids_of(part.player):
            await db.jobs.add(Notice("played_daily", group_id, str(part.result.day), part.player))


async def export(db: Database, exporter: Exporter) -> Sections:
    """Whoever had an endpoint and its keys could push to the device, so only its host is given."""
    pushes = await PushStore(db).get(exporter.player.id)
    services = tuple(urlsplit(each.endpoint).netloc for each in pushes.devices.values())
    return {"notifications": OwnNotifications(off=pushes.off, services=services)}


async def merge(db: Database, old: str, into: str) -> None:
    theirs = await PushStore(db).get(old)

    def join(own: Pushes) -> None:
        own.devices, own.off = theirs.devices | own.devices, tuple(sorted({*theirs.off, *own.off}))

    await PushStore(db).change(into, join)
    await PlayerStore(db).update_expiry(into)
    await PushStore(db).delete(old)
    for challenge_id in await ChallengeStore(db).latest(into):  # The lists are merged already.
        if old in await SenderStore(db).of(challenge_id):
            await SenderStore(db).add(challenge_id, into)
            await SenderStore(db).remove(challenge_id, old)


async def erase(db: Database, player_id: str, _alias: str) -> None:
    await PushStore(db).delete(player_id)
    for challenge_id in await ChallengeStore(db).latest(player_id):
        await SenderStore(db).remove(challenge_id, player_id)


async def prune(db: Database, _cutoff: Cutoff) -> None:
    for group_id in await ChatStore(db).groups():
        if await GroupStore(db).get(group_id) is None:
            await ChatStore(db).remove(group_id)
    await db.keyspace.delete_orphans(SENDERS, CHALLENGE)


round_closed = rename = ban = strike = nothing

JOBS = {Notice: notifications.tell}
