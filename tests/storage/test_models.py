import pytest

from canfield_race.features.records import store as records_store
from canfield_race.live.store import StoredListing
from canfield_race.storage import codec, kinds
from canfield_race.wire.http import ListedRoom
from canfield_race.wire.records import Record, RecordedRun, Review
from canfield_race.wire.views import Bot, Standing
from tests.operating.sample import PIECES


@pytest.mark.parametrize(
    ("model", "stored"),
    [
        (Record, records_store.StoredRecord),
        (RecordedRun, records_store.StoredRun),
        (Standing, records_store.StoredStanding),
        (Bot, records_store.StoredBot),
        (Review, records_store.StoredReview),
        (ListedRoom, StoredListing),
    ],
)
def test_a_field_is_not_added_to_the_api_without_being_stored(model, stored):
    # A record's "format" is the version of the downloaded file.
    assert model.model_fields.keys() - {"format"} == set(stored.__struct_fields__)


@pytest.mark.parametrize(
    ("kind", "model", "stored"),
    [
        (kinds.RECORDS, Record, records_store.StoredRecord),
        (kinds.REVIEWS, Review, records_store.StoredReview),
    ],
)
def test_what_format_1_stored_is_read_and_written_whole(kind, model, stored):
    texts = [piece.rows[0][0] for piece in PIECES if kinds.among(piece.key, kind)]
    assert texts
    for text in texts:
        value = codec.decode(text, stored, model)
        assert value == model.model_validate_json(text)
        assert codec.decode(codec.encode(value, stored), stored, model) == value
