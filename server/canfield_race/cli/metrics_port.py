"""Serving the metrics of all workers, on a port of their own."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
from prometheus_client import CollectorRegistry, Metric, start_http_server
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead

from canfield_race.api import metrics
from canfield_race.settings import Settings


@contextmanager
def serving_metrics(settings: Settings) -> Iterator[int | None]:
    """Yields the port, if there is to be one. It must be entered before workers start."""
    if settings.metrics_port is None:
        yield None
        return
    with ExitStack() as stack:
        registry = metrics.REGISTRY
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
