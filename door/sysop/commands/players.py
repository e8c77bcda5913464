"""`trapdoor players`."""

import sys
from datetime import date
from typing import Any

import click

from door.base import passwords
from door.base.errors import Refused
from door.catalog import find_game
from door.store.players import credentials, merging, roster, sysops
from door.store.players.players import Player
from door.store.plays import allotments, plays, suspects
from door.store.retention import JOURNAL_DAYS
from door.sysop.installation import installation
from door.sysop.printing import (
    ROW_NUMBER,
    json_option,
    listing_group,
    moment,
    print_columns,
    print_json,
    print_list,
    when,
)

_who = click.argument("player")
_yes = click.option("--yes", is_flag=True, help="Do not ask first.")


@click.command("list")
@json_option
def list_players(as_json: bool) -> None:
    """List every player."""
    with installation().store.transaction(writing=False) as tx:
        everyone, counts = roster.everyone(tx), roster.play_counts(tx)
    if as_json:
        print_json([_described(each) | {"plays": counts.get(each.id, 0)} for each in everyone])
        return
    rows = [
        (p.id, p.full_name, when(p.last_call_at), counts.get(p.id, 0), "banned" if p.banned else "")
        for p in everyone
    ]
    print_list(("#", "Player", "Last call", "Plays", ""), rows, "Nobody has called yet.")


players = listing_group(
    "players",
    list_players,
    """List and look after players.

    A PLAYER is a name, a name with its board as in "Zed (BBS)", or a number from the list.
    """,
)


@players.command()
@_who
@click.option("--plays", "most", type=ROW_NUMBER, default=20, help="How many plays to list.")
@json_option
def show(player: str, most: int, as_json: bool) -> None:
    """Show a player, and their latest plays."""
    with installation().store.transaction(writing=False) as tx:
        found = roster.find(tx, player)
        ways, latest = roster.ways_in(tx, found.id), roster.latest_plays(tx, found.id, most)
        left = roster.games_left(tx, found.id)
    if as_json:
        listed = [_play_json(play) for play in latest]
        more = {"ways_in": ways, "games_left": left, "plays": listed}
        print_json(_described(found) | {"terminal": found.last_terminal} | more)
        return
    games = (f"{game} {'no limit' if count is None else count}" for game, count in left.items())
    print_columns(
        [
            ("Player", f"#{found.id} {found.full_name}{', banned' if found.banned else ''}"),
            ("Comes as", ", ".join(ways)),
            ("First call", date.fromordinal(found.first_day)),
            ("Last call", when(found.last_call_at)),
            ("Terminal", found.last_terminal or "not known"),
            ("Games left", ", ".join(games)),
        ]
    )
    click.echo()
    rows = [(play.id, play.game, when(play.began_at), play.described) for play in latest]
    print_list(("Play", "Game", "Began", "Result"), rows, "No plays yet.")


@players.command()
@_who
@click.argument("name")
def rename(player: str, name: str) -> None:
    """Change a player's name, and a direct caller's handle with it."""
    old = _find(player)
    new = installation().change(roster.rename, old.id, name)
    click.echo(f"{old.full_name} is now {new.full_name}.")


@players.command()
@_who
@click.argument("into")
@_yes
def merge(player: str, into: str, yes: bool) -> None:
    """Make PLAYER part of INTO, whose name stays."""
    absorbed, kept = _find(player), _find(into)
    if banned := [each.full_name for each in (absorbed, kept) if each.banned]:
        click.echo(
            f"{' and '.join(banned)} {'is' if len(banned) == 1 else 'are'} banned, so the merged"
            " player will be too, until `trapdoor players unban`."
        )
    _confirm(f"Merge {absorbed.full_name} into {kept.full_name}", yes)
    installation().change(merging.merge, absorbed.id, kept.id)
    click.echo(f"{absorbed.full_name} is now part of {kept.full_name}.")


@players.command()
@_who
def ban(player: str) -> None:
    """Cut a player off and turn them away. Their scores stay."""
    found = _find(player)
    installation().change(roster.set_banned, found.id, True)
    click.echo(f"{found.full_name} is banned.")


@players.command()
@_who
def unban(player: str) -> None:
    """Let a banned player call again."""
    found = _find(player)
    installation().change(roster.set_banned, found.id, False)
    click.echo(f"{found.full_name} may call again.")


