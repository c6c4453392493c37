"""Lets fcitx type into the window, although PySide6 comes without its plugin.

fcitx 5 also speaks Wayland's text-input and the IBus protocol, and PySide6 has plugins for both.
"""

from collections.abc import Mapping

_WHERE_IT_IS_NAMED = ("QT_IM_MODULES", "QT_IM_MODULE", "XMODIFIERS")


def fcitx_variables(environment: Mapping[str, str]) -> dict[str, str]:
    """What to add to the environment before Qt starts."""
    if "fcitx" not in next(filter(None, map(environment.get, _WHERE_IT_IS_NAMED)), ""):
        return {}
    # Without the portal, Qt's plugin gives up unless ibus-daemon is installed.
    return {"QT_IM_MODULES": "wayland;ibus" if environment.get("WAYLAND_DISPLAY") else "ibus", "IBUS_USE_PORTAL": "1"}
