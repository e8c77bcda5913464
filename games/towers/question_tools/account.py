"""Tells the sysop what an import took, what it did not, and what to do about it."""

from collections.abc import Iterator, Sequence

from door.kit import showable
from games.towers.question_tools.checks import tidy
from games.towers.question_tools.importer import (
    GARBLED,
    NOT_IN_ENCODING,
    OTHER_ANSWER,
    Import,
    Rival,
)
from games.towers.question_tools.listing import SEPARATOR, counted
from games.towers.question_tools.readers.found import Found

_PLACES_SHOWN = 12
_MORE = "... (--verbose lists all)"
_CURES = {
    NOT_IN_ENCODING: "To add them, import it again with their --encoding: cp1252 from Windows,"
    " cp437 from DOS, mac-roman from a Mac.",
    GARBLED: "If they are UTF-8, import it again without --encoding. Otherwise retype them.",
    OTHER_ANSWER: "To accept them all, import it again with --alternatives."
    " To accept one, add it with `trapdoor questions edit`.",
}


def account(work: Import, unit: str, verbose: bool) -> Iterator[str]:
    skipped = sum(map(len, work.skipped.values()))
    yield f"Took {counted(work.taken.total())} and skipped {skipped:,}."
    for name, count in work.taken.items():
        yield f"  {count:,} into {name}"
    if work.unrated:
        heading = f"  {len(work.unrated):,} left unrated, difficulty not easy, medium, hard or 1-3:"
        yield from _places(heading, work.unrated, unit, verbose)
    if work.merged:
        yield f"  {len(work.merged):,} gave a question another answer:"
        yield from _both_answers(work.merged, unit, verbose)
    for reason, entries in work.skipped.items():
        heading = f"  {len(entries):,} skipped, {reason}:"
        if reason == OTHER_ANSWER:
            yield heading
            yield from _both_answers(work.rivals, unit, verbose)
        else:
            yield from _places(heading, entries, unit, verbose)
        if reason in _CURES:
            yield f"    {_CURES[reason]}"


def _places(heading: str, entries: Sequence[Found], unit: str, verbose: bool) -> Iterator[str]:
    entries = sorted(entries, key=lambda found: found.place)
    if verbose:
        yield heading
        for found in entries:
            yield f"    {unit} {found.place}: {showable(tidy(found.text)[:60])}"
    else:
        places = ", ".join(str(found.place) for found in entries[:_PLACES_SHOWN])
        more = _MORE if len(entries) > _PLACES_SHOWN else ""
        yield f"{heading} {unit}{'s' if len(entries) > 1 else ''} {places}{more}"


def _both_answers(rivals: Sequence[Rival], unit: str, verbose: bool) -> Iterator[str]:
    for rival in rivals if verbose else rivals[:_PLACES_SHOWN]:
        yield showable(f"    {unit} {rival.place}: {rival.standing.text}")
        yield showable(
            f"      {rival.category} {rival.number} has {SEPARATOR.join(rival.standing.answers)};"
            f" this gives {SEPARATOR.join(rival.answers)}"
        )
    if not verbose and len(rivals) > _PLACES_SHOWN:
        yield f"    {_MORE}"
