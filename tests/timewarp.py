"""``canfield-race`` on a clock that a test can turn: ``timewarp.py DIAL serve …``."""

import sys
import time
from datetime import datetime
from pathlib import Path


def turn(dial, moment):
    """From this moment, the clock runs on as usual."""
    shift_ms = (datetime.fromisoformat(moment).timestamp() - time.time()) * 1000
    dial.with_suffix(".new").write_text(str(round(shift_ms)))
    dial.with_suffix(".new").replace(dial)


if __name__ == "__main__":
    from canfield_race.cli import main
    from canfield_race.store.clock import Clock

    dial, real_now = Path(sys.argv.pop(1)), Clock.now
    Clock.now = lambda clock: real_now(clock) + int(dial.read_text())
    main()
