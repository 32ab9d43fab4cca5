"""Three members who are never online together play a week of dailies and deals."""

import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from canfield_race.features.notifications.service import WORDS
from tests.admins import make_admin
from tests.clubs import Club
from tests.stand_ins import Chat, Phone

TOKYO, BERLIN, LOS_ANGELES = "Asia/Tokyo", "Europe/Berlin", "America/Los_Angeles"
DAYS = "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"


def on(day, time, zone):
    monday = datetime.fromisoformat(f"2031-01-06T{time}").replace(tzinfo=ZoneInfo(zone))
    return monday + timedelta(DAYS.index(day))


def said(language, *notices):
    words = json.loads(WORDS.read_bytes())
    parts = (notice.partition(" ") for notice in notices)
    return [words[message][language].replace("{name}", name) for message, _, name in parts]


async def test_a_week_in_three_zones_ends_with_the_right_streaks_season_and_notices(
    calendar_at, guest, service
):
    time = await calendar_at(
        on("Mon", "01:00", LOS_ANGELES).isoformat(), daily_timezone=LOS_ANGELES
    )
    ann, ben, chie = [await guest(name, time.server) for name in ("Ann", "Ben", "Chie")]
    zones = {ann: LOS_ANGELES, ben: BERLIN, chie: TOKYO}
    club, chat = await Club.of(ann, ben, chie), Chat(service)
    anns, bens, chies = [
        await Phone(service).subscribe(*each) for each in ((ann, "en"), (ben, "de"), (chie, "fr"))
    ]
    await chie.request("PATCH", "/api/players/me/options", language="ja")
    await make_admin(time.server, ann.id)
    await ann.request("PUT", f"/api/admin/groups/{club.id}/announcements", url=chat.url)
    night = {"local_start": "2031-01-04T12:00", "time_zone": LOS_ANGELES, "weekly": True}
    await club.ask("POST", "/night", **night)
    deals = []

    async def evening(day, who, daily, *, posts=False, deal=0):
        """The numbers are the cards that they send up."""
        await time.go_to(on(day, "20:00", zones[who]))
        await time.play(who, "/api/daily", daily)
        if posts:
            deals.append(f"/api/deals/{(await club.ask('POST', '/deals', who))['id']}")
        if deal:
            await time.play(who, deals[-1], deal)

    await evening("Mon", chie, 1)
    await evening("Mon", ben, 2)
    await evening("Mon", ann, 3)  # Chie has heard that she was beaten, and doesn't hear it again.
    await evening("Tue", chie, 2)
    await evening("Tue", ben, 1)
    await evening("Tue", ann, 1, posts=True, deal=2)
    await evening("Wed", chie, 2, deal=3)
    await evening("Wed", ann, 1)
    await evening("Thu", ben, 2)
    await time.go_to(on("Thu", "17:30", LOS_ANGELES))  # The deal closes without Ben.
    await evening("Thu", ann, 1)
    await evening("Fri", chie, 2)
    await evening("Fri", ben, 1, posts=True, deal=2)
    await evening("Fri", ann, 1, deal=3)
    await evening("Sat", ben, 2)
    await time.go_to(on("Sat", "11:50", LOS_ANGELES))
    await evening("Sat", ann, 1)
    await evening("Sun", chie, 2, deal=4)
    await evening("Sun", ben, 1)
    await evening("Sun", ann, 1)

    # Ben missed Wednesday. Chie missed Thursday, and then Saturday, which was one too many.
    streaks = [(await each.request("GET", "/api/daily"))["streak"] for each in (ann, ben, chie)]
    assert streaks == [7, 6, 1]
    season = await club.season()
    assert season["matches"] == 2
    table = [(row["name"], row["points"]) for row in season["table"]]
    assert table == [("Chie", 5), ("Ann", 3), ("Ben", 1)]

    assert anns.texts == [
        "Chie beat you on a deal.",
        "Ben has posted a deal to play.",
        "Game night starts soon.",
        "Chie beat you on a deal.",
    ]
    assert bens.texts == said(
        "de", "beaten_daily Ann", "deal_posted Ann", "deal_closing", "beaten_deal Ann", "night"
    )
    assert chies.texts == said(
        "ja", "beaten_daily Ben", "deal_posted Ann", "deal_posted Ben", "night"
    )
    assert [message["path"] for message in anns.messages[:2]] == [
        path.removeprefix("/api") for path in deals
    ]
    posts = said(
        "en",
        *("leads_daily Ben", "leads_daily Ann", "deal_posted Ann", "leads_deal Chie"),
        *("deal_closing", "deal_posted Ben", "leads_deal Ann", "night", "leads_deal Chie"),
    )
    assert chat.posts == [f"🃏 Tea · {each}\n{time.server.url}/groups/{club.id}" for each in posts]
