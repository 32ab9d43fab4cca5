"""What the process behind ``tests.forks`` does once, so that none of its forks has to."""

import gc
from importlib import import_module

import uvloop  # noqa: F401

from canfield_race import cli
from canfield_race.api.app import create_app
from canfield_race.settings import ServerSettings

for module in ("launch", *cli.MODULES.values()):
    import_module(f"canfield_race.cli.{module}")

create_app(ServerSettings.model_construct(), "", None)  # It imports every feature's routes.

# A collection writes to each object that it visits, which would make a fork copy all its memory.
gc.collect()
gc.freeze()
