"""The errors that are shown to people as a message, with no traceback."""


class SetupError(Exception):
    """A wrong call or a broken set-up. The message names the cause and the next step."""


class CannotCarry(Exception):
    """A value has no faithful counterpart in the other language."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.path = ""

    def inside(self, step: str) -> "CannotCarry":
        """Name the container that holds the value, as the error travels outwards."""
        self.path = step + self.path
        return self

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}" if self.path else self.reason


def text_of(error: BaseException) -> str:
    """An exception's message, even if its `__str__` is broken."""
    try:
        return str(error)
    except (Exception, SystemExit):
        return "(its message cannot be shown)"
