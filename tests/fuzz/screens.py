"""A viewer as a client sees it: nothing but the frames that the real audience sends."""

import json

from canfield_race.race import messages
from canfield_race.race.visibility import visibility
from canfield_race.wire.from_server import server_message

_CARD_FIELDS = {"board", "opening", "boards", "uncovered", "moves", "reserve_top"}


def read(text):
    """Frames that skip their model must be just what it would have made."""
    assert server_message.validate_json(text).model_dump_json() == text
    return json.loads(text)


class Screen:
    def __init__(self, room, viewer):
        self._room, self._viewer = room, viewer
        self._take(messages.whole_room(room, viewer, 0))

    def catch_up(self, room):
        before, self._room, viewer = self._room, room, self._viewer
        if not messages.same_phase(before, room):
            self._take(messages.whole_room(room, viewer, 0))
            return
        for message in messages.changes(
            before, visibility(before, viewer), room, visibility(room, viewer)
        ):
            self._take(message)

    @property
    def shown(self):
        """Less the viewer's own run, which the answers to their moves keep up to date."""
        own = ("board", "seq", "moves", "uncovered")
        return {field: value for field, value in self._state.items() if field not in own}

    def check_secrecy(self, frame, room):
        """The rules of docs/racing.md, stated apart from race/visibility.py."""
        text, round = json.dumps(frame), room.round
        assert not [secret for secret in ("hush", "salt", room.code) if secret in text]
        if round is None or not round.dealt:
            assert not any(frame.get(field) for field in _CARD_FIELDS)
            return
        own = round.runs.get(self._viewer)
        sees_all = not round.deal.daily and (round.watch == "live" or round.closed)
        visible = list(round.runs.values()) if sees_all and not (own and own.open) else [own]
        visible = [run for run in visible if run]
        assert {each["player"] for each in frame.get("boards") or ()} <= {r.player for r in visible}
        allowed = {card for run in visible for card in (*run.game.uncovered, *round.deal.deck[13:])}
        assert not [card for card in set(round.deal.deck) - allowed if f'"{card}"' in text]

    def _take(self, text):
        frame = read(text)
        self.check_secrecy(frame, self._room)
        match frame["type"]:
            case "room":
                self._state = frame | {"boards": {}}
                self._follow(frame["boards"] or ())
            case "boards":
                self._state["opening"] = frame["opening"] or self._state["opening"]
                self._follow(frame["boards"])
            case "chat":
                lines = self._state["chat"] + frame["lines"]
                self._state["chat"] = sorted(lines, key=lambda line: line["id"])
            case part:
                self._state[part] = frame[part]

    def _follow(self, updates):
        boards = self._state["boards"]
        for update in updates:
            earlier = boards[update["player"]]["moves"] if update["seq"] else []
            assert len(earlier) == update["seq"]
            boards[update["player"]] = update | {"seq": 0, "moves": earlier + update["moves"]}
