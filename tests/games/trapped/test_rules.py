"""Every rule on a few-line map. A map is its rows with spaces between; metal lies all round."""

import pytest

from games.trapped import rules
from games.trapped.rules import Move


def played(rows, moves):
    position = rules.from_map(rows.split())
    for mark in moves:
        position = rules.after(position, Move(mark))
    return position


def drawn(position):
    tiles = list(position.tiles)
    tiles[position.player] = ">" if position.facing == rules.RIGHT else "<"
    if position.load:
        tiles[position.player - position.stride] = position.load
    starts = (position.place(0, y) for y in range(position.height))
    return " ".join("".join(tiles[start : start + position.width]) for start in starts)


RULES = {
    "walk": (">..", ">>", "..>"),
    "walk turns and steps at once": (".>.", "<", "<.."),
    "walk into a wall only turns": ("#>.", "<", "#<."),
    "the map's edge is a wall": (">", "<", "<"),
    "turn on the spot": (".>.", "a", ".<."),
    "turn on the spot with a load": ("... .>B", "va", ".B. .<."),
    "falls do no harm": (">. #. #. #.", ">", ".. #. #. #>"),
    "climb one": (".. >#", "^", ".> .#"),
    "never climb two": (".. .# >#", "^", ".. .# >#"),
    "climb only the way you face": ("... .<#", "^", "... .<#"),
    "climb needs headroom": ("#. >#", "^", "#. >#"),
    "stand on everything solid": ("...... >=BPoO", "^>>>>", ".....> .=BPoO"),
    "lift a block": (".. >B", "v", "B. >."),
    "lift a dark bomb": (".. >o", "v", "o. >."),
    "lift a light bomb": (".. >O", "v", "O. >."),
    "never lift a push block": (".. >P", "v", ".. >P"),
    "lift needs room above the block": (".B >B", "v", ".B >B"),
    "lift needs room above the player": ("#. >B", "v", "#. >B"),
    "set down in front": ("... >B.", "v>v", "... .>B"),
    "set down under a low roof": ("..# >B.", "v>v", "..# .>B"),
    "set down on top": ("... >B#", "v>v", "..B .>#"),
    "no room to set down": ("..# >B#", "v>v", ".B# .>#"),
    "what is set down falls": ("... >B. ##. ##.", "v>v", "... .>. ##. ##B"),
    "a load needs room to walk": ("..# >B.", "v>>", ".B# .>."),
    "a load needs room to climb": ("..# ... >B#", "v>^", "..# .B. .>#"),
    "climb with a load": ("... ... >B#", "v>^", "..B ..> ..#"),
    "a block rests on spikes": ("... >B. ##^", "v>v", "... .>B ##^"),
    "a block rests on a ladder": ("... >B. ##H", "v>v", "... .>B ##H"),
    "a block rests on the door": ("... >B. ##D", "v>v", "... .>B ##D"),
    "a block is set on top of spikes in front": ("... >B^", "v>v", "..B .>^"),
    "push": (">P.", "*", ">.P"),
    "walking does not push": (">P.", ">", ">P."),
    "a plain block is not pushed": (">B.", "*", ">B."),
    "push needs a clear tile": (">PP.", "*", ">PP."),
    "no push into a ladder": (">PH", "*", ">PH"),
    "no push into spikes": (">P^", "*", ">P^"),
    "no push into the door": (">PD", "*", ">PD"),
    "a pushed block falls": (">P. ##.", "*", ">.. ##P"),
    "what lay on a pushed block drops": (".o. .B. >P.", "*", "... .o. >BP"),
    "a dark bomb is spent": (">o##", "*", ">..#"),
    "a dark bomb is spent on nothing": (">o.", "*", ">.."),
    "a light bomb stays": (">O##", "*", ">O.#"),
    "a bomb destroys a light bomb, unexploded": (">oO#", "*", ">..#"),
    "a bomb destroys a dark bomb, unexploded": (">Oo#", "*", ">O.#"),
    "a blast clears a block": (">OB", "*", ">O."),
    "a blast clears a push block": (">OP", "*", ">O."),
    "a blast clears spikes": (">O^", "*", ">O."),
    "a blast clears one rung": ("..H >OH", "*", "..H >O."),
    "metal survives": (">o=", "*", ">.="),
    "the door survives": (">oD", "*", ">.D"),
    "what lay on the cleared tile falls": ("..P ..B >O# ##.", "*", "... ... >OP ##B"),
    "what lay on a spent bomb falls": (".B. >o=", "*", "... >B="),
    "walls never fall": ("..B ..# >O#", "*", "..B ..# >O."),
    "act while carrying": (".... >BP.", "v>*", ".B.. .>.P"),
    "act on a ladder": (".HP. >H##", ">w*", ".>.P .H##"),
    "up a ladder, to its top rung only": (".. .H >H", ">www", ".. .> .H"),
    "down a ladder": (">H #H #H", ">s", ".H #> #H"),
    "down off a hanging ladder": (">H #. #.", ">s", ".H #. #>"),
    "climb does not go up a ladder": (".H >H", ">^", ".H .>"),
    "lift does not go down a ladder": (">H #H", ">v", ".> #H"),
    "no ladder with a load": ("..H ..H >BH", "v>>w", "..H ..B ..>"),
    "a load makes you fall down a ladder": ("... >BH ##H ##H", "v>>", "... ..H ##B ##>"),
    "step off a ladder and fall": (".H. >H.", ">w>", ".H. .H>"),
    "on a ladder a wall only turns you": ("#H >H", ">w<", "#< .H"),
    "lift on a ladder and fall": (".H. .HB .H# >H#", ">wwv", ".H. .H. .B# .>#"),
    "the top-rung step": ("... .H# >H#", ">w^", "..> .H# .H#"),
    "a fall does not catch a ladder": (">. #H #H", ">", ".. #H #>"),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    before, moves, after = RULES[rule]
    assert drawn(played(before, moves)) == after


@pytest.mark.parametrize(
    ("rows", "moves"), [(">. #. #^", ">"), (">^", ">"), (".^ >#", "^"), (">. #H #^", ">")]
)
def test_spikes_are_fatal_and_final(rows, moves):
    assert played(rows, moves).dead
    assert played(rows, moves + "<") == played(rows, moves)


@pytest.mark.parametrize(
    ("rows", "moves"), [(">D", ">"), (".D >#", "^"), (">. #D #.", ">"), ("... >BD", "v>>")]
)
def test_any_way_into_the_door_escapes(rows, moves):
    assert played(rows, moves).escaped
