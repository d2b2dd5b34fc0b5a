"""`gatescope hook`: the live guard as an agent's hook. It never exits 2, which would block."""

import sys

from gatescope.surfaces.hook import client


def main(arguments: list[str]) -> int:
    """Hand the payload to the resident process if one runs, and otherwise judge it here."""
    payload = None
    if link := client.connect(arguments):  # a resident has vetted these very arguments
        payload = client.read_payload()
        if len(payload) <= client.MAX_PAYLOAD_BYTES and (reply := client.ask(link, payload)) is not None:
            sys.stdout.buffer.write(reply)
            return 0

    from gatescope.surfaces.hook import command

    return command.run(arguments, payload)
