"""What the sweep calls. A GET route needs only values for its parameters, and the rest a scene."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack
from typing import Any

from stores import NAMES, RECENT_DAYS, id_of
from timing import Caller, parameters

from canfield_race.features.groups.store import GroupStore
from canfield_race.wire import limits

PASSPHRASE = "sweep"
ENOUGH_MS = 3000
"""A route that has taken so long in all is asked no more."""
ZONES = "UTC", "Europe/Berlin", "America/Sao_Paulo", "Asia/Tokyo", "Australia/Lord_Howe"
ME, ADMIN = "/api/players/me", "/api/admin/players/{player_id}"
GROUP, SEAT = "/api/groups/{group_id}", "SOCKET /ws/rooms/{code}"

Scene = Callable[[Caller], Awaitable[None]]


async def read(call: Caller, route: str, queries: Iterable[str]) -> None:
    """Each value is picked afresh, and half of the requests are a veteran's."""
    store, dice = call.store, call.dice
    veteran, club = store.veterans[0], await GroupStore(call.db).get(store.clubs[0])
    assert club
    for _ in range(call.times):
        if sum(span.ms for span in call.spans[route]) > ENOUGH_MS:
            break
        who = veteran if "/admin" in route or dice.random() < 0.5 else dice.choice(store.members)
        record = dice.choice([store.big_record, dice.choice(store.races)])
        choices: dict[str, Any] = {
            "calendar": [club.calendar_of(who)],
            "challenge_id": [store.challenge],
            "code": [call.room["code"]],
            "day": [store.today, dice.choice(store.days)],
            "deal_id": [store.open_deal, store.closed_deal],
            "group": store.clubs,
            "group_id": [club.id, dice.choice(store.clubs)],
            "invitation": [f"{club.id}-{club.invitation}"],
            "limit": [1, 20, limits.PAGE_ROWS],
            "match_id": [store.big_match, dice.choice(store.matches)],
            "number": [1],
            "offset": [0, dice.randrange(len(store.races))],
            "place": ["players", "groups"],
            "player_id": [veteran, dice.choice(store.players)],
            "q": [dice.choice(NAMES), dice.choice(NAMES)[:2], dice.choice(store.players)[:6]],
            "record_id": [record],
            "watch_code": [call.room["watch_code"]],
            "zone": ZONES,
        }
        if "/reviews/" in route:
            choices["player_id"] = store.veterans
        if route.endswith("/race"):
            choices |= {"day": store.days[2:RECENT_DAYS], "deal_id": [store.closed_deal]}
        asked = [*parameters(route), *(q for q in queries if q in choices and dice.random() < 0.7)]
        values = {name: dice.choice(choices[name]) for name in asked}
        if "span" in queries:
            values["span"] = dice.choice(
                ["day", "week", "month", "all"][: 4 if "group" in values else 2]
            )
        await call.ask(route, who, **values)


async def guest(call: Caller) -> str:
    made = await call.ask("POST /api/players", None, {"passphrase": PASSPHRASE})
    call.tokens[made["id"]] = made["token"]
    return str(made["id"])


async def first_admin(call: Caller) -> None:
    [secret] = re.findall(r"/first-admin#(\w+)", call.server.log.read_text())
    await call.ask("POST /api/first-admin", call.store.veterans[0], {"secret": secret})


