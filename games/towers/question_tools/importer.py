"""Sifts what a reader found, stores what is usable, and notes why the rest is not."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from door.kit import showable
from games.towers import content
from games.towers.content import UNRATED, Deck, Question
from games.towers.question_tools import checks, markup, stored_decks
from games.towers.question_tools.listing import SEPARATOR
from games.towers.question_tools.readers.found import Found
from games.towers.question_tools.scratch import Note, Scratch, Usable

# The subjects of notes on questions that were not skipped. Every other subject is a reason to skip.
LEFT_UNRATED = "left unrated, difficulty not easy, medium, hard or 1-3"
MERGED = "gave a question another answer"

NEEDS_CHOICES = "meaningless without its choices"
OTHER_ANSWER = "a duplicate, with a different answer"
_OPPOSITES = ({"true", "false"}, {"yes", "no"})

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

Item = TypeVar("Item")


def category_for(path: Path) -> str:
    """A category's name, for a file that gives none."""
    name = checks.tidy(re.sub("[_-]", " ", path.stem))[: checks.MAX_NAME].strip()
    return name.title() if name.islower() or name.isupper() else name


class Import:
    """One file on its way to the shelf."""

    def __init__(self, scratch: Scratch, category: str | None, fallback: str) -> None:
        """Questions go to `category`, else to the one that the file gives, else to `fallback`."""
        self._scratch, self._category, self._fallback = scratch, category, fallback
        self._spellings: dict[str, str] = {}  # the first of each category's name
        self.usable: Counter[str] = Counter()  # by category
        self.taken: Counter[str] = Counter()  # by category
        self.noted: Counter[str] = Counter()  # by subject

    def sift(self, entries: Iterable[Found]) -> None:
        for found in entries:
            question = _as_asked(found)
            name = self._category or checks.tidy(found.category) or self._fallback
            if reason := _reason_to_skip(found, question, name):
                self._note(reason, found.place, found.text)
                continue
            name = self._spellings.setdefault(name.casefold(), name)
            stored_decks.check_category_count(len(self._spellings))
            lost_rating = bool(found.difficulty) and not question.difficulty
            self._scratch.add_usable(name, Usable(found.place, question, lost_rating))
            self.usable[name] += 1

    def store(
        self, documents: dict[str, str], alternatives: bool, progress: Callable[[float], None]
    ) -> None:
        """With `alternatives`, a duplicate's other answers are added to the question it repeats."""
        decks = stored_decks.decks_for(documents, self.usable)
        standing = sum(content.most_slots(documents, deck.key) for deck in decks.values())
        # Each question is handled twice: as it goes into its deck, and as the deck is encoded.
        steps = _Steps(2 * (standing + self.usable.total()), progress)
        for name, deck in decks.items():
            self._scratch.open_deck(steps.taking(content.read_slots(documents, deck.key)))
            merged_before = self.noted[MERGED]
            for entry in steps.taking(self._scratch.usable(name)):
                self._add(entry, name, deck, alternatives)
            if self.taken[name] or self.noted[MERGED] > merged_before:
                slots = steps.taking(self._scratch.slots())
                documents[deck.key] = content.encode_slots(deck.key, deck.name, slots)

    def notes(self, subject: str, most: int | None) -> Iterator[Note]:
        return self._scratch.notes(subject, most)

    def _add(self, entry: Usable, name: str, deck: Deck, alternatives: bool) -> None:
        """Add it to the open deck, unless it repeats a question there."""
        question = entry.question
        if (repeated := self._scratch.find(question.text)) is None:
            self._scratch.append(question)
            self.taken[name] += 1
            if entry.lost_rating:
                self._note(LEFT_UNRATED, entry.place, question.text)
            return
        number, standing = repeated
        if not (answers := stored_decks.unlisted(standing, question.answers)):
            self._note("a duplicate", entry.place, question.text)
            return
        if {standing.answers[0].lower(), answers[0].lower()} in _OPPOSITES:
            self._note("a duplicate, with the opposite answer", entry.place, question.text)
            return
        if alternatives:
            merged = stored_decks.with_answers(standing, answers)
            stored_decks.check_change(merged, number, deck)
            self._scratch.replace(number, merged)
        both = (
            f"{name} {number} has {SEPARATOR.join(standing.answers)};"
            f" this gives {SEPARATOR.join(answers)}"
        )
        self._note(MERGED if alternatives else OTHER_ANSWER, entry.place, standing.text, both)

    def _note(self, subject: str, place: int, text: str, detail: str = "") -> None:
        shown = showable(text) if detail else checks.excerpt(text)
        self._scratch.add_note(subject, Note(place, shown, showable(detail)))
        self.noted[subject] += 1


class _Steps:
    """Reports the progress of work that is done in several loops."""

    def __init__(self, total: int, progress: Callable[[float], None]) -> None:
        self._done, self._total, self._progress = 0, total, progress

    def taking(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            self._done += 1
            self._progress(self._done / self._total)
            yield item


def _reason_to_skip(found: Found, question: Question, category: str) -> str:
    return (
        found.fault
        or checks.garbling([found.text, *found.answers, category])
        or checks.fault(question)
        or ("has HTML markup" if markup.remains(question.text, question.answers) else "")
        or (NEEDS_CHOICES if found.had_choices and _needs_choices(question) else "")
        or checks.name_fault(category)
    )


def _as_asked(found: Found) -> Question:
    text, answers = markup.plain(found.text, found.answers)
    difficulty = UNRATED if found.other_scale else checks.difficulty_named(found.difficulty)
    question = checks.tidy_question(text, answers, difficulty)
    # A bare statement has to say that it wants True or False.
    truth = [answer.lower() for answer in question.answers] in (["true"], ["false"])
    if found.had_choices and truth and question.text and "false" not in question.text.lower():
        return structs.replace(question, text=f"True or false: {question.text}")
    return question


def _needs_choices(question: Question) -> bool:
    if question.answers[0].lower() in ("true", "false"):
        return False
    if _IS_ABOUT_CHOICES.fullmatch(question.answers[0]):
        return True
    names_them = " or " in question.text and question.answers[0].lower() in question.text.lower()
    return not names_them and bool(_POINTS_AT_CHOICES.search(question.text))
