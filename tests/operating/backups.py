"""Making things happen at a chosen point of a backup."""


def before_copying(db, kind, act):
    """Makes a backup wait for ``act`` when it first comes to this kind of key."""
    names, acts = db.keyspace.names, [act]

    async def after_acting(*kinds):
        if kind in kinds and acts:
            await acts.pop()()
        async for name in names(*kinds):
            yield name

    db.keyspace.names = after_acting
