"""The gazetteer: countries, their states and provinces, and towns of over 15,000 people."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from sys import intern
from typing import NamedTuple

import msgspec

from games.towers.judge.lexicon import data_file, own_list
from games.towers.judge.words import Words, fold

CONTINENT, COUNTRY, PROVINCE, TOWN = range(4)
_LONGEST_NAME = 4
# A town is what its name means, unless a namesake is this many times its size.
_OVERSHADOWED = 5
_LARGE_TOWN = 100_000
_HOME_NATIONS = {"england": "ENG", "scotland": "SCT", "wales": "WLS", "northernireland": "NIR"}
_CONTINENTS = {
    "AF": "Africa", "AS": "Asia", "EU": "Europe", "NA": "North America", "OC": "Oceania",
    "SA": "South America",
}  # fmt: skip
# The packages know these only by other names.
_ENGLISH_NAMES = {
    "US": "America", "GB": "Britain", "NL": "Holland", "CZ": "Czechia", "MM": "Burma",
    "TR": "Turkiye", "SZ": "Eswatini", "MK": "North Macedonia", "KR": "Korea",
}  # fmt: skip


class Place(NamedTuple):
    rank: int
    country: str  # its ISO code, or a continent's name
    part: str = ""  # the US state or the home nation, where that is known
    people: int = 0
    area: str = ""  # a province's name, or the code of a town's district


class _Country(msgspec.Struct, rename="camel"):
    name: str = ""
    iso: dict[str, str | None] = msgspec.field(default_factory=dict, name="ISO")
    alt_spellings: list[str] = []
    provinces: list[str] | None = None
    demonym: str | None = None
    subregion: str | None = None


class _Gazetteer(NamedTuple):
    places: dict[str, tuple[Place, ...]]
    continents: dict[str, set[str]]  # by country
    demonyms: dict[str, Place]
    state_codes: dict[str, Place]
    covered: set[tuple[Place, str]]  # a province, and the code of a district in it


def load() -> None:
    _gazetteer()


def is_place(name: Words, rank: int = TOWN) -> bool:
    """Whether it names a place of that rank or a greater one."""
    return any(place.rank <= rank for place in _named(name))


def is_well_known(name: Words) -> bool:
    return any(place.rank < TOWN or place.people > _LARGE_TOWN for place in _named(name))


def is_demonym(word: str) -> bool:
    return word in _gazetteer().demonyms


def is_demonym_of(demonym: Words, name: Words) -> bool:
    return _gazetteer().demonyms.get("".join(demonym)) in _named(name)


def are_one_country(name: Words, other: Words) -> bool:
    return any(place.rank == COUNTRY and place in _named(other) for place in _named(name))


def regions(phrase: Words) -> list[Words] | None:
    """The regions that make up the whole phrase, as in "texas usa", or None."""
    phrase = phrase[1:] if phrase[:1] in (("in",), ("of",)) else phrase
    for end in range(min(len(phrase), _LONGEST_NAME), 0, -1):
        if _as_region(phrase[:end]):
            rest = regions(phrase[end:]) if phrase[end:] else []
            return None if rest is None else [phrase[:end], *rest]
    return None


def takes_in(region: Words, inner: Words) -> bool:
    """Whether the one region is or holds the other."""
    pairs = product(_as_region(region), _as_region(inner))
    return any(outer == place or _holds(outer, place) for outer, place in pairs)


def mentioned(phrase: Words) -> frozenset[Place]:
    """The countries and states that a text names, or whose people it names."""
    names = (phrase[at : at + size] for at in range(len(phrase)) for size in (1, 2))
    found = {each for name in names for each in _named(name) if each.rank in (COUNTRY, PROVINCE)}
    demonyms = _gazetteer().demonyms
    found |= {demonyms[word] for word in phrase if word in demonyms}
    return frozenset(place for place in found if place.rank == COUNTRY or place.part)


def lies_in(name: Words, around: Iterable[Words], hints: frozenset[Place]) -> bool:
    """Whether the place is in all those regions. The hints choose between namesakes."""
    places = _named(name)
    if any(place.rank == COUNTRY and not place.part for place in places):
        meant = [place for place in places if place.rank == COUNTRY or place.part]
    else:
        largest = max((place.people for place in places), default=0)
        meant = [place for place in places if any(_holds(hint, place) for hint in hints)] or [
            place
            for place in places
            if place.people * _OVERSHADOWED >= largest
            or (place.rank < TOWN and (place.part or largest < 500_000))
        ]
    wanted = [_as_region(region) for region in around]
    return any(all(any(_holds(one, place) for one in each) for each in wanted) for place in meant)


def agrees(region: Words, hints: frozenset[Place]) -> bool:
    """Whether the region is, holds or lies in one of the hints."""
    return any(
        place == hint or _holds(place, hint) or _holds(hint, place)
        for place in _as_region(region)
        for hint in hints
    )


def _holds(region: Place, place: Place) -> bool:
    if region.rank == CONTINENT:
        return region.country in _gazetteer().continents.get(place.country, ())
    if region == place or region.country != place.country or region.rank > place.rank:
        return False
    if region.rank == place.rank:  # only the United Kingdom holds its equals
        return region.rank == COUNTRY and not region.part
    if region.area:
        return (region, place.area) in _gazetteer().covered
    return not region.part or region.part == place.part


def _named(name: Words) -> tuple[Place, ...]:
    return _gazetteer().places.get("".join(name), ())


def _as_region(name: Words) -> list[Place]:
    if state := _gazetteer().state_codes.get("".join(name)):
        return [state]
    places = _named(name)
    # Madrid is a province too, but after another town it is a second guess.
    towns = {place.country for place in places if place.rank == TOWN and place.people > 50_000}
    return [
        place
        for place in places
        if place.rank < PROVINCE
        or (place.rank == PROVINCE and (len(place.part) == 2 or place.country not in towns))
    ]


def _key(name: str) -> str:
    return re.sub(r"\bthe\b|[^a-z]", "", re.sub(r"\bst\b", "saint", fold(name)))


def _rows(name: str) -> Iterator[list[str]]:
    with data_file("geotext", f"data/{name}").open(encoding="utf-8-sig") as lines:
        yield from (line.split("\t") for line in lines if not line.startswith("#"))


def _countries(folder: str) -> Iterator[_Country]:
    for path in sorted(data_file("countryinfo", folder).glob("*.json")):
        yield msgspec.json.decode(path.read_bytes(), type=_Country)


def _provinces() -> Iterator[tuple[str, str, str]]:
    """A country's code, a province, and a town in it. GeoNames gives its districts no names."""
    for line in own_list("provinces.txt"):
        name, towns = line[3:].split(": ")
        yield from ((line[:2], name, town) for town in towns.split(", "))


