# Written by `python -m generators.api`. Do not edit.
