"""Replace attributes of modules and classes for a while, and put the originals back afterwards."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from types import ModuleType
from typing import Any


class Patches(ExitStack):
    """The replacements that are undone when the `with` block ends.

    >>> import math
    >>> with Patches() as patches:
    ...     patches.set(math, "pi", 3)
    ...     math.pi
    3
    >>> round(math.pi, 2)
    3.14
    """

    def set(self, owner: Any, name: str, value: Any) -> None:
        """Replace an attribute. One that this system or this Python lacks is left out."""
        if hasattr(owner, name):
            self.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

    def set_module(self, name: str, module: ModuleType) -> None:
        """Let `import NAME` give this module."""
        self.callback(sys.modules.pop, name, None)
        sys.modules[name] = module


def returning(value: object) -> Any:
    """Return a function that takes any arguments, does nothing, and returns this value."""
    return lambda *arguments, **keywords: value
