"""Running totals of each player's results, so that a profile reads only the new ones."""

from msgspec import Struct, json

from canfield_race.engine.cards import CARDS
from canfield_race.race.progress import Tally, tallied
from canfield_race.race.results import adds_up, head_to_head, personal_bests, score_of, win_streak
from canfield_race.store.community_models import RESULT
from canfield_race.store.histories import Histories, field_of
from canfield_race.store.timeline import Timeline
from canfield_race.wire.profile import Result


class Summary(Struct):
    counted: int = 0
    """How many of the player's oldest results this covers, including those that add nothing."""
    last: str = ""
    """The field of the newest of those."""
    rounds: int = 0
    wins: int = 0
    win_streak: int | None = None
    """None in a summary that was stored without it, which must be counted again."""
    completed: int = 0
    bankroll: int = 0
    stored_bests: list[str] = []
    rivals: dict[str, tuple[int, int, int]] = {}
    """Wins, ties and losses against each person."""
    tallies: list[Tally] = []

    @property
    def bests(self) -> list[Result]:
        return [RESULT.decode(each) for each in self.stored_bests]

    def add(self, played: list[Result]) -> None:
        self.counted += len(played)
        self.last = field_of(played[-1])
        results = [result for result in played if adds_up(result)]
        self.rounds += len(results)
        self.wins += sum(result.won for result in results)
        self.win_streak = win_streak(results, self.win_streak or 0)
        self.completed += sum(result.cards == len(CARDS) for result in results)
        self.bankroll += sum(score_of(result).payout for result in results)
        self.tallies = tallied(self.tallies, results)
        bests = personal_bests([*self.bests, *results])
        self.stored_bests = [RESULT.encode(best) for best in bests]
        for rival, new in head_to_head(results).items():
            wins, ties, losses = self.rivals.get(rival, (0, 0, 0))
            self.rivals[rival] = wins + new["wins"], ties + new["ties"], losses + new["losses"]


class Summaries:
    def __init__(self, histories: Histories) -> None:
        self._histories = histories

    async def of(self, player_id: str) -> Summary:
        return await self._caught_up(self._histories.timeline(player_id))

    async def of_practice(self, player_id: str) -> Summary:
        return await self._caught_up(self._histories.practice_timeline(player_id))

    async def _caught_up(self, timeline: Timeline) -> Summary:
        token, stored = await timeline.summary()
        summary = json.decode(stored, type=Summary) if stored else Summary()
        if summary.win_streak is None:
            summary = Summary()
        changed = False
        while (new := await timeline.following(summary.counted, summary.last)) != []:
            changed = True
            if new is None:  # A result was stored late, among those that are already counted.
                summary = Summary()
            else:
                summary.add([RESULT.decode(each) for each in new])
        if changed:
            await timeline.save_summary(token, json.encode(summary))
        return summary
