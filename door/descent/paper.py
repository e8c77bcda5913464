"""The daily paper: true figures, in the wording that `content/paper.toml` has for the date."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from door.descent.house_rivals import HOUSE_RIVALS, HouseRival
from door.descent.race import Week, monday_of
from door.descent.rules import MOST_LANTERNS, day_feet, in_lanterns, room_feet
from door.kit import counted

Line = TypeVar("Line")

WIRE = "From the other boards"

_HIGH, _LOW = 3 / 4, 1 / 3  # of all that the rooms taken could have given
_SUBJECTS = 4  # that a rival's word takes in turn
_SHORTEST_STREAK = 3  # days, to be worth a word
_TURNS_TO_THE_WORD = 2  # so that the rival on the front page is not the one who has a word


class _Voice(Struct, frozen=True):
    """A rival's front pages, and its remarks on each way that a reader's day can go."""

    serial: list[tuple[str, str, str]]
    blazed: list[str]
    dark: list[str]
    streak: list[str]
    leading: list[str]
    trailing: list[str]
    high: list[str]
    middling: list[str]
    low: list[str]
    absent: list[str]


class Wording(Struct, frozen=True):
    title: str
    passes: list[str]
    forecasts: list[list[str]]
    notices: list[str]
    rivals: dict[str, _Voice]


@cache
def wording() -> Wording:
    text = (files("door.descent") / "content" / "paper.toml").read_bytes()
    return msgspec.toml.decode(text, type=Wording)


Climber = HouseRival | str  # a caller is given by name
Rooms = Mapping[str, int]  # the feet that somebody won in a day's rooms, by the game's title


class Reader(Struct, frozen=True):
    name: str
    rooms: Rooms  # those that they took yesterday
    week: Week  # this one or, on a Monday, the one that they have just raced
    streak: int  # in days


class News(Struct, frozen=True):
    """What there is to report. All but the twists is yesterday's."""

    day: int
    podium: list[tuple[int | None, str, int]]  # a rank, unless a rival's, a name and lanterns
    rivals: list[Rooms]  # as in `HOUSE_RIVALS`; empty if they did not play
    passing: tuple[Climber, Climber] | None  # who passed whom
    twists: list[tuple[str, str]]  # a game's title and its twist's
    reader: Reader | None = None
    wire: list[str] = []  # sentences about the other boards of a league


class Paper(Struct, frozen=True):
    title: str
    date: str
    subject: HouseRival  # of the front page
    headline: str
    story: str
    passing: str
    speaker: HouseRival
    word: str  # the speaker's to the reader
    podium: list[tuple[str, str]]  # a place with a name, and lanterns
    scores: list[tuple[str, str]]  # each rival's name and number of lanterns
    week: tuple[str, str] | None  # which week, and how it stands
    forecast: str
    twists: list[tuple[str, str]]
    notice: str
    wire: list[str]  # the most interesting first

    def paragraphs(self) -> list[str]:
        """All that stands under the title and date, as plain sentences."""
        said = [f"{self.headline.upper()}. {self.story}", self.passing]
        if self.wire:
            said.append(f"{WIRE}: {' '.join(self.wire)}")
        if self.word:
            said.append(f'The {self.speaker.name} says: "{self.word}"')
        if self.podium:
            places = "; ".join(f"{name}, {lanterns}" for name, lanterns in self.podium)
            said.append(f"Yesterday's podium: {places}.")
        if self.scores:
            scores = ", ".join(f"{name} {number}" for name, number in self.scores)
            said.append(f"The computer's rivals scored: {scores}.")
        if self.week:
            said.append(f"{self.week[0]}: {self.week[1]}.")
        twists = (f"{game} has a twist: {twist}." for game, twist in self.twists)
        said += [" ".join([f"Today's forecast: {self.forecast}", *twists]), self.notice]
        return [paragraph for paragraph in said if paragraph]


