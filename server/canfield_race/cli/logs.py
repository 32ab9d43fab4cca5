"""The log: text on a terminal, and otherwise a JSON object for each line.

The rest of the server uses plain ``logging``, with a fixed message and its facts in ``extra``.
"""

import logging
import re
import sys
from collections import Counter

import structlog
from structlog.typing import EventDict, Processor

REPEATS = 5
"""How often one warning or error may appear in a window."""
WINDOW_S = 60

# Pydantic's errors quote the value that they reject, which may be a stored deal.
_QUOTED_INPUT = re.compile(r"input_value=.*(?=, input_type=)")


def configure(level: str) -> None:
    render: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        render = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    formatter = structlog.stdlib.ProcessorFormatter(
        processors=[
            structlog.processors.TimeStamper("iso", key="timestamp"),
            structlog.stdlib.add_log_level,
            structlog.stdlib.ExtraAdder(),
            _add_pid,
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.format_exc_info,
            _drop_quoted_input,
            render,
        ]
    )
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    handler.addFilter(_is_ours_to_mend)
    handler.addFilter(Throttle())
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("canfield_race").setLevel(level.upper())
    logging.captureWarnings(True)


class Throttle(logging.Filter):
    """Drops repeats of a warning, since an outage would log one for every room on every try."""

    def __init__(self) -> None:
        super().__init__()
        self._window_ends = 0.0
        self._shown: Counter[tuple[str, int]] = Counter()
        self._skipped: Counter[tuple[str, int]] = Counter()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if record.created >= self._window_ends:
            self._window_ends = record.created + WINDOW_S
            self._shown.clear()
        source = record.pathname, record.lineno
        if self._shown[source] == REPEATS:
            self._skipped[source] += 1
            return False
        self._shown[source] += 1
        if skipped := self._skipped.pop(source, 0):
            record.skipped = skipped
        return True


def _is_ours_to_mend(record: logging.LogRecord) -> bool:
    """uvicorn would let any client write a traceback, by sending a text frame that isn't UTF-8."""
    return not str(record.msg).startswith("Invalid UTF-8 sequence received")


def _add_pid(_logger: object, _level: str, line: EventDict) -> EventDict:
    line["pid"] = line["_record"].process
    return line


def _drop_quoted_input(_logger: object, _level: str, line: EventDict) -> EventDict:
    if "exception" in line:
        line["exception"] = _QUOTED_INPUT.sub("input_value=…", line["exception"])
    return line
