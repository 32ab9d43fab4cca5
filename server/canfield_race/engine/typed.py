"""What an input method makes of a keyboard's letters, digits and dashes."""

import re
import unicodedata

# Full-width letters, digits and signs, half-width kana, and the ideographic space.
_OTHER_WIDTH = re.compile("[\uff01-\uffee\u3000]+")
# In Japanese the hyphen's key gives U+30FC. After kana that is no dash, but part of the word.
_DASH = re.compile(
    "[\u2010-\u2015\u2043\u2212\u2500\u2501\ufe58\ufe63]|(?<![\u3041-\u30ff])\u30fc+"
)


def plain(text: str) -> str:
    """The text with every character at its ordinary width, and a hyphen for every dash."""
    narrow = _OTHER_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return _DASH.sub(lambda dashes: "-" * len(dashes[0]), narrow)
