"""What a player's results add up to, and the export of all that is kept about them."""

from contextlib import suppress
from datetime import date

from canfield_race.community import challenges, groups, players
from canfield_race.community.results import shown
from canfield_race.engine.cards import CARDS
from canfield_race.race.results import head_to_head, personal_bests, score_of, streaks
from canfield_race.store.records import NoSuchRecord
from canfield_race.store.store import Store
from canfield_race.wire.http import Player
from canfield_race.wire.profile import Export, Profile, Rival

RIVALS = 20


async def profile(store: Store, player: Player, today: date) -> Profile:
    played = await store.histories.results(player.id)
    streak, best_streak = streaks((result.day for result in played if result.day), today)
    results = [result for result in played if not result.struck]
    met = sorted(head_to_head(results).items(), key=lambda pair: -pair[1].total())[:RIVALS]
    names = await store.players.names([rival for rival, _ in met])
    return Profile(
        player=player,
        streak=streak,
        best_streak=best_streak,
        rounds=len(results),
        wins=sum(result.won for result in results),
        completed=sum(result.cards == len(CARDS) for result in results),
        bankroll=sum(score_of(result).payout for result in results),
        bests=tuple(personal_bests(results)),
        rivals=tuple(
            Rival(player=rival, name=name, wins=s["wins"], ties=s["ties"], losses=s["losses"])
            for (rival, s), name in zip(met, names, strict=True)
            if name
        ),
    )


async def export(store: Store, player: Player, device: str, today: date) -> Export:
    records = []
    for record_id in await store.histories.records_naming(player.id):
        with suppress(NoSuchRecord):
            record = await shown(store, record_id, player.id)
            if any(run.player == player.id for run in record.runs):
                records.append(record)
    return Export(
        profile=await profile(store, player, today),
        devices=(await players.devices(store, player, device)).devices,
        groups=tuple(map(groups.summary, await groups.all_of(store, player.id))),
        challenges=await challenges.latest(store, player),
        results=tuple(await store.histories.results(player.id)),
        records=tuple(sorted(records, key=lambda record: -record.closed_at)),
    )
