"""A push service and a chat service on loopback. Nothing in the tests may reach a real one."""

import asyncio
import json
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from contextlib import asynccontextmanager, suppress

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HANG = "hang"


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Service:
    """It gives each path the answers in ``answers``, and after those 201."""

    def __init__(self):
        self.answers, self.asked, self.accepted = (defaultdict(list) for _ in range(3))
        self.closing = asyncio.Event()

    async def serve(self, reader, writer):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (e.split(": ", 1) for e in lines)}
            path, body = first.split()[1], await reader.readexactly(int(headers["content-length"]))
            answer = self.answers[path].pop(0) if self.answers[path] else 201
            self.asked[path].append(answer)
            if answer == 201:
                self.accepted[path].append((headers, body))
            if answer == HANG:
                await self.closing.wait()
            else:
                head = f"HTTP/1.1 {answer} -\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
                writer.write(head.encode())
        writer.close()


@asynccontextmanager
async def serving():
    service = Service()
    async with await asyncio.start_server(service.serve, "127.0.0.1", 0) as server:
        service.host = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        try:
            yield service
        finally:
            service.closing.set()


class Inbox:
    def __init__(self, service, *answers):
        self.service, self.path = service, f"/{secrets.token_hex(8)}"
        self.asked, self._accepted = service.asked[self.path], service.accepted[self.path]
        service.answers[self.path] += answers


class Chat(Inbox):
    @property
    def url(self):
        return f"json://{self.service.host}{self.path}"

    @property
    def posts(self):
        return [json.loads(body)["message"] for _, body in self._accepted]


class Phone(Inbox):
    """It checks and decrypts by the RFCs' own steps, and not with the server's libraries."""

    def __init__(self, service, *answers):
        super().__init__(service, *answers)
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.subscription = {
            "endpoint": f"http://{service.host}{self.path}",
            "keys": {"p256dh": encode(self._public), "auth": encode(self._auth)},
        }

    async def subscribe(self, client, language="en"):
        self.server_key = (await client.request("GET", "/api/players/me/notifications"))["key"]
        path = "/api/players/me/subscription"
        await client.request("PUT", path, **self.subscription, language=language)
        return self

    @property
    def messages(self):
        for headers, _ in self._accepted:
            self._check(headers)
        return [self._decrypt(body) for _, body in self._accepted]

    @property
    def texts(self):
        return [message["body"] for message in self.messages]

    def _check(self, headers):
        assert (headers["content-encoding"], headers["ttl"].isdigit()) == ("aes128gcm", True)
        assert re.fullmatch(r"[\w-]{1,32}", headers["topic"])
        token, key = re.fullmatch(r"vapid t=(.+), ?k=(.+)", headers["authorization"]).groups()
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        assert key == self.server_key
        point(decode(key)).verify(
            encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256())
        )
        claims = json.loads(decode(signed.split(".")[1]))
        assert (claims["aud"], claims["sub"]) == (
            f"http://{self.service.host}",
            "https://127.0.0.1",
        )

    def _decrypt(self, body):
        def derive(secret, salt, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), point(sender))
        secret = derive(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return json.loads(padded[:-1])
