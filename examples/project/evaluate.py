"""Scores the routing on a fixed set of questions: `python evaluate.py FILE`."""

import csv
import sys
from pathlib import Path

from shop.support import team_for

QUESTIONS = {
    "How do I return a jacket?": "returns",
    "The lamp arrived broken.": "returns",
    "Can I exchange these for a larger size?": "returns",
    "I want my money back.": "returns",
    "When will you deliver my order?": "shipping",
    "Can I track the parcel?": "shipping",
    "Do you ship to Norway?": "shipping",
    "Why was I charged twice?": "billing",
    "Please send the invoice again.": "billing",
    "Do you have a shop in Leeds?": "general",
}

with Path(sys.argv[1]).open("w", newline="") as file:
    rows = [(question, team, int(team_for(question) == team)) for question, team in QUESTIONS.items()]
    csv.writer(file).writerows([("question", "team", "correct"), *rows])
