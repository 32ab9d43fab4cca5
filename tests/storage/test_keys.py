"""Each kind of key is declared once, and maintenance and the manual know them all."""

import subprocess
import sys
from pathlib import Path

import pytest

from canfield_race.storage.keys import Key, kind_of
from canfield_race.storage.quotas import QUOTA
from tests.storage.key_table import every_key, page


def test_maintenance_knows_every_kind_in_a_process_that_imports_nothing_else():
    script = """
import canfield_race.maintenance.backup
from canfield_race.storage.keys import DECLARED
print(*(kind.template for kind in DECLARED))
"""
    known = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    today, older = every_key()
    assert sorted(known) == sorted(kind.template for kind in today | older)
    assert [kind.template for kind in older if kind.backed_up] == []


def test_the_manual_lists_every_kind():
    written = (Path(__file__).parents[2] / "docs/keys.md").read_text("utf-8")
    assert written == page(), "Run scripts/key-table."


@pytest.mark.parametrize(
    ("template", "complaint"), [("pet:<pet>", "pet"), (QUOTA.template, "declared twice")]
)
def test_a_careless_declaration_fails_at_once(template, complaint):
    with pytest.raises(ValueError, match=complaint):
        Key(template, "Nothing.")


def test_a_name_gives_back_its_kind_and_its_parts():
    name = QUOTA("new rooms", "2001:db8::/64")
    assert (kind_of(name), QUOTA.parts(name)) == (QUOTA, ("new rooms", "2001:db8::/64"))
    assert kind_of("quota:42:42") is None
