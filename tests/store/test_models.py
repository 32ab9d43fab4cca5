import pytest

from canfield_race.store import kinds, models
from canfield_race.wire.http import ListedRoom
from canfield_race.wire.records import Record, RecordedRun, Review
from canfield_race.wire.views import Bot, Standing
from tests.operating.sample import PIECES


@pytest.mark.parametrize(
    ("model", "stored"),
    [
        (Record, models.StoredRecord),
        (RecordedRun, models.StoredRun),
        (Standing, models.StoredStanding),
        (Bot, models.StoredBot),
        (Review, models.StoredReview),
        (ListedRoom, models.StoredListing),
    ],
)
def test_a_field_is_not_added_to_the_api_without_being_stored(model, stored):
    # A record's "format" is the version of the downloaded file.
    assert model.model_fields.keys() - {"format"} == set(stored.__struct_fields__)


@pytest.mark.parametrize(
    ("kind", "model", "stored"),
    [(kinds.RECORDS, Record, models.StoredRecord), (kinds.REVIEWS, Review, models.StoredReview)],
)
def test_what_format_1_stored_is_read_and_written_whole(kind, model, stored):
    texts = [piece.rows[0][0] for piece in PIECES if kinds.among(piece.key, kind)]
    assert texts
    for text in texts:
        value = models.decode(text, stored, model)
        assert value == model.model_validate_json(text)
        assert models.decode(models.encode(value, stored), stored, model) == value
