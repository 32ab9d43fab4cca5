"""What is checked of a Redis before serving from it."""

from urllib.parse import urlsplit

from redis import Redis
from redis.exceptions import AuthenticationError, RedisError

from canfield_race.store import keys
from canfield_race.store.link import TIMEOUT_S


class CannotStart(Exception):
    """Its message is one line that names the remedy."""


def check_redis(url: str) -> None:
    try:
        with Redis.from_url(
            url, socket_timeout=TIMEOUT_S, socket_connect_timeout=TIMEOUT_S
        ) as redis:
            stored = redis.set(keys.FORMAT, keys.FORMAT_VERSION, nx=True, get=True)
    except ValueError:
        raise CannotStart("--redis-url must look like redis://HOST:PORT or unix:///PATH.") from None
    except AuthenticationError:
        raise CannotStart(
            f"Redis at {_place(url)} refused the login. "
            "Put the right password in --redis-url: redis://:PASSWORD@HOST:PORT."
        ) from None
    except RedisError as error:
        raise CannotStart(
            f"Can't use Redis at {_place(url)} ({str(error).rstrip('.')}). "
            "Start it, correct --redis-url, or leave that out to use the private Redis."
        ) from None
    if isinstance(stored, bytes) and int(stored) > keys.FORMAT_VERSION:
        raise CannotStart(
            f"This data is in format {int(stored)}, from a newer release. Upgrade canfield-race."
        )


def _place(url: str) -> str:
    """The URL less its password."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path
