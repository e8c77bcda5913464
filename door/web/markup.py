"""HTML in which text stays text: whatever is not `Html` is escaped."""

from html import escape

_VOID = ("input", "link", "meta")


class Html(str):
    __slots__ = ()


def joined(*parts: object) -> Html:
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in parts))


def tag(element: str, /, *content: object, **attributes: object) -> Html:
    """`class_` is class and `aria_label` aria-label. An attribute that is None is left out."""
    opening = element + "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    return Html(f"<{opening}>" + ("" if element in _VOID else f"{joined(*content)}</{element}>"))