@players.command()
@_who
@_yes
def delete(player: str, yes: bool) -> None:
    """Delete a player, with their scores and feedback."""
    found = _find(player)
    _confirm(f"Delete {found.full_name} and all their scores", yes)
    installation().change(roster.delete, found.id)
    click.echo(f"{found.full_name} is deleted.")


@players.command()
@_who
def password(player: str) -> None:
    """Set a new password, typed unseen or piped in."""
    found = _find(player)
    if not installation().store.read(credentials.handles_of, found.id):
        raise Refused(f"{found.full_name} comes from a board, and has no password here")
    if sys.stdin.isatty():
        text = click.prompt("New password", hide_input=True, confirmation_prompt=True)
    else:
        text = sys.stdin.readline().rstrip("\r\n")
    passwords.check_password(text)
    installation().change(credentials.reset_password, found.id, passwords.hash_password(text))
    click.echo(f"{found.full_name} has a new password, and is signed out everywhere.")


@players.command()
@_who
def sysop(player: str) -> None:
    """Confirm that [sysop] `players` means this player, by every way that they now call."""
    found = _find(player)
    installation().change(sysops.tie_again, found.id)
    ways = installation().store.read(roster.ways_in, found.id)
    click.echo(f"{found.full_name} has the sysop's menu, and comes as {', '.join(ways)}.")


@players.command()
@_who
@click.argument("game")
@click.argument("count", type=click.IntRange(1, allotments.MOST_GRANTED), default=1)
def grant(player: str, game: str, count: int) -> None:
    """Give extra games. They keep until played, and add nothing to totals."""
    chosen, found = find_game(installation().games, game), _find(player)
    installation().change(allotments.grant, found.id, chosen.name, count)
    click.echo(f"{found.full_name} has {count} more of {chosen.title} to play.")


@players.command()
@click.argument("play", type=ROW_NUMBER)
def strike(play: int) -> None:
    """Take a play out of the halls. `show` and `scores` give its number."""
    installation().change(plays.strike, play)
    click.echo(f"Play {play} is struck from the halls.")


@players.command("suspects")
@click.option(
    "--days", type=click.IntRange(1, JOURNAL_DAYS), default=7, help="How far back to look."
)
@json_option
def list_suspects(days: int, as_json: bool) -> None:
    """List plays that are worth a look, and why. It changes nothing."""
    found = installation().store.read(suspects.since, days)
    if as_json:
        print_json([_suspect_json(each) for each in found])
        return
    for each in found:
        click.echo(f"Play {each.play}: {each.player}, {each.game}, {when(each.began_at)}")
        replay = _replay_command(each) or "none is kept"
        print_columns([[line] for line in (*each.reasons, f"Replay: {replay}")], indent="  ")
        click.echo()
    period = "today" if days == 1 else f"in the last {days} days"
    strike = "`trapdoor players strike PLAY` takes one out of the halls."
    click.echo(strike if found else f"No play {period} is worth a look.")


def _replay_command(suspect: suspects.Suspect) -> str | None:
    command = f"trapdoor replay {suspect.play} --cast {suspect.play}.cast"
    return command if suspect.recorded else None


def _suspect_json(suspect: suspects.Suspect) -> dict[str, Any]:
    return {
        "play": suspect.play,
        "player": suspect.player,
        "game": suspect.game,
        "began": moment(suspect.began_at),
        "reasons": suspect.reasons,
        "replay": _replay_command(suspect),
    }


def _find(who: str) -> Player:
    return installation().store.read(roster.find, who)


def _confirm(deed: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise Refused(f"{deed}? It cannot be undone, so add --yes")
    click.confirm(f"{deed}? It cannot be undone.", abort=True)


def _described(player: Player) -> dict[str, Any]:
    return {
        "id": player.id,
        "name": player.name,
        "board": player.board,
        "banned": player.banned,
        "first_call": date.fromordinal(player.first_day),
        "last_call": moment(player.last_call_at),
    }


def _play_json(play: roster.Played) -> dict[str, Any]:
    return {
        "id": play.id,
        "game": play.game,
        "began": moment(play.began_at),
        "struck": play.struck,
        "outcome": play.result.outcome if play.result else None,
        "figures": play.result.figures if play.result else {},
    }
