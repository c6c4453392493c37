"""Colours code with the theme's tokens."""

from collections.abc import Iterator
from functools import cache, lru_cache

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, _TokenType, is_token_subtype
from pygments.util import ClassNotFound

_LONGEST = 50_000
_INKS = (
    (Token.Comment, "muted"),
    (Token.Keyword, "code_keyword"),
    (Token.Operator.Word, "code_keyword"),
    (Token.Literal.String, "code_string"),
    (Token.Literal.Number, "code_number"),
    (Token.Name.Function, "code_name"),
    (Token.Name.Class, "code_name"),
    (Token.Name.Builtin, "code_name"),
    (Token.Name.Tag, "code_name"),
    (Token.Generic.Inserted, "good"),
    (Token.Generic.Deleted, "danger"),
)


def language_of(info: str) -> str:
    """From what follows a fence."""
    return info.strip().partition(" ")[0]


def highlight(code: str, language: str) -> Iterator[tuple[str, str]]:
    """Pieces of `code`, each with the name of its colour."""
    lexer = _lexer(language) if len(code) <= _LONGEST else None
    if lexer is None:
        yield code, "text"
        return
    for token, text in lexer.get_tokens(code):
        yield text, _ink(token)


def plain_line_ends(code: str, info: str) -> list[int]:
    """The lines, counted from 1, that do not end inside a string or a comment."""
    inks = (ink for text, ink in highlight(code, language_of(info)) for _ in range(text.count("\n")))
    return [line for line, ink in enumerate(inks, 1) if ink == "text"]


@cache
def _ink(token: _TokenType) -> str:
    return next((ink for kind, ink in _INKS if is_token_subtype(token, kind)), "text")


@lru_cache(maxsize=64)
def _lexer(language: str) -> Lexer | None:
    try:
        return get_lexer_by_name(language, stripnl=False, ensurenl=False)
    except ClassNotFound:
        return None
