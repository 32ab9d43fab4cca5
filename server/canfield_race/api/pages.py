"""Routes for the web client's pages. Each is titled so that its link unfurls well."""

import json
from collections.abc import Awaitable
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, JSONResponse

from canfield_race.api import door, quotas
from canfield_race.api.document import HEADERS, Heading, PageRoute, page, plain_page
from canfield_race.api.problems import status_of
from canfield_race.api.services import App
from canfield_race.api.static import WEB
from canfield_race.features.challenges import service as challenges
from canfield_race.features.groups import service as groups
from canfield_race.features.matches import service as matches
from canfield_race.features.records import service as records
from canfield_race.settings import DEFAULT_SITE_NAME
from canfield_race.wire.errors import Refusal
from canfield_race.wire.matches import Match
from canfield_race.wire.text import inline

router = APIRouter(include_in_schema=False, route_class=PageRoute)
_at = partial(router.api_route, methods=["GET", "HEAD"])  # Link checkers ask with HEAD.


@_at("/manifest.webmanifest")
@door.open_to_strangers
async def manifest(app: App) -> Response:
    """The manifest's URL has no hash, because an installed app checks that URL for updates."""
    built = json.loads((WEB / "manifest.webmanifest").read_bytes())
    if (site := app.settings.site_name) != DEFAULT_SITE_NAME:
        built |= {"name": site, "short_name": site}
    return JSONResponse(built, headers=HEADERS, media_type="application/manifest+json")


@_at("/favicon.ico")
@door.open_to_strangers
async def favicon() -> Response:
    """Browsers and chat apps that ignore the page's links to icons look for one here."""
    headers = HEADERS | {"Cache-Control": "public, max-age=86400"}
    return FileResponse(WEB / "favicon.png", headers=headers)


@_at("/")
@door.open_to_strangers
async def home(request: Request) -> Response:
    return plain_page(request)


@_at("/rules")
@door.open_to_strangers
async def rules(request: Request) -> Response:
    return page(
        request, Heading("How to play Canfield", "The rules of Canfield solitaire, and of a race.")
    )


@_at("/learn")
@door.open_to_strangers
async def learn(request: Request) -> Response:
    return page(
        request, Heading("Learn Canfield in a minute", "A guided deal, one move at a time.")
    )


@_at("/daily")
@_at("/daily/{day}")
@door.open_to_strangers
async def daily(request: Request) -> Response:
    return page(
        request, Heading("The Canfield daily", "One deal a day, one attempt, one leaderboard.")
    )


@_at("/me")
@_at("/link")
@_at("/groups")
@_at("/groups/{group_id}")
@door.open_to_strangers
async def personal(request: Request) -> Response:
    return plain_page(request)


@_at("/join/{invitation}")
@door.open_to_strangers
async def group_invitation(invitation: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        group = await groups.invited_to(app.db, invitation)
        return Heading(
            f"Join {inline(group.name)} on {inline(app.settings.site_name)}",
            "Races and a daily deal, among friends.",
        )

    return await _page_once_known(request, heading())


@_at("/r/{code}")
@door.open_to_strangers
async def invitation(code: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        async with quotas.guessed_room(code, None, request, app) as replica:
            room = replica.room
        if room.solo:
            return Heading()
        occasion = inline(room.settings.name or "a Canfield race")
        host = room.host_name
        title = f"{inline(host)} invites you to {occasion}" if host else f"Come to {occasion}"
        return Heading(title, "Everyone gets the same deal. Open the link to take a seat.")

    return await _page_once_known(request, heading())


@_at("/screen")
@_at("/screen/{code}")
@door.open_to_strangers
async def big_screen(request: Request) -> Response:
    return plain_page(request)


@_at("/watch/{watch_code}")
@_at("/overlay/{watch_code}")
@door.open_to_strangers
async def watch(watch_code: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        room = await app.rooms.look(await app.rooms.code_behind(watch_code))
        whose = f"{inline(room.host_name)}'s" if room.host_name else "a"
        occasion = inline(room.settings.name or "") or f"{whose} Canfield race"
        return Heading(
            f"Watch {occasion}", "Follow the race live. You need no seat and no sign-up."
        )

    return await _page_once_known(request, heading())


@_at("/replay/{record_id}")
@door.open_to_strangers
async def replay(record_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        best, *rest = (await records.shown(app.db, record_id, None)).standings
        result = f"{inline(best.name)} reached {_cards(best.cards)} in {_duration(best.time_ms)}"
        runs = f"all {len(rest) + 1} runs" if rest else "the run"
        return Heading(f"Canfield replay: {result}", f"Play back {runs}, move by move.")

    return await _page_once_known(request, heading())


@_at("/challenge/{challenge_id}")
@door.open_to_strangers
async def challenge(challenge_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        run = await challenges.show(app.db, challenge_id, None, limit=0)
        name = inline(run.name)
        title = f"Can you beat {name}'s {_cards(run.cards)} in {_duration(run.time_ms)}?"
        return Heading(title, "Race their ghost on the same deal of Canfield solitaire.")

    return await _page_once_known(request, heading())


@_at("/match/{match_id}")
@door.open_to_strangers
async def match(match_id: str, request: Request, app: App) -> Response:
    async def heading() -> Heading:
        match = await matches.report(app.db, match_id)
        title = f"{inline(match.name or 'Canfield match')}: {_verdict(match)}"
        return Heading(title, "The table of a Canfield solitaire match, and each round's replay.")

    return await _page_once_known(request, heading())


async def _page_once_known(request: Request, heading: Awaitable[Heading]) -> Response:
    try:
        return page(request, await heading)
    except Refusal as refusal:  # The page's own request gets the same refusal, and shows it.
        return plain_page(request, status_of(refusal))


def _verdict(match: Match) -> str:
    if not match.over:
        return f"the table after round {match.played} of {match.rounds}"
    best = [row for row in match.table if row.player in match.champions]
    names = {f"Team {row.team}" for row in best} if match.teams else [row.name for row in best]
    if len(names) == 1:
        return f"{inline(min(names))} won"
    return f"a {len(names)}-way tie for first" if names else "the final table"


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _duration(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"
