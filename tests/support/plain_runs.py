"""Work out a question's answer from a plain run of a file, without any code of the course.

    python plain_runs.py FILE < questions as JSON

Each run imports the file afresh. Lines are counted by a call that is written into the source.
"""

import ast
import importlib.machinery
import json
import os
import sys
import types


class Probe(ast.NodeTransformer):
    """Counts the runs of the statement on a line, and keeps a value after each."""

    def __init__(self, line, expression):
        self.line, self.expression = line, expression

    def visit(self, node):
        self.generic_visit(node)
        if isinstance(node, ast.stmt) and node.lineno == self.line:
            after = (
                ast.parse(f"__seen__.append(repr({self.expression}))").body
                if self.expression
                else []
            )
            return [*ast.parse("__runs__.append(1)").body, node, *after]
        return node


def load(main, question, edits, seen, runs):
    """Import a program, with the question's edits and probes in whichever file they belong to."""
    folder = os.path.dirname(main)

    def get_code(loader, name):
        if not loader.path.startswith(folder + os.sep):
            return real_get_code(loader, name)
        file, lines = os.path.relpath(loader.path, folder), loader.get_source(name).split("\n")
        for edited, number, code in edits:
            if os.path.normpath(edited) == file:
                lines[number - 1] = code
        tree = ast.parse("\n".join(lines))
        if question["kind"] == "trace" and os.path.normpath(question["line"][0]) == file:
            tree = Probe(question["line"][1], question["expression"]).visit(tree)
        return compile(ast.fix_missing_locations(tree), loader.path, "exec")

    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__file__", "")).startswith(folder + os.sep):
            del sys.modules[name]
    vars(__builtins__).update(__seen__=seen, __runs__=runs)
    importlib.machinery.SourceFileLoader.get_code = get_code
    module = sys.modules["theirs"] = types.ModuleType("theirs")
    module.__file__ = main
    exec(get_code(importlib.machinery.SourceFileLoader("theirs", main), "theirs"), vars(module))
    return module


real_get_code = importlib.machinery.SourceFileLoader.get_code


def filled(grid, top=0, left=0):
    return [
        [top + x, left + y] for x, row in enumerate(grid) for y, c in enumerate(row) if c != " "
    ]


def run(main, question, edits):
    """Return what a run leaves: the picture, the block's place, and what the probes saw."""
    seen, runs, start = [], [], question["start"]
    module = load(main, question, edits, seen, runs)
    try:
        game = module.InitGame(5)
        vars(game)
    except Exception:  # the file's InitGame is wrong, or not written
        game = module.Game()
    game.board, game.score, game.lines = start["board"], start["score"], 0
    game.board, game.is_over = [list(row) for row in game.board], False
    block = getattr(module, "BlockType", None) or getattr(module, "Piece", None)
    block = block or type(game.now_block)
    game.now_block = block([list(row) for row in start["block"]], start["x"], start["y"])
    game.next_block = block([list(r) for r in ("    ", " OO ", " OO ", "    ")], -3, 3)
    seen.clear(), runs.clear()
    function, (name, *case), calls = question["position"]
    first = {"board": [game.board], "values": []}.get(name, [game])
    if name != "random":  # a teacher's new function
        calls = [list(map(ast.literal_eval, case[4]))]
    returned = [getattr(module, function)(*first, *each) for each in calls][-1]
    now = game.now_block
    falling = filled(now.block, now.x, now.y)
    fixed = [each for each in filled(game.board) if each not in falling]
    board = [fixed, falling if max(falling, default=[0])[0] >= 0 else [], game.score]
    if function == "Update":
        board = [filled(returned), [], start["score"]]
    place = f"{now.x}, {now.y}"
    return {"board": board, "place": place, "seen": seen, "runs": len(runs), "value": returned}


def answer(main, question):
    form, boards = question["form"], question["boards"]
    if form == "repair":
        return [run(main, question, each)["board"] for each in ([], question["edits"]) if boards]
    found = run(main, question, question["edits"])
    if form in ("board", "change"):
        return "".join(letter for letter, each in zip("ABCD", boards) if each == found["board"])
    if form in ("predict_value", "change_value"):
        return repr(found["value"])
    if form in ("value", "last_value"):
        return found["seen"][-1] if (len(found["seen"]) == 1) == (form == "value") else None
    return str({"place": found["place"], "score": found["board"][2]}.get(form, found["runs"]))


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.path[:1] = [os.path.dirname(sys.argv[1]), os.environ["PROJECT"]]  # old files need engine
    os.chdir(os.path.dirname(sys.argv[1]))
    answers = [answer(sys.argv[1], each) for each in json.load(sys.stdin)]
    print("\n" + json.dumps(answers))
