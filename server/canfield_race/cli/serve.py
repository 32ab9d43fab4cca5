"""``canfield-race serve``"""

import sys
from typing import Any

import click


@click.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=int, help="Port to listen on.  [default: 8000]")
@click.option("--data-dir", metavar="FOLDER", help="Where the private Redis keeps everything.")
@click.option("--redis-url", metavar="URL", help="Use this Redis instead of a private one.")
@click.option("--lan", is_flag=True, default=None, help="Let friends on your network join.")
@click.option("--public-url", metavar="URL", help="Your address behind a tunnel or proxy.")
def serve(**options: Any) -> None:
    """Run the server.

    Each option is also an environment variable: --data-dir is CANFIELD_DATA_DIR.
    """
    if sys.platform == "win32":
        raise click.ClickException("The server doesn't run on native Windows. Use WSL or Docker.")
    # Imported late: it needs Unix, and the other commands and the search processes don't need it.
    from canfield_race.cli.launch import launch

    launch({name: value for name, value in options.items() if value is not None})