def write(news: News) -> Paper:
    words, today = wording(), date.fromordinal(news.day)
    turn, place = divmod(news.day, len(HOUSE_RIVALS))
    subject = HOUSE_RIVALS[place]
    speaker = HOUSE_RIVALS[(place + _TURNS_TO_THE_WORD) % len(HOUSE_RIVALS)]
    headline, story, result = _in_turn(words.rivals[subject.key].serial, turn)
    scores = []
    if news.rivals:
        story += " " + _filled(result, _figures(news.rivals[place]))
        for rival, rooms in zip(HOUSE_RIVALS, news.rivals, strict=True):
            scores.append((rival.name, _number(day_feet(rooms.values()))))
    reader = news.reader
    return Paper(
        title=words.title,
        date=f"{today:%A} {today.day} {today:%B %Y}",
        subject=subject,
        headline=headline,
        story=story,
        passing=_passing(_in_turn(words.passes, news.day), *news.passing) if news.passing else "",
        speaker=speaker,
        word=_word(words.rivals[speaker.key], news.day, reader) if reader else "",
        podium=[
            (f"{rank}. {name}" if rank else name, counted(won, "lantern"))
            for rank, name, won in news.podium
        ],
        scores=scores,
        week=_week(reader.week, news.day) if reader else None,
        forecast=_in_turn(words.forecasts[today.weekday()], news.day // 7),
        twists=news.twists,
        notice=_in_turn(words.notices, news.day),
        wire=[line.replace("!.", "!") for line in news.wire],
    )


def front_page(day: int) -> tuple[str, str]:
    """The day's headline and story, without any figures."""
    turn, place = divmod(day, len(HOUSE_RIVALS))
    headline, story, _ = _in_turn(wording().rivals[HOUSE_RIVALS[place].key].serial, turn)
    return headline, story


def _in_turn(lines: Sequence[Line], turn: int) -> Line:
    return lines[turn % len(lines)]


def _number(feet: int) -> str:
    return in_lanterns(feet).split()[0]


def _figures(rooms: Rooms) -> dict[str, str]:
    ranked = sorted(rooms, key=rooms.__getitem__)
    lanterns = in_lanterns(day_feet(rooms.values()))
    return {"lanterns": lanterns, "best": ranked[-1], "worst": ranked[0]}


def _passing(line: str, passer: Climber, passed: Climber) -> str:
    """A rival's name takes a capital where it begins a sentence."""

    def name(field: re.Match[str]) -> str:
        climber = passer if field[1] == "passer" else passed
        if isinstance(climber, str):
            return climber
        begins = field.start() == 0 or line[: field.start()].endswith(". ")
        return f"{'The' if begins else 'the'} {climber.name}"

    return re.sub(r"\{(passer|passed)\}", name, line)


def _filled(line: str, figures: Mapping[str, str]) -> str:
    """The line with its figures in. After a title such as "Trapped!", no full stop follows."""
    for field in ("best", "worst"):
        if figures[field].endswith("!"):
            line = re.sub(rf"(\{{{field}\}})[.!]", r"\1", line)
    return line.format_map(figures)


def _word(voice: _Voice, day: int, reader: Reader) -> str:
    """A rival's remark on the day's subject or, if that does not apply, on the reader's score."""
    turn = day // len(HOUSE_RIVALS)
    if not reader.rooms:
        return _in_turn(voice.absent, turn).format(name=reader.name)
    lead = reader.week.feet - reader.week.opponents_feet
    figures = _figures(reader.rooms) | {
        "name": reader.name,
        "gap": in_lanterns(abs(lead)),
        "streak": counted(reader.streak, "day"),
    }
    best_room = room_feet(MOST_LANTERNS, False)
    is_racing = lead != 0 and reader.week.monday == monday_of(day)
    subjects = [
        voice.blazed if best_room in reader.rooms.values() else [],
        (voice.leading if lead > 0 else voice.trailing) if is_racing else [],
        voice.dark if 0 in reader.rooms.values() else [],
        voice.streak if reader.streak >= _SHORTEST_STREAK else [],
    ]
    if lines := subjects[day % _SUBJECTS]:
        return _filled(_in_turn(lines, turn // _SUBJECTS), figures)
    share = day_feet(reader.rooms.values()) / day_feet(best_room for _ in reader.rooms)
    lines = voice.high if share >= _HIGH else voice.middling if share > _LOW else voice.low
    return _filled(_in_turn(lines, turn), figures)


def _week(week: Week, day: int) -> tuple[str, str]:
    score = f"you {_number(week.feet)}, the {week.opponent.name} {_number(week.opponents_feet)}"
    return "This week" if week.monday == monday_of(day) else "Last week", score
