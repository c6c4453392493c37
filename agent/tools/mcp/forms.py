"""The fields of a form, for a front end to show, and the checking of what is entered."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from agent.errors import QuireError
from agent.models.base import Json
from agent.text import one_line

_MOST_FIELDS = 100
_CHECKED = ("type", "minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "format")
"""Not "pattern": a server's expression could take for ever to match."""


class Field(NamedTuple):
    name: str
    title: str
    description: str
    required: bool
    default: Any
    choices: list[tuple[Any, str]]
    """Each value that it may have, with its title."""
    schema: Json

    @property
    def kind(self) -> str:
        return str(self.schema.get("type", "string"))

    def read(self, entered: Any) -> Any:
        """The value, or None for an optional field that was left empty. Raises a `QuireError` for a wrong one."""
        from jsonschema import Draft202012Validator as Validator

        if entered in ("", None, []):
            if self.required:
                raise QuireError(f"{self.title} is needed.")
            return None
        value = self._number(entered) if isinstance(entered, str) and self.kind in ("number", "integer") else entered
        rules = {key: self.schema[key] for key in _CHECKED if key in self.schema}
        if Validator(Validator.META_SCHEMA).is_valid(rules):
            for error in Validator(rules, format_checker=Validator.FORMAT_CHECKER).iter_errors(value):
                raise QuireError(f"{self.title}: {one_line(error.message, 200)}.")
        return value

    def _number(self, text: str) -> float:
        try:
            if math.isfinite(number := float(text)):
                return int(text) if text.strip().lstrip("-").isdecimal() else number
        except ValueError:
            pass
        raise QuireError(f"{self.title} should be a number.")


def fields_of(schema: Json) -> list[Field]:
    required = _list(schema.get("required"))
    return [
        Field(
            name,
            one_line(str(field.get("title") or name), 80),
            one_line(str(field.get("description") or ""), 400),
            name in required,
            field.get("default"),
            _choices(_object(field.get("items")) or field),
            field,
        )
        for name, listed in list(_object(schema.get("properties")).items())[:_MOST_FIELDS]
        for field in [_object(listed)]
    ]


def _choices(field: Mapping[str, Any]) -> list[tuple[Any, str]]:
    options = [it for it in map(_object, _list(field.get("oneOf") or field.get("anyOf"))) if "const" in it]
    titles = dict(enumerate(_list(field.get("enumNames"))))
    options += [{"const": value, "title": titles.get(at)} for at, value in enumerate(_list(field.get("enum")))]
    return [(it["const"], one_line(str(it.get("title") or it["const"]), 80)) for it in options]


def _object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
