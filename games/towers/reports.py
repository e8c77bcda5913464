"""The two keys that write to the sysop: a report of a bad question, and an appeal."""

from door.kit import Report, Request
from games.towers.cards import Card
from games.towers.panel import Action

REPORTED = "The sysop has been told about that question."
APPEALED = "Your appeal has gone to the sysop. You will hear the outcome."


def actions(card: Card | None, mine: bool) -> list[Action]:
    """The keys that work while this card's answer is showing."""
    if card is None:
        return []
    report = Action("r", "Report", "report")
    if mine and card.verdict == "wrong":
        return [Action("p", "Appeal", "appeal"), report]
    return [report]


class Reports:
    def __init__(self) -> None:
        self._sent: list[Report] = []

    def press(self, key: str, card: Card | None, mine: bool) -> tuple[list[Request], str]:
        """What to send, which is nothing the second time, and what to tell the caller."""
        if card is None or key not in (action.key for action in actions(card, mine)):
            return [], ""
        report = _report(card, appeal=key == "p")
        notice = APPEALED if report.appeal else REPORTED
        if report in self._sent:
            return [], notice
        self._sent.append(report)
        return [report], notice


def _report(card: Card, appeal: bool) -> Report:
    # What was typed goes before the listed answers, as a long letter is cut at its end.
    typed = f" Typed: {card.typed}." if card.typed else ""
    text = (
        f"{'Appeal' if appeal else 'Bad question'}, {card.deck} {card.index + 1}: {card.text}"
        f"{typed} Listed: {' / '.join(card.answers)}."
    )
    subject = {"deck": card.deck, "text": card.text, "typed": card.typed}
    return Report(text, subject | {"counted": appeal and card.first_sighting}, appeal)
