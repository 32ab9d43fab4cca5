"""A room's variant, and the deal that was made ready for another."""

from canfield_race.engine.moves import Script
from canfield_race.features.profiles.rules import results_of
from canfield_race.features.profiles.store import Summary
from canfield_race.features.records.rules import record_of
from canfield_race.features.records.verifying import audit
from canfield_race.room.commands import FromSeat, SupplyDeal, SupplyScript
from canfield_race.room.round import Deal
from canfield_race.wire.from_client import Configure, Start
from tests.games import DECK, WINNING_LINE, WINS
from tests.room.evening import Evening, refused

SCRIPT = Script(("d",), (1000,))


def test_the_variant_and_second_chances_are_set_apart_and_only_between_rounds():
    evening = Evening(variant="classic")
    evening.say("ann", Configure(second_chances=True))
    assert evening.lobby.settings.variant == "classic"
    evening.say("ann", Configure(variant="rainfall"))
    assert evening.lobby.settings.second_chances
    evening.deal()
    with refused("round_running"):
        evening.say("ann", Configure(variant="classic"))


def test_a_new_variant_drops_a_graded_deal_and_ignores_one_that_was_on_its_way():
    evening = Evening()
    evening.supply()
    deal = evening.room.deal
    evening.say("ann", Configure(variant="standard"))
    assert evening.room.deal == deal
    evening.say("ann", Configure(variant="classic"))
    evening.do(SupplyDeal(deal, "standard"))
    assert evening.room.deal is None


def test_a_new_variant_keeps_a_chosen_deck_without_its_grade_its_proof_or_the_bots_runs():
    evening = Evening(bots=[{}])
    deal = Deal("typed", DECK, "salt", None, "easy", True, WINNING_LINE)
    evening.do(FromSeat("ann", Configure(deck=DECK), deal))
    evening.script("bot-1", SCRIPT)
    evening.say("ann", Configure(variant="classic"))
    evening.do(SupplyScript("typed", "bot-1", SCRIPT, "standard"))
    kept = evening.room.deal
    assert (kept.deck, kept.grade, kept.proof, evening.room.scripts) == (DECK, None, None, {})


def test_a_run_keeps_its_passes_in_the_log_and_its_record_is_audited_by_its_variant():
    deck, line = WINS["rainfall"][0]
    evening = Evening("ann", "bob", variant="rainfall")
    evening.supply(deck)
    evening.say("ann", Start())
    evening.wait(3)
    evening.play("bob", *"d" * 40)
    evening.play("ann", *line)
    evening.finish("bob")
    assert evening.refolded().run_of("bob").game.board == evening.room.run_of("bob").game.board
    record = record_of(evening.room).model_copy(update={"seed": None})
    assert (record.standings[0].cards, list(audit(record))) == (52, [])
    [fault] = audit(record.model_copy(update={"rules": Evening().room.settings.rules}))
    assert fault.startswith("ann's run: move")


def test_personal_bests_are_kept_apart_by_variant():
    summary = Summary()
    for variant, moves in (("classic", ["d"]), ("standard", ["3f"]), ("standard", ["d"])):
        evening = Evening(variant=variant).deal()
        evening.play("ann", *moves)
        evening.finish("ann")
        summary.add([result for _, result in results_of(record_of(evening.room))])
    bests = [(best.variant, best.cards) for best in summary.bests]
    assert bests == [("standard", 2), ("classic", 1)]
