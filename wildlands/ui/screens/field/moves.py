"""Every move in close combat, each with its cost and its exact odds."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from wildlands.core.body import PARTS
from wildlands.core.grammar import counted
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Command, Strike
from wildlands.sim.rows import Move, Preview, Terms, percent
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_CALLS = (None, *PARTS)


def open_moves(session: Session) -> None:
    if session.view.moves(None):
        session.app.open(Moves(session))
    else:
        session.notice = "These rules have no moves to choose from."


class Moves(Menu):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "")
        self._session, self._view = session, session.view
        self._targets = [enemy for enemy in session.view.enemies if session.view.grappling in (None, enemy.id)]
        self._call = 0
        self._previews: dict[Command, Preview | None] = {}
        self._list()
        sensible = self._view.default_blow(self._targets[0].id) if self._targets else None
        name = next((move.name for move in self._moves if sensible and move.command == sensible), None)
        self.chosen = next((n for n, entry in enumerate(self._entries) if entry.label == name and not entry.dim), 0)

    def _list(self) -> None:
        view, target = self._view, self._targets[0] if self._targets else None
        self.title = "Stances"
        if target:
            poise = ", ".join(view.status(target.id).poise)
            apart = distance(view.here, target.point)
            self.title = f"{target.name}, {counted(apart, 'tile')} off{f' ({poise})' * bool(poise)}"
        self.title += f". You have {view.points} AP" * view.fighting
        self._moves = view.moves(target.id if target else None)
        # What cannot be done now goes last, so that the top of the list is all choices.
        self._entries: Sequence[Entry] = sorted(map(self._entry, self._moves), key=lambda entry: entry.dim)

    def _command(self, move: Move) -> Command | None:
        if not isinstance(move.command, Strike):
            return move.command
        return replace(move.command, part=_CALLS[self._call] if move.can_call else None, pulled=self._session.pulling)

    def _entry(self, move: Move) -> Entry:
        command, detail = self._command(move), partial(self._explain, move)
        if command is None:
            return Entry(move.name, lambda: None, "always", detail=detail, dim=True)
        chance = self._view.chance(command) if isinstance(command, Strike) else -1
        note = f"{move.points} AP {percent(chance) if chance >= 0 else '':>4}"
        refused = self._view.quote(command).refusal is not None
        return Entry(move.name, partial(self._session.order, command), note, detail=detail, dim=refused)

    def hints(self) -> list[tuple[str, str]]:
        extra = [
            ("←→", "body part"),
            ("p", "pulled: on" if self._session.pulling else "pull blows"),
            *[("Tab", "target")] * (len(self._targets) > 1),
        ]
        return [("Enter", "do it"), *extra * bool(self._targets), ("Esc", "back")]

    def choose(self, entry: Entry) -> None:
        if not entry.dim:
            super().choose(entry)

    def press(self, key: str) -> None:
        across, name = MOVES[key][0] if key in MOVES and not MOVES[key][1] else 0, self._entries[self.chosen].label
        if across:
            self._call = (self._call + across) % len(_CALLS)
        elif key == "p":
            self._session.pulling = not self._session.pulling
        elif key == "tab":
            self._targets = self._targets[1:] + self._targets[:1]
        else:
            super().press("enter" if key == "F" else key)
            return
        self._list()
        self.chosen = next((n for n, entry in enumerate(self._entries) if entry.label == name), 0)

    def _explain(self, move: Move, pane: Pane) -> None:
        command = self._command(move)
        called = command.part if isinstance(command, Strike) else None
        pane.heading(move.name + (f" to the {called.replace('_', ' ')}" if called else ""), move.school)
        if refusal := command and self._view.quote(command).refusal:
            pane.paragraph(refusal, THEME.warning)
        if isinstance(command, Strike) and command not in self._previews:
            self._previews[command] = self._view.preview(command)
        if preview := command and self._previews.get(command):
            _draw_odds(pane, preview)
        pane.rows(move.facts)
        pane.y += pane.room > 4
        pane.paragraph(move.description, THEME.dim)


def _listed(terms: Terms) -> str:
    return ", ".join(f"{label} {amount:+}" for label, amount in terms.items())


def _draw_odds(pane: Pane, preview: Preview) -> None:
    pane.bar("Lands", preview.hit, percent(preview.hit), THEME.good, indent=10)
    if preview.put_down or preview.mean_damage:
        pane.bar("Put down", preview.put_down, percent(preview.put_down), THEME.danger, indent=10)
    pane.paragraph(f"Your {preview.pool} dice: {_listed(preview.pool_terms)}")
    if preview.defence_terms:
        by = f", to be beaten by {preview.need}" * (preview.need > 1)
        pane.paragraph(f"Their {sum(preview.defence_terms.values())}: {_listed(preview.defence_terms)}{by}")
    pane.rows(preview.notes)
