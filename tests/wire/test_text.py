import pytest
from pydantic import ValidationError

from canfield_race.wire.http import NewName


@pytest.mark.parametrize(
    "name",
    ["Zoë", "李小龙", "محمد", "می\u200cشود", "👩\u200d🚀 Ann", "❤\ufe0f", "x" * 24, "<b>&"],
)
def test_names_take_any_script(name):
    assert NewName(name=name).name == name


@pytest.mark.parametrize(
    "disguise",
    [
        " Ann\n",
        "A\u200bnn",
        "\u202eAnn",
        "An\u200dn",
        "Ann\u3164",
        "\ufeffAnn",
        "Ann\ufe0f",
        "A\0nn",
    ],
)
def test_invisible_characters_cannot_disguise_a_name(disguise):
    assert NewName(name=disguise).name == "Ann"


@pytest.mark.parametrize(("name", "complaint"), [("\u200b ", "empty"), ("x" * 25, "at most 24")])
def test_a_name_is_neither_empty_nor_long(name, complaint):
    with pytest.raises(ValidationError, match=complaint):
        NewName(name=name)
