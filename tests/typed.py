"""Text as input methods give it."""

DASHES = "\u30fc\uff70\uff0d\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u2500\ufe63"


def wide(text, dash="\u30fc"):
    """The text in full-width characters."""
    full_width = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
    return text.translate(full_width | {ord(" "): "\u3000", ord("-"): dash})
