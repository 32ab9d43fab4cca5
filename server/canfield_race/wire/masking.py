"""Hiding secrets in the text that people type, because strangers read names and the chat.

A secret is known by its shape. Looking it up would tell a guesser which guesses are right.
"""

import unicodedata

import regex

MASK = "•" * 9
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXYZ"
"""Codes and keys have no 0, 1, I, L or O, which are misread, and no vowels, which spell things."""

# Apps wrap a link in one of their own, which turns the slash before a code into %2F or %252F.
_START = r"(?:(?<![0-9\p{Latin}])|(?<=%(?:25)*[0-9a-f]{2}))"
_END = r"(?![0-9\p{Latin}])"
# In Japanese the hyphen's key gives U+30FC, which counts as a letter.
_GAP = r"(?:[\W_\u30fc]|%(?:25)*2[0d])"
_ID = r"(?:[0-9a-f]\ ?){23}[0-9a-f]"

_LONG_SECRET = regex.compile(
    rf"""
    # A group's invitation or the address of its calendar. A narrow window may have wrapped it.
      {_ID} \ ? (?!\ ){_GAP} \ ? {_ID}
    # A device's token.
    | [0-9a-f]{{24}} \. [\w-]{{43}}
    """,
    regex.IGNORECASE | regex.VERBOSE,
)
_CODE = regex.compile(
    rf"""{_START} (?:
    # A recovery key.
      (?P<part>[{ALPHABET}]{{4}}) (?:{_GAP}{{0,3}} (?P<part>[{ALPHABET}]{{4}})){{6}}
    # A room's code or a link code.
    | (?P<part>[{ALPHABET}]{{3}}) (?:{_GAP}{{0,3}} (?P<part>[{ALPHABET}]{{3}})){{2}}
    ) {_END}""",
    regex.IGNORECASE | regex.VERBOSE,
)


def without_secrets(text: str) -> str:
    """The text without whatever looks like an invitation or a way to sign in."""
    plain = _plain(text)
    found = [
        *_LONG_SECRET.finditer(plain),
        *filter(_is_random, _CODE.finditer(plain, overlapped=True)),
    ]
    return _masked(text, found)


def without_code(text: str, code: str) -> str:
    """The text with this room's own code masked, however it is spaced."""
    spelled = regex.compile(f"{_GAP}*".join(code), regex.IGNORECASE)
    return _masked(text, list(spelled.finditer(_plain(text)))) if code else text


def without_passphrase(text: str, passphrase: str) -> str:
    words = r"\s*".join(map(regex.escape, _plain(passphrase).split()))
    spelled = regex.compile(_START + words + _END, regex.IGNORECASE | regex.FULLCASE)
    return _masked(text, list(spelled.finditer(_plain(text))))


def _is_random(code: regex.Match[str]) -> bool:
    """False for telephone numbers, "hmmmmmmmm" and "wwwwwwwww", and for 1 code in 50,000."""
    characters = "".join(code.captures("part")).upper()
    return len(set(characters)) > 3 and not characters.isdigit()


def _plain(text: str) -> str:
    """Full-width characters and curled quotes become ordinary ones, each in the same place."""
    plain = "".join(unicodedata.normalize("NFKC", character)[0] for character in text)
    return plain.translate(str.maketrans("\u2018\u2019\u201c\u201d", "''\"\""))


def _masked(text: str, secrets: list[regex.Match[str]]) -> str:
    """Secrets that overlap share one mask."""
    masked, done = "", 0
    for start, end in sorted(secret.span() for secret in secrets):
        if start >= done:
            masked += text[done:start] + MASK[: end - start]
        done = max(done, end)
    return masked + text[done:]
