"""Lines of the form `name (size) class {validators} = default`, and the code that enforces them."""

from collections.abc import Iterator
from dataclasses import dataclass

from octparity.source.edits import Edit, continued, quoted
from octparity.source.lexer import Token, closing, items, joined, text_at
from octparity.source.syntax import Statement, dotted_name

# Octave has these, but they take text and complex numbers, and give no identifier.
_OCTAVES_VALIDATORS = frozenset(
    f"mustBe{name}"
    for name in "Finite GreaterThan GreaterThanOrEqual Integer LessThan LessThanOrEqual Member "
    "Negative NonNan Nonempty Nonnegative Nonpositive Nonsparse Nonzero Numeric NumericOrLogical "
    "Positive Real".split()
)


@dataclass(frozen=True)
class Declaration:
    """`name` may be `options.Field`. `size` has "NaN" for a colon. `sign` is the default's `=`."""

    statement: Statement
    name: str
    size: tuple[str, ...]
    class_name: str
    validators: tuple[list[Token], ...]
    sign: Token | None
    is_understood: bool

    @property
    def restricts(self) -> bool:
        """Whether it says more than a name and a default."""
        return bool(self.size or self.class_name or self.validators)

    @property
    def shape(self) -> str:
        """Its name, size and class, as the last arguments of `octparity_convert`."""
        return f"{quoted(self.name)}, [{' '.join(self.size)}], {quoted(self.class_name)}"

    def conversion(self, value: str) -> str:
        """An expression for a value brought to the declared class and size."""
        is_needed = self.size or self.class_name
        return f"octparity_convert({value}, {self.shape})" if is_needed else value

    def validations(self, variable: str) -> Iterator[str]:
        """A call of each validator, on the variable that holds the value."""
        for tokens in self.validators:
            function, after = dotted_name(tokens, 0)
            given = items(tokens, after) if after < len(tokens) else []
            arguments = [joined(self._holding(item, variable)) for item in given] or [variable]
            if function in _OCTAVES_VALIDATORS:
                arguments[:0] = [f"@{function}", quoted(self.name)]
                function = "octparity_validate"
            yield f"{function}({', '.join(arguments)})"

    def checks(self, variable: str) -> str:
        """Statements that convert and validate a variable."""
        converted = self.conversion(variable)
        steps = [f"{variable} = {converted}"] if converted != variable else []
        return "".join(f"{step}; " for step in (*steps, *self.validations(variable)))

    def checks_of_each(self, cell: str) -> str:
        """Statements that convert and validate each element of a cell array."""
        each = "octparity_each"
        converted = f"cellfun(@({each}) {self.conversion(each)}, {cell}, 'UniformOutput', false)"
        validations = (f"cellfun(@({each}) {call}, {cell}); " for call in self.validations(each))
        return f"{cell} = {converted}; {''.join(validations)}"

    def replaced(self, code: str) -> list[Edit]:
        """Put code in place of the whole line."""
        return [Edit(self.statement.tokens[0].start, self.statement.after, code)]

    def around_default(self, before: str, after: str) -> list[Edit]:
        """Put code in place of all but the default value, which stays on its own lines."""
        assert self.sign
        tokens = self.statement.tokens
        return [
            Edit(tokens[0].start, self.sign.end, before + continued(tokens[0], self.sign)),
            Edit(tokens[-1].end, self.statement.after, after),
        ]

    def _holding(self, tokens: list[Token], variable: str) -> list[Token]:
        return [
            token._replace(text=variable) if token[:2] == ("name", self.name) else token
            for token in tokens
        ]


def declaration(statement: Statement) -> Declaration:
    """Read a line of an `arguments` or `properties` block."""
    tokens = statement.tokens
    name, at = dotted_name(tokens, 0)
    if text_at(tokens, at) == ".":  # `options.?Class` takes its names from a class's properties
        return Declaration(statement, joined(tokens), (), "", (), None, is_understood=False)
    size: tuple[str, ...] = ()
    if text_at(tokens, at) == "(":
        size = tuple(joined(item).replace(":", "NaN") for item in items(tokens, at))
        at = closing(tokens, at) + 1
    at += text_at(tokens, at) == "@"  # the older way to give a property's class
    class_name = ""
    if at < len(tokens) and tokens[at].kind == "name":
        class_name, at = dotted_name(tokens, at)
    validators: list[list[Token]] = []
    if text_at(tokens, at) == "{":
        end = closing(tokens, at)
        for token in tokens[at + 1 : end]:
            if token.depth == 1 and token.kind == "name":
                validators.append([token])
            elif validators and (token.depth > 1 or token.text not in (",", ";", "\n")):
                validators[-1].append(token)
        at = end + 1
    sign = tokens[at] if text_at(tokens, at) == "=" else None
    is_understood = bool(sign) or at >= len(tokens)
    return Declaration(statement, name, size, class_name, tuple(validators), sign, is_understood)


def refusal(place: str, what: str) -> str:
    """A statement that ends the case, since Octave cannot do `what` as MATLAB does."""
    return f"octparity_unsupported({quoted(f'{what} ({place})')}); "
