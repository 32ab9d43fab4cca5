"""The ports that the server listens on, and the address at which friends reach it."""

import errno
import os
import socket
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from ipaddress import IPv4Address
from pathlib import Path

import click
import ifaddr
from prometheus_client import CollectorRegistry, Metric, start_http_server
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

from canfield_race.api import monitoring
from canfield_race.settings import ServerSettings

EVERYWHERE = ("0.0.0.0", "::")

_VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "vbox", "veth", "virbr", "wg")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            remedy = f"Port {port} is taken. Stop what is using it, or choose another with --port."
        elif error.errno == errno.EACCES:
            remedy = f"Port {port} needs special rights. Choose one above 1023 with --port."
        else:
            remedy = f"Can't listen on {host}. Give one of this machine's addresses as --host."
        raise click.ClickException(remedy) from None


def lan_address(adapters: list[ifaddr.Adapter]) -> str:
    """Real adapters come before those of containers and VPNs, and home networks before others."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not (IPv4Address(ip.ip).is_loopback or IPv4Address(ip.ip).is_link_local)
    ]
    if not found:
        raise click.ClickException(
            "Found no network for --lan. Join one, or give its address as --host."
        )
    return min(found)[2]


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def serving_metrics(settings: ServerSettings) -> Iterator[int | None]:
    """Yields the port, if there is to be one. It must be entered before workers start."""
    if settings.metrics_port is None:
        yield None
        return
    with ExitStack() as stack:
        registry = monitoring.REGISTRY
        if settings.workers > 1:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="canfield-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
            registry = CollectorRegistry()
            registry.register(_Workers(folder))
        try:
            server, _ = start_http_server(settings.metrics_port, settings.metrics_host, registry)
        except OSError as error:
            raise click.ClickException(
                f"Can't serve metrics on {settings.metrics_host}:{settings.metrics_port}: "
                f"{error.strerror}. Choose another --metrics-port or --metrics-host."
            ) from None
        yield server.server_port


class _Workers:
    """Each worker writes its figures to files.

    A dead worker's counters stay, and its gauges are dropped.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def collect(self) -> Iterable[Metric]:
        for file in Path(self._folder).glob("gauge_*.db"):
            pid = int(file.stem.rpartition("_")[2])
            try:
                os.kill(pid, 0)
            except OSError:
                mark_process_dead(pid, self._folder)
        yield from MultiProcessCollector(None, self._folder).collect()
