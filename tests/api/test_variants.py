"""The variants through the API, with the Python client."""

import pytest

from canfield_client import Refusal
from canfield_race.features.records.verifying import audit
from tests.api.test_solo import closed_round
from tests.games import DECK, WINS


@pytest.mark.parametrize("variant", ["draw-one", "classic", "rainfall"])
async def test_a_variant_is_won_recorded_and_raced_again_as_a_challenge(race, guest, variant):
    deck, line = WINS[variant][0]
    ann, record = await closed_round(race, *line, deck=deck, practice=True, variant=variant)
    assert (ann.room.lobby.settings.variant, record.rules.variant) == (variant, variant)
    assert (sum(ann.board.foundations.values()), list(audit(record))) == (52, [])

    offered = await ann.client.request("POST", "/api/challenges", record=record.id, player=ann.id)
    bob = await guest("Bob")
    codes = await bob.request("POST", f"/api/challenges/{offered['id']}/attempt")
    async with bob.join(codes["code"]) as seat:
        countdown = await seat.phase("countdown")
        assert (offered["variant"], countdown.deal.rules.variant) == (variant, variant)


async def test_a_gap_that_fills_itself_uncovers_one_card_and_cannot_be_undone(race):
    [ann] = await race("Ann", deck=DECK, variant="classic")
    await ann.play("3f")
    assert (ann.board.columns[3], ann.run.uncovered) == ((DECK[12],), (DECK[12], DECK[11]))
    with pytest.raises(Refusal, match="took a reserve card"):
        await ann.play("u")


async def test_a_run_is_resumed_in_its_own_variant(race):
    ann, record = await closed_round(race, "3f", "d", deck=DECK, practice=True, variant="rainfall")
    position = {"record": record.id, "player": ann.id, "seq": 2}
    [again] = await race("Bob", practice=True, resume=position)
    assert again.board == ann.board
    with pytest.raises(Refusal, match="variant is rainfall"):
        await ann.client.create_room(practice=True, resume=position, variant="classic")


async def test_an_unknown_variant_is_refused_by_name(guest):
    with pytest.raises(Refusal, match="'rainbow' is not a variant") as refused:
        await (await guest("Ann")).create_room(variant="rainbow")
    assert refused.value.params["case"] == "unknown_variant"
