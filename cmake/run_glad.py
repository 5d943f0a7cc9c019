"""Runs glad without installing it. The first three arguments are the folders of glad, Jinja and MarkupSafe."""

import runpy
import sys

sys.path[:0] = sys.argv[1:4]
del sys.argv[1:4]
runpy.run_module("glad", run_name="__main__")
