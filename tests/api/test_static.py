"""How the web client's files are served."""

import re
import struct

import httpx
import pytest

from canfield_race.api.pages import WEB

FOR_EVER = "public, max-age=31536000, immutable"


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, timeout=60) as http:
        yield http


@pytest.mark.parametrize(
    ("accepted", "encoding", "suffix"),
    [
        ("gzip, deflate, br, zstd", "br", ".br"),
        ("gzip, deflate", "gzip", ".gz"),
        ("br; q=0, GZIP;q=0.5", "gzip", ".gz"),
        ("identity", None, ""),
    ],
)
def test_files_come_as_the_build_compressed_them_and_are_kept(http, accepted, encoding, suffix):
    paths = re.findall(r'"/(static/[^"]+\.(js|css|svg))"', http.get("/").text)
    types = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
    assert {kind for _, kind in paths} == set(types)
    for path, kind in paths:
        with http.stream("GET", path, headers={"Accept-Encoding": accepted}) as response:
            assert b"".join(response.iter_raw()) == (WEB / (path + suffix)).read_bytes()
        assert response.headers.get("Content-Encoding") == encoding
        assert response.headers["Content-Type"].startswith(types[kind])
        assert response.headers["Cache-Control"] == FOR_EVER
        assert not encoding or response.headers["Vary"] == "Accept-Encoding"


def test_a_missing_file_is_not_kept(http):
    response = http.get("/static/main-GONE.js")
    assert response.status_code == 404
    assert "Cache-Control" not in response.headers


@pytest.mark.parametrize("path", ["/", "/learn", "/daily", "/manifest.webmanifest", "/r/NOSUCH"])
def test_pages_are_revalidated_and_answer_head_as_they_do_get(http, path):
    head, get = http.head(path), http.get(path)
    assert (head.status_code, head.content) == (get.status_code, b"")
    assert head.headers["Cache-Control"] == get.headers["Cache-Control"] == "no-cache"


def test_the_health_check_answers_head(http):
    assert http.head("/healthz").status_code == 200


def test_every_link_unfurls_with_the_same_picture_at_a_whole_address(http, server):
    pages = [http.get(path).text for path in ("/", "/daily", "/r/NOSUCH", "/nowhere")]
    [address] = {re.search(r'"og:image" content="([^"]+)"', page)[1] for page in pages}
    assert address.startswith(f"{server.url}/static/")
    picture = http.get(address)
    assert picture.headers["Content-Type"] == "image/png"
    assert struct.unpack(">II", picture.content[16:24]) == (1200, 630)
    assert len(picture.content) < 300_000  # Some chat apps drop a heavy picture.


def test_there_is_a_favicon_for_browsers_that_take_no_svg(http):
    assert '<link rel="icon" href="/favicon.ico" type="image/png"' in http.get("/").text
    icon = http.get("/favicon.ico")
    assert icon.headers["Content-Type"] == "image/png"
    assert struct.unpack(">II", icon.content[16:24]) == (48, 48)
