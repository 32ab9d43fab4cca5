import re

import httpx
import pytest
from click.testing import CliRunner
from pydantic import ValidationError
from pydantic_core._pydantic_core import list_all_errors

from canfield_race.cli import main
from canfield_race.wire.errors import explain
from canfield_race.wire.from_client import client_message


@pytest.mark.parametrize(
    ("frame", "sentence"),
    [
        ("{", "That is not valid JSON."),
        ("[]", "That must be a JSON object."),
        ("{}", 'That needs a "type".'),
        ('{"type": "dance"}', 'That needs a "type" that is one of "moves", "ping", '),
        ('{"type": "say"}', '"text" is missing.'),
        ('{"type": "say", "text": 1}', '"text" must be text.'),
        ('{"type": "say", "text": " "}', "A chat line can't be empty."),
        ('{"type": "ready", "ready": "soon"}', '"ready" must be true or false.'),
        ('{"type": "finish", "round": 1.5}', '"round" must be a whole number.'),
        ('{"type": "configure", "time_limit": 4}', '"time_limit" must be at least 5.'),
        ('{"type": "configure", "watch": 1}', '"watch" must be "fair", "live" or "after".'),
        ('{"type": "moves", "round": 1, "seq": 0, "moves": "d"}', '"moves" must be a list.'),
        ('{"type": "moves", "round": 1, "seq": 0, "moves": ["d", 2]}', 'Item 2 of "moves" must'),
    ],
)
def test_a_bad_frame_is_told_the_field_and_the_cause(frame, sentence):
    with pytest.raises(ValidationError) as caught:
        client_message.validate_json(frame)
    assert explain(caught.value.errors()).startswith(sentence)


def test_every_error_that_pydantic_has_gets_a_sentence_of_ours():
    for kind in list_all_errors():
        if kind["type"] != "value_error":
            context = kind["example_context"] or {}
            error = {"type": kind["type"], "loc": ("body", "size"), "msg": "THEIRS", "ctx": context}
            assert re.fullmatch(r'("size"|That) [a-z][^{}]+\.', explain([error]))
            assert "THEIRS" not in explain([error])


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("", "The request's body is missing."),
        ("[]", "The request's body must be a JSON object."),
        ('{"secret": ', "That is not valid JSON."),
        (f'{{"secret": "{"x" * 501}"}}', '"secret" can have at most 500 characters.'),
        ('{"secret": "\\ud800"}', '"secret" has a broken character in it.'),
    ],
    ids=range(5),
)
def test_a_bad_request_is_told_the_field_and_the_cause(server, body, sentence):
    headers = {"Content-Type": "application/json"}
    response = httpx.post(f"{server.url}/api/session", content=body, headers=headers)
    assert (response.status_code, response.json()["message"]) == (422, sentence)


def test_a_bad_setting_is_told_its_name_and_the_cause(tmp_path):
    arguments = ["admin", "find", "ada", "--data-dir", str(tmp_path)]
    result = CliRunner().invoke(main, arguments, env={"CANFIELD_WORKERS": "many"})
    assert result.stderr == 'Error: "workers" must be a whole number.\n'
