"""Dropfiles as each board writes them, for one invented caller."""

PASSWORD = "hunter2"


def lines_of(count, filled, end, encoding="cp437"):
    return "".join(str(filled.get(n, "0")) + end for n in range(1, count + 1)).encode(encoding)


def door_sys(changes=None, count=52, end="\r\n"):
    filled = {1: "COM1:", 2: 38400, 3: 8, 4: 3, 10: "Renée Ash", 11: "Nowhere", 14: PASSWORD}
    filled |= {15: 50, 17: "01/02/26", 18: 1830, 19: 30, 20: "GR", 21: 23, 25: "12/31/99"}
    filled |= {26: 17, 36: "Night Owl", 39: "N"}
    return lines_of(count, filled | (changes or {}), end)


def door32_sys(changes=None, count=11, end="\r\n"):
    filled = {2: -1, 3: 38400, 4: "Synchronet 3.22", 5: 17, 6: "Renée Ash", 7: "Night Owl"}
    return lines_of(count, filled | {8: 50, 9: 30, 10: 1, 11: 3} | (changes or {}), end)


def dorinfo(changes=None, count=12, end="\r\n"):
    filled = {1: "The Attic", 2: "THE", 3: "SYSOP", 4: "COM1", 5: "38400 BAUD,N,8,1"}
    filled |= {7: "NIGHT", 8: "OWL", 9: "Nowhere", 10: 1, 11: 50, 12: 30}
    return lines_of(count, filled | (changes or {}), end)


def chain_txt(changes=None, count=30, end="\n"):
    filled = {1: 17, 2: "NIGHT OWL", 3: "Renée Ash", 4: "", 7: "    100.00", 9: 80, 10: 25}
    filled |= {11: 50, 14: 1, 16: "    1830.00", 20: "38400\r" if end == "\n" else 38400}
    return lines_of(count, filled | (changes or {}), end)


def bbsdev_drp(changes=None, count=19, end="\r\n"):
    filled = {1: "1.0", 2: "stdio", 3: "", 4: "Fukurō", 5: "u-007f", 6: 132, 7: 37, 8: "Y", 9: "N"}
    filled |= {11: "1970-01-01T01:00:00Z", 12: "UTF-8", 17: 50, 18: 3, 19: "N"}
    return lines_of(count, filled | (changes or {}), end, "utf-8")


WRITERS = {
    "DOOR.SYS": door_sys,
    "DOOR32.SYS": door32_sys,
    "DORINFO1.DEF": dorinfo,
    "CHAIN.TXT": chain_txt,
    "BBSDEV.DRP": bbsdev_drp,
}
