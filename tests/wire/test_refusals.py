"""A program can tell every refusal from its code and params, without reading the message."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest
from pydantic import ValidationError

import canfield_race
from canfield_race.wire.errors import refuse_invalid
from canfield_race.wire.from_client import client_message


def refusals():
    """Each place in the source that makes one, as its code, its message and its params."""
    for path in Path(canfield_race.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            match node:
                case ast.Call(
                    func=ast.Name(id="Refusal" | "IllegalMove") | ast.Attribute(attr="__init__"),
                    args=[ast.Constant(value=code), message],
                ) if all(each.arg for each in node.keywords):
                    yield code, message, {each.arg: each.value for each in node.keywords}


def test_a_code_with_several_messages_has_a_case_for_each():
    cases = defaultdict(lambda: defaultdict(set))
    for code, message, params in refusals():
        cases[code][params["case"].value if "case" in params else None].add(ast.unparse(message))
    assert len(cases) > 50
    for code, messages in cases.items():
        assert all(len(each) == 1 for each in messages.values()), code
        assert len(messages) == 1 or None not in messages, code


def test_a_message_with_values_in_it_has_params():
    for code, message, params in refusals():
        assert isinstance(message, ast.Constant) or params.keys() - {"case"}, code


@pytest.mark.parametrize(
    ("message", "params"),
    [
        ({"type": "rename", "name": " "}, {"case": "empty", "field": "name"}),
        (
            {"type": "say", "text": "x" * 301},
            {"case": "too_many_characters", "limit": 300, "field": "text"},
        ),
        (
            {"type": "configure", "time_limit": 1},
            {"case": "greater_than_equal", "ge": 5, "field": "time_limit"},
        ),
    ],
)
def test_invalid_input_names_its_field_its_fault_and_its_limit(message, params):
    with pytest.raises(ValidationError) as invalid:
        client_message.validate_python(message)
    assert refuse_invalid("bad_message", invalid.value.errors()).params == params
