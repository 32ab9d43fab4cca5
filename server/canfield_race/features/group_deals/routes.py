"""The routes and the page of a group's deals."""

from functools import partial

from fastapi import APIRouter, Depends, Request, Response

from canfield_race.api import quotas
from canfield_race.api.identity import Caller
from canfield_race.api.pages import Heading, PageRouter, page
from canfield_race.api.services import App
from canfield_race.features.deals import service as deals
from canfield_race.features.group_deals import service as group_deals
from canfield_race.features.group_deals.service import HOUR_MS
from canfield_race.features.group_deals.store import GroupDealStore
from canfield_race.features.groups import service as groups
from canfield_race.features.notifications.news import Notice
from canfield_race.features.records.store import StillSecret
from canfield_race.storage import random_id
from canfield_race.wire.daily import PacerList
from canfield_race.wire.deals import GroupDeal, GroupDealList, NewDeal
from canfield_race.wire.lobby import RoomCodes
from canfield_race.wire.players import Player
from canfield_race.wire.records import Record

router = APIRouter()
pages = PageRouter()

_POSTING = [Depends(quotas.new_room), Depends(quotas.small_item)]


@router.post("/groups/{group_id}/deals", dependencies=_POSTING)
async def post_deal(
    group_id: str, player: Caller, app: App, body: NewDeal | None = None
) -> GroupDeal:
    """As any member, post a fresh deal, which each member plays once when they can."""
    group = await groups.of_member(app.db, group_id, player.id)
    return await _posted(app, group.id, player, body or NewDeal(), random_id())


@router.get("/groups/{group_id}/deals")
async def list_deals(group_id: str, player: Caller, app: App) -> GroupDealList:
    """List the group's open deals, and the last three that have closed."""
    group = await groups.of_member(app.db, group_id, player.id)
    return GroupDealList(deals=tuple(await group_deals.latest(app.db, app.rooms, group, player.id)))


@router.get("/deals/{deal_id}")
async def get_deal(deal_id: str, player: Caller, app: App) -> GroupDeal:
    """Give a member a deal's standings, and who has yet to play it."""
    deal, group = await group_deals.of_member(app.db, deal_id, player.id)
    return await group_deals.show(app.db, app.rooms, deal, group, player.id)


@router.post("/deals/{deal_id}/attempt", dependencies=[Depends(quotas.new_room)])
async def attempt_deal(deal_id: str, request: Request, player: Caller, app: App) -> RoomCodes:
    """Give the member's room for the deal, the same each time. Its `start` deals the cards."""
    deal, _ = await group_deals.of_member(app.db, deal_id, player.id)
    create_room = partial(quotas.create_room, request, app)
    return await group_deals.attempt(app.db, app.rooms, deal, player, create_room)


@router.post("/deals/{deal_id}/return-match", dependencies=_POSTING)
async def post_return_match(deal_id: str, player: Caller, app: App) -> GroupDeal:
    """Post a fresh deal on the same terms. Every member who asks is given the same one."""
    deal, group = await group_deals.of_member(app.db, deal_id, player.id)
    if await GroupDealStore(app.db).get(deal.return_match):
        return await get_deal(deal.return_match, player, app)
    wanted = NewDeal(hours=(deal.ends_at - deal.posted_at) // HOUR_MS, grade=deal.cards.grade)
    return await _posted(app, group.id, player, wanted, deal.return_match)


@router.get("/deals/{deal_id}/pacers")
async def get_deal_pacers(deal_id: str, player: Caller, app: App) -> PacerList:
    """Give the counts on the clock of the others who have played the deal, or else a bot's."""
    deal, _ = await group_deals.of_member(app.db, deal_id, player.id)
    finishers = await group_deals.finishers(app.db, deal.id)
    ghosts = await app.pacers.ghosts(each for each in finishers if each.player != player.id)
    return PacerList(pacers=ghosts or (await app.pacers.bot(group_deals.cards_of(deal)),))


@router.get("/deals/{deal_id}/race")
async def get_deal_race(deal_id: str, player: Caller, app: App) -> Record:
    """Give a closed deal's runs as one race: the best 20, with the caller's among them."""
    deal, _ = await group_deals.of_member(app.db, deal_id, player.id)
    if not deal.closed_at:
        raise StillSecret
    return await deals.as_one_race(app.db, await group_deals.finishers(app.db, deal.id), player.id)


@pages.page("/deals/{deal_id}")
@pages.page("/deals/{deal_id}/race")
@pages.page("/groups/{group_id}/daily/{day}")
async def deal_page(request: Request) -> Response:
    return page(request, Heading("A deal for your group", "One attempt each, whenever you can."))


async def _posted(app: App, group_id: str, by: Player, wanted: NewDeal, deal_id: str) -> GroupDeal:
    await group_deals.post(app.db, app.rooms, group_id, by.id, wanted, deal_id)
    await app.db.jobs.add(Notice("posted", group_id, deal_id))
    await app.db.jobs.add(Notice("closing", group_id, deal_id))
    return await get_deal(deal_id, by, app)
