"""Chat and reactions."""

from collections.abc import Iterator

from canfield_race.room import events
from canfield_race.room.events import Event
from canfield_race.room.hosting import check_host_is_member
from canfield_race.room.room import CHAT_HISTORY, Line, Remark, Room
from canfield_race.room.seating import check_not_removed
from canfield_race.wire import limits
from canfield_race.wire.errors import Refusal
from canfield_race.wire.from_client import Mute, React, Say
from canfield_race.wire.masking import without_code


def say(
    room: Room, player: str, name: str, message: Say | React, now: int, *, spectator: bool
) -> Iterator[Event]:
    check_not_removed(room, player)
    if player in room.silenced:
        raise Refusal("muted", "The host has muted you.")
    if spectator and not room.settings.spectator_chat:
        raise Refusal("chat_off", "The host has turned off spectators' chat.")
    reaction = isinstance(message, React)
    if reaction and not room.settings.reactions:
        raise Refusal("reactions_off", "The host has turned off reactions.")
    _check_pace(room, player, now, spectator=spectator, reaction=reaction)

    line = Line(
        id=room.chat[-1].line.id + 1 if room.chat else 1,
        player=player,
        name=name,
        text=without_code(message.text, room.code) if isinstance(message, Say) else message.emoji,
        reaction=reaction,
        spectator=spectator,
        at=now,
    )
    round = room.open_round
    watching = spectator or not room.is_racing(player)
    yield events.Said(now, Remark(line, round.number if round and watching else None))


def mute(room: Room, message: Mute, now: int) -> Iterator[Event]:
    player = message.player
    spoke = any(remark.line.player == player for remark in room.chat)
    if not (spoke or player in room.seats or player in room.muted):
        raise Refusal("no_such_seat", "They are not in this room.", case="absent")
    if player == room.host and message.muted:
        raise Refusal("cannot_mute", "The host can't be muted.")
    if player in room.members:
        check_host_is_member(room)
    yield events.Muted(now, player, message.muted)


def _check_pace(room: Room, player: str, now: int, *, spectator: bool, reaction: bool) -> None:
    """A room has one limit for words, which never stops a seat, and another for reactions."""
    recent = [r.line for r in room.chat if r.line.at > now - limits.CHAT_WINDOW_MS]
    if sum(line.player == player for line in recent) >= limits.CHAT_BURST:
        seconds = limits.CHAT_WINDOW_MS // 1000
        raise Refusal(
            "chat_too_fast",
            f"At most {limits.CHAT_BURST} lines in {seconds} seconds.",
            case="player",
            lines=limits.CHAT_BURST,
            seconds=seconds,
        )
    busy = sum(line.reaction == reaction for line in recent) >= CHAT_HISTORY
    if busy and (spectator or reaction):
        raise Refusal(
            "chat_too_fast", "The chat is too busy. Try again in a few seconds.", case="room"
        )
