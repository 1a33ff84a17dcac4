"""One place in the port whose values are observed."""

import ast
from dataclasses import dataclass, field
from typing import Literal

from octparity.diagnose.suspect import Statement
from octparity.diagnose.trace.series import Role, Site

Action = Literal[
    "compute",
    "read",  # a variable
    "pick",  # an attribute or an element of its first child
    "unpack",  # one of the values in its child
    "receive",  # a parameter
    "change",  # the object that its first child gave, in place
]
Variable = tuple[ast.AST | str, str]  # the function, comprehension or file that has it, and a name


@dataclass(eq=False)
class Probe:
    """One place in the port, and what the text alone says about it."""

    number: int
    statement: Statement
    region: int  # the innermost loop or function
    action: Action = "compute"
    role: Role = "part"
    name: str = ""
    node: ast.AST | None = None
    children: list["Probe"] = field(default_factory=list)
    parent: "Probe | None" = None
    controls: list["Probe"] = field(default_factory=list)  # the tests and ranges that it is under
    reads: Variable | None = None
    sets: list[Variable] = field(default_factory=list)
    reads_field: str = ""  # an attribute or a key
    sets_field: str = ""
    is_stored: bool = False  # put in a container, from which it may be picked later
    is_returned: bool = False
    has_default: bool = False

    @property
    def is_kept(self) -> bool:
        """Whether its values are worth keeping. A variable's were kept where it was set."""
        return self.action != "read" or self.role != "part" or self.is_stored

    @property
    def site(self) -> Site:
        """As the matching of values knows it."""
        return Site(self.statement, self.role, self.name)
