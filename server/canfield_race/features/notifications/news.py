"""The job that says what happened, and the news that this comes to when the job runs.

A job holds only ids. So a ban, a strike, a cancelled night or a member's leaving all take effect
on a notice that is still waiting, and on one that is being tried again.
"""

from collections.abc import Collection
from datetime import date
from typing import Literal, NamedTuple

from canfield_race.features.deals.store import AttemptStore
from canfield_race.features.group_deals import service as group_deals
from canfield_race.features.group_deals.store import GroupDealStore
from canfield_race.features.groups.room import who_is_in
from canfield_race.features.groups.rules import Group, moment_of
from canfield_race.features.groups.store import GroupStore
from canfield_race.features.notifications.rules import DAY_MS, HOUR_MS, MINUTE_MS
from canfield_race.features.notifications.store import SenderStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.features.profiles.rules import total
from canfield_race.features.profiles.store import HistoryStore
from canfield_race.live.rooms import Rooms
from canfield_race.storage import Database, Job
from canfield_race.wire.notifications import NoticeKind

NIGHT_WARNING_MS = 15 * MINUTE_MS
DEAL_WARNING_MS = 3 * HOUR_MS


class Notice(Job, frozen=True, tag="notice"):
    event: Literal["came", "night", "posted", "closing", "played_deal", "played_daily", "tried"]
    group: str = ""
    subject: str = ""
    """A deal's id, a challenge's, a daily's date, or the sequence of a group's night."""
    by: str = ""
    retries: tuple[str, ...] = ()
    """The deliveries that have failed, if this job is only to try those again."""
    tries: int = 0


class News(NamedTuple):
    kind: NoticeKind
    topic: str
    """Nobody is told of one topic twice."""
    message: str
    """One of those in the web client's ``language/notices.ts``."""
    path: str
    audience: Collection[str]
    group: Group | None = None
    by: str = ""
    """The player whom the message names."""
    name: str = ""
    present: Collection[str] = ()
    """The players who are in the room that the news is about."""
    keep_ms: int = DAY_MS
    """How long it is worth delivering to a device that is off."""
    for_chat: str = ""
    """The message for the group's chat, if there is one."""


class Found(NamedTuple):
    news: News | None = None
    again_at: int | None = None
    """When the job must look for news again."""


def night_notice(group: Group) -> Notice | None:
    night = group.night
    return Notice("night", group.id, str(night.sequence)) if night and not night.cancelled else None


async def find_news(db: Database, rooms: Rooms, notice: Notice) -> Found:
    if notice.event == "tried":
        return Found(await _tried(db, notice.subject, notice.by))
    group = await GroupStore(db).get(notice.group)
    if group is None or (notice.by and notice.by not in group.members):
        return Found()
    match notice.event:
        case "came":
            return Found(await _gathering(db, rooms, group))
        case "night":
            return await _night(db, rooms, group, notice.subject)
        case "posted" | "closing":
            return await _waiting_deal(db, group, notice.subject, notice.event == "closing")
        case "played_deal":
            beaten = await group_deals.beaten_by(db, notice.subject, notice.by)
            played, _ = await AttemptStore(db).totals(notice.subject)
            return Found(_beaten(notice, group, "deal", f"/deals/{notice.subject}", beaten, played))
        case "played_daily":
            return Found(await _beaten_in_daily(db, notice, group))


async def _present(db: Database, rooms: Rooms, group: Group) -> list[str]:
    room = await who_is_in(db, rooms, group.room) if group.room else None
    return [each.player for each in room.people] if room else []


async def _gathering(db: Database, rooms: Rooms, group: Group) -> News | None:
    present = [each for each in await _present(db, rooms, group) if each in group.members]
    if not 0 < len(present) < len(group.members):
        return None
    topic, path = f"gathering {group.id}", f"/groups/{group.id}"
    news = News("gathering", topic, "gathering", path, group.members, group, present[0])
    return news._replace(present=present, keep_ms=10 * MINUTE_MS, for_chat="gathering")


async def _night(db: Database, rooms: Rooms, group: Group, sequence: str) -> Found:
    """A changed night has a job of its own. A weekly one keeps its job from week to week."""
    now, night = db.clock.now(), group.night
    start = night.upcoming(now) if night and str(night.sequence) == sequence else None
    if start is None:
        return Found()
    left = moment_of(start) - now
    if left > NIGHT_WARNING_MS:
        return Found(again_at=moment_of(start) - NIGHT_WARNING_MS)
    if left <= 0:
        return Found(again_at=now + HOUR_MS)
    topic, path = f"night {group.id} {moment_of(start)}", f"/groups/{group.id}"
    news = News("night", topic, "night", path, group.members, group, for_chat="night")
    present = await _present(db, rooms, group)
    return Found(news._replace(present=present, keep_ms=left + NIGHT_WARNING_MS), now + HOUR_MS)


async def _waiting_deal(db: Database, group: Group, deal_id: str, closing: bool) -> Found:
    deal, now = await GroupDealStore(db).get(deal_id), db.clock.now()
    if deal is None or deal.closed_at or now >= deal.ends_at:
        return Found()
    warn_at = deal.ends_at - min(DEAL_WARNING_MS, (deal.ends_at - deal.posted_at) // 4)
    if closing and now < warn_at:
        return Found(again_at=warn_at)
    message, by = ("deal_closing", "") if closing else ("deal_posted", deal.by)
    waiting = [each for each in await group_deals.yet_to_play(db, deal) if each != by]
    news = News("deal", f"{message} {deal_id}", message, f"/deals/{deal_id}", waiting, group, by)
    return Found(news._replace(keep_ms=deal.ends_at - now, for_chat=message) if waiting else None)


async def _beaten_in_daily(db: Database, notice: Notice, group: Group) -> News | None:
    days, orders = [date.fromisoformat(notice.subject)], {}
    for member, person in (await PlayerStore(db).look_up(group.members)).items():
        if person.active and (score := total(await HistoryStore(db).dailies(member, days))):
            orders[member] = score.order
    own = orders.get(notice.by)
    beaten = [member for member, order in orders.items() if own is not None and own < order]
    path = f"/daily/{notice.subject}?group={group.id}"
    return _beaten(notice, group, "daily", path, beaten, len(orders))


def _beaten(
    notice: Notice, group: Group, what: str, path: str, beaten: Collection[str], played: int
) -> News | None:
    """A player hears only of the first who beats them. The chat hears of each new leader."""
    audience = [each for each in beaten if each in group.members]
    news = News("beaten", f"beaten {notice.subject}", f"beaten_{what}", path, audience, group)
    leads = len(beaten) == played - 1
    return (
        news._replace(by=notice.by, for_chat=f"leads_{what}" if leads else "") if beaten else None
    )


async def _tried(db: Database, challenge_id: str, by: str) -> News | None:
    attempt = (await AttemptStore(db).listed_by(challenge_id, by)).get(by)
    if attempt is None:
        return None
    senders, topic = await SenderStore(db).of(challenge_id), f"tried {attempt.record}"
    message, path = f"challenge_{attempt.outcome}", f"/challenge/{challenge_id}"
    return News("challenge", topic, message, path, senders - {by}, by=by)
