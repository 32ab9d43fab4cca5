import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from redis import Redis
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from canfield_race.features.players.store import PLAYER
from tests.fuzz.players import Player

pytestmark = pytest.mark.usefixtures("undisturbed")


def admin_and_subjects(server, http):
    """An admin really changes what they name, so they are given nothing of the bystander's."""
    admin, subject = Player(http), Player(http)
    with Redis.from_url(server.redis_url) as redis:
        redis.hset(PLAYER(admin.id), "admin", 1)
    group = subject.post("/api/groups", name="Club")
    return admin, {"player_id": subject.id, "group_id": group["id"]}


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(server, http, bystander):
    schema = schemathesis.openapi.from_url(f"{server.url}/api/openapi.json")
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) > 30
    for operation in operations:
        examples = (
            25 if operation.body else 8 if operation.path_parameters or operation.query else 1
        )
        cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)
        # Made-up ids stop at the first look-up, so half of the requests name things that exist.
        caller = Player(http), bystander.path_parameters
        if operation.path.startswith("/api/admin/"):
            caller = admin_and_subjects(server, http)

        @settings(
            max_examples=examples, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(cases, st.booleans(), st.just(caller))
        def try_it(case, name_real_things, caller):
            player, real = caller
            if name_real_things and case.path_parameters:
                case.path_parameters |= {k: real[k] for k in case.path_parameters.keys() & real}
            response = case.call(headers=player.headers, timeout=60)
            case.validate_response(response, [not_a_server_error, response_schema_conformance])

        try_it()


@pytest.mark.parametrize(
    "body",
    [
        b'{"deck": "\\ud800"}',
        b'{"deck": ["\\ud800"]}',
        b'{"seed": "\\ud800"}',
        b'{"\\ud800": 1, "time_limit": NaN}',
        b'{"time_limit": ' + b"9" * 5000 + b"}",
        b'{"deck": ' + b"[" * 900 + b"]" * 900 + b"}",
        b'{"practice": true, "resume": {"record": "\\ud800", "player": "", "seq": 0}}',
        b'{"practice": true, "day": "0001-01-01"}',
        b"[" * 60_000,
        b"\xff\xfe{",
    ],
    ids=lambda body: ascii(body[:40]),
)
def test_a_body_that_no_schema_would_suggest_is_refused(http, body):
    headers = Player(http).headers | {"Content-Type": "application/json"}
    response = http.post("/api/rooms", content=body, headers=headers)
    assert response.is_client_error
    assert response.json().keys() == {"code", "params", "message"}


@settings(max_examples=100)
@given(
    st.sampled_from(["r", "watch", "replay", "challenge", "join", "daily", "static", "api/daily"]),
    st.sampled_from([b"\0", b"..", b"x" * 5000, b"0001-01-01", b"{}"]) | st.binary(min_size=1),
)
def test_no_address_or_token_gets_a_500(http, page, name):
    escaped = "".join(f"%{byte:02x}" for byte in name)
    token = {
        b"Authorization": b"Bearer x" + bytes(byte for byte in name if byte > 32 and byte != 127)
    }
    assert http.get(f"/{page}/{escaped}", headers=token).status_code < 500
