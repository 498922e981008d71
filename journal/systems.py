"""The one registry of rule systems.

Every layer has a folder for each name here. Its `system` module offers `SYSTEM`, which meets the
interface that the layer declares. A system's modules are imported only when a campaign needs them.
"""

from functools import cache
from importlib import import_module
from typing import Any

from journal.rules.engine.system import RuleSystem

SYSTEMS = ("godwar", "gamecraft")


@cache
def load(layer: str, name: str) -> Any:
    """A system's part in a layer. Only the layer's own typed function should call this."""
    if name not in SYSTEMS:
        raise LookupError(name)
    return import_module(f"{layer}.{name}.system").SYSTEM


def rules_of(name: str) -> RuleSystem[Any]:
    rules: RuleSystem[Any] = load("journal.rules", name)
    return rules