async def big_room(call: Caller) -> None:
    """A match that is all but full, whose players send every command."""
    players = call.store.crowd[: limits.SEATS - 2]
    options = {"grade": "random", "rounds": 3, "public": True}
    call.room = codes = await call.ask("POST /api/rooms", players[0], options)
    async with AsyncExitStack() as stack:
        host, *others = seats = [
            await stack.enter_async_context(
                call.connect(SEAT, who, code=codes["code"], changes="true")
            )
            for who in players
        ]
        for who, seat in list(zip(players[1:], others, strict=True))[: call.times // 3 + 1]:
            await seat.send("ping")
            await seat.send("say", text=call.dice.choice(NAMES) * 10)
            await seat.send("react", emoji="👏")
            await seat.send("rename", name=call.dice.choice(NAMES))
            await seat.send("sit_out")
            await seat.send("ready")
            await host.send("configure", time_limit=call.dice.randrange(600, 3600))
            await host.send("configure_seat", player=who, handicap=call.dice.randrange(10))
            await host.send("mute", player=who)
            await host.send("hand_over", player=who)
            await seat.send("hand_over", player=players[0])
        await host.send("add_bot")
        await host.send("remove", player="bot-1")
        dealt = host.next_with('"phase":"racing"')
        await host.send("start")
        await dealt
        for who, seat in zip(players, seats, strict=True):
            await seat.send("here")
            await seat.send("moves", round=1, seq=0, moves=["d"] * call.dice.randint(1, 20))
            watching = {"watch_code": codes["watch_code"], "changes": "true"}
            await stack.enter_async_context(
                call.connect("SOCKET /ws/watch/{watch_code}", who, **watching)
            )
        await host.send("end_round")
        for seat in seats:
            await seat.send("finish", round=1)
        await host.send("hold")
        await host.send("play_on")
        await host.send("end_match")
        await others[-1].send("leave")
        await call.ask(
            "POST /api/watch/{watch_code}/join", await guest(call), watch_code=codes["watch_code"]
        )
        await call.jobs_done("a big round's close")


async def crowds(call: Caller) -> None:
    """A hundred players open the same thing in the same moment."""
    store = call.store
    record, club = {"record_id": store.big_record}, {"group_id": store.clubs[0]}
    for route, values in {
        "/match/{match_id}": {"match_id": store.big_match},
        "/api/matches/{match_id}": {"match_id": store.big_match},
        "/api/matches/{match_id}.csv": {"match_id": store.big_match},
        "/replay/{record_id}": record,
        "/api/records/{record_id}": record,
        "/api/records/{record_id}/reviews/{player_id}": record | {"player_id": store.crowd[-1]},
        "/api/rooms/{code}/rounds/{number}": {"code": call.room["code"], "number": 1},
        GROUP: club,
        f"{GROUP}/season": club,
        GROUP + "/daily/{day}/race": club | {"day": store.days[2]},
        "/api/deals/{deal_id}": {"deal_id": store.open_deal},
        "/api/daily/{day}/leaderboard": {"day": "today", "group": store.clubs[0], "span": "all"},
        "/api/challenges/{challenge_id}": {"challenge_id": store.challenge},
        "/api/home": {},
    }.items():
        await call.all_at_once(f"GET {route}", **values)


async def reviews(call: Caller) -> None:
    """More different reviews are asked for than the queue holds."""
    route, record = "GET /api/records/{record_id}/reviews/{player_id}", call.store.big_record
    await asyncio.gather(
        *(
            call.ask(route, who, record_id=record, player_id=who, refusal="busy")
            for who in call.store.crowd[: call.times]
        )
    )


async def open_boards(call: Caller) -> None:
    """A daily is played while up to 1,000 have the public board open, and the club its own."""
    store, who = call.store, await guest(call)
    async with AsyncExitStack() as stack:
        codes = await call.ask("POST /api/daily/attempt", who)
        seat = await stack.enter_async_context(call.connect(SEAT, who, code=codes["code"]))
        dealt = seat.next_with('"phase":"racing"')
        await seat.send("start")
        for member in store.members:
            await stack.enter_async_context(
                call.connect("SOCKET /ws/daily", member, group=store.clubs[0])
            )
        readers = [
            await stack.enter_async_context(call.connect("SOCKET /ws/daily", reader))
            for reader in store.signed_in
        ]
        await dealt
        await seat.send("moves", round=1, seq=0, moves=["d"])
        shown = [reader.next_with(f'"total":{len(store.on_the_board) + 1},') for reader in readers]
        with call.timing("crowd: a result reaches every open board"):
            await seat.send("finish", round=1)
            await asyncio.gather(*shown)


async def accounts(call: Caller) -> None:
    for _ in range(call.times // 3 + 1):
        who = await guest(call)
        await call.ask(f"PATCH {ME}", who, {"name": call.dice.choice(NAMES)})
        await call.ask(f"PUT {ME}/emoji", who, {"emoji": call.dice.choice("🦊🐙🌵")})
        await call.ask(f"PATCH {ME}/options", who, {})
        await call.ask(f"PATCH {ME}/notifications", who, {"off": ["night"]})
        # The server takes only the real push services, so this times a refusal.
        keys = {"p256dh": "", "auth": ""}
        subscription = {"endpoint": "https://127.0.0.1/push", "keys": keys}
        await call.ask(f"PUT {ME}/subscription", who, subscription, refusal="bad_request")
        await call.ask(f"DELETE {ME}/subscription", who)
        await call.ask(f"POST {ME}/recovery-key", who)
        key = await call.ask(f"POST {ME}/recovery-key/draft", who)
        await call.ask(f"POST {ME}/recovery-key/confirm", who, key)
        link = await call.ask(f"POST {ME}/link-code", who)
        await call.ask("POST /api/session", None, {"secret": link["code"]})
        devices = (await call.ask(f"GET {ME}/devices", who))["devices"]
        [other] = [each["id"] for each in devices if not each["current"]]
        await call.ask(f"DELETE {ME}/devices/{{device_id}}", who, device_id=other)
        await call.ask(f"DELETE {ME}", who)


async def games(call: Caller) -> None:
    """Each way to a room but the daily's."""
    store, dice = call.store, call.dice
    for who in store.members[: call.times // 3 + 1]:
        await call.ask("POST /api/quick", who)
        run = {
            "record": dice.choice([store.big_record, *store.races[:2]]),
            "player": store.veterans[0],
        }
        challenge = await call.ask("POST /api/challenges", who, run)
        await call.ask(
            "POST /api/challenges/{challenge_id}/attempt", who, challenge_id=challenge["id"]
        )
        await call.ask(
            f"POST {GROUP}/room", who, group_id=dice.choice([store.clubs[0], *store.clubs])
        )
    for who in store.veterans:
        await call.ask("POST /api/deals/{deal_id}/attempt", who, deal_id=store.open_deal)
        await call.ask("POST /api/deals/{deal_id}/return-match", who, deal_id=store.closed_deal)
        await call.ask(f"POST {GROUP}/deals", who, {"grade": "random"}, group_id=store.clubs[-1])
    resume = {"record": store.races[0], "player": store.veterans[0], "seq": 20}
    code = (await call.ask("POST /api/rooms", who, {"practice": True, "resume": resume}))["code"]
    async with call.connect(SEAT, who, code=code) as seat:
        await seat.send("here")
        await call.ask("POST /api/rooms/{code}/hint", who, code=code)


async def clubs(call: Caller) -> None:
    """The club's last place is taken and given up again and again."""
    store, dice, owner = call.store, call.dice, call.store.veterans[0]
    club, last = {"group_id": store.clubs[0]}, store.members[-1]
    code = (await call.ask(f"POST {GROUP}/room", owner, **club))["code"]
    await call.ask(f"PATCH {GROUP}", owner, {"guests_may_join": True}, **club)
    leave = f"DELETE {GROUP}/members/{{player_id}}"
    for _ in range(call.times // 6 + 1):
        heir = dice.choice(store.members[1:-1])
        night = {"local_start": "2020-01-02T19:30", "time_zone": dice.choice(ZONES), "weekly": True}
        await call.ask(f"DELETE {GROUP}/night", owner, **club)
        await call.ask(f"POST {GROUP}/night", owner, night, **club)
        await call.ask(f"POST {GROUP}/calendar", owner, **club)
        await call.ask(f"POST {GROUP}/owner", owner, {"player": heir}, **club)
        await call.ask("POST /api/admin/groups/{group_id}/owner", owner, {"player": owner}, **club)
        reaction = {"player": heir, "emoji": "👏"}
        await call.ask(
            f"POST {GROUP}/daily/{{day}}/reactions", owner, reaction, day="today", **club
        )
        await call.ask(leave, last, player_id=last, **club)
        async with call.connect(SEAT, last, code=code):
            await call.ask("POST /api/rooms/{code}/group", last, code=code)
            await call.ask("GET /api/rooms/{code}/group", last, code=code)
        await call.ask(leave, last, player_id=last, **club)
        invitation = (await call.ask(f"POST {GROUP}/invitation", owner, **club))["invitation"]
        await call.ask("POST /api/invitations/{invitation}", last, invitation=invitation)
        # Nothing happens in this group, so nothing is posted to its chat.
        new = {
            "group_id": (await call.ask("POST /api/groups", await guest(call), {"name": "New"}))[
                "id"
            ]
        }
        chat = "/api/admin/groups/{group_id}/announcements"
        await call.ask(f"PUT {chat}", owner, {"url": f"json{call.server.url[4:]}/chat"}, **new)
        await call.ask(f"DELETE {chat}", owner, **new)
    number = (await call.ask(f"GET {GROUP}/season", owner, **club))["number"]
    await call.ask(f"POST {GROUP}/season/close", owner, {"number": number}, **club)
    await call.jobs_done("closing a season")


async def backups(call: Caller) -> None:
    """The server has been making one since it started."""
    admin = call.store.veterans[0]
    with call.timing("jobs: a backup"):
        await call.ask("POST /api/admin/backups", admin)
        while (status := (await call.ask("GET /api/admin/server", admin))["backups"])["running"]:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    if status["trouble"]:
        raise RuntimeError(json.dumps(status))
    await call.ask("GET /api/admin/backups/latest", admin)


async def exports(call: Caller) -> None:
    await call.ask(f"GET {ME}/export", call.store.veterans[0])


async def moderation(call: Caller) -> None:
    """What an admin does to a long-time member, and to the second veteran."""
    store, (admin, veteran) = call.store, call.store.veterans
    for who in store.members[2:][: call.times // 3 + 1]:
        await call.ask("POST /api/reports", who, {"player": veteran})
        await call.ask("POST /api/reports", who, {"player": veteran, "record": id_of(veteran, 1)})
        report = (await call.ask("GET /api/admin/reports", admin))["reports"][0]["id"]
        await call.ask("DELETE /api/admin/reports/{report_id}", admin, report_id=report)
        await call.ask(f"POST {ADMIN}/link", admin, player_id=who)
        await call.ask(
            f"POST {ADMIN}/name", admin, {"name": call.dice.choice(NAMES)}, player_id=who
        )
        for method in ("POST", "DELETE"):
            await call.ask(f"{method} {ADMIN}/admin", admin, player_id=who)
    for method in ("POST", "DELETE"):
        for result in (store.days[-1], store.races[0]):
            strike = f"{method} {ADMIN}/results/{{result}}/strike"
            await call.ask(strike, admin, player_id=veteran, result=result)
        await call.ask(f"{method} {ADMIN}/ban", admin, player_id=veteran)
    await call.jobs_done("strikes and bans")


async def departures(call: Caller) -> None:
    """Long-time members are merged and deleted, and so is the second veteran."""
    (admin, veteran), (gone, merged, into) = call.store.veterans, call.store.members[2:5]
    await call.ask(f"POST {ADMIN}/merge", admin, {"into": into}, player_id=merged)
    await call.ask(f"DELETE {ADMIN}", admin, player_id=gone)
    await call.ask(f"DELETE {ME}", veteran)
    await call.jobs_done("a merge and two deletions")


async def door(call: Caller) -> None:
    for way in ("invitations", "passphrase"):
        await call.ask(f"DELETE /api/admin/door/{way}", call.store.veterans[0])


BEFORE_READS: tuple[Scene, ...] = first_admin, backups, big_room
AFTER_READS: tuple[Scene, ...] = (
    *(crowds, reviews, open_boards, accounts, games, clubs),
    *(exports, moderation, departures, door),
)
NEEDED = first_admin, big_room
"""The other calls depend on these."""
READ_IN_SCENES = {
    f"GET {ME}/export",
    "GET /api/admin/backups/latest",
    "GET /api/rooms/{code}/group",
}


def command_lines(call: Caller) -> dict[str, list[object]]:
    """The words that follow each command's name. They are run in this order."""
    folder, store = call.server.data_dir, call.store
    data, (one, other) = ["--data-dir", folder], store.members[5:7]
    return {
        "deal": [call.dice.random()],
        "solve": ["--seed", call.dice.random(), "--seconds", min(1, store.scale)],
        "verify": [folder / "record.json"],
        "admin find": [f"{call.dice.choice(NAMES)} 12", *data],
        "admin grant": [one, *data],
        "admin rename": [one, "Someone New", *data],
        "admin link": ["Someone New", *data],
        "admin strike": [one, store.days[1], *data],
        "admin merge": [store.players[-1], other, *data],
        "admin ban": [other, *data],
        "backup": [folder / "backup.jsonl.gz", *data],
        "restore": [folder / "backup.jsonl.gz", "--data-dir", folder / "restored"],
    }
