"""Posting to a group's chat. Apprise is large and it blocks, so it has threads of its own."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from apprise import Apprise

PATIENCE_S = 10

_threads = ThreadPoolExecutor(4, "chat")

logging.getLogger("apprise").propagate = False  # Its warnings can quote an address, a secret.


async def service_at(url: str) -> str | None:
    """The name of the service, if this is the address of exactly one chat. Nothing is sent."""

    def name() -> str | None:
        chats = _open(url)
        return str(chats[0].service_name) if len(chats) == 1 else None

    return await asyncio.get_running_loop().run_in_executor(_threads, name)


async def post(url: str, text: str) -> bool:
    def notify() -> bool:
        return bool(_open(url).notify(text, timeout=PATIENCE_S))

    return await asyncio.get_running_loop().run_in_executor(_threads, notify)


def _open(url: str) -> "Apprise":
    from apprise import Apprise, AppriseAsset

    # By default a post bears Apprise's own name, and a picture from its site.
    asset = AppriseAsset(app_id="Canfield Race", image_url_mask="", image_url_logo="")
    return Apprise(url, asset=asset)
