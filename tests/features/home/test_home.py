"""What the home page is told of a player's groups."""

from canfield_race.storage import open_database
from tests import moderating
from tests.daily import form_group, play_daily


def home(client, group=None):
    return client.request("GET", f"/api/home?group={group['id']}" if group else "/api/home")


def names(people):
    return [each["name"] for each in people]


async def test_home_has_every_groups_room_and_night_and_the_news_of_one(guest):
    ann, bob, cat = [await guest(name) for name in ("Ann", "Bob", "Cat")]
    assert [(await home(ann))[part] for part in ("groups", "news")] == [[], None]
    pair, family = await form_group(bob, ann, name="Duo"), await form_group(ann, bob, cat)
    night = {"local_start": "2020-01-02T19:30", "time_zone": "UTC", "weekly": True}
    await bob.request("POST", f"/api/groups/{pair['id']}/night", **night)

    async with bob.join((await bob.request("POST", f"/api/groups/{pair['id']}/room"))["code"]):
        club, duo = (await home(ann))["groups"]
    assert (club["room"], club["night"]) == (None, None)
    assert (names(duo["room"]["people"]), duo["night"]["weekly"]) == (["Bob"], True)

    deal = await bob.request("POST", f"/api/groups/{pair['id']}/deals")
    assert [each["id"] for each in (await home(ann))["deals"]] == [deal["id"]]
    assert (await home(cat))["deals"] == []

    empty = {"places": [], "played": 0, "aftermath": None, "deal": None, "last_week": None}
    assert (await home(ann))["news"] == {"group": family["id"], **empty}
    assert (await home(ann, pair))["news"]["group"] == pair["id"]
    assert (await home(cat, pair))["news"]["group"] == family["id"]


async def test_whoever_beat_a_member_afterwards_is_named_until_their_next_daily(server_at, guest):
    server = server_at("2031-01-05T12:00Z")  # A Sunday.
    ann, bob, cat, dan, eve = [
        await guest(name, on=server) for name in ("Ann", "Bob", "Cat", "Dan", "Eve")
    ]
    group = await form_group(ann, bob, cat, dan, eve)
    for who, cards in ((bob, 6), (ann, 2), (cat, 4), (dan, 1), (eve, 3)):
        await play_daily(server, who, cards)
    reactions = f"/api/groups/{group['id']}/daily/today/reactions"
    await dan.request("POST", reactions, player=ann.id, emoji="🔥")

    news = (await home(ann))["news"]
    assert (names(news["places"]), news["played"]) == (["Bob", "Cat", "Eve", "Ann"], 5)
    assert names(news["aftermath"]["beaten_by"]) == ["Eve", "Cat"]
    assert news["aftermath"]["reactions"] == [{"emoji": "🔥", "count": 1, "names": ["Dan"]}]

    server.set_clock("2031-01-06T00:05Z")  # A run from Sunday could still be going.
    monday = (await home(ann))["news"]
    assert monday == news | {"places": [], "played": 0}
    server.set_clock("2031-01-06T12:00Z")
    assert names((await home(ann))["news"]["last_week"]["winners"]) == ["Bob"]

    async with open_database(server.redis_url) as db:
        await moderating.set_banned(db, eve.id, True)
    assert names((await home(ann))["news"]["aftermath"]["beaten_by"]) == ["Cat"]
    await play_daily(server, ann, 1)
    fresh = {"day": "2031-01-06", "beaten_by": [], "reactions": []}
    assert (await home(ann))["news"]["aftermath"] == fresh
