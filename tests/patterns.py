"""Finding the package's regular expressions, and texts on which one takes more than linear time."""

import ast
import json
import math
import re
import signal
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from re import _parser as parser

ROOT = Path(__file__).parents[1]
FOLDERS = ("app", "graph", "ledger", "middleware", "nodes", "quantities", "runtime", "skills", "tools")
SCANNING, ANCHORED = {"search", "finditer", "findall", "sub", "subn", "split"}, {"match", "fullmatch"}
CHARACTERS = 2000
SAMPLES = " a1.\n,-A$(_/é"


def patterns():
    """Each one's place, itself, and the method that it is used with."""
    trees = {
        file: ast.parse(file.read_text()) for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")
    }
    anywhere = _uses(trees.values())
    found = {}
    for file, tree in sorted(trees.items()):
        place = file.relative_to(ROOT)
        with suppress(ImportError):  # an extra that is not installed
            names = vars(import_module(".".join(["surefoot", *place.with_suffix("").parts])))
            for name, pattern, methods in [
                *_constants(tree, names, anywhere | _uses([tree])),
                *_inline(tree, names),
            ]:
                method = "finditer" if methods & SCANNING else min(methods)
                found.setdefault((pattern, method), f"{place}:{name}")
    return [(place, *use) for use, place in found.items()]


def _uses(trees):
    """The methods that are called on each name."""
    uses = {}
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Attribute) and node.attr in SCANNING | ANCHORED:
            uses.setdefault(ast.unparse(node.value).rpartition(".")[2], set()).add(node.attr)
    return uses


def _constants(tree, names, uses):
    for node in (each for each in tree.body if isinstance(each, ast.Assign | ast.AnnAssign)):
        for name in (each.id for each in ast.walk(node) if _is_assigned(each)):
            yield from ((name, each, uses.get(name, SCANNING)) for each in _within(names.get(name)))


def _is_assigned(node):
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _within(value):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _within(item)


def _inline(tree, names):
    """Calls such as `re.sub(…)` in a function, whose pattern does not depend on its arguments."""
    for function in (
        each for each in ast.walk(tree) if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)
    ):
        for call in (each for each in ast.walk(function) if isinstance(each, ast.Call) and each.args):
            module, _, method = ast.unparse(call.func).partition(".")
            if module == "re" and method in SCANNING | ANCHORED:
                with suppress(NameError):
                    yield function.name, re.compile(eval(ast.unparse(call.args[0]), dict(names))), {method}


def slow_text(pattern, method):
    """A description of a text on which the pattern's cost grows faster than its length, if one is found."""
    for opening, run in dict.fromkeys(_runs(parser.parse(pattern.pattern, pattern.flags), "")):
        for start, unit in dict.fromkeys([(opening, run), ("", opening + run)]):
            if unit and _grows(pattern, method, start, unit):
                return f"{start!r} + {unit!r} * n"
    return None


def _grows(pattern, method, start, unit):
    def cost(characters):
        return _cpu_seconds(pattern, method, start + unit * (characters // len(unit)) + "\0")

    if cost(CHARACTERS) < 0.0002:
        return False
    # Eight times the text takes 64 times as long if it is quadratic. Noise only adds, so a low reading holds.
    allowed = 24 * min(cost(CHARACTERS) for _ in range(2))
    return all(cost(8 * CHARACTERS) >= allowed for _ in range(2))


def _cpu_seconds(pattern, method, text):
    def give_up(*_):
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, give_up)
    started = time.thread_time()
    with suppress(TimeoutError):
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.5)
        found = getattr(pattern, method)(text.encode() if isinstance(pattern.pattern, bytes) else text)
        if method == "finditer":
            list(found)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        return time.thread_time() - started
    return math.inf


def _runs(items, opening):
    """For each unbounded repeat: text that leads up to it, and text that it takes any number of times."""
    for kind, argument in items:
        if kind.name.endswith("_REPEAT") and argument[1] == parser.MAXREPEAT:
            yield from ((opening, run) for run in _examples(argument[2]))
        for part in _parts(kind, argument):
            yield from _runs(part, opening)
        opening += _examples([(kind, argument)])[0]


def _parts(kind, argument):
    if kind.name == "BRANCH":
        return argument[1]
    last = argument[-1] if isinstance(argument, tuple) else argument
    return [last] if isinstance(last, parser.SubPattern) else []


def _examples(items):
    """Some short texts that these items match."""
    texts = [""]
    for kind, argument in items:
        if kind.name == "LITERAL":
            choices = [chr(argument)]
        elif kind.name in ("IN", "ANY", "NOT_LITERAL"):
            choices = _members(kind, argument)
        elif kind.name.startswith("ASSERT"):
            choices = [""]
        else:
            choices = [text for part in _parts(kind, argument)[:4] for text in _examples(part)] or [""]
            if kind.name.endswith("_REPEAT"):
                choices = [text * argument[0] for text in choices] + choices
        texts = list(dict.fromkeys(text + choice for text in texts for choice in choices))[:6]
    return texts


def _members(kind, argument):
    named = [value for _, value in argument if _.name in ("LITERAL", "RANGE")] if kind.name == "IN" else []
    own = "".join(chr(value[0] if isinstance(value, tuple) else value) for value in named)
    one = re._compiler.compile(parser.SubPattern(parser.State(), [(kind, argument)]))
    return [each for each in SAMPLES + own if one.match(each)] or ["a"]


if __name__ == "__main__":
    found = patterns()
    print(
        json.dumps(
            {
                "checked": len(found),
                "slow": {place: text for place, *use in found if (text := slow_text(*use))},
            }
        )
    )
