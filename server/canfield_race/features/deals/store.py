"""TODO"""

from msgspec import Struct

from canfield_race.storage.codec import Codec
from canfield_race.wire import http


class StoredRoomCodes(Struct):
    code: str
    watch_code: str


ROOM_CODES = Codec(http.RoomCodes, StoredRoomCodes)
