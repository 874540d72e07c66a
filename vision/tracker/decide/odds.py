"""The odds that are given to explanations which the search cannot represent, once something suggests one.

Each is enough to make a deal unsure, so they decide only its chance, and what is asked first. `python -m
datasets.staged` shows how often each kind of question is asked, and how often the score is then wrong.
"""

PROBABLE = 4.0
EVEN = 1.0
POSSIBLE = 0.25
UNLIKELY = 0.05
