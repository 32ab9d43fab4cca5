"""Posting results to the public boards, and keeping those in step with their players."""

import asyncio
from collections.abc import Iterable
from datetime import date
from functools import partial

from canfield_race.features.daily.store import BoardChanges
from canfield_race.features.deals.service import copy_latest
from canfield_race.features.duties import Credit, Cutoff, Exporter, Sections, nothing
from canfield_race.features.groups import service as groups
from canfield_race.features.leaderboards.rivals import whole_profile
from canfield_race.features.leaderboards.rules import Span, stored_spans
from canfield_race.features.leaderboards.store import BOARD, DEPARTED, BoardStore, ReactionStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.rules import total
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.live.rooms import Rooms
from canfield_race.room.scoring import Score
from canfield_race.storage import Database, in_batches
from canfield_race.wire.profiles import Result

BOARDS_AT_ONCE = 50


async def repost(db: Database, player_id: str, days: Iterable[date]) -> None:
    """Make the public boards for these days and their weeks agree with the player's results."""

    async def copy(span: Span) -> None:
        post = partial(BoardStore(db).post, span, player_id)
        await copy_latest(partial(_public_score, db, player_id, span), post)

    await in_batches(copy, list(stored_spans(days)), BOARDS_AT_ONCE)


async def _public_score(db: Database, player_id: str, span: Span) -> Score | None:
    person, results = await asyncio.gather(
        PlayerStore(db).person(player_id), HistoryStore(db).dailies(player_id, span.days)
    )
    if person.banned or person.bot:
        return None
    return total(result for result in results if result and not result.too_quick)


async def credit(db: Database, part: Credit) -> None:
    if part.result and part.result.day:
        if part.result.too_quick:
            await PlayerStore(db).update(part.player, program_dailies=1)
        await repost(db, part.player, [part.result.day])
        await BoardChanges(db).announce(part.player)


async def export(db: Database, exporter: Exporter) -> Sections:
    profile = await whole_profile(db, exporter.player, exporter.today)
    return {"profile": profile, "reactions": ReactionStore(db).all_by(exporter.player.id)}


async def rename(db: Database, player_id: str) -> None:
    has_played = bool(await HistoryStore(db).days_played(player_id))
    await BoardChanges(db).announce(player_id, public=has_played)


async def ban(db: Database, player_id: str) -> None:
    days = await HistoryStore(db).days_played(player_id)
    await repost(db, player_id, days)
    await BoardChanges(db).announce(player_id, public=bool(days))


async def strike(db: Database, _rooms: Rooms, player_id: str, result: Result) -> None:
    if result.day:
        await repost(db, player_id, [result.day])
        await BoardChanges(db).announce(player_id)


async def merge(db: Database, old: str, into: str) -> None:
    """The results have moved already. A reaction to what is now one's own result goes."""
    history, reactions = HistoryStore(db), ReactionStore(db)
    days = await history.days_played(into)
    dailies = list(filter(None, await history.dailies(into, days)))
    if any(result.too_quick for result in dailies):
        await PlayerStore(db).update(into, program_dailies=1)
    spans = list(stored_spans(days))
    await in_batches(lambda span: BoardStore(db).post(span, old, None), spans, BOARDS_AT_ONCE)
    await repost(db, into, days)
    own = {result.record for result in dailies}
    given = [each for who in (old, into) async for batch in reactions.all_by(who) for each in batch]
    latest = {(each.day, each.group, each.record): each.emoji for each in given}
    for (day, group_id, record_id), emoji in latest.items():
        await reactions.set(into, day, group_id, record_id, None if record_id in own else emoji)
    await reactions.delete(old)
    await BoardChanges(db).announce()


async def erase(db: Database, player_id: str, alias: str) -> None:
    """A group's boards count programs' runs too, so a member's scores are copied for those."""
    boards, history = BoardStore(db), HistoryStore(db)
    in_groups = bool(await groups.all_of(db, player_id))

    async def leave(span: Span) -> None:
        if in_groups and (score := total(await history.dailies(player_id, span.days))):
            await boards.post_departed(span, alias, score)
        await boards.anonymise(span, player_id, alias)

    spans = list(stored_spans(await history.days_played(player_id)))
    await in_batches(leave, spans, BOARDS_AT_ONCE)
    await ReactionStore(db).delete(player_id)
    await BoardChanges(db).announce()


async def prune(db: Database, cutoff: Cutoff) -> None:
    for kind in (BOARD, DEPARTED):
        async for name in db.keyspace.names(kind):
            if date.fromisoformat(kind.parts(name)[0]) < cutoff.day:
                await db.keyspace.delete(name)
    async for player_id in PlayerStore(db).everyone():
        await ReactionStore(db).remove_before(player_id, cutoff.day)
    await BoardChanges(db).announce()


round_closed = nothing
