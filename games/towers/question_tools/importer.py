"""Sifts what a reader found, stores what is usable, and accounts for the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from door.kit import showable
from games.towers.content import Question
from games.towers.question_tools import checks, stored_decks
from games.towers.question_tools.listing import counted
from games.towers.question_tools.readers.found import Found

NEEDS_CHOICES = "meaningless without its choices"
_PLACES_SHOWN = 12

_POINTS_AT_CHOICES = re.compile(
    r"\b(which|what|who|one|two|three|all|none) (of|among|from) (these|those|this)\b"
    r"|\b(of|among|from) the (following|above|below|listed|given|choices|options)\b"
    r"|^(of|among|from) these\b|\b(of|among) these\W*$"
    r"|\b(listed|given|shown) (here|below|above)\b|\bodd one\b|\bexcept\W*$"
    r"|\b(which|what)( one| of)? (statement|sentence|option|following)s?\b|^which one\b"
    # Almost anything is not a mammal.
    r"|\b(which|what|who)\b[^,.?]*?\b(is|are|was|were|do|does|did|has|have) ?(not|n'?t|never)\b"
    r"|\b(which|what|who)\b.*(?-i:\bNOT\b)",
    re.IGNORECASE,
)
_IS_ABOUT_CHOICES = re.compile(
    r"(all|none|both|neither|any|either)( (of )?(these|them|those|the above|above)\b.*)"
    r"|both|neither|(both )?[a-d] (and|&) [a-d]",
    re.IGNORECASE,
)


def category_for(path: Path) -> str:
    """A category's name, for a file that gives none."""
    name = checks.tidy(re.sub("[_-]", " ", path.stem))[: checks.MAX_NAME].strip()
    return name.title() if name.islower() or name.isupper() else name


class Import:
    """One file on its way to the shelf."""

    def __init__(self, category: str | None, fallback: str) -> None:
        self._category, self._fallback = category, fallback
        self._names: dict[str, str] = {}
        self.usable: defaultdict[str, list[tuple[Found, Question]]] = defaultdict(list)
        self.skipped: defaultdict[str, list[Found]] = defaultdict(list)
        self.taken: Counter[str] = Counter()

    def sift(self, entries: Iterable[Found]) -> None:
        for found in entries:
            question = _as_asked(found)
            name = self._category or checks.tidy(found.category) or self._fallback
            reason = (
                found.fault
                or checks.fault(question)
                or (NEEDS_CHOICES if found.had_choices and _needs_choices(question) else "")
                or checks.name_fault(name)
            )
            if reason:
                self.skipped[reason].append(found)
            else:
                self.usable[self._names.setdefault(name.casefold(), name)].append((found, question))

    def store(self, documents: dict[str, str]) -> None:
        additions = {name: [each for _, each in pairs] for name, pairs in self.usable.items()}
        for name, repeats in stored_decks.add(documents, additions).items():
            for (found, question), repeated in zip(self.usable[name], repeats, strict=True):
                if repeated is None:
                    self.taken[name] += 1
                elif repeated.answers[0].casefold() == question.answers[0].casefold():
                    self.skipped["a duplicate"].append(found)
                else:
                    self.skipped["a duplicate, with a different answer"].append(found)

    def account(self, unit: str, verbose: bool) -> Iterator[str]:
        """The lines that say what was taken and what was not."""
        skipped = sum(map(len, self.skipped.values()))
        yield f"Took {counted(self.taken.total())} and skipped {skipped:,}."
        for name, count in self.taken.items():
            yield f"  {count:,} into {name}"
        for reason, entries in self.skipped.items():
            entries = sorted(entries, key=lambda found: found.place)
            heading = f"  {len(entries):,} skipped, {reason}:"
            if verbose:
                yield heading
                for found in entries:
                    yield f"    {unit} {found.place}: {showable(checks.tidy(found.text)[:60])}"
            else:
                places = ", ".join(str(found.place) for found in entries[:_PLACES_SHOWN])
                more = "... (--verbose lists all)" if len(entries) > _PLACES_SHOWN else ""
                yield f"{heading} {unit}{'s' if len(entries) > 1 else ''} {places}{more}"


def _as_asked(found: Found) -> Question:
    """A bare statement has to say that it wants True or False."""
    question = checks.tidy_question(found.text, found.answers)
    truth = [answer.lower() for answer in question.answers] in (["true"], ["false"])
    if found.had_choices and truth and question.text and "false" not in question.text.lower():
        return Question(f"True or false: {question.text}", question.answers)
    return question


def _needs_choices(question: Question) -> bool:
    if question.answers[0].lower() in ("true", "false"):
        return False
    if _IS_ABOUT_CHOICES.fullmatch(question.answers[0]):
        return True
    names_them = " or " in question.text and question.answers[0].lower() in question.text.lower()
    return not names_them and bool(_POINTS_AT_CHOICES.search(question.text))
