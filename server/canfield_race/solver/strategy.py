"""How a bot chooses its steps, from what a player can see."""

from itertools import islice
from random import Random
from typing import NamedTuple

from canfield_race.solver.positions import Layout, Position, soonest_first
from canfield_race.wire.fields import Strength


class Skill(NamedTuple):
    oversight: float
    """The chance of passing over a step."""
    foresight: int
    """How many positions it thinks through, to find a way to the next reserve card."""


SKILLS: dict[Strength, Skill] = {
    "novice": Skill(oversight=0.3, foresight=0),
    "regular": Skill(oversight=0.1, foresight=0),
    "expert": Skill(oversight=0.05, foresight=60),
}


def play_out(layout: Layout, start: Position, strength: Strength, rng: Random) -> list[Position]:
    """The positions that a bot passes through, until it wins or is stuck."""
    skill = SKILLS[strength]
    path = [start]
    while steps := _steps_as_seen(layout, path[-1]):
        noticed = [step for step in steps if rng.random() >= skill.oversight] or steps
        path += _plan(layout, path[-1], noticed, skill.foresight) or noticed[:1]
    return path


def _steps_as_seen(layout: Layout, position: Position) -> list[Position]:
    in_reach = layout.in_reach(position.talon, position.waste)
    return soonest_first(position, layout.steps(position, in_reach))


def _plan(
    layout: Layout, position: Position, steps: list[Position], foresight: int
) -> list[Position]:
    """The shortest way to play the reserve's top card. It looks no further: the next is hidden."""
    plans = [[step] for step in steps]
    for plan in islice(plans, foresight):
        last = plan[-1]
        if last.reserve < position.reserve:
            return plan
        plans += ([*plan, step] for step in _steps_as_seen(layout, last))
    return []
