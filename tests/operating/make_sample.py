"""Makes the sample of today's stored format. It runs only from scripts/sample."""

import json
from datetime import UTC, datetime
from typing import get_args

from canfield_race.features.admin import service as admin
from canfield_race.features.daily.store import EARLY_DAILIES
from canfield_race.features.notifications.store import Chat, ChatStore
from canfield_race.features.players.store import PLAYER
from canfield_race.live.store import NO_LOG, LogStore
from canfield_race.maintenance.backup import back_up
from canfield_race.room import codec, commands, events
from canfield_race.room.apply import apply
from canfield_race.room.room import BOT
from canfield_race.storage import keys
from canfield_race.storage.database import open_database
from canfield_race.storage.format import FORMAT_VERSION
from canfield_race.wire import from_client as say
from tests import moderating, stand_ins
from tests.clubs import Club
from tests.daily import play_daily
from tests.games import DECK, WINS, line_to
from tests.jobs import jobs_done
from tests.matches import Night
from tests.operating.backups import before_copying
from tests.operating.sample import FIXTURES, event_types, kinds_of_key, read

SAMPLE = FIXTURES / f"format-{FORMAT_VERSION}.jsonl"
RAINFALL_DECK, RAINFALL_LINE = WINS["rainfall"][0]


async def deal(seats, **options):
    await seats[0].send(say.Configure(**{"deck": DECK} | options))
    await seats[0].start()
    for seat in seats:
        await seat.phase("racing")


async def race(seats, **options):
    """The first seat is the host's, and wins. Returns the id of the record."""
    await deal(seats, **options)
    for behind, seat in enumerate(seats):
        await seat.play(*line_to(5 - behind))
        await seat.finish()
    for seat in seats:
        results = await seat.phase("results")
    return results.record


async def store_rare_events(db, ann, bob, cy):
    """Store the log of a room that is played by the pure rules, since these events take minutes."""
    night = Night(db, ann, bob, cy, rounds=3, teams=2, watch="live")
    night.do(commands.SetMembers({ann: 1520, bob: 1480}, frozenset({"barred"})))
    night.do(commands.CountWatchers("here", 2))
    night.do(commands.RenamePlayer(cy, "Cy"))
    night.say(cy, say.SitOut(id="once"))
    night.say(cy, say.Ready())
    night.say(ann, say.ConfigureSeat(player=bob, team=2, handicap=3))
    night.say(ann, say.AddBot())
    night.say(ann, say.Mute(player=cy))
    night.say(bob, say.Say(text="Good luck"))
    night.deal()
    night.say(bob, say.Here())
    night.play(ann, *line_to(3))
    night.finish(ann)
    night.wait(600)
    night.do(commands.Strike(night.room.match.played[0].record, ann, True))
    night.do(commands.Ban(bob, True))
    night.deal()
    night.play(ann, "d")
    night.say(ann, say.EndRound())
    night.finish(*(each for each in (ann, bob, cy) if each in night.room.round.runs))
    night.wait(12)
    night.say(ann, say.HoldPause())
    night.say(ann, say.EndMatch())
    night.say(ann, say.Remove(player=f"{BOT}1"))
    night.say(ann, say.Configure(unset={"rounds"}))
    night.do(commands.Ban(bob, False))
    night.join(bob)
    night.say(ann, say.HandOver(player=bob))
    night.supply()
    night.say(bob, say.Start())
    now, later = night.now, night.room.round.starts_at + 1
    for event in (events.Resumed(now), events.Postponed(now, later), events.ClockSet(now, 0, 0)):
        night.room = apply(night.room, event)
        night.log.append(event)
    for seat in night.room.present:
        night.drop(seat.player)
    night.wait(61)
    night.do(commands.Erase(cy))
    first = events.Snapshot(night.room.at, night.room)
    log = codec.encode([*night.log, first])
    await LogStore(db).append_all([LogStore(db).draft(night.room.code, NO_LOG, log)])
    return night.room


