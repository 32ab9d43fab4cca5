"""What is stored of a record: all of it but its people's names and emoji."""

import pytest

from canfield_client import Refusal
from canfield_race.features.players.store import PLAYER
from canfield_race.features.profiles.store import StoredResult
from canfield_race.features.records import store
from canfield_race.features.records.rules import person_behind
from canfield_race.features.records.store import RECORD, REVIEWS, RecordStore
from canfield_race.features.records.verifying import audit, compare
from canfield_race.maintenance.backup import back_up
from canfield_race.storage.ids import random_id
from canfield_race.wire.profiles import Result
from canfield_race.wire.records import Record, RecordedRun, Review
from canfield_race.wire.room import Bot, Standing
from tests.games import DECK, line_to
from tests.jobs import jobs_done
from tests.operating.sample import FORMAT_1, FORMAT_2, text_of
from tests.sockets import eventually


@pytest.mark.parametrize(
    ("model", "stored", "instead"),
    [
        (Record, store.StoredRecord, {"format"}),  # That is the version of the downloaded file.
        (RecordedRun, store.StoredRun, {"times_ms", "gaps_ms", "emoji"}),
        (Standing, store.StoredStanding, {"name", "emoji"}),
        (Result, StoredResult, {"rivals"}),
        (Bot, store.StoredBot, set()),
        (Review, store.StoredReview, set()),
    ],
)
def test_a_field_is_not_added_to_the_api_without_being_stored(model, stored, instead):
    assert model.model_fields.keys() ^ set(stored.__struct_fields__) == instead


async def test_every_released_record_comes_back_whole_but_for_its_peoples_names(db):
    def unnamed(entries):
        return tuple(
            each.model_copy(update={"name": "Anonymous"}) if person_behind(each.player) else each
            for each in entries
        )

    kinds = set()
    for piece in filter(lambda p: RECORD.matches(p.key), FORMAT_1.pieces + FORMAT_2.pieces):
        record = Record.model_validate_json(piece.rows[0][0]).model_copy(update={"id": random_id()})
        kinds |= {run.kind for run in record.runs}
        assert 0 < await RecordStore(db).save(record) < len(piece.rows[0][0])
        assert await RecordStore(db).as_stored(record.id) == record.model_copy(
            update={"runs": unnamed(record.runs), "standings": unnamed(record.standings)}
        )
    assert kinds == {"person", "bot", "ghost"}


@pytest.fixture
async def raced(server, race):
    """Two players, and the record of their race."""
    seats = await race("Zerlinda Quill", "Bartholomew", deck=DECK)
    for cards, seat in enumerate(seats, 3):
        await seat.play(*line_to(cards))
        await seat.finish()
    await seats[0].phase("results")
    await jobs_done(server.redis_url)
    return *(seat.client for seat in seats), await seats[0].client.record(seats[0].code, 1)


async def test_a_record_holds_no_name_and_shows_each_players_present_one(raced, db, tmp_path):
    ann, bob, downloaded = raced
    await ann.request("PATCH", "/api/players/me", name="Annie")

    async def former_name_is_gone():
        await back_up(db, tmp_path / "backup")
        stored = text_of(tmp_path / "backup")
        assert f'"{downloaded.deck_hash}"' in stored
        return downloaded.runs[0].name not in stored

    await eventually(former_name_is_gone)
    await db.keyspace.delete(PLAYER(bob.id))  # As when a guest expires.
    served = await RecordStore(db).get(downloaded.id)
    assert [run.name for run in served.runs] == ["Annie", "Anonymous"]
    edits, names = compare(downloaded, served)
    assert (list(audit(served)), edits, len(names)) == ([], [], 2)


async def test_after_a_deletion_a_stored_review_is_found_only_under_the_alias(
    server, raced, db, redis
):
    ann, bob, record = raced
    path = f"/api/records/{record.id}/reviews"
    review = await ann.request("GET", f"{path}/{bob.id}")
    await bob.request("DELETE", "/api/players/me")
    await jobs_done(server.redis_url)

    alias = (await RecordStore(db).get(record.id)).runs[1].player
    assert await ann.request("GET", f"{path}/{alias}") == review
    with pytest.raises(Refusal, match="no run"):
        await ann.request("GET", f"{path}/{bob.id}")
    assert await redis.hlen(REVIEWS(record.id)) == 1
    assert await redis.keys(f"*{bob.id}*") == []
