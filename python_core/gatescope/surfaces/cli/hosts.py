"""Commands that serve other programs."""

import click

COMMANDS: list[click.Command] = []
