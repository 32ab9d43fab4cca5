"""The ``canfield-race`` command."""

from importlib import import_module

import click

MODULES = {
    "admin": "admin",
    "backup": "backup",
    "deal": "deal",
    "restore": "backup",
    "serve": "serve",
    "solve": "solve",
    "verify": "verify",
}
"""Each command, and the module of this package that defines it."""


class LazyGroup(click.Group):
    """Imports a command only when it is used.

    Importing them all, with the server behind them, would make ``deal`` take three times as long.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # After a typo, Click needs every command, so that it can suggest the nearest.
        for name in [cmd_name] if cmd_name in MODULES else MODULES:
            self.add_command(getattr(import_module(f"{__name__}.{MODULES[name]}"), name))
        return super().get_command(ctx, cmd_name)


@click.group(cls=LazyGroup)
@click.version_option(package_name="canfield-race")
def main() -> None:
    """A real-time race server for Canfield solitaire."""
