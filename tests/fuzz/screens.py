"""A viewer as a client is: it knows nothing but the frames that the server's audience sends."""

import json
from functools import lru_cache

from canfield_race.live.viewer import Viewer
from canfield_race.wire.from_server import server_message
from tests.fuzz import fairness

_CARD_FIELDS = {"board", "opening", "boards", "uncovered", "moves", "reserve_top", "play_on"}


@lru_cache(maxsize=256)
def _as_its_model_writes(text):
    return server_message.validate_json(text).model_dump_json()


def read(text):
    """Frames that skip their model must be just what it would have made."""
    assert _as_its_model_writes(text) == text
    return json.loads(text)


class Screen(Viewer):
    """Its ``room`` is the truth against which each frame is checked for secrets."""

    def __init__(self, room, view):
        super().__init__()
        self.room, self.view, self._state = room, view, {}

    def close(self, code, reason):
        raise AssertionError("An audience closes no socket.")

    @property
    def shown(self):
        """Less the viewer's own run, which the answers to their moves keep up to date."""
        own = ("board", "seq", "moves", "uncovered", "showed_up")
        shown = {field: value for field, value in self._state.items() if field not in own}
        if self.view.changes_only:  # Such a client ranks the runs itself.
            shown["standings"] = {row["player"]: row | {"rank": 0} for row in shown["standings"]}
        return shown

    @property
    def moves(self):
        return {player: tuple(run["moves"]) for player, run in self._state["boards"].items()}

    def check_secrecy(self, frame, room):
        """The rules of docs/racing.md and watching.md, stated apart from room/visibility.py."""
        text, round = json.dumps(frame), room.round
        assert not [secret for secret in ("hush", "salt", "proof", room.code) if secret in text]
        if round is None or not round.dealt:
            assert not any(frame.get(field) for field in _CARD_FIELDS)
            return
        known = fairness.known_cards(round, self.view)
        for update in frame.get("boards") or ():
            assert known is not None
            fair = fairness.fair_moves(round.runs[update["player"]], known)
            assert tuple(update["moves"]) == fair[update["seq"] :][: len(update["moves"])]
        own = round.runs.get(self.view.player)
        if moves := frame.get("moves"):  # Of the winning line, they get only their head start.
            assert tuple(moves) == own.game.moves[: len(moves)]
        allowed = {*(known or ()), *(fairness.history(own)[-1] if own else ())}
        if frame["type"] == "room":
            reserve = fairness.reserve_to_play_on(round, own)
            assert frame["play_on"] == reserve
            allowed.update(reserve or ())
        if allowed:
            allowed.update(round.deal.deck[13:])
        assert not [card for card in set(round.deal.deck) - allowed if f'"{card}"' in text]

    def check_boards(self):
        """The viewer has everything that they may have, and knows what they are waiting for."""
        round = self.room.round
        known = fairness.known_cards(round, self.view) if round and round.dealt else None
        if known is None or (self.view.changes_only and self.view.player and round.closed):
            assert (self.moves, self._state["hold"]) == ({}, {"boards": [], "waiting_for": []})
            return
        runs = round.runs.items()
        assert self.moves == {player: fairness.fair_moves(run, known) for player, run in runs}
        assert self._state["hold"] == fairness.hold(round, known)

    def send(self, text):
        frame, self.latest = self._in_full(read(text)), text
        self.check_secrecy(frame, self.room)
        match frame["type"]:
            case "room":
                self._state = frame | {"boards": {}}
                self._follow(frame["boards"] or ())
            case "boards":
                self._state["opening"] = frame["opening"] or self._state["opening"]
                self._state["hold"] = frame["hold"]
                self._follow(frame["boards"])
            case "ack" | "refused":
                pass
            case "progress":
                fields = ("mark", "cards", "time_ms", "reserve_count", "state")
                changed = {run[0]: dict(zip(fields, run, strict=True)) for run in frame["runs"]}
                for run in changed.values():
                    ended = "won" if run["cards"] == 52 else "finished"
                    run["state"] = "racing" if run["state"] else ended
                rows = self._state["standings"]
                self._state["standings"] = [row | changed.get(row["mark"], {}) for row in rows]
            case "chat":
                lines = self._state["chat"] + frame["lines"]
                self._state["chat"] = sorted(lines, key=lambda line: line["id"])
            case part:
                self._state[part] = frame[part]

    def _in_full(self, frame):
        """The message that a short one stands in for."""
        state = self._state
        if frame["type"] == "changes":
            seats = {seat["player"]: seat for seat in state["lobby"]["seats"]}
            for seat in frame["seats"]:
                seats[seat["player"]] = seats.get(seat["player"], {}) | seat
            seats = [seats[player] for player in frame["order"] or seats]
            lobby = {"lobby": state["lobby"] | frame["lobby"] | {"seats": seats}}
            if frame["room"] is None:
                return {"type": "lobby"} | lobby
            return (
                {part: state[part] for part in ("standings", "match", "chat")}
                | frame["room"]
                | lobby
            )
        if frame["type"] == "played":
            who = {row["mark"]: row["player"] for row in state["standings"]}
            boards = [
                {"player": who[mark], "seq": seq, "moves": moves}
                | {"uncovered": cards or state["boards"][who[mark]]["uncovered"]}
                for mark, seq, moves, cards in frame["runs"]
            ]
            hold = state["hold"]
            if frame["hold"]:
                hold = {
                    k: [who[m] for m in each] for k, each in zip(hold, frame["hold"], strict=True)
                }
            return {"type": "boards", "opening": None, "boards": boards, "hold": hold}
        return frame

    def _follow(self, updates):
        boards = self._state["boards"]
        for update in updates:
            earlier = boards[update["player"]]["moves"] if update["seq"] else []
            assert len(earlier) == update["seq"]
            boards[update["player"]] = update | {"seq": 0, "moves": earlier + update["moves"]}
            if self.view.changes_only:  # Such a client works the board out from the moves.
                boards[update["player"]].pop("board", None)
