"""Text that people type: names, chat lines and room codes."""

import re
import unicodedata
from urllib.parse import unquote

# Letters and symbols by category, but drawn as nothing.
_BLANKS = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0")
# Persian, the Indic scripts and emoji need these between two of their own characters.
_JOINERS = "\u200c\u200d"
_IDLE_JOINERS = re.compile(f"(?<![^\\0-\u05ff])[{_JOINERS}]+|[{_JOINERS}]+(?![^\\0-\u05ff])")
_IDLE_SELECTORS = re.compile("(?<![^ A-Za-z])[\ufe00-\ufe0f\U000e0100-\U000e01ef]+")


def visible(text: str) -> str:
    """One line, without invisible or direction-changing characters."""
    kept = "".join(char for char in text if char.isspace() or _is_drawn(char))
    kept = _IDLE_SELECTORS.sub("", _IDLE_JOINERS.sub("", kept))
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def _is_drawn(char: str) -> bool:
    hidden = char in _BLANKS or unicodedata.category(char) in ("Cc", "Cf", "Cs")
    return not hidden or char in _JOINERS


def clean_code(text: str) -> str:
    """Room codes ignore letter case, spaces and dashes, and may come as a pasted link."""
    path = re.split("[?#]", unquote(text).strip())[0]
    return re.sub(r"[\s\-\u2010-\u2015]", "", path.rstrip("/").rpartition("/")[2]).upper()
