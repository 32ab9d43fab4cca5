"""Racers' acknowledgements with and without a burst of reviews."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack

import click
import rig
from racers import ack_times, seat_racers

from canfield_client import Client, Refusal


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--reviews", type=click.IntRange(1, 1000), default=300, help="Different runs.")
@click.option("--seconds", type=click.IntRange(1, 120), default=15)
def main(reviews: int, seconds: int) -> None:
    with rig.ours() as server:
        asyncio.run(_measure(server, reviews, seconds))


async def _measure(server: rig.Running, reviews: int, seconds: int) -> None:
    async with AsyncExitStack() as stack:
        asker = await stack.enter_async_context(Client(server.url))
        player = (await asker.become_guest()).id
        records = [await _lost_game(asker, number) for number in range(reviews)]
        rooms = await asyncio.gather(*(seat_racers(stack, server.url, 4) for _ in range(10)))
        seats = [seat for room in rooms for seat in room]
        print(f"No reviews:   {await ack_times(seats, seconds, 2)}")

        answers: Counter[str] = Counter()

        async def review(record: str, delay: float) -> None:
            await asyncio.sleep(delay)
            try:
                await asker.request("GET", f"/api/records/{record}/reviews/{player}")
                answers["reviewed"] += 1
            except Refusal as refusal:
                answers[refusal.code] += 1

        # Twenty at a time, more than the queue holds, for as long as the racers are timed.
        delays = [number // 20 * 20 * seconds / reviews for number in range(reviews)]
        cpu_before = server.cpu_seconds()
        burst = asyncio.gather(*map(review, records, delays))
        print(f"With a burst: {await ack_times(seats, seconds, 2)}")
        await burst
        print(f"{dict(answers)}, in {server.cpu_seconds() - cpu_before:.1f} s of the server's CPU")


async def _lost_game(client: Client, number: int) -> str:
    code = (await client.create_room(practice=True, seed=f"burst-{number}")).code
    async with client.join(code) as seat:
        await seat.phase("racing")
        await seat.play(*seat.legal_moves()[:1])
        await seat.finish()
        return (await seat.phase("results")).record


if __name__ == "__main__":
    main()
