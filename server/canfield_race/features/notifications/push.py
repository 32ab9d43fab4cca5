"""Web Push: RFC 8030 for the request, RFC 8291 for its encryption and RFC 8292 for its signature.

Most servers never push, so the libraries are imported at first use, and never on the event loop.
"""

import asyncio
import hashlib
import json
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from canfield_race.features.notifications.store import Subscription

if TYPE_CHECKING:
    import httpx

PATIENCE_S = 10

_SIGNED_FOR_S = 12 * 3600


class Message(NamedTuple):
    """What the service worker is given."""

    title: str
    body: str
    path: str
    tag: str
    """A message replaces any other with the same tag, so one that is sent twice shows once."""


def tag_of(topic: str) -> str:
    """Push services can read it, and take at most 32 characters."""
    return hashlib.sha256(topic.encode()).hexdigest()[:32]


def new_key() -> str:
    """Any number from 1 up to the order of P-256, which is over 2**255, is a private key."""
    return _encode((1 + secrets.randbits(255)).to_bytes(32))


def public_key(key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    public = Vapid.from_raw(key.encode()).public_key
    return _encode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def has_usable_keys(to: Subscription) -> bool:
    try:
        return len(_decode(to.auth)) == 16 and bool(_encrypt(to, b"test"))
    except ValueError:
        return False


async def send(key: str, to: Subscription, message: Message, keep_s: int) -> int | None:
    """Returns the service's HTTP status, or None if it gave none in time."""
    client, request = await asyncio.to_thread(_prepare, key, to, message, keep_s)
    import httpx

    try:
        async with asyncio.timeout(PATIENCE_S):
            return (await client.send(request)).status_code
    except (httpx.HTTPError, TimeoutError):
        return None


def _prepare(
    key: str, to: Subscription, message: Message, keep_s: int
) -> "tuple[httpx.AsyncClient, httpx.Request]":
    from py_vapid import Vapid

    signer, service = Vapid.from_raw(key.encode()), urlsplit(to.endpoint)
    signer.conf["no-strict"] = True  # It would refuse a contact whose host has no dot.
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "exp": int(time.time()) + _SIGNED_FOR_S,
        "sub": to.contact,
    }
    headers = signer.sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(keep_s),
        "Topic": message.tag,
        "Urgency": "high" if keep_s <= 3600 else "normal",
    }
    body = _encrypt(to, json.dumps(message._asdict(), ensure_ascii=False).encode())
    client = _client()
    return client, client.build_request("POST", to.endpoint, headers=headers, content=body)


@cache
def _client() -> "httpx.AsyncClient":
    import httpx

    return httpx.AsyncClient(timeout=PATIENCE_S, follow_redirects=False)


def _encrypt(to: Subscription, plain: bytes) -> bytes:
    from cryptography.hazmat.primitives.asymmetric import ec
    from http_ece import encrypt

    own = ec.generate_private_key(ec.SECP256R1())
    return bytes(
        encrypt(plain, private_key=own, dh=_decode(to.p256dh), auth_secret=_decode(to.auth))
    )


def _encode(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def _decode(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
