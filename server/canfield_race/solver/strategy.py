"""How a bot chooses its steps, from what a player can see."""

from random import Random
from typing import NamedTuple

from canfield_race.solver.positions import Layout, Position, soonest_first
from canfield_race.wire.fields import Strength


class Skill(NamedTuple):
    oversight: float
    """The chance of passing over a step."""
    persistent: bool
    """Whether it looks again after overlooking every card that it could play from the stock."""
    plans: int
    """How many ways to the next reserve card it thinks through before it picks one."""


SKILLS: dict[Strength, Skill] = {
    "novice": Skill(oversight=0.2, persistent=False, plans=1),
    "regular": Skill(oversight=0.1, persistent=True, plans=1),
    "expert": Skill(oversight=0.1, persistent=True, plans=12),
}


def play_out(layout: Layout, start: Position, strength: Strength, rng: Random) -> list[Position]:
    """The positions that a bot passes through, until it wins or is stuck."""
    skill = SKILLS[strength]
    path = [start]
    while True:
        here = path[-1]
        plans = (_plan(layout, here, skill, rng) for _ in range(skill.plans))
        path += max(plans, key=lambda plan: _promise(layout, plan[-1]))[1:]
        if path[-1].reserve == here.reserve:
            return path


def _plan(layout: Layout, start: Position, skill: Skill, rng: Random) -> list[Position]:
    """Take the first step noticed, again and again. It ends where a hidden card would show."""
    plan = [start]
    while (here := plan[-1]).reserve == start.reserve:
        steps = soonest_first(
            here, layout.steps(here, layout.in_reach(here.talon, here.waste)), layout.draw
        )
        if not steps:
            break
        noticed = next((step for step in steps if rng.random() >= skill.oversight), None)
        on_show = steps[0].talon == here.talon
        if not (noticed or on_show or skill.persistent or not here.reserve):
            break
        plan.append(noticed or steps[0])
    return plan


def _promise(layout: Layout, position: Position) -> tuple[int, int]:
    return -position.reserve, layout.cards_up(position)
