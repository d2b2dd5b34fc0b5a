import atexit
import gc
import os
import sys


def main() -> None:
    # Modules, rows and events hold almost no cyclic garbage. Looking for it would take a quarter of the time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)

    arguments = sys.argv[1:]
    if "hook" in arguments and (arguments[0] == "hook" or arguments[0].startswith("-")):
        # Before click, which is slow to import and exits 2 on a usage error. To an agent, 2 means "block".
        from gatescope.surfaces import hook

        arguments.remove("hook")
        sys.exit(hook.main(arguments))

    # Looking for pydantic's own plugins reads every installed package's metadata, and Gatescope wants none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from gatescope.surfaces import cli

    cli.main()


if __name__ == "__main__":
    main()
