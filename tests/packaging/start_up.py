"""`python -m tests.packaging.start_up BUNDLED_QUIRE` compares how soon the two windows show. It needs X and xdotool."""

import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.measuring import fresh_home


def seconds_until_shown(*command):
    start = time.perf_counter()
    with subprocess.Popen(command) as app:
        search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(app.pid), "--name", "^Quire$"]
        while not subprocess.run(search, capture_output=True).stdout:
            assert app.poll() is None
            time.sleep(0.005)
        taken = time.perf_counter() - start
        app.kill()
    return taken


if __name__ == "__main__":
    with fresh_home():
        commands = [sys.executable, "-m", "desktop"], [sys.argv[1]]
        rounds = [[seconds_until_shown(*it) for it in commands] for _ in range(15)]
    source, bundle = map(median, zip(*rounds, strict=True))
    print(f"{bundle:.2f} s, {bundle / source:.2f}x the {source:.2f} s from source (target: within 1.3x)")
