"""Tells the sysop what an import took, what it did not, and what to do about it."""

from collections.abc import Iterator

from door.kit import counted, noun_for
from games.towers.question_tools.checks import GARBLED, NOT_IN_ENCODING
from games.towers.question_tools.importer import LEFT_UNRATED, MERGED, OTHER_ANSWER, Import

_PLACES_SHOWN = 12
_MORE = "... (--verbose lists all)"
_CURES = {
    NOT_IN_ENCODING: "To add them, import it again with their --encoding: cp1252 from Windows,"
    " cp437 from DOS, mac-roman from a Mac.",
    GARBLED: "If they are UTF-8, import it again without --encoding. Otherwise retype them.",
    OTHER_ANSWER: "To accept them all, import it again with --alternatives."
    " To accept one, add it with `trapdoor questions edit`.",
}


def summary(work: Import, unit: str, verbose: bool) -> Iterator[str]:
    not_skipped = [subject for subject in (LEFT_UNRATED, MERGED) if subject in work.noted]
    reasons = [subject for subject in work.noted if subject not in not_skipped]
    skipped = sum(work.noted[reason] for reason in reasons)
    yield f"Took {counted(work.taken.total(), 'question')} and skipped {skipped:,}."
    for name, count in work.taken.items():
        yield f"  {count:,} into {name}"
    for subject in not_skipped:
        yield from _section(work, subject, subject, unit, verbose)
    for reason in reasons:
        yield from _section(work, reason, f"skipped, {reason}", unit, verbose)
        if reason in _CURES:
            yield f"    {_CURES[reason]}"


def _section(work: Import, subject: str, title: str, unit: str, verbose: bool) -> Iterator[str]:
    count = work.noted[subject]
    heading = f"  {count:,} {title}:"
    notes = work.notes(subject, None if verbose else _PLACES_SHOWN)
    more = _MORE if count > _PLACES_SHOWN and not verbose else ""
    if not verbose and subject not in (MERGED, OTHER_ANSWER):
        places = ", ".join(str(note.place) for note in notes)
        yield f"{heading} {noun_for(count, unit)} {places}{more}"
        return
    yield heading
    for note in notes:
        yield f"    {unit} {note.place}: {note.text}"
        if note.detail:
            yield f"      {note.detail}"
    if more:
        yield f"    {more}"
