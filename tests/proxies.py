"""The proxies' recipes as the docs print them, moved to loopback and run."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import trustme

from tests.redises import free_port, wait_until

PAGE = Path(__file__).parent.parent / "docs/operating.md"
NGINX = shutil.which("nginx") or "/usr/sbin/nginx"


def recipe(language):
    [text] = re.findall(rf"```{language}\n(.*?)```", PAGE.read_text(), re.DOTALL)
    return text


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _running(command, folder, is_ready, **options):
    log = folder / "proxy.log"
    with log.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, stdout=file, stderr=file, **options)
    try:
        wait_until(lambda: process.poll() is not None or is_ready(log.read_text()))
        assert process.poll() is None, log.read_text()
        yield
    finally:
        process.kill()
        process.wait()


def nginx_with(site, folder, port):
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        f"http {{ {paths} access_log access.log;\n{site}\n}}"
    )
    return _running([NGINX, "-p", folder, "-c", "nginx.conf"], folder, lambda _: accepts(port))


@contextmanager
def nginx(folder, port, upstream, http_port=None):
    """Serves https://localhost:PORT, and yields a TLS context that trusts it."""
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    issued = authority.issue_cert("localhost")
    issued.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    issued.private_key_pem.write_to_path(folder / "privkey.pem")
    site = recipe("nginx").replace("/etc/letsencrypt/live/cards.example.org", str(folder))
    site = site.replace("https://cards.example.org", f"https://localhost:{port}")
    site = site.replace("cards.example.org", "localhost").replace(":8000", f":{upstream}")
    site = site.replace("listen 80", f"listen 127.0.0.1:{http_port or free_port()}")
    with nginx_with(site.replace("listen 443", f"listen 127.0.0.1:{port}"), folder, port):
        yield trust


def confined_caddy(folder, http_port, https_port):
    """The global options and the variables that keep Caddy on loopback and in the folder."""
    options = "default_bind 127.0.0.1\nlocal_certs\nskip_install_trust\n"
    options += f"http_port {http_port}\nhttps_port {https_port}"
    return options, dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))


@contextmanager
def caddy(folder, port, upstream, http_port=None):
    """Like ``nginx``."""
    options, variables = confined_caddy(folder, http_port or free_port(), port)
    site = recipe("caddyfile").replace(":8000", f":{upstream}")
    site = site.replace("cards.example.org", "localhost")
    (folder / "Caddyfile").write_text(f"{{\nadmin off\n{options}{site.removeprefix('{')}")
    command = [shutil.which("caddy"), "run"]
    with _running(command, folder, lambda log: "certificate obtained" in log, env=variables):
        yield ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