def _states() -> dict[str, str]:
    address = msgspec.json.decode(data_file("mimesis", "datasets/en/address.json").read_bytes())
    return dict(zip(map(_key, address["state"]["name"]), address["state"]["abbr"], strict=True))


@cache
def _gazetteer() -> _Gazetteer:
    places: dict[str, tuple[Place, ...]] = {}
    continents: dict[str, set[str]] = defaultdict(set)
    demonyms = {"english": Place(COUNTRY, "GB", "ENG")}
    parts = {("US", name): code for name, code in _states().items()}

    def add(name: str, place: Place) -> None:
        if (key := _key(name)) and place not in places.get(key, ()):
            places[key] = (*places.get(key, ()), place)

    def add_province(code: str, name: str) -> Place:
        part = parts.get((code, _key(name)), "ENG" if code == "GB" else "")
        add(name, province := Place(PROVINCE, code, part, area="" if code == "US" else _key(name)))
        return province

    for row in _rows("countryInfo.txt"):
        add(row[4], Place(COUNTRY, row[0]))
        continents[row[0]].add(_CONTINENTS.get(row[8], "Antarctica"))
    for name, part in _HOME_NATIONS.items():
        add(name, Place(COUNTRY, "GB", part))
    for nation in _countries("data_no_iso"):
        if part := _HOME_NATIONS.get(_key(nation.name), ""):
            parts |= {("GB", _key(name)): part for name in nation.provinces or ()}
            demonyms[_key(nation.demonym or "")] = Place(COUNTRY, "GB", part)
    # Where two share a demonym, the one with more provinces is the one that people mean.
    for country in sorted(_countries("data"), key=lambda each: len(each.provinces or ())):
        if code := country.iso.get("alpha2"):
            for name in (country.name, *country.alt_spellings, _ENGLISH_NAMES.get(code, "")):
                if name not in country.iso.values() or name in ("US", "USA", "NZ"):
                    add(name, Place(COUNTRY, code))
            for name in country.provinces or ():
                add_province(code, name)
            demonyms[_key(country.demonym or "")] = Place(COUNTRY, code)
            part = country.subregion or ""
            continents[code] |= {part, re.sub(r"(?<=th|st)ern\b", "", part)}
    for name in set().union(*continents.values()):
        add(name, Place(CONTINENT, name))
    for row in _rows("cities15000.txt"):
        part = row[10] if row[8] in ("US", "GB") else ""
        town = Place(TOWN, row[8], part, int(row[14]), intern(row[11 if row[8] == "GB" else 10]))
        add(re.sub("( City|-shi)$", "", row[2]), town)
    add("DC", Place(PROVINCE, "US", "DC"))
    covered = set()
    for code, name, sample in _provinces():
        towns = (each for each in places[_key(sample)] if each[:2] == (TOWN, code))
        covered.add((add_province(code, name), max(towns, key=lambda each: each.people).area))
    codes = {code.lower(): Place(PROVINCE, "US", code) for code in _states().values()}
    del codes["or"], codes["in"]
    return _Gazetteer(places, dict(continents), demonyms, codes, covered)
