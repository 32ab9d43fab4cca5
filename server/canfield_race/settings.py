"""What an operator can set. Each is also an environment variable: ``port`` is CANFIELD_PORT."""

import re
from functools import cache
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

import limits
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from canfield_race.wire import text as typed
from canfield_race.wire.limits import PASSPHRASE_LENGTH

DEFAULT_SITE_NAME = "Canfield Race"
SITE_NAME_LENGTH = 40
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def _rate(text: str) -> str:
    try:
        rates = limits.parse_many(text)
    except ValueError:
        raise ValueError(f"{text!r} is not a rate such as 300/hour") from None
    if len(rates) > 1:
        raise ValueError(f"{text!r} has several rates. A limit takes one, such as 300/hour")
    return text


def _redis_url(secret: SecretStr) -> SecretStr:
    """redis-py reads what it can of a URL, and so may reach another host or another database."""
    text = secret.get_secret_value().strip()
    try:
        url = urlsplit(text)
        readable = url.scheme == "unix" or bool(url.port or url.hostname)
        cut_login = url.scheme != "unix" and "@" in url.path + url.fragment
    except ValueError:
        readable = cut_login = False
    if cut_login or ("@" in text and not readable):
        raise ValueError(
            "--redis-url can't be read. If its password has a / ? # [ ] or %, percent-encode it: "
            "/ is %2F, ? is %3F, # is %23, [ is %5B, ] is %5D and % is %25"
        )
    if not readable or url.scheme not in ("redis", "rediss", "unix"):
        raise ValueError("--redis-url must look like redis://HOST:PORT or unix:///PATH")
    if url.scheme != "unix" and not re.fullmatch(r"(/\d*)?/?", url.path):
        raise ValueError("Only a database's number may follow the port in --redis-url, as in /1")
    return SecretStr(text)


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones()}


def _zone(name: object) -> ZoneInfo:
    zone = _zones().get(str(name).strip().lower().replace(" ", "_"))
    if zone is None:
        raise ValueError(f"{name!r} is not a time zone such as Europe/Paris")
    return ZoneInfo(zone)


TimeZone = Annotated[ZoneInfo, BeforeValidator(_zone)]


def _lower_case(word: object) -> str:
    return str(word).strip().lower()


def _networks(text: str) -> str:
    entries = [] if text.lower() == "none" else text.replace(",", " ").split()
    try:
        return " ".join(str(ip_network(entry, strict=False)) for entry in entries)
    except ValueError:
        raise ValueError(f"{text!r} is not a list such as 127.0.0.1,10.0.0.0/8, or none") from None


def _passphrase(secret: SecretStr) -> SecretStr:
    if not 0 < len(typed.visible(secret.get_secret_value())) <= PASSPHRASE_LENGTH:
        raise ValueError(f"A passphrase has 1 to {PASSPHRASE_LENGTH} characters")
    return secret


def _site_name(text: str) -> str:
    name = typed.visible(text)
    if not 0 < typed.length(name) <= SITE_NAME_LENGTH:
        raise ValueError(f"A site's name has 1 to {SITE_NAME_LENGTH} characters")
    return name


Rate = Annotated[str, AfterValidator(_rate)]


class ServerSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CANFIELD_", env_ignore_empty=True, str_strip_whitespace=True
    )

    host: str | None = None
    """The default is loopback, or every interface with ``lan``."""
    port: int = Field(8000, ge=0, le=65535)
    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("canfield-race")  # A service may have no home.
    )
    redis_url: Annotated[SecretStr, AfterValidator(_redis_url)] | None = None
    """Without it, a private Redis runs in ``data_dir``."""
    backup_dir: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    """See ``backup_folder`` for the default."""
    workers: int = Field(1, ge=1, le=64)
    lan: bool = False
    public_url: str | None = None
    passphrase: Annotated[SecretStr, AfterValidator(_passphrase)] | None = None
    """With one, the server is private: a new player needs it or an invitation."""
    open: bool = False
    """Lets a server that was private start without a passphrase."""
    site_name: Annotated[str, AfterValidator(_site_name)] = DEFAULT_SITE_NAME
    trusted_proxies: Annotated[str, AfterValidator(_networks)] | None = None
    """The addresses whose X-Forwarded-For header is trusted. See ``proxies`` for the default."""
    daily_timezone: TimeZone | None = None
    """Without it, a server keeps the zone that it had, and a new one takes the machine's."""
    retention_days: int | None = Field(None, ge=7, le=36500)
    """Without it, rounds are stored for good. The minimum is what a week's leaderboard needs."""
    deal_stock: int = Field(8, ge=0, le=10_000)
    """How many deals of each grade are kept ready. With none, each is found as a round starts."""
    log_level: Annotated[Literal["info", "warning"], BeforeValidator(_lower_case)] = "info"
    metrics_port: int | None = Field(None, ge=0, le=65535)
    metrics_host: str = "127.0.0.1"

    # These limits apply to each address, and leave room for a class of 100 behind one.
    new_players_limit: Rate = "600/hour"
    new_rooms_limit: Rate = "2000/hour"
    failed_lookups_limit: Rate = "600/hour"
    failed_passphrases_limit: Rate = "100/hour"
    data_limit_mb: float = Field(50, gt=0)
    """How much lasting data an address may add in a day."""

    # These limits apply to each process.
    max_sockets: int = Field(10_000, ge=1)
    max_sockets_per_address: int = Field(2_000, ge=1)

    @property
    def private(self) -> bool:
        return self.passphrase is not None

    @property
    def private_folder(self) -> Path | None:
        """The private Redis's folder, if there is to be one."""
        return None if self.redis_url else self.data_dir

    @property
    def backup_folder(self) -> Path | None:
        """Where automatic backups go, if there are to be any."""
        if self.backup_dir is None:
            return self.private_folder and self.private_folder.absolute() / "backups"
        return None if str(self.backup_dir).lower() == "none" else self.backup_dir.absolute()

    @property
    def proxies(self) -> list[str]:
        """A public address implies a proxy or a tunnel, which is usually on this machine."""
        if self.trusted_proxies is not None:
            return self.trusted_proxies.split()
        return ["127.0.0.1", "::1", "::ffff:127.0.0.1"] if self.public_url else []

    @model_validator(mode="after")
    def _has_no_contradiction(self) -> Self:
        if self.open and self.private:
            raise ValueError(
                "A server can't be both open and private. "
                "Take away --open (CANFIELD_OPEN) or the passphrase (CANFIELD_PASSPHRASE)"
            )
        if self.lan and self.host in THIS_MACHINE:
            raise ValueError(
                f"Nobody on your network can reach {self.host}. With --lan, leave out --host"
            )
        return self

    @field_validator("public_url")
    @classmethod
    def _as_origin(cls, text: str | None) -> str | None:
        """Normalise the address to the form that browsers send as Origin."""
        if text is None:
            return None
        try:
            url = HttpUrl(text if "://" in text else f"https://{text}")
        except ValidationError:
            raise ValueError("--public-url must look like https://cards.example.org") from None
        if url.path != "/" or url.query or url.fragment or url.username:
            raise ValueError("--public-url takes a scheme, a host and a port, but no path")
        return str(url).rstrip("/")
