"""Commands for those who write rules and plugins."""

import click

COMMANDS: list[click.Command] = []
