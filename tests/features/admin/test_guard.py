"""Whatever is under /api/admin/, now or later, is for admins alone, and shows them no cards."""

import re

import httpx
import pytest
from fastapi.routing import iter_route_contexts

from canfield_race.api.app import create_app
from canfield_race.settings import ServerSettings
from tests.admins import make_admin
from tests.daily import form_group, play_daily
from tests.servers import PASSPHRASE

ROUTES = [
    (method, route.path_format, route.endpoint)
    for route in iter_route_contexts(create_app(ServerSettings(), "", None).routes)
    for method in route.methods or ()
]
FOR_ADMINS = [(method, path) for method, path, _ in ROUTES if path.startswith("/api/admin/")]


def filled(path, **ids):
    return re.sub(r"{(\w+)}", lambda name: ids.get(name[1], "unknown"), path)


@pytest.mark.parametrize("kind", ["server", "private"])
async def test_everybody_else_gets_403(kind, request):
    server = request.getfixturevalue(kind)
    assert len(FOR_ADMINS) > 10
    async with httpx.AsyncClient(base_url=server.url, timeout=60) as http:

        async def arrive():
            http.cookies.clear()
            made = (await http.post("/api/players", json={"passphrase": PASSPHRASE})).json()
            http.cookies.clear()
            return made["id"], {"Authorization": f"Bearer {made['token']}"}

        (mum, as_mum), (_, as_player) = await arrive(), await arrive()
        (dismissed, as_dismissed), (banned, as_banned) = await arrive(), await arrive()
        for each in (mum, dismissed, banned):
            await make_admin(server, each)
        await http.delete(f"/api/admin/players/{dismissed}/admin", headers=as_mum)
        await http.post(f"/api/admin/players/{banned}/ban", headers=as_mum)

        forged = {"Authorization": f"Bearer {mum}.guess"}
        unknown = [("GET", "/api/admin/nothing"), ("PUT", "/api/%61dmin/players")]
        for who in ({}, forged, as_player, as_dismissed, as_banned):
            headers = who | {"Content-Type": "application/json"}
            for method, path in FOR_ADMINS + unknown:
                url = filled(path, player_id=mum)
                answer = await http.request(method, url, headers=headers, content="{")
                assert answer.status_code == 403, (method, path)

            page, nowhere = [await http.get(each, headers=who) for each in ("/admin", "/nowhere")]
            assert (page.status_code, page.text) == (404, nowhere.text)
            assert "admin" not in (await http.get("/api/session", headers=who)).text
        assert (await http.get("/admin", headers=as_mum)).status_code == 200


def test_no_route_of_the_admins_lies_outside_the_guard():
    ours = {path for _, path, endpoint in ROUTES if ".admin." in endpoint.__module__}
    ours |= {path for _, path, _ in ROUTES if "admin" in path}
    assert ours - {path for _, path in FOR_ADMINS} == {
        *("/admin", "/admin/{place}", "/first-admin", "/api/first-admin")
    }


async def test_no_answer_leads_an_admin_to_a_deal_or_into_a_group(server, guest, race):
    mum = await guest("Mum")
    await make_admin(server, mum.id)
    (ann,) = await race("Ann")
    await ann.finish()
    raced = (await ann.phase("results")).record
    daily = await play_daily(server, ann.client, 1)
    group = await form_group(ann.client)
    secrets = (raced, daily, ann.code, ann.room.watch_code, group["invitation"].partition("-")[2])

    headers = {"Authorization": f"Bearer {mum.token}"}
    async with httpx.AsyncClient(base_url=server.url, headers=headers, timeout=60) as http:
        for method, path in FOR_ADMINS:
            if method == "GET" and "/reports" not in path:  # A report is of a result on a board.
                told = (await http.get(filled(path, player_id=ann.id, group_id=group["id"]))).text
                assert not [each for each in (*secrets, '"deck"') if each in told], path
        assert (await http.get(f"/api/records/{daily}")).json()["deck"] is None
