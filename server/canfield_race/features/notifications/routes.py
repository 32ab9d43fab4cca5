"""Routes for a player's notifications, a group's chat, and the service worker."""

import asyncio

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse

from canfield_race.api import access, quotas
from canfield_race.api.identity import Caller, CallingDevice
from canfield_race.api.pages import HEADERS, WEB, PageRouter
from canfield_race.api.services import App
from canfield_race.features import moderation
from canfield_race.features.admin import service as admins
from canfield_race.features.notifications import push
from canfield_race.features.notifications import service as notifications
from canfield_race.features.notifications.store import ChatStore, Pushes, PushStore
from canfield_race.features.players.store import PlayerStore
from canfield_race.wire import notifications as wire

router = APIRouter()
pages = PageRouter()


@router.get("/players/me/notifications")
async def get_notifications(player: Caller, device: CallingDevice, app: App) -> wire.Notifications:
    """Say whether this device gets notifications, and which kinds are turned off."""
    store = PushStore(app.db)
    pushes = await store.get(player.id)
    key = await asyncio.to_thread(push.public_key, await store.key(push.new_key))
    return wire.Notifications(off=pushes.off, subscribed=device in pushes.devices, key=key)


@router.patch("/players/me/notifications", status_code=204)
async def choose_notifications(body: wire.NoticeChoices, player: Caller, app: App) -> None:
    """Choose the kinds of notification that none of the caller's devices gets."""

    def choose(pushes: Pushes) -> None:
        pushes.off = tuple(sorted(set(body.off)))

    await PushStore(app.db).change(player.id, choose)
    await PlayerStore(app.db).update_expiry(player.id)


@router.put("/players/me/subscription", status_code=204, dependencies=[Depends(quotas.small_item)])
async def subscribe(
    body: wire.NewSubscription, request: Request, player: Caller, device: CallingDevice, app: App
) -> None:
    """Have Web Push sent to this device. The endpoint must be at a browser's own push service."""
    await notifications.subscribe(app.db, player.id, device, body, app.origin(request))


@router.delete("/players/me/subscription", status_code=204)
async def unsubscribe(player: Caller, device: CallingDevice, app: App) -> None:
    """Have no more Web Push sent to this device."""
    await PushStore(app.db).change(player.id, lambda pushes: pushes.devices.pop(device, None))


@router.get("/admin/groups/{group_id}/announcements")
async def get_announcements(group_id: str, app: App) -> wire.Announcements:
    """Say at which service a group's chat is."""
    chat = await ChatStore(app.db).get((await moderation.group(app.db, group_id)).id)
    return wire.Announcements(service=chat.service if chat else None)


@router.put("/admin/groups/{group_id}/announcements")
async def set_announcements(
    group_id: str, body: wire.NewAnnouncements, request: Request, admin: Caller, app: App
) -> wire.Announcements:
    """Have a group's news posted to its chat."""
    group = await moderation.group(app.db, group_id)
    service = await notifications.set_chat(app.db, group, body, app.origin(request))
    await admins.log(app.db, admin.id, "set_chat", group=group.id)
    return wire.Announcements(service=service)


@router.delete("/admin/groups/{group_id}/announcements", status_code=204)
async def stop_announcements(group_id: str, admin: Caller, app: App) -> None:
    """Post no more to a group's chat, and forget its address."""
    group = await moderation.group(app.db, group_id)
    await ChatStore(app.db).remove(group.id)
    await admins.log(app.db, admin.id, "remove_chat", group=group.id)


@router.get("/admin/delivery-failures")
async def list_delivery_failures(app: App) -> wire.DeliveryFailures:
    """List the push services and chats whose latest delivery failed."""
    return wire.DeliveryFailures(failures=tuple(await notifications.failures(app.db)))


@pages.page("/service-worker.js")
@access.open_to_strangers
async def service_worker() -> Response:
    """Its address has no hash, because browsers look there for a newer one."""
    return FileResponse(WEB / "service-worker.js", headers=HEADERS)
