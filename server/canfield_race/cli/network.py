"""The listening socket, and the address at which friends reach it."""

import errno
import socket
from ipaddress import IPv4Address

import click
import ifaddr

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
