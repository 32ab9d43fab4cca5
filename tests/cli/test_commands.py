import subprocess
import sys

from click.testing import CliRunner

from canfield_race.cli import main


def test_the_entry_point_loads_nothing_that_would_slow_a_search_process():
    script = "import sys, canfield_race.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"fastapi", "httpx", "pydantic", "redis"} & set(loaded)


def test_the_help_lists_every_command():
    listing = CliRunner().invoke(main, ["--help"]).output.partition("Commands:\n")[2]
    names = [line.split()[0] for line in listing.splitlines()]
    assert names == ["admin", "backup", "deal", "restore", "serve", "solve", "verify"]


def test_a_mistyped_command_is_met_with_the_nearest():
    assert "Did you mean 'serve'?" in CliRunner().invoke(main, ["serv"]).output
