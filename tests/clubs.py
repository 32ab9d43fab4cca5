"""A group of clients, and matches that are stored as if they had been played in its room."""

from msgspec.structs import replace

from tests.matches import Night


class Club:
    latest = 0
    """When its latest match began."""

    @classmethod
    async def of(cls, owner, *others, name="Tea"):
        club = cls()
        club.owner, club.group = owner, await owner.request("POST", "/api/groups", name=name)
        club.id, club.path = club.group["id"], f"/api/groups/{club.group['id']}"
        for member in others:
            await club.admit(member)
        return club

    async def admit(self, client):
        await client.request("POST", f"/api/invitations/{self.group['invitation']}")

    async def ask(self, method="GET", path="", by=None, **body):
        return await (by or self.owner).request(method, self.path + path, **body)

    async def room(self, by=None):
        return (await self.ask("POST", "/room", by))["code"]

    async def season(self, number=None):
        return await self.ask(path="/season" + (f"?number={number}" if number else ""))

    async def close(self, number, by=None):
        return await self.ask("POST", "/season/close", by, number=number)

    async def play(self, db, *best_first, **options):
        """Play one round, which is a whole match unless the options give it more."""
        night = Night(db, *(client.id for client in best_first), **options)
        night.room = replace(night.room, group=self.id)
        night.now = self.latest = max(night.now, self.latest + 60_000)
        cards = {client.id: len(best_first) + 1 - n for n, client in enumerate(best_first)}
        night.race(cards)
        await night.leave_a_log()
        await night.record()
        return night
