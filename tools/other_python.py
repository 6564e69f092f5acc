"""Try the game on a Python that has no test tools:  python -m tools.other_python"""

from __future__ import annotations

import json
import sys

import tetris
from common.replay_files import load_replay
from engine.matches.match import summary
from tools.display import display
from tools.environment import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "version1"

if __name__ == "__main__":
    print(sys.version)
    for mode, end in json.loads((FIXTURES / "replay-ends.json").read_text()).items():
        if summary(load_replay(FIXTURES / f"replay-{mode}.json").last_match()) != end:
            sys.exit(f"The stored {mode} replay ends differently on this Python.")
    with display():
        sys.exit(tetris.main(["--self-test"]))
