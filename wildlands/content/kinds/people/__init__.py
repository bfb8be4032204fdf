"""Characters.

- `roles.py` has what a character has under every ruleset. Start there.
- `templates.py` adds STEN's sheet and gear, and the bodies that they have.
- `archetypes.py` has the ways that the AI fights, and `doctrines.py` the ways that a side fights together.
- `party.py` has the hero's backgrounds, the companions, and how the bot plays each background.
- `remarks.py` has what a companion says.
"""

from wildlands.content.kinds.people.archetypes import Archetype
from wildlands.content.kinds.people.doctrines import Doctrine
from wildlands.content.kinds.people.party import Background, Companion, Playbook
from wildlands.content.kinds.people.roles import STANCES, Role, Stance, Start
from wildlands.content.kinds.people.templates import Physique, Template, TemplateId, stat_conflicts

__all__ = [
    "STANCES",
    "Archetype",
    "Background",
    "Companion",
    "Doctrine",
    "Physique",
    "Playbook",
    "Role",
    "Stance",
    "Start",
    "Template",
    "TemplateId",
    "stat_conflicts",
]
