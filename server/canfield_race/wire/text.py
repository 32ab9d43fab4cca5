"""Text that people type: names, chat lines, room codes and passphrases."""

import unicodedata
from urllib.parse import unquote

import regex

from canfield_race.engine.typed import plain

# Unicode lists most of the characters that draw nothing. It leaves out the marks for annotations
# and embedded objects, and the blanks of Braille, hieroglyphs, Khitan and music.
_BLANK = r"\ufff9-\ufffc\u2800\U00013441\U00013442\U00016fe4\U0001d159"
_INVISIBLE = rf"[\p{{Default_Ignorable_Code_Point}}\p{{Control}}\p{{Surrogate}}{_BLANK}]"
_INVISIBLE_RUN = regex.compile(rf"[{_INVISIBLE}--\s]+", regex.V1)
_DRAWN = regex.compile(rf"[^\s\p{{Format}}{_INVISIBLE}]", regex.V1)

_ALPHABETS = r"\p{Latin}\p{Greek}\p{Cyrillic}"
_UNSHAPED = rf"{_ALPHABETS}\p{{Han}}\p{{Hiragana}}\p{{Katakana}}\p{{Hangul}}\p{{scx=Common}}"
# A letter or sign of a script whose letters change shape with their neighbours.
_SHAPED = rf"[[\p{{Letter}}\p{{Mark}}]--[{_UNSHAPED}\p{{Inherited}}{_INVISIBLE}]]"
_JAMO = rf"[[\p{{HST=L}}\p{{HST=V}}\p{{HST=T}}]--{_INVISIBLE}]"

_NEEDED = regex.compile(
    rf"""
    # The tags that spell a region's flag, such as Scotland's.
      (?<=\U0001f3f4) [\U000e0030-\U000e0039\U000e0061-\U000e007a]{{3,7}} \U000e007f
    # The joiner that makes two emoji one.
    | (?<=[\p{{Extended_Pictographic}}\p{{Emoji_Modifier}}]) \ufe0f? \u200d
      (?=\p{{Extended_Pictographic}})
    # Mongolian's selectors and vowel separator.
    | (?<=\p{{Mongolian}}) [\u180b-\u180f\u200c\u200d]{{1,3}}
    # Joiners in Arabic, Persian, the Indic scripts and others, at either end of a word too.
    | (?<={_SHAPED} \p{{Mark}}{{0,4}}) [\u200c\u200d]{{1,3}}
    | [\u200c\u200d]{{1,3}} (?={_SHAPED})
    # The selector of one form of an emoji, a keycap, an ideograph or a symbol.
    | (?<=[\p{{Emoji}}[^\s\p{{ASCII}}{_ALPHABETS}]]) [\p{{Variation_Selector}}--\p{{Mongolian}}]
    # The grapheme joiner, which keeps marks in order, as in Hebrew.
    | (?<=\S) \u034f (?=[\p{{Mark}}--{_INVISIBLE}])
    # The break between words in scripts that have no spaces, such as Thai and Khmer.
    | (?<=\p{{Line_Break=SA}}) \u200b (?=[\p{{Line_Break=SA}}--{_INVISIBLE}])
    # The fillers of an incomplete Hangul syllable.
    | (?<={_JAMO}) \u1160 | \u115f (?={_JAMO})
    # The controls that lay out Duployan shorthand.
    | (?<=\p{{Duployan}}) [\U0001bca0-\U0001bca3]
    """,
    regex.V1 | regex.VERBOSE,
)
# Mongolian joins a suffix to its word with a narrow space, which changes the suffix's shape.
_SPACES = regex.compile(r"(?!(?<=\S)\u202f\p{Mongolian})\s+")
# Normalising would swap some ideographs of Japanese and Korean names for their common forms.
_NORMALISED = regex.compile(r"\P{Han}+")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_PICTOGRAPH = r"\p{Extended_Pictographic} [\p{Emoji_Modifier}\ufe0f]?"
_EMOJI = regex.compile(
    rf"""
      \p{{Regional_Indicator}}{{2}}                            # A country's flag.
    | \U0001f3f4 [\U000e0061-\U000e007a]{{5}} \U000e007f      # A region's flag.
    | [0-9\#*] \ufe0f? \u20e3                                # A keycap.
    | {_PICTOGRAPH} (?: \u200d {_PICTOGRAPH} ){{0,3}}
    """,
    regex.VERBOSE,
)
_CHARACTER = regex.compile(r"\X")
# What phones and Japanese or Chinese input methods give for a keyboard's punctuation.
_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d。、・〜ー「」【】《》", "''\"\".,/~-[][]<>")
# Codes have no vowels, so a Japanese input method leaves most of their letters alone. It does
# convert these, and it writes the first of two equal letters as a small "tsu".
_CONVERTED = str.maketrans({"ん": "N", "ン": "N", "←": "ZH", "↓": "ZJ", "↑": "ZK"})
_DOUBLED = regex.compile(r"[っッ](?=[っッ]*(.))")


def visible(text: str) -> str:
    """The text on one line, with only those invisible characters that its spelling needs.

    Characters that change the direction of text are never kept. If nothing in the text would be
    drawn, the result is empty.
    """
    text = _SPACES.sub(" ", _INVISIBLE_RUN.sub(_needed_part, text)).strip()
    text = _NORMALISED.sub(lambda part: unicodedata.normalize("NFC", part[0]), text)
    return text if _DRAWN.search(text) else ""


def _needed_part(run: regex.Match[str]) -> str:
    needed = _NEEDED.match(run.string, run.start())
    return needed[0] if needed else ""


def length(text: str) -> int:
    """How many characters a reader sees. A flag is one, and so is a letter with its accents."""
    return len(_CHARACTER.findall(text))


def is_emoji(text: str) -> bool:
    """Whether the text is one emoji and nothing else."""
    return bool(_EMOJI.fullmatch(text))


def inline(text: str) -> str:
    """The text for use in a sentence. It is isolated if it could turn the words around it."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def end_of_link(text: str) -> str:
    """The last part of a pasted link's path, or the text itself if it is not a link."""
    path = regex.split("[?#]", plain(unquote(text)).strip())[0]
    return path.rstrip("/").rpartition("/")[2]


def clean_code(text: str) -> str:
    """Only a code's letters and digits count, in any case and width. It may come as a link.

    The web client's ``browser/paths.ts`` does the same.
    """
    letters = _DOUBLED.sub(r"\1", end_of_link(text).translate(_CONVERTED))
    return regex.sub("[^A-Za-z0-9]", "", letters).upper()


def clean_id(text: str) -> str:
    """An id or a date ignores letter case, outer spaces, width and the kind of dash."""
    return plain(text).strip().lower()


def clean_passphrase(text: str) -> str:
    """Passphrases ignore letter case, extra spaces, width, and the forms of punctuation."""
    return visible(plain(text)).casefold().translate(_PUNCTUATION)
