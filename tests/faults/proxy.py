"""A loopback TCP proxy whose connections can be made to misbehave."""

import asyncio
from contextlib import contextmanager, suppress
from dataclasses import dataclass


@dataclass(eq=False)
class _Line:
    dead: bool
    cutting: bool = False


class Proxy:
    """Each connection goes to whichever port ``choose_port`` gives."""

    def __init__(self, choose_port):
        self._choose_port = choose_port
        self._lines = {}
        self._silent = False
        self._cut_after = None
        self._flowing = asyncio.Event()
        self._flowing.set()
        self.replies_cut = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._lines.values():
            task.cancel()
        await asyncio.gather(*self._lines.values(), return_exceptions=True)

    @contextmanager
    def cutting_replies(self, to):
        """Connections break after a request that holds these bytes, and before its reply."""
        self._cut_after = to
        yield
        self._cut_after = None

    @contextmanager
    def silenced(self):
        """As after a screen lock: connections look open, and never carry anything again."""
        self._silent = True
        for line in self._lines:
            line.dead = True
        yield
        self._silent = False

    @contextmanager
    def stalled(self):
        """Nothing is lost, but it all arrives late."""
        self._flowing.clear()
        yield
        self._flowing.set()

    async def _carry(self, reader, writer):
        line, writers = _Line(dead=self._silent), [writer]
        self._lines[line] = asyncio.current_task()
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._choose_port())
            writers.append(far_writer)
            await asyncio.gather(
                self._pump(line, reader, far_writer, asking=True),
                self._pump(line, far_reader, writer, asking=False),
            )
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            del self._lines[line]
            for each in writers:
                each.close()

    async def _pump(self, line, reader, writer, asking):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                if line.cutting and not asking:
                    self.replies_cut += 1
                    break
                line.cutting |= asking and self._cut_after is not None and self._cut_after in data
                if not (line.dead or writer.is_closing()):
                    writer.write(data)
                    await writer.drain()
        await self._flowing.wait()
        if not line.dead:
            writer.close()
