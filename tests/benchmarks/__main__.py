"""Speed, as ratios from one run. See docs/performance.md.

python -m tests.benchmarks [NAME ...] [--report FILE.pdf] [--corpus FOLDER] [--gguf FILE] [--peer PYTHON]
"""

import subprocess
import sys
from argparse import SUPPRESS, ArgumentParser
from compileall import compile_dir
from importlib import import_module
from pathlib import Path

NAMES = (
    *("launch", "memory", "reading", "sending", "deltas", "drawing", "history"),
    *("tools", "web", "library", "scale", "ocr", "recall", "prompt_tokens", "answers"),
)

parser = ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all by default")
parser.add_argument("--report", type=Path, help="a long PDF; by default one of 190 pages is made up")
parser.add_argument("--corpus", type=Path, help="a folder of question sets, for recall and answers")
parser.add_argument("--gguf", type=Path, help="SmolLM2-135M-Instruct as a GGUF file, for prompt_tokens")
parser.add_argument("--layers", type=int, help="keep only so many of that model's layers, to finish sooner")
parser.add_argument("--model", type=Path, help="the GGUF file that answers the questions, for answers")
parser.add_argument("--sets", nargs="+", metavar="SET", help="the question sets for answers; by default the PDF sets")
parser.add_argument("--questions", type=int, default=12, help="how many questions to ask, for answers")
parser.add_argument("--seed", type=int, default=0, help="selects the questions, for answers")
parser.add_argument("--think", action="store_true", help="switch thinking on, for answers")
parser.add_argument("--peer", type=Path, help="the Python of an environment that has Qwen-Agent")
parser.add_argument("--part", help=SUPPRESS)
options = parser.parse_args()
if options.part:
    sys.exit(import_module(f"tests.benchmarks.{options.part}").run(options))
if unknown := set(options.names) - set(NAMES):
    parser.error(f"there is no part named {unknown.pop()}")
for package in ("agent", "desktop", "resources"):  # as installing does
    compile_dir(Path(__file__).parents[2] / package, quiet=1)
failures = 0
for name in options.names or NAMES:  # each in a process of its own, which no other has warmed or filled
    print(f"\n{name}", flush=True)
    failures += bool(subprocess.call([sys.executable, "-m", __package__, *sys.argv[1:], "--part", name]))
sys.exit(failures)
