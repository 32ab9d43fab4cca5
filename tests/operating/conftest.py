import pytest

from canfield_client import Client
from tests.operating.sample import FACTS


@pytest.fixture
def sampled(stack):
    """Makes the client of one of the sample's players."""

    async def player(name, server):
        return await stack.enter_async_context(Client(server.url, FACTS["tokens"][name]))

    return player
