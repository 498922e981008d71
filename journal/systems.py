"""The registry of rule systems. Each is imported only when a campaign needs it."""

from functools import cache
from importlib import import_module
from typing import Any

from journal.rules.system import RuleSystem

_PACKAGES = {
    "godwar": "journal.rules.godwar.system",
    "gamecraft": "journal.rules.gamecraft.system",
}
SYSTEMS = tuple(_PACKAGES)


@cache
def load(name: str) -> RuleSystem[Any]:
    system: RuleSystem[Any] = import_module(_PACKAGES[name]).SYSTEM
    return system
