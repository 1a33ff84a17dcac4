import pytest


@pytest.fixture
def originals():
    """Rows as `octparity status` makes them."""

    def row(name, state, ran=0, **more):
        blank = {"reason": "", "known": False, "port": "", "cases": {}, "because": [], "next": None}
        own = {"name": name, "file": f"{name}.m", "state": state, "statements": 10, "ran": ran}
        return own | blank | {"kind": "function"} | more

    return [
        row("branch", "unported", next=2),
        row("good", "passing", 10, cases={"pass": 4}),
        row("leaf", "unported", next=1),
        row("outer", "failing", 5, cases={"pass": 1, "fail": 2}, because=["inner"]),
        row("ties", "failing", 5, cases={"known": 1}, known=True, reason="known difference: ties"),
    ]