async def make_sample(outside, start_server, guest, stack):
    server = start_server(redis_url=outside.url)
    server.redis_url = outside.url
    db = await stack.enter_async_context(open_database(outside.url))
    ann, bob, cy, gone = [await guest(name, server) for name in ("Ann", "Bob", "Cy", "Gone")]
    today = datetime.now(UTC).date()

    async def sit(code, *clients):
        return [await stack.enter_async_context(client.join(code)) for client in clients]

    # A club with a night, dailies, a reaction, a deal, a closed season and a deleted member.
    club = await Club.of(ann, bob, gone)
    await club.ask("PATCH", guests_may_join=True)
    night = {"local_start": "2020-01-02T19:30", "time_zone": "Europe/London", "weekly": True}
    await club.ask("POST", "/night", **night)
    for cards, client in enumerate((gone, bob, ann), 3):
        await play_daily(server, client, cards)
    await jobs_done(outside.url)
    await club.ask("POST", f"/daily/{today}/reactions", player=bob.id, emoji="👏")
    code = await club.room()
    seats = await sit(code, ann, bob)
    async with gone.join(code) as third:
        team_round = await race([*seats, third], rounds=1, teams=2)
    await jobs_done(outside.url)
    posted = await club.ask("POST", "/deals", grade="random")
    for client in (ann, bob, gone):
        own_room = await client.request("POST", f"/api/deals/{posted['id']}/attempt")
        async with client.join(own_room["code"]) as seat:
            await seat.start()
            await seat.phase("racing")
            await seat.finish()
            await seat.phase("results")
    await jobs_done(outside.url)
    await club.close(1)
    await gone.request("DELETE", "/api/players/me")

    # A public race with a bot. Its winner's run becomes a challenge.
    public = await ann.create_room(public=True, bots=[{"strength": "regular"}])
    public_round = await race(await sit(public.code, ann, bob))
    await jobs_done(outside.url)
    challenge = await ann.request("POST", "/api/challenges", record=public_round, player=ann.id)
    attempt = await cy.request("POST", f"/api/challenges/{challenge['id']}/attempt")
    practice = await ann.create_room(practice=True, deck=DECK)
    for client, codes in ((cy, attempt["code"]), (ann, practice.code)):
        [seat] = await sit(codes, client)
        await seat.phase("racing")
        if client is ann:
            await ann.request("POST", f"/api/rooms/{codes}/hint")
        await seat.play(*line_to(6))
        await seat.finish()
        await seat.phase("results")
    await jobs_done(outside.url)
    await moderating.set_struck(db, bob.id, public_round, True)

    # The club's second match is in its last round.
    knockout = {"rounds": 2, "format": "knockout", "unset": {"teams"}}
    await race(seats, **knockout)
    await seats[0].send(say.Say(text="Last round"))
    await deal(seats, deck=RAINFALL_DECK, variant="rainfall")
    for seat in seats:
        await seat.play(*line_to(4, RAINFALL_LINE))
    await jobs_done(outside.url)

    # Cy is alone in his group, so a server that restores this never has anything to send.
    service, alone = await stack.enter_async_context(stand_ins.serving()), await Club.of(cy)
    await stand_ins.Phone(service).subscribe(cy)
    await ChatStore(db).save(alone.id, Chat(stand_ins.Chat(service).url, "JSON", "en", server.url))

    # Cy is an admin, who has made a link for Bob and has a report waiting.
    await admin.set_flag(db, cy.id, True)
    await cy.request("POST", f"/api/admin/players/{bob.id}/link")
    await bob.request("POST", "/api/reports", player=cy.id)

    await bob.request("PUT", "/api/players/me/emoji", emoji="🦊")
    key = await ann.request("POST", "/api/players/me/recovery-key")
    twin = await guest("Ann", server)
    await twin.request("POST", "/api/session", secret=key["key"], bring_along=True)
    outside.client.sadd(EARLY_DAILIES(), "2100-01-01")  # Only a fast clock deals a day early.
    rare_room = await store_rare_events(db, ann.id, bob.id, cy.id)

    matches = (await ann.request("GET", "/api/players/me/matches"))["matches"]
    paths = [
        *(f"players/me/{each}" for each in ("profile", "rounds", "practice", "matches")),
        *(f"records/{each}" for each in (team_round, public_round)),
        *(f"matches/{each['id']}" for each in matches),
        *(f"groups/{club.id}{each}" for each in ("", "/season", "/season?number=1")),
        *(f"daily/{today}/leaderboard?{each}" for each in ("span=week", f"group={club.id}")),
        f"daily/{today}/leaderboard?group={club.id}&span=month",
        f"daily/{today}/pacers",
        f"records/{public_round}/reviews/{ann.id}",
        f"challenges/{challenge['id']}",
        f"deals/{posted['id']}",
    ]
    answers = {f"/api/{path}": await ann.request("GET", f"/api/{path}") for path in paths}
    for answer in answers.values():  # These depend on the moment, or on who is connected.
        for name in ("now", "replays_since", "room"):
            answer.pop(name, None)

    async def fill_the_journal():
        await db.journal.note_close(rare_room, rare_room.round.deal.id)
        await db.journal.note_erasure(gone.id)

    before_copying(db, PLAYER, fill_the_journal)
    await back_up(db, SAMPLE)
    SAMPLE.chmod(0o644)
    facts = {
        "tokens": {"ann": ann.token, "bob": bob.token},
        "recovery_key": key["key"],
        "group": club.id,
        "room": code,
        "answers": answers,
    }
    SAMPLE.with_suffix(".facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")

    _, pieces = read(SAMPLE)
    backed_up = {kind.template for kind in keys.DECLARED if kind.backed_up}
    assert backed_up - {kind.template for kind in kinds_of_key(pieces)} == set()
    assert event_types(pieces) == {each.__struct_config__.tag for each in get_args(events.Event)}
