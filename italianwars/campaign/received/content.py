"""What a text comes to: by its look, or once it is read as some power's."""

import re

from italianwars.campaign.received.background import Background
from italianwars.campaign.received.kinds import PLAIN, suffix_of
from italianwars.campaign.received.texts import WHOLE_RETURN, Received
from italianwars.notation.quoting import STOP_READING, own_lines
from italianwars.notation.tags import untagged
from italianwars.notation.words import uncommented
from italianwars.reading.parser import A_HEADING, HOLDS, KEPT, NOTHING_TO_DO
from italianwars.rules.movement.orders import Hold, UnitOrder
from italianwars.rules.movement.retreats import Retreat

_SAYS_SOMETHING = (HOLDS, KEPT, NOTHING_TO_DO)
_COMMANDS = """build disband bid muster generals fortify borrow repay relieve pacify rebel bribe
    counterbribe assassinate spy discard award degrade excommunicate treaty retreat strategic allow
    renounce"""
_DEEDS = """holds? supports? convoys? attacks? advances? besieges? siege seige detach(?:es)?
    retreats? invades? marches sails stands stays"""
# Compiled when first used, since most inboxes do not need it.
_ORDER = rf"""(?ix) ^[\W\d]*(?:{"|".join(_COMMANDS.split())})\s+\S
    | ^[\W\d]*(?:play|transfer|accept)\s+(?:card\s+)?\#?\d
    | ^[\W\d]*(?:call\s+(?:a\s+)?council|no\s+(?:orders|moves)\W*$|send\s+[afg]\s)
    | ^[\W\d]*(?:[afg]|army|fleet)[\s(.]+\w{{3,}}(?:\s\w+){{0,2}}\)?\s*(?:[-–—=>→]|\s[hsc]\b)
    | ^[\W\d]*(?:[afg]|army|fleet)\s+\w{{3,}}(?:\s\w+)?\s+to\s+\w+(?:\s\w+){{0,2}}\W*$
    | ^[\W\d]*[^\W\d]{{3,}}(?:\s*[-–—=>→]+\s*|\s+to\s+)(?-i:[A-Z])\w{{2,}}\W*(?:$|[;,])
    | ^[\W\d]*[a-z]{{3}}\s*[-–—=>→]+\s*[a-z]{{3}}\W*$
    | ^[\W\d]*\w{{3,}}\s+(?:h\W*$|[sc]\s)
    | \b(?:{"|".join(_DEEDS.split())})\b(?!\s+(?:on\b|off\b|that\b|for\s+now))
    | \b(?:moves?|march|sail|go(?:es)?)\b.{{0,30}}\b(?:to|into)\s+(?-i:[A-Z])
    | \d\s?(?:d|f|fl|ducats?|florins?)\b(?!-)"""
_CLAUSES = re.compile(r"(?<=\w{3})[.!:;] ")


class Content:
    """`orders` are those that would stand; `is_unclear` if a line must be asked about."""

    def __init__(self, received: Received, power: str, known: Background) -> None:
        self.received, self.readings = received, known.read(received.text, power)
        self.orders = [x.order for x in self.readings if x.order and x.stands]
        self.units = {order.unit for order in self.orders if isinstance(order, UnitOrder)}
        self.is_unclear = any(x.status in ("question", "refused") for x in self.readings)
        self.is_for_another_turn = any(STOP_READING in x.choices for x in self.readings)
        self.is_untouched_form = received.is_form and self._is_as_sent(power, known)

    def _is_as_sent(self, power: str, known: Background) -> bool:
        """Any turn's blank form. To hold is a choice only for a unit that was to besiege."""
        sent = known.blank_form(power)
        besieging = {order.unit for order in sent if not isinstance(order, Hold)}
        if self.is_for_another_turn:
            waiting = (x.typed for x in self.readings if x.note.startswith("This waits"))
            return all(typed.endswith((" H", " besiege")) or "Turn" in typed for typed in waiting)
        typed_holds = (x for x in self.readings if x.order and x.typed != str(x.order))
        return not (self.is_unclear or any(typed_holds)) and all(
            order in sent or (isinstance(order, Hold) and order.unit not in besieging)
            for order in self.orders
        )

    @property
    def gives_orders(self) -> bool:
        """Or may: an unclear line counts."""
        return bool(self.orders or self.is_unclear) and not self.is_untouched_form

    @property
    def is_a_return(self) -> bool:
        """Retreats alone answer a question, and must not take the place of a power's orders."""
        more = any(not isinstance(order, Retreat) for order in self.orders)
        return self.gives_orders and (more or self.is_for_another_turn)

    @property
    def means_all_hold(self) -> bool:
        """A form as it was sent, an empty text file, a heading alone, or such as "no builds"."""
        notes = {reading.note for reading in self.readings}
        is_plain = suffix_of(self.received.attachment or self.received.file) in PLAIN
        is_empty = is_plain and not self.received.text.strip()
        is_headed = notes == {A_HEADING} and "#" not in self.received.text.replace(WHOLE_RETURN, "")
        return self.is_untouched_form or is_empty or is_headed or bool(notes & {*_SAYS_SOMETHING})


def orders_in(text: str) -> bool:
    """Whether a line of the writer's own looks like an order. The notation has the last word."""
    own = (uncommented(untagged(line))[:200] for _, line in own_lines(text))
    return any(re.search(_ORDER, x) for line in own for x in (line, *_CLAUSES.split(line)))
