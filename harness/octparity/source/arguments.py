"""Making `arguments` blocks take effect: Octave parses them and then ignores them."""

from collections.abc import Iterator

from octparity.source.declarations import Declaration, declaration, refusal
from octparity.source.edits import Edit, continued, quoted
from octparity.source.lexer import closing
from octparity.source.mfile import MFile
from octparity.source.strings import edits_for_string
from octparity.source.syntax import Function

_POSITIONAL_COUNT = "octparity_nargin"


class _Inputs:
    """A function's declared inputs, by kind."""

    def __init__(self, function: Function) -> None:
        declared = [
            (declaration(statement), "Repeating" in block.attributes)
            for block in function.argument_blocks
            if "Output" not in block.attributes
            for statement in block.statements
        ]
        self.all = [one for one, _ in declared]
        self.repeating = [one for one, repeats in declared if repeats]
        self.named = [one for one in self.all if "." in one.name]
        self.positional = [one for one, repeats in declared if not repeats and "." not in one.name]
        self.required = sum(not one.sign for one in self.positional)
        # Such inputs arrive in `varargin`, with the optional ones before them.
        self.are_gathered = bool(self.named or self.repeating)


def inputs_in_copy(function: Function) -> tuple[str, ...]:
    """The names that hold a function's inputs when a probe's `enter` code runs."""
    inputs = _Inputs(function)
    if not inputs.are_gathered:
        return function.inputs
    return (*function.inputs[: inputs.required], "varargin")


def argument_edits(source: MFile, function: Function) -> Iterator[Edit]:
    """The edits that turn a function's `arguments` blocks into code, each line in its place."""
    inputs = _Inputs(function)
    opening = "".join(
        refusal(f"{source.path.name}:{one.statement.line}", f"the declaration `{one.name}`")
        for one in inputs.all
        if not one.is_understood
    )
    opening += _sorting(function, inputs) if inputs.all else ""
    for block in function.argument_blocks:
        yield Edit(block.head.tokens[0].start, block.head.after, opening)
        opening = ""
        for statement in block.statements if "Output" in block.attributes else ():
            yield from declaration(statement).replaced("")
        if block.end:
            yield Edit(block.end.tokens[0].start, block.end.after, "")
    if inputs.are_gathered:
        yield from _gathering(function)
    for one in inputs.all:
        place = f"{source.path.name}:{one.statement.line}"
        if not one.is_understood:
            yield from one.replaced("")
            continue
        if one.class_name == "string":
            as_text = edits_for_string(function, one) if one not in inputs.repeating else None
            if as_text is None:
                yield from one.replaced(refusal(place, f"the string argument {one.name}"))
                continue
            yield from as_text
        yield from _enforcing(one, inputs)


def output_checks(function: Function | None) -> str:
    """Statements that convert and validate a function's outputs as it returns."""
    code = ""
    for block in function.argument_blocks if function else ():
        for one in map(declaration, block.statements if "Output" in block.attributes else ()):
            repeats = "Repeating" in block.attributes
            checks = one.checks_of_each(one.name) if repeats else one.checks(one.name)
            if one.class_name == "string" or (repeats and one.name != "varargout"):
                checks = refusal(f"line {one.statement.line}", f"the output {one.name}")
            code += f"if builtin('exist', {quoted(one.name)}, 'var'), {checks}end; "
    return code


def _sorting(function: Function, inputs: _Inputs) -> str:
    """Code that counts the inputs, and takes the name-value pairs out of `varargin`."""
    # Octave's own identifier, so that a call with too few inputs never counts as a refusal.
    message = quoted(f"{function.name}: function called with too few inputs")
    code = f"if nargin < {inputs.required}, error('Octave:invalid-fun-call', {message}); end; "
    if not inputs.are_gathered:
        return code
    fields: dict[str, list[str]] = {}
    for one in inputs.named:
        struct, _, field = one.name.partition(".")
        fields.setdefault(struct, []).append(quoted(field))
    counts = f"{len(inputs.positional) - inputs.required}, {len(inputs.repeating)}"
    names = "".join(f", {{{', '.join(group)}}}" for group in fields.values())
    code += (
        f"[{', '.join(['varargin', *fields])}] = "
        f"octparity_name_values({quoted(function.name)}, varargin, {counts}{names}); "
    )
    if any(_uses_of_nargin(function)):
        code += f"{_POSITIONAL_COUNT} = {inputs.required} + numel(varargin); "
    return code


def _gathering(function: Function) -> Iterator[Edit]:
    tokens = function.block.head.tokens
    first = next((at for at, token in enumerate(tokens) if token.text == "("), None)
    if first is not None:
        last = tokens[closing(tokens, first)]
        inputs = ", ".join(inputs_in_copy(function)) + continued(tokens[first], last)
        yield Edit(tokens[first].end, last.start, inputs)
    yield from _uses_of_nargin(function)


def _uses_of_nargin(function: Function) -> Iterator[Edit]:
    """In MATLAB it leaves out the name-value pairs."""
    for statement in function.statements:
        tokens = statement.tokens
        for at, token in enumerate(tokens):
            if token[:2] == ("name", "nargin"):
                following = [later.text for later in tokens[at + 1 : at + 3]]
                if following[:1] != ["("] or following == ["(", ")"]:
                    yield Edit(token.start, token.end, _POSITIONAL_COUNT)


def _enforcing(one: Declaration, inputs: _Inputs) -> list[Edit]:
    name = one.name
    optional = len(inputs.positional) - inputs.required
    if name == "~":
        return one.replaced("")
    if one in inputs.repeating:
        first, step = optional + inputs.repeating.index(one) + 1, len(inputs.repeating)
        taken = f"reshape(varargin({first}:{step}:end), 1, [])"
        return one.replaced(f"{name} = {taken}; {one.checks_of_each(name)}")
    checks = one.checks(name)
    if one in inputs.named:
        struct, _, field = name.partition(".")
        is_given = f"isfield({struct}, {quoted(field)})"
        if not one.sign:
            return one.replaced(f"if {is_given}, {checks}end;")
        return one.around_default(f"if ~{is_given}, {name} =", f"; end; {checks}")
    if not one.sign:
        return one.replaced(checks)
    position = inputs.positional.index(one) + 1
    if not inputs.are_gathered:
        return one.around_default(f"if nargin < {position}, {name} =", f"; end; {checks}")
    position -= inputs.required
    given = f"if numel(varargin) >= {position}, {name} = varargin{{{position}}};"
    return one.around_default(f"{given} else, {name} =", f"; end; {checks}")
