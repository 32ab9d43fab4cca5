"""What a page may load, and what reaches a log."""

import asyncio
import re

import pytest
from fastapi.routing import iter_route_contexts

from canfield_client import Refusal
from canfield_race.api.app import create_app
from canfield_race.api.pages import PageRoute
from canfield_race.settings import ServerSettings
from tests.daily import stored_deal
from tests.fuzz.players import Player
from tests.sockets import bare_socket, next_of

NAME = "<script>go()</script>"


def test_every_page_has_a_strict_content_security_policy(http, bystander):
    host = Player(http)
    host.request("PATCH", "/api/players/me", name=NAME)
    real = bystander.path_parameters | host.post("/api/rooms")
    real["invitation"] = bystander.group["invitation"]
    routes = iter_route_contexts(create_app(ServerSettings(), "", None).routes)
    real["place"] = "players"
    paths = [route.path_format for route in routes if isinstance(route.original_route, PageRoute)]
    assert {"/", "/r/{code}", "/match/{match_id}"} < set(paths)
    for path in ("/nowhere", *paths, *(path.format(**real) for path in paths)):
        page = http.get(path)
        directives = page.headers["content-security-policy"].split("; ")
        policy = dict(directive.split(" ", 1) for directive in directives)
        for locked in ("default-src", "base-uri", "frame-ancestors"):
            assert policy.pop(locked) == "'none'"
        assert policy.pop("img-src") == "'self' data:"
        assert set(policy.values()) == {"'self'"}
        assert (
            re.findall(r"<script(?![^>]* src=\"/static/)|<style| style=| on\w+=", page.text) == []
        )


async def test_no_token_key_or_secret_seed_reaches_the_log(start_redis, start_server, guest):
    redis = start_redis(password="hunter2")
    server = start_server(redis_url=redis.url)
    server.redis_url = redis.url
    ann = await guest("Ann", server)
    key = (await ann.request("POST", "/api/players/me/recovery-key"))["key"]
    link = (await ann.request("POST", "/api/players/me/link-code"))["code"]
    second = (await ann.request("POST", "/api/session", secret=link))["token"]
    with pytest.raises(Refusal):
        await ann.request("POST", "/api/session", secret=key, device=f"{key} {'x' * 100}")
    code = (await ann.request("POST", "/api/daily/attempt"))["code"]
    async with bare_socket(ann, f"rooms/{code}?token={ann.token}") as socket:
        await socket.send(ann.token)
        await next_of(socket, "refused")

    # Errors are where commands and their arguments get quoted.
    practice = await ann.create_room(practice=True, grade="random")
    async with ann.join(practice.code) as seat:
        await seat.phase("racing")
        redis.client.config_set("maxmemory", 1)
        finishing = asyncio.create_task(seat.finish())
        await seat.until(lambda: seat.refusals)
        with pytest.raises(Refusal):
            await ann.create_room(seed="a typed seed")
        redis.client.config_set("maxmemory", 0)
        await finishing
    record = await ann.record(practice.code, 1)
    daily = await stored_deal(server, (await ann.request("GET", "/api/daily"))["day"])
    server.stop()

    log = server.greeting + server.log
    assert "maxmemory" in log
    tokens = [token.partition(".")[2] for token in (ann.token, second)]
    seeds = (daily["seed"], record.seed, record.salt, "a typed seed")
    secrets = (*tokens, *seeds, key, link, code, practice.code, "hunter2")
    assert [secret for secret in secrets if secret in log] == []
