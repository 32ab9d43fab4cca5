"""Real outside Redis servers on loopback."""

import shutil
import socket
import subprocess
import time

from redis import Redis, RedisError

PROGRAM = shutil.which("redis-server") or shutil.which("valkey-server")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition):
    while not condition():
        time.sleep(0.02)


class RedisServer:
    """Keywords are its configuration, with _ for -. With ``tls``, a folder of certificates."""

    def __init__(self, folder, password=None, tls=None, **config):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        base = {"port": self.port, "bind": "127.0.0.1", "appendonly": "yes", "save": '""'}
        if password:
            base |= {"requirepass": password, "masterauth": password}
        if tls:
            self.url = f"rediss{self.url.removeprefix('redis')}?ssl_ca_certs={tls / 'ca.pem'}"
            base |= {"port": 0, "tls_port": self.port, "tls_auth_clients": "no"}
            base |= dict.fromkeys(("tls_cert_file", "tls_key_file"), tls / "server.pem")
            base |= {"tls_ca_cert_file": tls / "ca.pem", "tls_cluster": "yes"}
        lines = (f"{name.replace('_', '-')} {value}" for name, value in (base | config).items())
        (folder / "redis.conf").write_text("\n".join(lines))
        self.client = Redis.from_url(self.url, decode_responses=True)

    def start(self):
        command = [PROGRAM, "redis.conf"]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.client.close()

    def _answers(self):
        assert self.process.poll() is None, "Redis didn't start"
        try:
            return self.client.ping()
        except RedisError:
            return False


class Cluster:
    """Three masters."""

    def __init__(self, start_redis, **options):
        config = {"cluster_enabled": "yes", "cluster_require_full_coverage": "no"} | options
        buses = [free_port() for _ in range(3)]
        self.nodes = [start_redis(cluster_port=bus, **config) for bus in buses]
        self.url = self.nodes[0].url
        for index, node in enumerate(self.nodes):
            node.id = node.client.execute_command("CLUSTER", "MYID")
            first, after = 16384 * index // 3, 16384 * (index + 1) // 3
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, after - 1)
            for other, bus in zip(self.nodes[:index], buses, strict=False):
                node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        for node in self.nodes:
            wait_until(lambda: self._is_whole(node))  # noqa: B023

    def slot_and_master(self, key):
        slot = self.nodes[0].client.execute_command("CLUSTER", "KEYSLOT", key)
        for first, last, (_, port, *_) in self.nodes[0].client.execute_command("CLUSTER", "SLOTS"):
            if first <= slot <= last:
                return slot, next(node for node in self.nodes if node.port == port)
        raise LookupError(slot)

    def migrate(self, key, password):
        """Move the key's slot to another master, pausing after each step."""
        slot, source = self.slot_and_master(key)
        target = next(node for node in self.nodes if node is not source)
        target.client.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.client.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)
        yield
        while keys := source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 1):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 5000, auth=password)
            yield
        for node in sorted(self.nodes, key=lambda node: node is not target):
            node.client.execute_command("CLUSTER", "SETSLOT", slot, "NODE", target.id)
        yield

    @staticmethod
    def _is_whole(node):
        info = node.client.execute_command("CLUSTER", "INFO")
        return "cluster_state:ok" in info and "cluster_slots_ok:16384" in info
