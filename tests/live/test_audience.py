"""What the racers in a room of 100 are sent."""

from canfield_race.live.audience import Audience
from canfield_race.room.broadcast import View
from canfield_race.wire.from_client import Start
from tests.fuzz.screens import Screen
from tests.games import line_to
from tests.room.evening import Evening
from tests.sockets import until

CROWD = [f"p{n}" for n in range(100)]


class Counting(Screen):
    def __init__(self, audience, evening, player):
        super().__init__(evening.room, View(player, changes_only=True))
        self.frames, self._evening = [], evening
        audience.add(self, self.view)

    def send(self, text):
        self.room = self._evening.room
        self.frames.append(text)
        super().send(text)


async def test_a_crowds_changes_come_together_and_a_newcomer_misses_none():
    evening = Evening(*CROWD, rounds=3).deal()
    audience = Audience(evening.room, lambda: 0)
    first = Counting(audience, evening, "p0")
    for player in CROWD[1:50]:
        evening.play(player, *line_to(3))
        audience.show(evening.room)
    await until(lambda: first.frames[1:])
    [progress] = first.frames[1:]
    assert len(progress) < 49 * 30

    evening.play("p50", *line_to(3))
    audience.show(evening.room)
    newcomer = Counting(audience, evening, "p50")
    assert f'"seq":{len(line_to(3))},' in newcomer.frames[0]
    assert first.shown["standings"] == newcomer.shown["standings"]


async def test_the_cards_come_at_once_and_without_the_rest_of_the_room():
    evening = Evening(*CROWD, rounds=3)
    audience = Audience(evening.room, lambda: 0)
    screen = Counting(audience, evening, "p1")
    evening.supply()
    evening.say("p0", Start())
    audience.show(evening.room)
    evening.wait(3)
    audience.show(evening.room)
    assert screen.shown["phase"] == "racing"
    assert len(screen.latest) < 2_000
