"""How much of real logs is masked, and how fast: python tests/benchmarks/masking.py FOLDER"""

import json
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from gatescope.base.redaction import find_secrets

_FIELDS = {"command", "text", "content", "output", "new_string", "message", "prompt", "arguments", "input"}


def texts_in(value, name=""):
    if isinstance(value, str) and name in _FIELDS:
        yield value[:4000]
    elif isinstance(value, list):
        for member in value:
            yield from texts_in(member, name)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield from texts_in(member, key)


def main(folder):
    texts = set()
    for log in Path(folder).rglob("*.jsonl"):
        for line in log.read_bytes().splitlines():
            with suppress(ValueError):
                texts.update(texts_in(json.loads(line)))
    began = time.process_time()
    found = [secrets for secrets in map(find_secrets, texts) if secrets]
    seconds, size = time.process_time() - began, sum(map(len, texts))
    hidden = sum(secret.end - secret.start for secrets in found for secret in secrets)
    print(f"{len(found):,} of {len(texts):,} distinct texts have something masked")
    print(f"{hidden:,} of {size:,} characters, in {seconds:.1f} s of CPU")
    print(dict(Counter(secret.kind for secrets in found for secret in secrets)))


if __name__ == "__main__":
    main(sys.argv[1])
