"""Storing one of the API's models as a struct of its own, so that each can change alone."""

from typing import TypeVar

from msgspec import Struct, convert, json
from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)


def encode(value: BaseModel, stored_as: type[Struct]) -> str:
    """Fields are matched by name. One that only the API's model has is not stored."""
    return json.encode(convert(value, stored_as, from_attributes=True)).decode()


def decode(text: str, stored_as: type[Struct], model: type[M]) -> M:
    return model.model_validate(json.decode(text, type=stored_as), from_attributes=True)
