"""The comparison's figures, as a chart."""

from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure

PANELS = {
    "cpu_us": "CPU for each move, µs",
    "socket_kb": "Memory for each socket, KB",
    "ack_p99_ms": "Acknowledgement p99, ms",
}
SERIES = {
    ("ours", "single"): ("Ours, a frame a move", "#14583f"),
    ("ours", "held"): ("Ours, as the browser sends", "#4fae86"),
    ("colyseus", "single"): ("Colyseus, a frame a move", "#b5651d"),
    ("colyseus", "held"): ("Colyseus, moves held", "#dba36c"),
    ("echo", "single"): ("Bare FastAPI echo", "#8a8a8a"),
}


def draw(rows: list[dict], path: Path) -> None:
    rcParams["svg.fonttype"] = "none"
    loads = sorted({row["racers"] for row in rows})
    figure = Figure(figsize=(10, 0.4 + 2 * len(loads)), layout="constrained")
    grid = figure.subplots(len(loads), len(PANELS), sharex="col", sharey=True, squeeze=False)
    for load, panels in zip(loads, grid, strict=True):
        shown = [row for row in rows if row["racers"] == load]
        names, colours = zip(*(SERIES[row["server"], row["frames"]] for row in shown), strict=True)
        panels[0].set_ylabel(f"{load:,} racers", fontweight="bold")
        for (column, title), axes in zip(PANELS.items(), panels, strict=True):
            bars = axes.barh(names, [row[column] for row in shown], color=colours)
            axes.bar_label(bars, fmt="%.0f", padding=3)
            axes.set(
                title=title if load == loads[0] else "", xticks=[], ylim=(len(names) - 0.5, -0.5)
            )
            axes.margins(x=0.15)
            axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})
