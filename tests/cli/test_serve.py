import signal
import socket
import subprocess
import sys

import httpx
import pytest
from click import ClickException
from click.testing import CliRunner
from ifaddr import IP, Adapter
from redis import Redis

from canfield_race.cli import main
from canfield_race.cli.options import load_data_settings, load_settings
from canfield_race.cli.ports import lan_address
from tests.servers import complaint


def test_a_taken_port(server, tmp_path):
    line = complaint(port=server.port, data_dir=tmp_path)
    assert f"Port {server.port} is taken" in line
    assert "--port" in line


def test_a_locked_data_folder(server):
    assert "Another server is using" in complaint("--port=0", "--data-dir", server.data_dir)


def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert "another with --data-dir" in complaint("--port=0", "--data-dir", tmp_path / "file")


def test_an_unreachable_redis_is_named_without_its_password():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{unused.getsockname()[1]}"
        line = complaint("--port=0", "--redis-url", f"redis://:hunter2@{place}")
    assert f"Can't use Redis at {place}" in line
    assert "hunter2" not in line


def test_a_missing_redis_program(tmp_path):
    assert "apt install redis-server" in complaint("--port=0", data_dir=tmp_path, path=tmp_path)


@pytest.mark.parametrize(
    ("setting", "value", "named"),
    [
        ("public_url", "https://example.org/cards", "no path"),
        ("redis_url", "localhost:6379", "redis://HOST:PORT"),
        ("redis_url", "redis://127.0.0.1:1?ssl_ca_certs=ca.pem", "need rediss://"),
        ("new_rooms_limit", "lots", "such as 300/hour"),
        ("pasphrase", "plum jam", "Did you mean CANFIELD_PASSPHRASE?"),
    ],
)
def test_a_bad_setting(setting, value, named):
    assert named in complaint("--port=0", **{setting: value})


@pytest.mark.parametrize(
    ("options", "named"),
    [
        *(({"new_rooms_limit": f"600/hour{sign}5/minute"}, "takes one") for sign in ";,|"),
        *(
            ({"redis_url": f"redis://{login}@127.0.0.1:1"}, "percent-encode it")
            for login in (":hun/ter", ":12/hun", "me:12/hun", ":hun#", ":hun?", ":[hun", ":a@hun/")
        ),
        ({"redis_url": "redis://127.0.0.1:1/cards"}, "a database's number"),
        ({"passphrase": "hunter2", "open": True}, "both open and private"),
        ({"lan": True, "host": "127.0.0.1"}, "leave out --host"),
        ({"data_dir": "here", "redis_url": "redis://127.0.0.1:1"}, "only one of them"),
    ],
)
def test_a_setting_that_would_be_half_applied_is_refused(options, named):
    with pytest.raises(ClickException, match=named) as refusal:
        load_data_settings(options)
    assert "hun" not in refusal.value.message


@pytest.mark.parametrize(
    "url", ["redis://:a%2Fb@c@host/1", "rediss://[::1]:1?password=a@b", "unix:///a@b/redis.sock"]
)
def test_an_unusual_redis_url_is_kept(url):
    assert load_settings({"redis_url": url}).redis_url.get_secret_value() == url


def test_data_from_a_newer_release_is_refused(start_server):
    server = start_server()
    with Redis.from_url(server.redis_url) as redis:
        redis.set("format", 99)
    assert "format 99" in complaint("--port=0", redis_url=server.redis_url)


def test_native_windows_is_pointed_to_wsl_or_docker(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "Use WSL or Docker" in CliRunner().invoke(main, ["serve"]).stderr


def test_the_command_loads_without_what_only_unix_has():
    script = """
import sys, time
sys.modules.update(resource=None, fcntl=None)
for name in [name for name in dir(time) if name.lower().startswith("clock_")]:
    delattr(time, name)
from canfield_race.cli import main
main(["--help"], standalone_mode=False)  # It imports every command.
sys.platform = "win32"
main(["serve"])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ("verify" in done.stdout, "Use WSL or Docker" in done.stderr) == (True, True), (
        done.stderr
    )


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
async def test_a_server_in_a_deep_folder_is_durable_and_stops_quietly(
    start_server, room, tmp_path, how
):
    server = start_server(data_dir=tmp_path / ("a long name " * 12) / "data")
    [ann] = await room("Ann", on=server)
    await ann.start()
    await ann.phase("countdown")
    server.stop(how)
    assert (server.process.returncode, server.errors) == (0, "")
    assert server.data_dir.stat().st_mode & 0o077 == 0


def test_the_private_redis_syncs_every_write_and_has_no_port(server):
    with Redis.from_url(server.redis_url, decode_responses=True) as redis:
        config = redis.config_get("appendonly", "appendfsync", "port")
    assert config == {"appendonly": "yes", "appendfsync": "always", "port": "0"}


def test_lan_prints_its_address_and_a_qr_code_and_invitations_use_it(start_server):
    on_loopback = """
from canfield_race.cli import ports
listen = ports.listen
ports.listen = lambda host, port: listen("127.0.0.1", port)
ports.lan_address = lambda adapters: "127.0.0.1"
"""
    server = start_server("--lan", patch=on_loopback)
    assert f"Friends on your network can open {server.url}" in server.greeting
    assert server.greeting.count("█") > 50
    assert httpx.get(f"{server.url}/api/session").json()["base_url"] == server.url


def test_the_lan_address_is_the_home_networks():
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "192.168.0.9",
        "wlan0": "10.0.0.5",
    }
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in addresses.items()]
    assert lan_address(adapters) == "10.0.0.5"
