"""Invented scores of the shop's help assistant, and the policies that gate them."""

import csv
import json
from pathlib import Path
from random import Random

_TOPICS = [
    "returns",
    "shipping",
    "gift-cards",
    "sizes",
    "invoices",
    "coupons",
    "stock",
    "warranty",
    "payment",
    "accounts",
]
_QUESTIONS_A_TOPIC = 12
_RULES = [
    {"metric": "faithfulness", "operator": "gte", "threshold": 0.8, "range": {"min": 0, "max": 1}},
    {"metric": "answer_relevancy", "operator": "gte", "threshold": 0.75, "range": {"min": 0, "max": 1}},
]


def write_policies(folder: Path) -> None:
    """Write a policy with thresholds, and one that also limits the drop since a baseline."""
    for name, extra in {"policy.json": {}, "no-regression.json": {"max_drop": 0.02}}.items():
        policy = {"schema_version": "GatescopePolicyV1", "rules": [rule | extra for rule in _RULES]}
        (folder / name).write_text(json.dumps(policy, indent=2), encoding="utf-8")


def write_scores(path: Path, harm: float = 0) -> None:
    """Every file scores the same questions. `harm` is how much less faithful the answers are."""
    difficulty, noise = Random(1), Random(path.name)
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", *(rule["metric"] for rule in _RULES)])
        for topic in _TOPICS:
            for number in range(1, _QUESTIONS_A_TOPIC + 1):
                faithful = difficulty.betavariate(9, 1.4) - harm * noise.expovariate(1)
                scores = (faithful, difficulty.betavariate(10, 2))
                table.writerow(
                    [
                        f"{topic}-{number}",
                        *(f"{min(1, max(0, s + noise.gauss(0, 0.02))):.2f}" for s in scores),
                    ]
                )
