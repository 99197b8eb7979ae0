"""Measure the speed tables again, and write them and their chart into docs/benchmarks.md."""

import subprocess
import sys
from pathlib import Path

SCRIPTS = ("peers/run.py", "features.py", "long_thread.py", "many_skills.py")

for script in SCRIPTS:
    subprocess.run([sys.executable, Path(__file__).parent / script, "--write"], check=True)
