"""Storing one of the API's models as a struct of its own, so that each can change alone."""

from typing import Generic, TypeVar

from msgspec import Struct, convert, json
from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)


def encode(value: BaseModel, stored_as: type[Struct]) -> str:
    """Fields are matched by name. One that only the API's model has is not stored."""
    return json.encode(convert(value, stored_as, from_attributes=True)).decode()


def decode(text: str, stored_as: type[Struct], model: type[M]) -> M:
    return model.model_validate(json.decode(text, type=stored_as), from_attributes=True)


class Codec(Generic[M]):
    """Pairs one of the API's models with the class that it is stored as."""

    def __init__(self, model: type[M], stored_as: type[Struct]) -> None:
        self._model, self._stored_as = model, stored_as

    def encode(self, value: M) -> str:
        return encode(value, self._stored_as)

    def decode(self, text: str) -> M:
        return decode(text, self._stored_as, self._model)
