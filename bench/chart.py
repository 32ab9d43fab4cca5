"""Draws the comparison's figures as a chart."""

from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

PANELS = {
    "cpu_us": "CPU for each move, µs",
    "total_mb": "Total memory, MB",
    "ack_p50_ms": "Acknowledgement p50, ms",
    "ack_p99_ms": "Acknowledgement p99, ms",
}
SERIES = {
    "ours": ("Ours", "#14583f"),
    "baseline": ("Ours, at the baseline", "#4fae86"),
    "colyseus-redis": ("Colyseus with Redis", "#b5651d"),
    "colyseus": ("Colyseus, storing nothing", "#dba36c"),
    "echo": ("Bare FastAPI echo", "#8a8a8a"),
}


def draw(rows: list[dict], path: Path) -> None:
    rcParams["svg.fonttype"] = "none"
    loads = sorted({row["racers"] for row in rows})
    figure = Figure(figsize=(12, 0.4 + 2 * len(loads)), layout="constrained")
    grid = figure.subplots(len(loads), len(PANELS), sharex="col", sharey=True, squeeze=False)
    for load, panels in zip(loads, grid, strict=True):
        shown = [row for row in rows if row["racers"] == load]
        names, colours = zip(*(SERIES[row["server"]] for row in shown), strict=True)
        panels[0].set_ylabel(f"{load:,} racers", fontweight="bold")
        for (column, title), axes in zip(PANELS.items(), panels, strict=True):
            bars = axes.barh(names, [row[column] for row in shown], color=colours)
            axes.bar_label(bars, fmt=lambda value: f"{value:.{int(value < 10)}f}", padding=3)
            axes.set(
                title=title if load == loads[0] else "", xticks=[], ylim=(len(names) - 0.5, -0.5)
            )
            axes.margins(x=0.15)
            axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
