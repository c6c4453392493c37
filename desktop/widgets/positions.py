"""Qt counts a text in UTF-16 units, and Python in characters."""


def qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def offset_in(text: str, qt_position: int) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")[: max(qt_position, 0) * 2].decode("utf-16-le", "replace"))
