"""Prints docs/keys.md."""

import importlib
import pkgutil

import canfield_race
from canfield_race.storage.keys import DECLARED, Key

HEADING = """# What is stored

These are all the keys that the server keeps in Redis. One with no lifetime stays until something
deletes it. Keys with the same `{tag}` share a hash slot in a cluster. `scripts/key-table` writes
this page from the `Key` declarations in the code.

| Key | Holds | Lifetime | Backed up |
|---|---|---|---|
"""

UNITS = {"day": 24 * 3600, "hour": 3600, "minute": 60, "second": 1}


def every_key():
    """The kinds that today's code uses, and those that only a migration knows."""
    today = {
        value
        for module in pkgutil.walk_packages(canfield_race.__path__, "canfield_race.")
        if ".maintenance.format_" not in module.name
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Key)
    }
    return today, set(DECLARED) - today


def lifetime(seconds):
    if seconds is None:
        return ""
    unit = next(unit for unit, size in UNITS.items() if not seconds % size)
    count = seconds // UNITS[unit]
    return f"{count} {unit}{'s' * (count != 1)}"


def page():
    kinds = sorted(every_key()[0], key=lambda kind: kind.template.replace("{", "").replace("}", ""))
    return HEADING + "".join(
        f"| `{kind.template}` | {kind.holds} | {lifetime(kind.lifetime_s)} "
        f"| {'yes' if kind.backed_up else 'no'} |\n"
        for kind in kinds
    )


if __name__ == "__main__":
    print(page(), end="")
