"""The list of features is whole, and each feature declares every duty."""

import re
import tomllib
from pathlib import Path

import pytest

from canfield_race import features
from canfield_race.features.duties import Duties, NoDuties
from canfield_race.features.registry import FEATURES

FOLDER = Path(features.__file__).parent

DUTIES = [name for name in vars(Duties) if not name.startswith("_")]


def test_every_folder_is_on_the_list():
    assert {path.parent.name for path in FOLDER.glob("*/*.py")} == FEATURES.keys()


def test_the_list_has_the_order_that_the_import_contract_holds():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    [layers] = (
        contract["layers"]
        for contract in project["tool"]["importlinter"]["contracts"]
        if contract.get("containers") == [features.__name__]
    )
    assert [name for name in reversed(layers) if name in FEATURES] == list(FEATURES)


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_cannot_leave_a_duty_out(feature):
    assert "erase" in DUTIES
    assert [name for name in DUTIES if not hasattr(FEATURES[feature], name)] == []
    assert isinstance(FEATURES[feature], NoDuties) != (FOLDER / feature / "duties.py").exists()


def test_only_stores_and_the_storage_run_redis_commands():
    """An import contract can't see this, since the connection is an attribute of the database."""
    others = (path for path in FOLDER.parent.rglob("*.py") if path.stem.split("_")[-1] != "store")
    others = (path for path in others if path.parent.name != "storage")
    assert [str(path) for path in others if re.search(r"\._?redis\.\w", path.read_text())] == []
