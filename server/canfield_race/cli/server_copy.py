"""Fetching the server's copy of a record, for ``verify --against``."""

import re
from urllib.parse import quote

import click
import httpx

from canfield_race.cli.games_file import BadFile
from canfield_race.wire.errors import Problem
from canfield_race.wire.records import Record
from canfield_race.wire.text import visible

_TIMEOUT_S = 15
_LINK_TO_RECORD = re.compile(r"/(?:replay|api/records)/([^/]+)/?")


class NoCopy(click.ClickException):
    exit_code = 3

    def __init__(self, cause: str) -> None:
        super().__init__(visible(f"{cause} The file was not compared."))


def parse_address(text: str) -> httpx.URL:
    """A server's address, or a link to any of its pages.

    With no scheme, an address that has a port is taken for a plain server and any other for HTTPS.
    """
    text = text.strip().strip("<>")
    try:
        if "://" not in text:
            text = f"{'http' if httpx.URL(f'//{text}').port else 'https'}://{text}"
        url = httpx.URL(text)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) <= 65535:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise click.BadParameter("Give a replay's link, or an address such as https://cards.example.")


def fetch_copy(address: httpx.URL, record_id: str) -> Record:
    linked = _LINK_TO_RECORD.fullmatch(address.path)
    if linked and linked[1].lower() != record_id:
        raise BadFile(visible(f"The link is to record {linked[1]}, but the file has {record_id}."))
    server = address.netloc.decode()
    url = address.join(f"/api/records/{quote(record_id, safe='')}")
    try:
        response = httpx.get(url, timeout=_TIMEOUT_S, follow_redirects=True)
    except (httpx.HTTPError, UnicodeError) as error:
        raise NoCopy(f"Can't reach {server}: {str(error).rstrip('.')}.") from None
    try:
        return _record_in(response, server, record_id)
    except ValueError:
        raise NoCopy(
            f"{server} answered with HTTP {response.status_code}, but not as Canfield Race does."
        ) from None


def _record_in(response: httpx.Response, server: str, record_id: str) -> Record:
    """Raises ValueError if the answer is neither a record nor one of the server's refusals."""
    if not response.is_success:
        problem = Problem.model_validate_json(response.content)
        if problem.code == "no_such_record":
            raise NoCopy(
                f"{server} has no record {record_id}. The round was played on another server, or"
                " its record is no longer kept, or the file is made up."
            )
        raise NoCopy(f"{server} refused: {problem.message}")
    served = response.json()
    if is_sealed(served):
        raise NoCopy(f"That daily is still secret on {server}. Try again after its day.")
    return Record.model_validate(served)


def is_sealed(record: object) -> bool:
    return isinstance(record, dict) and bool(record.get("opens_at")) and record.get("deck") is None
