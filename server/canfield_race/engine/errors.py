"""Errors that people are shown. Their ``params`` let a program put them in its own words."""

from typing import TypeAlias

Param: TypeAlias = str | int


class Invalid(ValueError):
    """Typed input that can't be used. ``case`` names the fault."""

    def __init__(self, case: str, sentence: str, /, **params: Param) -> None:
        super().__init__(sentence)
        self.params = {"case": case, **params}
