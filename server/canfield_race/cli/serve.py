"""``canfield-race serve``"""

from typing import Any

import click

from canfield_race.cli.options import data_options, load_settings, named_store


@click.command()
@click.option("--host", help="Address to listen on.  [default: 127.0.0.1]")
@click.option("--port", type=int, help="Port to listen on.  [default: 8000]")
@click.option("--workers", type=int, help="How many processes serve.  [default: 1]")
@data_options
@click.option("--lan", is_flag=True, default=None, help="Let friends on your network join.")
@click.option("--public-url", metavar="URL", help="Your address behind a tunnel or proxy.")
@click.option(
    "--passphrase", metavar="TEXT", help="Let in only people who know this or have an invitation."
)
@click.option("--open", is_flag=True, default=None, help="Stop being a private server.")
@click.option("--site-name", metavar="NAME", help="The site's name.  [default: Canfield Race]")
@click.option(
    "--trusted-proxies",
    metavar="NETWORKS",
    help="Who may report a client's address.  [default: with --public-url, this machine]",
)
@click.option("--retention-days", type=int, help="Remove rounds older than this.  [default: never]")
@click.option("--metrics-port", type=int, help="Serve Prometheus metrics on this port.")
@click.option("--metrics-host", help="Address for the metrics.  [default: 127.0.0.1]")
@click.option(
    "--daily-timezone",
    metavar="ZONE",
    help="Where the daily's midnight is.  [default: as before, or this machine's]",
)
def serve(**options: Any) -> None:
    """Run the server.

    Each option is also an environment variable: --data-dir is CANFIELD_DATA_DIR.
    """
    settings = load_settings(options | named_store())
    # This is imported late, because --help has no need of it and Windows can't load it.
    from canfield_race.cli.launch import launch

    launch(settings)
