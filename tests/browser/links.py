"""Bad links between a page and its sockets, for ``route_web_socket``."""

import asyncio


class Link:
    """Stands between a page and its sockets. While it is down they look open, and carry nothing."""

    def __init__(self):
        self.up = True
        self.cut_after = None
        """Text. The link goes down once a frame that holds it has passed."""
        self.tamper = lambda frame, page_side: frame

    def carry(self, page_side):
        if not self.up:
            return
        server_side, alive = page_side.connect_to_server(), True

        def forward(frame, to):
            nonlocal alive
            alive = alive and self.up
            if alive and frame:
                to.send(frame)
                if self.cut_after and self.cut_after in frame:
                    self.up, self.cut_after = False, None

        page_side.on_message(lambda frame: forward(self.tamper(frame, page_side), server_side))
        server_side.on_message(lambda frame: forward(frame, page_side))


def slow_down(socket, round_trip):
    server, later = socket.connect_to_server(), asyncio.get_running_loop().call_later
    socket.on_message(lambda message: later(round_trip / 2, server.send, message))
    server.on_message(lambda message: later(round_trip / 2, socket.send, message))
