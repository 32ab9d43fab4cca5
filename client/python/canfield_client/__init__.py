"""An async client for Canfield Race, for bots, tests and benchmarks."""

from canfield_client.client import Client
from canfield_client.connection import Connection
from canfield_client.seat import Seat
from canfield_race.wire.errors import Refusal

__all__ = ["Client", "Connection", "Refusal", "Seat"]
