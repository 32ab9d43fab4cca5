"""Making a room and finding one."""

from datetime import date
from typing import Self

from pydantic import Field, model_validator

from canfield_race.engine.errors import Invalid
from canfield_race.engine.moves import Move
from canfield_race.engine.variants import VariantName
from canfield_race.wire import limits
from canfield_race.wire.fields import Grade, Model, Phase, RoomKind, Verdict, Watch
from canfield_race.wire.from_client import RoomOptions
from canfield_race.wire.room import Bot, Standing


class Position(Model):
    """The point in a recorded run after its first ``seq`` moves."""

    record: str
    player: str
    seq: int = Field(ge=0)


class NewRoom(RoomOptions):
    practice: bool = False
    resume: Position | None = None
    """Where practice begins, to try a recorded deal again."""
    day: date | None = None
    """A past daily deal, to practise."""
    bots: tuple[Bot, ...] = Field((), max_length=limits.BOTS, fail_fast=True)
    matched_bots: bool = False
    """Add three bots whose pace follows the caller's recent results."""
    start: bool = False
    """Start as soon as the host connects. Practice always does."""

    @model_validator(mode="after")
    def _practice_is_solo(self) -> Self:
        if (self.resume or self.day) and not self.practice:
            raise Invalid("needs_practice", "resume and day are only for practice")
        if sum(map(bool, (self.resume, self.day, self.seed or self.deck or self.grade))) > 1:
            raise Invalid("several_sources", "choose one of seed, deck, grade, resume and day")
        if self.practice and (self.bots or self.matched_bots or self.public or self.time_limit):
            raise Invalid("not_for_practice", "practice has no bots, no listing and no time limit")
        return self


class RoomCodes(Model):
    code: str
    watch_code: str


class WatchCode(Model):
    watch_code: str


class Hint(Model):
    seq: int
    """The number of stored moves that the hint is for."""
    verdict: Verdict
    moves: tuple[Move, ...]
    """If winnable: any draws, then the next card to play.

    Where columns can't be split, it also has the moves between them that prepare that card.

    If not: the undos that lead to the last position not proved lost, if there is one.
    """


class ListedRoom(RoomCodes):
    kind: RoomKind
    name: str | None = None
    host: str
    host_id: str
    phase: Phase
    people: int
    bots: int
    open: bool
    """It has a free seat and is not locked."""
    grade: Grade
    variant: VariantName
    watch: Watch
    watchers: int


class RoomList(Model):
    rooms: tuple[ListedRoom, ...]


class RecentRace(Model):
    """A closed round of a room that was public when it was raced."""

    record: str
    closed_at: int
    grade: Grade | None
    variant: VariantName
    standings: tuple[Standing, ...]
    winners: tuple[str, ...]


class RecentRaces(Model):
    races: tuple[RecentRace, ...]
    """Newest first."""
    now: int


class OwnRoom(RoomCodes):
    """A room that the caller has a seat in and has not left."""

    kind: RoomKind
    name: str | None
    phase: Phase
    racing: bool
    """The caller's own run is open."""
    others: tuple[str, ...]
    """The names of the other people who are there."""


class Invitation(Model):
    """What the holder of a room's code is told before taking a seat."""

    name: str | None
    host: str | None
    """The host's name. A quick race has none."""
    people: int


class OwnRooms(Model):
    rooms: tuple[OwnRoom, ...]
