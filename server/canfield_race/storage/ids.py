"""Random ids, and the shorter codes that people type."""

import secrets

from canfield_race.wire.masking import ALPHABET

CODE_LENGTH = 9


def random_id() -> str:
    """96 bits, in letters and digits that survive being pasted into a chat app."""
    return secrets.token_hex(12)


def random_code(length: int) -> str:
    """For people to read out and type."""
    return "".join(secrets.choice(ALPHABET) for _ in range(length))
