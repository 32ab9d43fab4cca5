"""Everything that is stored is in Redis. These are the names that a feature needs to use it.

A feature declares each kind of ``Key``, and reads and writes it in a ``Store``, with ``Lua`` where
several commands must act as one. Work that must outlive a crash is a ``Job``. Any command may raise
``Unavailable``. The modules that are not named here start, check, copy and compact Redis itself.
"""

from canfield_race.storage.client import Lua
from canfield_race.storage.database import Database, Store, open_database
from canfield_race.storage.faults import Unavailable, is_outage
from canfield_race.storage.ids import CODE_LENGTH, random_code, random_id
from canfield_race.storage.jobs import Job, finish_all
from canfield_race.storage.keys import DAY_S, Key
from canfield_race.storage.pipeline import in_batches

__all__ = [
    "CODE_LENGTH",
    "DAY_S",
    "Database",
    "Job",
    "Key",
    "Lua",
    "Store",
    "Unavailable",
    "finish_all",
    "in_batches",
    "is_outage",
    "open_database",
    "random_code",
    "random_id",
]
