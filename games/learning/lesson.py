"""The lesson's steps. A step sets a position and a goal; the engine says what each move does."""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.engine import Deal, Move, parse_cards, parse_move

from .exercises import LEARNER, Verdict, laid_out

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Step:
    title: "StrOrPromise"
    task: "StrOrPromise"
    deal: Deal
    goal: str
    """The move that passes the step, or several with spaces between."""
    cheer: "StrOrPromise"
    nudge: "StrOrPromise" = ""
    """What to try after any other move."""

    @property
    def goals(self) -> list[Move]:
        return [parse_move(move) for move in self.goal.split()]

    def judge(self, move: Move) -> Verdict:
        return Verdict(move in self.goals, self.heading_for(move), self.comment_on(move))

    def heading_for(self, move: Move) -> str:
        if move in self.goals:
            return str(_("Well done!"))
        return str(_("Good! And even better?") if move.captured else _("Nearly!"))

    def comment_on(self, move: Move) -> str:
        if move in self.goals:
            return str(self.cheer)
        if move.captured:
            reason = _("That is a fair capture too.")
        else:
            reason = _("That card takes nothing here, so it stays on the table.")
        return f"{reason} {self.nudge}"


def position(hand: str, table: str) -> Deal:
    return laid_out(parse_cards(hand), parse_cards(table))


def _before_the_last_play() -> Deal:
    """A whole deal, so that the score that follows is a true one."""
    deck = parse_cards(
        "TS 7C AD TC 6H 9D JC 4D 2S 4C 7H 4H QC KD 9H 2D 3H 8C 5H 4S AS 2C AH 7S 5C JD "
        "6D 8S TH 3C 5S QD KC QH JH KH 9S 6C 3S 3D 6S JS 9C 8D 5D 8H KS QS AC TD 7D 2H"
    )
    moves = (
        "ADx2S+4C+4H 4Dx7H TS JCxTS 7C 9D TC 6H 2Dx9D 4Sx7C 9H 5Hx6H QC 3H KD 8Cx3H 2Cx9H JDxTC "
        "AH 8S AS 5C 7S 6Dx5C QDxQC KCxKD 3CxAH+7S JHxAS+8S TH QH 5S KH 6Cx5S JSxTH 3S 8Dx3S "
        "3D 9C 9S 6S QSxQH 2Hx9C 5Dx6S TD 8Hx3D 7D KSxKH"
    )
    return reduce(Deal.play, map(parse_move, moves.split()), Deal.start(deck, 2, dealer=LEARNER))


STEPS = (
    Step(
        title=_("Make eleven"),
        task=_("Cards that add up to 11 are yours. Tap your 4, then the yellow button."),
        deal=position(hand="4S 9H", table="5H 7C KD"),
        goal="4Sx7C",
        cheer=_("4 and 7 make 11, so both cards go on your pile."),
        nudge=_("Try the 4: it makes 11 with the 7."),
    ),
    Step(
        title=_("Nothing fits?"),
        task=_("Your 9 needs a 2, and there is none. Play it anyway and see what happens."),
        deal=position(hand="9H", table="5H KD"),
        goal="9H",
        cheer=_("A card that takes nothing stays on the table, where anyone may win it later."),
    ),
    Step(
        title=_("Choose your sum"),
        task=_("Your 3 can make 11 in two ways. Tap it, then the two cards that go with it."),
        deal=position(hand="3H QS", table="2S 6D 8S TH"),
        goal="3Hx2S+6D",
        cheer=_("3, 2 and 6 make 11. A sum may have as many cards as you like."),
        nudge=_("Play the 3 with the 2 and the 6 to win the most cards."),
    ),
    Step(
        title=_("Kings and Queens"),
        task=_("They do no sums. A King takes one King, and a Queen one Queen. Find a pair!"),
        deal=position(hand="5D QH KS", table="3S 9C QC KD"),
        goal="QHxQC KSxKD",
        cheer=_("A pair! That is the only way to win a King or a Queen."),
        nudge=_("Look for two Kings or two Queens."),
    ),
    Step(
        title=_("The Jack sweeps"),
        task=_("A Jack takes everything except Kings and Queens. Sweep the table!"),
        deal=position(hand="6H JC", table="3D 5S 9C TS QD KH"),
        goal="JCx3D+5S+9C+TS",
        cheer=_("Four cards at once! Only the King and the Queen stay."),
        nudge=_("Try the Jack: it takes far more."),
    ),
    Step(
        title=_("Jack meets Jack"),
        task=_("A Jack on the table disarms yours. Play your Jack and see what it takes now."),
        deal=position(hand="8D JH", table="4H 6C 9S JS"),
        goal="JHxJS",
        cheer=_("No sweep this time: your Jack takes the other Jack and nothing else."),
        nudge=_("Try your Jack."),
    ),
    Step(
        title=_("Count the points"),
        task=_("The last card of the deal! Your ace counts as 1, and the 10♦ is worth a point."),
        deal=_before_the_last_play(),
        goal="ACxTD",
        cheer=_("The last capture wins the leftovers too. Then each star is a point."),
    ),
)
