"""What docker-compose.yml would start, as plain processes on loopback."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import yaml

from tests.proxies import accepts, confined_caddy
from tests.redises import PROGRAM, free_port, wait_until
from tests.servers import CANFIELD_RACE, Server

ROOT = Path(__file__).parent.parent.parent
COMPOSE = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def services(domain=""):
    """As Compose itself reads them."""
    variables = {name: os.environ[name] for name in ("PATH", "HOME")}
    variables |= {"DOMAIN": domain, "CANFIELD_METRICS_PORT": "0"}
    config = subprocess.check_output([*COMPOSE, "config"], cwd=ROOT, env=variables)
    return yaml.safe_load(config)["services"]


def instruction(name):
    return json.loads(re.search(rf"^{name} [^[]*(\[.*\])$", DOCKERFILE, re.MULTILINE)[1])


def start_image(folder, **environment):
    """The image's command and environment, with its address and its folder moved here."""
    assert instruction("ENTRYPOINT") + instruction("CMD") == [
        "tini",
        "--",
        "canfield-race",
        "serve",
    ]
    variables = dict(re.findall(r"(CANFIELD_\w+)=(\S+)", DOCKERFILE)) | environment
    settings = {name.removeprefix("CANFIELD_"): value for name, value in variables.items()}
    return Server(folder, "--host=127.0.0.1", "--metrics-host=127.0.0.1", **settings).start()


def image_is_healthy(server):
    variables = {"PATH": str(Path(CANFIELD_RACE).parent), "CANFIELD_PORT": str(server.port)}
    done = subprocess.run(instruction("HEALTHCHECK"), env=variables, stderr=subprocess.DEVNULL)
    return done.returncode == 0


class Deployment:
    def __init__(self, folder, stack, tls, **settings):
        self._folder, self._stack, self.port = folder, stack, free_port()
        self._services = services(f"localhost:{self.port}" if tls else "")
        self.url = f"https://localhost:{self.port}" if tls else f"http://127.0.0.1:{self.port}"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        self._start_redis()
        self.replicas = {name: self._replica(name, settings) for name in ("replica-1", "replica-2")}
        self._start_caddy(tls)

    @property
    def caddy_log(self):
        return (self._folder / "caddy.log").read_text()

    def _start_redis(self):
        redis, port = self._services["redis"], str(free_port())
        self.redis_url = f"redis://127.0.0.1:{port}"
        self._run("redis", [PROGRAM, *redis["command"][1:], "--bind", "127.0.0.1", "--port", port])
        check = redis["healthcheck"]["test"][1].replace("6379", port)
        wait_until(lambda: subprocess.run(check, shell=True, capture_output=True).returncode == 0)

    def _replica(self, name, settings):
        given = self._services[name]["environment"] | settings
        assert given["CANFIELD_REDIS_URL"] == "redis://redis:6379"
        assert "172.16.0.0/12" in given["CANFIELD_TRUSTED_PROXIES"]
        given |= {"CANFIELD_REDIS_URL": self.redis_url, "CANFIELD_TRUSTED_PROXIES": "127.0.0.1"}
        given["CANFIELD_BACKUP_DIR"] = "none"
        server = start_image(self._folder, **given)
        self._stack.callback(server.stop)
        return server

    def _start_caddy(self, tls):
        caddy, health_port = self._services["caddy"], free_port()
        web_ports = (free_port(), self.port) if tls else (self.port, free_port())
        options, variables = confined_caddy(self._folder, *web_ports)
        text = "{\n" + options + (ROOT / "deploy/Caddyfile").read_text().removeprefix("{")
        text = text.replace(":2020", f":{health_port}")
        for name, replica in self.replicas.items():
            text = text.replace(f"{name}:8000", f"127.0.0.1:{replica.port}")
        (self._folder / "Caddyfile").write_text(text)
        variables["SITE"] = re.sub("^:80$", f":{self.port}", caddy["environment"]["SITE"])
        self.caddy = self._run("caddy", [shutil.which("caddy"), "run"], env=variables)
        self.health_url = caddy["healthcheck"]["test"][-1].replace(":2020", f":{health_port}")
        wait_until(lambda: self._accepts(self.port) and self._accepts(health_port))
        wait_until(lambda: not tls or "certificate obtained" in self.caddy_log)

    def _accepts(self, port):
        assert self.caddy.poll() is None, self.caddy_log
        return accepts(port)

    def _run(self, name, command, **options):
        log = self._stack.enter_context((self._folder / f"{name}.log").open("w"))
        process = subprocess.Popen(command, cwd=self._folder, stdout=log, stderr=log, **options)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process
