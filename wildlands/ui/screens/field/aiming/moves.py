"""Every move in close combat, each with its cost and its exact odds."""

from functools import partial

from msgspec.structs import replace

from wildlands.core.body import PARTS
from wildlands.core.grammar import counted
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Command, Strike
from wildlands.sim.components import Entity
from wildlands.sim.rows import Move, Preview, percent
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.wording import cost_and_chance, signed_terms
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_CALLED_PARTS = (None, *PARTS)  # None is a blow that is aimed at no part


def open_moves(session: Session) -> None:
    """Opens the list of moves, or says that the ruleset has none."""
    if session.view.moves(None):
        session.app.open(Moves(session))
    else:
        session.notice = "These rules have no moves to choose from."


def bump_blow(session: Session, target: Entity) -> Strike:
    """Returns the blow that walking into an enemy makes. It is always the plain one: the rest must be chosen."""
    return Strike(target, pulled=session.pulling)


class Moves(Menu):
    """Lists the moves against one enemy, or the stances if there is none. It opens at the plain blow."""

    ignores_dim_entries = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "")
        view = session.view
        self._session = session
        self._view = view
        # The first is the chosen one. In a grapple, only the opponent can be attacked.
        self._targets = [enemy for enemy in view.enemies if view.grappling in (None, enemy.id)]
        self._part_number = 0
        self._previews: dict[Command, Preview | None] = {}
        self._refresh()
        if self._targets:
            self._select_plain_blow()

    def _select_plain_blow(self) -> None:
        blow = Strike(self._targets[0].id)
        name = next((move.name for move in self._moves if move.command == blow), None)
        for number, entry in enumerate(self._entries):
            if entry.label == name and not entry.dim:
                self.chosen = number
                return

    def _refresh(self) -> None:
        self.title = self._title()
        self._moves = self._view.moves(self._targets[0].id if self._targets else None)
        # What cannot be done now goes last, so that the top of the list is all choices.
        self._entries = sorted(map(self._entry, self._moves), key=lambda entry: entry.dim)

    def _title(self) -> str:
        view = self._view
        title = "Stances"
        if self._targets:
            target = self._targets[0]
            title = f"{target.name}, {counted(distance(view.here, target.point), 'tile')} off"
            if poise := ", ".join(view.status(target.id).poise):
                title += f" ({poise})"
        if view.fighting:
            title += f". You have {view.points} AP"
        return title

    def _command(self, move: Move) -> Command | None:
        """Returns the move's command, aimed and pulled as the player has chosen. A passive move has none."""
        if not isinstance(move.command, Strike):
            return move.command
        part = _CALLED_PARTS[self._part_number] if move.can_call else None
        return replace(move.command, part=part, pulled=self._session.pulling)

    def _entry(self, move: Move) -> Entry:
        command = self._command(move)
        detail = partial(self._describe, move)
        if command is None:
            return Entry(move.name, do_nothing, note="always", detail=detail, dim=True)
        note = cost_and_chance(move.points, self._chance(command))
        is_refused = self._view.quote(command).refusal is not None
        return Entry(move.name, partial(self._session.order, command), note=note, detail=detail, dim=is_refused)

    def _chance(self, command: Command) -> float | None:
        if not isinstance(command, Strike):
            return None
        chance = self._view.chance(command)
        return chance if chance >= 0 else None  # It is negative for a blow that cannot be made.

    def hints(self) -> list[tuple[str, str]]:
        """Adds the keys that vary a blow, if there is anyone to strike."""
        hints = [("Enter", "do it")]
        if self._targets:
            hints.append(("←→", "body part"))
            hints.append(("p", "pulled: on" if self._session.pulling else "pull blows"))
        if len(self._targets) > 1:
            hints.append(("Tab", "target"))
        return [*hints, ("Esc", "back")]

    def press(self, key: str) -> None:
        """Changes the body part, the pulling or the target, and keeps the same move selected."""
        across, down = MOVES.get(key, (0, 0))
        if across and not down:
            self._part_number = (self._part_number + across) % len(_CALLED_PARTS)
        elif key == "p":
            self._session.pulling = not self._session.pulling
        elif key == "tab":
            self._targets = self._targets[1:] + self._targets[:1]
        else:
            super().press("enter" if key == "F" else key)
            return
        name = self._entries[self.chosen].label
        self._refresh()
        names = [entry.label for entry in self._entries]
        self.chosen = names.index(name) if name in names else 0

    def _describe(self, move: Move, pane: Pane) -> None:
        command = self._command(move)
        name = move.name
        if isinstance(command, Strike) and command.part:
            name += f" to the {command.part.replace('_', ' ')}"
        pane.heading(name, move.school)
        if command:
            pane.paragraph(self._view.quote(command).refusal or "", THEME.warning)
        if isinstance(command, Strike):
            if command not in self._previews:
                self._previews[command] = self._view.preview(command)
            if preview := self._previews[command]:
                _draw_odds(pane, preview)
        pane.rows(move.facts)
        if pane.room > 4:
            pane.y += 1
        pane.paragraph(move.description, THEME.dim)


def _draw_odds(pane: Pane, preview: Preview) -> None:
    pane.bar("Lands", preview.hit, percent(preview.hit), THEME.good, indent=10)
    if preview.put_down or preview.mean_damage:
        pane.bar("Put down", preview.put_down, percent(preview.put_down), THEME.danger, indent=10)
    pane.paragraph(f"Your {preview.pool} dice: {signed_terms(preview.pool_terms)}")
    if preview.defence_terms:
        defence = f"Their {sum(preview.defence_terms.values())}: {signed_terms(preview.defence_terms)}"
        if preview.need > 1:
            defence += f", to be beaten by {preview.need}"
        pane.paragraph(defence)
    pane.rows(preview.notes)
