"""Finds the names that players no longer go by, in text that was stored with them."""

import re
from collections.abc import Iterator, Mapping

_SHORTEST_CUT = 6  # letters of a name that a screen had no room for
# A name is not found inside a longer word or number, but "Zed" is found in "Zed1".
_LETTER, _NOT_IN_A_NUMBER = r"[^\W\d_]", r"(?!(?<=\d)\d)"
_STARTS, _ENDS = f"(?<!{_LETTER}){_NOT_IN_A_NUMBER}", f"(?!{_LETTER}){_NOT_IN_A_NUMBER}"


class FormerNames:
    """Finds old names. `now` maps each name as it was shown to its player's name today."""

    def __init__(self, now: Mapping[str, str]) -> None:
        changed = {old: new for old, new in now.items() if old != new}
        # An unchanged name is matched too, or "Zed" would be found in "Zed Two".
        forms = {name: name for name in now.keys() - changed.keys()} if changed else {}
        for old, new in changed.items():
            forms = dict.fromkeys(_parts(old), new) | forms
        forms |= changed
        longest_first = sorted(filter(None, forms), key=len, reverse=True)
        self._forms = [(old, forms[old]) for old in longest_first]
        groups = "|".join(f"({re.escape(old)})" for old, _ in self._forms)
        self._pattern = re.compile(f"{_STARTS}(?:{groups}){_ENDS}", re.IGNORECASE)

    def __bool__(self) -> bool:
        return bool(self._forms)

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield where each old name starts and stops, and the name to show in its place."""
        for found in self._pattern.finditer(text) if self else ():
            assert found.lastindex
            old, new = self._forms[found.lastindex - 1]
            if old != new:
                yield found.start(), found.end(), new

    def replaced_in(self, text: str) -> str:
        for start, stop, new in reversed([*self.find(text)]):
            text = text[:start] + new + text[stop:]
        return text


def _parts(name: str) -> Iterator[str]:
    """The pieces of a name that a screen may show: cut short, wrapped, or without its surname."""
    yield from (name[:end].strip() for end in range(_SHORTEST_CUT, len(name)))
    yield from (part.strip() for part in name.split(",") if len(part.strip()) > 1)
    tails = (name[space.end() :] for space in re.finditer(r" (?!\()", name))
    yield from (tail for tail in tails if len(tail) >= _SHORTEST_CUT)
