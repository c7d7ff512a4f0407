"""One force on a battle's form: hits for each troop unit, fallen leaders, a support's list."""

from collections.abc import Callable, Sequence

from ipywidgets import Checkbox, DOMWidget, Dropdown, ToggleButton, ToggleButtons

from italianwars.core.sheets import Force, General, Reinforcement
from italianwars.core.units import Troop
from italianwars.rules.battles.losses import LEADER_FATES, Loss, loss_name
from italianwars.rules.battles.sheet import SendList
from italianwars.widgets.common import Page, column, macros, row, styled, text, tick

# Whether it was shaken twice, and its fate.
STATES = {
    "—": (False, None),
    "shaken twice": (True, None),
    "fled": (False, "fled"),
    "shaken twice, fled": (True, "fled"),
    "destroyed": (False, "destroyed"),
}


class LossRow:
    def __init__(self, battle: str, troop: Troop, earlier: Loss | None) -> None:
        self._battle, self._id = battle, troop.id
        self.hits = styled(ToggleButtons(options=range(troop.stands + 1)), "hits")
        self.state = styled(Dropdown(options=STATES), "fate")
        if earlier:
            self.hits.value = min(earlier.hits, troop.stands)
            if (state := (earlier.shaken_twice, earlier.fate)) in STATES.values():
                self.state.value = state
        men = f"{troop.men} {'guns' if troop.arm == 'artillery' else 'men'}"
        name = text(macros("desk").member(troop.id, troop.name, men), "grow")
        self.widget = row(name, self.hits, self.state, classes="line")

    def loss(self) -> Loss | None:
        shaken, fate = self.state.value
        if not (self.hits.value or shaken or fate):
            return None
        name = loss_name(self._battle, self._id)
        return Loss(name, self._battle, self._id, self.hits.value, shaken, fate)


class GeneralRow:
    def __init__(self, battle: str, general: General, unit: Force, earlier: Loss | None) -> None:
        self._battle, self._id = battle, general.id
        heirs = [each for each in unit.generals if general.commands and each.id != general.id]
        fates: dict[str, tuple[str | None, str | None]] = {"—": (None, None)}
        fates |= {fate: (fate, None) for fate in LEADER_FATES}
        fates |= {
            f"{fate}; {x.name} succeeds": (fate, x.id) for fate in LEADER_FATES for x in heirs
        }
        self.state = styled(Dropdown(options=fates), "heir")
        if earlier and (earlier.fate, earlier.successor) in fates.values():
            self.state.value = (earlier.fate, earlier.successor)
        rank = "commands" if general.commands else f"rank {general.command}"
        name = text(macros("desk").member(general.id, general.name, rank), "grow")
        self.widget = row(name, self.state, classes="line")

    def loss(self) -> Loss | None:
        fate, heir = self.state.value
        name = loss_name(self._battle, self._id)
        return Loss(name, self._battle, self._id, fate=fate, successor=heir) if fate else None


class ForceForm:
    """A side's own army, or a support, whose list the GM may change.

    It starts from the `earlier` entries of gm.txt, and calls `changed` at each click.
    """

    def __init__(
        self,
        page: Page,
        battle: str,
        earlier: Sequence[object],
        changed: Callable[[object], None],
        part: Force | Reinforcement,
    ) -> None:
        self._page, self._battle, self._changed = page, battle, changed
        self._losses = {each.subject: each for each in earlier if isinstance(each, Loss)}
        self._support = part if isinstance(part, Reinforcement) else None
        force, whole = (part.force, part.whole) if isinstance(part, Reinforcement) else (part, part)
        self._whole, self._listed, self._name = whole, _ids(force), f"send {whole} to {battle}"
        self.rows: dict[str, LossRow | GeneralRow] = {}
        self.sends: dict[str, Checkbox] = {}
        self._title, self._choice = text("", "small grow"), row()
        head, self._table = row(self._title), column(classes="roll")
        if self._support and _ids(whole) and whole.kind != "L":
            change = styled(ToggleButton(description="Change the list"), "quiet")
            page.watch(change, lambda: self.offer_list(shown=change.value))
            head.children = (self._title, change)
        self.widget: DOMWidget = column(head, self._choice, self._table, classes="force")
        self._fill()
        if lists := [x.sent for x in earlier if isinstance(x, SendList) and x.name == self._name]:
            self.offer_list(shown=True)
            for each, box in self.sends.items():
                box.value = each in lists[-1]

    @property
    def sent(self) -> list[str]:
        return [x for x, box in self.sends.items() if box.value] if self.sends else self._listed

    def losses(self) -> list[Loss]:
        return [loss for each in self.sent if (loss := self.rows[each].loss())]

    def send_list(self) -> SendList | None:
        is_changed = set(self.sent) != set(self._listed)
        return SendList(self._name, tuple(self.sent)) if is_changed else None

    def offer_list(self, *, shown: bool) -> None:
        names = {x.id: f"{x.id} {x.name} ({x.points})" for x in self._whole.troops}
        names |= {each.id: each.name for each in self._whole.generals}
        for each, name in names.items():
            if each not in self.sends:
                self.sends[each] = tick(name, each in self._listed)
                self._page.watch(self.sends[each], self._fill)
                self.sends[each].observe(self._changed, "value")
        self._choice.children = tuple(self.sends.values()) if shown else ()
        self._fill()

    def _fill(self) -> None:
        whole, sent = self._whole, self.sent
        members: list[Troop | General] = [*whole.troops, *whole.generals]
        for each in members:
            if each.id in sent and each.id not in self.rows:
                self.rows[each.id] = self._row(each)
        self._table.children = [self.rows[each].widget for each in sent]
        points = sum(troop.points for troop in whole.troops if troop.id in sent)
        if self._support is None:
            self._title.value = "Click the hits. The lists are for each one's fate."
            return
        size = f"{points} of at most {self._support.limit} points" if whole.troops else "no troops"
        self._title.value = str(macros("desk").support(whole, size))
        for troop in whole.troops:
            if box := self.sends.get(troop.id):
                box.disabled = not box.value and points + troop.points > self._support.limit

    def _row(self, member: Troop | General) -> LossRow | GeneralRow:
        loss = self._losses.get(member.id)
        made = (
            LossRow(self._battle, member, loss)
            if isinstance(member, Troop)
            else GeneralRow(self._battle, member, self._whole, loss)
        )
        for control in made.widget.children[1:]:
            control.observe(self._changed, "value")
        return made


def _ids(force: Force) -> list[str]:
    return [*(troop.id for troop in force.troops), *(general.id for general in force.generals)]
