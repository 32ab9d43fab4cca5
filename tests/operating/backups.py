"""Making things happen at a chosen point of a backup."""


def before_copying(db, kind, act):
    """Makes a backup wait for ``act`` when it first comes to this kind of key."""
    names, acts = db.keyspace.names, [act]

    async def after_acting(*patterns):
        if kind in patterns and acts:
            await acts.pop()()
        async for name in names(*patterns):
            yield name

    db.keyspace.names = after_acting
