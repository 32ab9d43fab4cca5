"""The fair view as docs/watching.md states it, worked out without room/visibility.py."""

from functools import lru_cache

from canfield_race.engine.game import Game


@lru_cache(maxsize=256)
def cards_seen(deck, rules, moves):
    """For each length of the run, from 0, the reserve cards that had been face up by then."""
    game = Game.deal(deck, rules)
    seen = [frozenset({game.board.reserve_top})]
    for move in moves:
        game = game.play(move)
        seen.append(seen[-1] | ({game.board.reserve_top} - {None}))
    return seen


def history(run):
    return cards_seen(run.game.deck, run.game.rules, run.game.moves)


def racers(round):
    """Those whom the view waits for. A run for fun holds up nobody."""
    return [run for run in round.people if run.open and not run.for_fun]


def known_cards(round, view):
    """The reserve cards that the viewer may be shown on the boards. None if they see no boards."""
    own = round.runs.get(view.player or view.spectator)
    cards = set(round.deal.deck[:13])
    if own and own.open and view.player:
        return None
    if round.deal.daily:
        return cards if own and view.player else None
    if round.watch == "after" and not round.closed:
        return None
    if round.watch == "live" and not (own and own.open):
        return cards
    cards = cards.intersection(*(history(run)[-1] for run in racers(round)))
    return cards | history(own)[-1] if own and not own.open else cards


def reserve_to_play_on(round, own):
    """Only a closed round gives away its reserve, and only if nobody can play its deal later."""
    if own and own.interrupted:
        assert own.ended_ms == round.closed.at - round.starts_at
        assert not own.game.won
        if own.started and not (round.deal.daily or round.deal.posted):
            return list(reversed(round.deal.deck[:13]))
    return None


def fair_length(run, known):
    """How many moves come before the one that turned up a card which is not known."""
    return sum(seen <= known for seen in history(run)) - 1


def fair_moves(run, known):
    """A head start is shown whole or not at all."""
    length = fair_length(run, known)
    return run.game.moves[:length] if length >= run.head_start.moves else ()


def hold(round, known):
    behind = [run for run in round.runs.values() if fair_moves(run, known) != run.game.moves]
    wanted = {card for run in behind for card in history(run)[fair_length(run, known) + 1]}
    slow = [run for run in racers(round) if wanted - history(run)[-1]]
    return {"boards": [run.player for run in behind], "waiting_for": [run.player for run in slow]}
