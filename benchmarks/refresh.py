"""Measure the speed tables again, and write them and their chart into docs/benchmarks.md.

Its arguments, such as --quick, go to each script. One that fails leaves its tables as they were.
"""

import subprocess
import sys
from pathlib import Path

SCRIPTS = ("peers/run.py", "features.py", "long_thread.py", "many_skills.py")

failed = [
    script
    for script in SCRIPTS
    if subprocess.call([sys.executable, Path(__file__).parent / script, "--write", *sys.argv[1:]])
]
sys.exit(f"Not refreshed: {', '.join(failed)}" if failed else 0)
