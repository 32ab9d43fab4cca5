"""Prints the OpenAPI description from which the web client's types are generated."""

import json

from pydantic import RootModel

from canfield_race.api.app import create_app
from canfield_race.settings import ServerSettings
from canfield_race.wire import from_client, from_server
from canfield_race.wire.leaderboards import LeaderboardsChanged


class ClientMessage(RootModel[from_client.ClientMessage]):
    pass


class ServerMessage(RootModel[from_server.ServerMessage]):
    pass


app = create_app(ServerSettings.model_construct(), redis_url="", base_url=None)


@app.webhooks.post("sockets")
def sockets(message: ClientMessage) -> ServerMessage | LeaderboardsChanged:
    """OpenAPI has no sockets, so their messages are described as a webhook's."""
    raise NotImplementedError


# A model that is both sent and received is described twice. The received one keeps its name.
print(json.dumps(app.openapi()).replace("-Output", ""))
