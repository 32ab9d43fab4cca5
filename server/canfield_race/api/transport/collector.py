"""When Python's cycle collector runs. Its default schedule would pause races."""

import gc

YOUNG_OBJECTS = 3000
"""The growth in objects that starts a collection of the young ones.

At the default of 700, every batch of moves would start one. A much higher figure would let refused
requests pile up, since each can leave its body in a cycle of a dozen objects.
"""

YOUNG_OBJECTS_PER_SOCKET = 5
"""A batch of moves grows with the crowd. At 4,000 sockets, collecting during each one would take a
tenth of the CPU."""

CROWD = 400
"""With this many sockets open, a full collection takes long enough for racers to notice."""


def freeze_startup_objects() -> None:
    """Modules and routes last as long as the process, so no collection needs to visit them."""
    gc.freeze()
    schedule_collections(sockets=0)


def schedule_collections(sockets: int) -> None:
    """Full collections are 20 times rarer while there is a crowd, and catch up when it leaves.

    A crowd's middle generation is collected as often as can be, which keeps its pauses short.
    """
    young = YOUNG_OBJECTS + YOUNG_OBJECTS_PER_SOCKET * sockets
    middle, full = (10, 10) if sockets < CROWD else (0, 1200)
    gc.set_threshold(young, middle, full)
