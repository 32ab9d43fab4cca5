"""A group and its game night, and the changes that can be made to them.

These classes are stored, so a new field needs a default.
"""

import hmac
from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from canfield_race.room.room import Room, RoomSettings
from canfield_race.wire import groups as wire
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal

NIGHT_LENGTH = timedelta(hours=3)
"""How long a night counts as on, and how long it is in a calendar."""

FURTHEST_YEARS = 2

_NIGHT_MS = NIGHT_LENGTH // timedelta(milliseconds=1)

_FURTHEST_MS = FURTHEST_YEARS * 366 * 86_400_000

_WEEK = timedelta(weeks=1)


@dataclass(frozen=True, slots=True)
class Night:
    first: datetime
    """The first night's date and time on the clocks of ``time_zone``."""
    time_zone: str
    weekly: bool
    cancelled: bool = False
    """A cancelled night is kept, so that calendars can be told of it."""
    sequence: int = 0
    """How often the group's night has changed. Calendars keep the version with the highest."""

    def upcoming(self, now: int) -> datetime | None:
        """The night that is on or comes next, on its zone's clocks. None if there are no more.

        A weekly night keeps its time of day. As in iCalendar, a time that the clocks skip is read
        by the offset before the change, and a time that happens twice is the first of the two.
        """
        if self.cancelled:
            return None
        start = self.first.replace(tzinfo=ZoneInfo(self.time_zone))
        if self.weekly:
            local_now = datetime.fromtimestamp(now / 1000, start.tzinfo)
            start += max(0, (local_now - start) // _WEEK - 1) * _WEEK
        while moment_of(start) + _NIGHT_MS <= now:
            if not self.weekly:
                return None
            start += _WEEK
        return start

    def shown(self, now: int) -> wire.GameNight | None:
        if (start := self.upcoming(now)) is None:
            return None
        return wire.GameNight(
            starts_at=moment_of(start),
            ends_at=moment_of(start) + _NIGHT_MS,
            local_start=start.replace(tzinfo=None),
            time_zone=self.time_zone,
            weekly=self.weekly,
        )


def moment_of(start: datetime) -> int:
    return int(start.timestamp()) * 1000


@dataclass(frozen=True, slots=True, order=True)
class MemberPace:
    at: int
    """When the member's latest round in the group's room closed."""
    ms_a_move: int


@dataclass(frozen=True, slots=True)
class Group:
    id: str
    name: str
    invitation: str
    members: tuple[str, ...]
    """In order of joining."""
    removed: tuple[str, ...] = ()
    room: str | None = None
    """The code of the group's latest room, which may have expired."""
    settings: RoomSettings | None = None
    """Those of the last round that was played in its room. The next room starts with them."""
    guests_may_join: bool = False
    night: Night | None = None
    calendar: str | None = None
    """The secret behind its calendar's addresses. It has none until a night is first set."""
    departed: tuple[str, ...] = ()
    """The aliases of members who deleted themselves. Their rows stay on the group's boards."""
    created_at: int = 0
    """It is 0 for a group that was made before this was kept."""
    passed_to: str | None = None
    """The member who owns the group, if that is not simply its oldest."""
    inviter: str | None = None
    """Who made the invitation. For a group from before this was kept, see ``invited_by``."""
    generation: int = 0
    """The server's generation of invitations when this one was made."""
    paces: dict[str, MemberPace] = field(default_factory=dict)
    """The group's next room takes these, so that even its first round can have head starts."""

    @property
    def owner(self) -> str:
        return self.passed_to or self.members[0]

    @property
    def invited_by(self) -> str:
        return self.inviter or self.members[0]

    @property
    def on_boards(self) -> tuple[str, ...]:
        return self.members + self.departed

    def calendar_of(self, member: str) -> str | None:
        """Each member has an address of their own, so that it can end when they leave."""
        if self.calendar is None:
            return None
        secret = hmac.digest(self.calendar.encode(), member.encode(), "sha256")
        return f"{self.id}-{secret[:12].hex()}"

    def check_owner(self, player_id: str) -> None:
        if self.owner != player_id:
            raise Refusal("not_owner", "Only the group's owner can do that.")

    def check_member(self, player_id: str) -> None:
        if player_id not in self.members:
            raise Refusal("no_such_player", "They are not in this group.", case="not_member")

    def with_member(self, player_id: str) -> "Group":
        if player_id in self.members:
            return self
        if player_id in self.removed:
            raise Refusal("removed", "The owner removed you from this group.", case="group")
        if len(self.members) >= limits.GROUP_MEMBERS:
            raise Refusal(
                "group_full",
                f"A group has at most {limits.GROUP_MEMBERS} members.",
                limit=limits.GROUP_MEMBERS,
            )
        return replace(self, members=(*self.members, player_id))

    def without(self, player_id: str) -> "Group":
        return replace(
            self,
            members=tuple(member for member in self.members if member != player_id),
            passed_to=None if self.passed_to == player_id else self.passed_to,
            inviter=self.invited_by,
            paces={member: pace for member, pace in self.paces.items() if member != player_id},
        )

    def after_round(self, room: Room, at: int) -> "Group":
        """The group with the settings of its room, and the paces of the members who raced."""
        paced = [who for who in self.members if who in room.paces and room.run_of(who)]
        paces = {member: MemberPace(at, room.paces[member]) for member in paced}
        return replace(self, settings=room.settings, paces=self.paces | paces)

    def with_merge(self, old: str, into: str) -> "Group":
        """The earlier place stands. So does a membership, since owners remove duplicates.

        Of two paces, the later stands.
        """
        oldest_first = sorted(self.paces.items(), key=lambda entry: entry[1])
        members = tuple(dict.fromkeys(into if each == old else each for each in self.members))
        removed = dict.fromkeys(into if each == old else each for each in self.removed)
        return replace(
            self,
            members=members,
            removed=tuple(each for each in removed if each not in members),
            passed_to=into if self.passed_to == old else self.passed_to,
            inviter=into if self.inviter == old else self.inviter,
            paces={into if each == old else each: pace for each, pace in oldest_first},
        )

    def with_access_of(
        self, later: "Group", current_id: Callable[[str], str], deleted: Container[str]
    ) -> "Group":
        """This group from a backup, with the secrets, owner and departures that it had later.

        Merged and deleted members keep their places, since the restore runs those duties next.
        """
        now = {member: current_id(member) for member in self.members}
        stayed = tuple(each for member in later.members for each in now if now[each] == member)
        to_erase = tuple(member for member in self.members if member in deleted)
        members = tuple(dict.fromkeys(stayed + to_erase)) if stayed else self.members
        night = self.night
        if night and later.night and night != later.night:  # Calendars keep the highest sequence.
            night = replace(night, sequence=later.night.sequence + 1)
        return replace(
            later,
            members=members,
            passed_to=next((each for each in members if now[each] == later.passed_to), None),
            departed=self.departed,
            name=self.name,
            night=night,
            room=self.room,
            settings=self.settings,
            paces={member: pace for member, pace in self.paces.items() if member in members},
        )

    def with_invitation(self, secret: str, generation: int) -> "Group":
        """The old link stops working, and whoever was removed may use the new one."""
        return replace(
            self, invitation=secret, inviter=self.owner, generation=generation, removed=()
        )

    def with_night(self, night: Night, now: int, new_calendar: str) -> "Group":
        """A weekly night whose first date has passed starts from its next."""
        start = night.upcoming(now)
        if start is None:
            raise Refusal("bad_request", "That date and time have passed.", case="night_passed")
        if moment_of(start) > now + _FURTHEST_MS:
            raise Refusal(
                "bad_request",
                f"A game night can be at most {FURTHEST_YEARS} years away.",
                case="night_too_far",
                years=FURTHEST_YEARS,
            )
        sequence = self.night.sequence + 1 if self.night else 0
        night = replace(night, first=start.replace(tzinfo=None), sequence=sequence)
        return replace(self, night=night, calendar=self.calendar or new_calendar)

    def without_night(self, now: int) -> "Group":
        """The calendar keeps its address, so its subscribers get the next night that is set.

        Only the next of a weekly night's dates is kept, since some calendars strike a cancelled
        event through, and would do so every week for good.
        """
        if not ((old := self.night) and (start := old.upcoming(now))):
            return self
        first, sequence = start.replace(tzinfo=None), old.sequence + 1
        night = Night(first, old.time_zone, weekly=False, cancelled=True, sequence=sequence)
        return replace(self, night=night)
