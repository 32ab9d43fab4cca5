"""Taking the secret deals out of a backup, so that an admin who also plays may download it.

What is left can be restored. It lacks the rooms, and the cards and replays of a daily or a group's
deal that was still secret, though the players' results stay.
"""

from contextlib import suppress

from msgspec import json

from canfield_race.features.daily.store import DAILY_DEALS, decode_deal
from canfield_race.features.group_deals.store import GROUP_DEAL, PostedDeal
from canfield_race.features.records.store import RECORD, REVIEWS, opens_at
from canfield_race.live.store import LOG
from canfield_race.storage import journal
from canfield_race.storage.keyspace import Piece, Rows


def redact(piece: Piece, now: int) -> Piece | None:
    with suppress(ValueError):  # A damaged key may hold a secret.
        if rows := _open_rows(piece, now):
            return piece.model_copy(update={"rows": rows})
    return None


def _open_rows(piece: Piece, now: int) -> Rows:
    key, rows = piece.key, piece.rows
    if LOG.matches(key) or REVIEWS.matches(key):
        return []
    if RECORD.matches(key):
        return rows if now >= opens_at(rows[0][0]) else []
    if key == DAILY_DEALS():
        return [row for row in rows if (day := decode_deal(row[1]).daily) and now >= day.opens_at]
    if GROUP_DEAL.matches(key):
        return rows if json.decode(rows[0][0], type=PostedDeal).closed_at else []
    if key == journal.JOURNAL():
        return journal.without_closes(rows)
    return rows
