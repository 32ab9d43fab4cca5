"""Reading what a newer server sends, with the models that this client was released with."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import SchemaValidator, core_schema, to_json

T = TypeVar("T")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def read(adapter: TypeAdapter[T], text: str | bytes) -> T:
    """Unknown fields are ignored, and a field with fixed choices keeps an unknown value."""
    try:
        return adapter.validate_json(text)
    except ValidationError:
        value: T = _tolerant(adapter).validate_json(text)
        return value


def read_answer(model: type[T], answer: object) -> T:
    value: T = read(_adapter(model), to_json(answer))
    return value


@cache
def _tolerant(adapter: TypeAdapter[Any]) -> SchemaValidator:
    return SchemaValidator(_with_any_choice(adapter.core_schema))


def _with_any_choice(schema: Any) -> Any:
    match schema:
        case {"type": "literal"}:
            return core_schema.any_schema(ref=schema.get("ref"))
        case {"type": "model", "cls": model, "schema": fields}:
            # Pydantic would use the class's own validator in place of a changed model schema.
            return core_schema.no_info_after_validator_function(
                lambda parts: model.model_construct(**parts[0]),
                _with_any_choice(fields),
                ref=schema.get("ref"),
            )
        case dict():
            return {key: _with_any_choice(value) for key, value in schema.items()}
        case list():
            return list(map(_with_any_choice, schema))
    return schema
