import httpx
from prometheus_client.parser import text_string_to_metric_families

from tests.sockets import eventually


async def shows(server, **wanted):
    """Waits until the metrics have these values."""
    port = server.logged("Started")[0]["metrics_port"]

    async def scrape():
        async with httpx.AsyncClient() as http:
            text = (await http.get(f"http://127.0.0.1:{port}/metrics")).text
        families = text_string_to_metric_families(text)
        found = {sample.name: sample.value for family in families for sample in family.samples}
        return all(found.get(f"canfield_{name}") == value for name, value in wanted.items())

    await eventually(scrape)
