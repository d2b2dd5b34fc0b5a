import sys


def main() -> None:
    arguments = sys.argv[1:]
    if "hook" in arguments and (arguments[0] == "hook" or arguments[0].startswith("-")):
        # Before click, which is slow to import and exits 2 on a usage error. To an agent, 2 means "block".
        from gatescope.surfaces import hook

        arguments.remove("hook")
        sys.exit(hook.main(arguments))

    from gatescope.surfaces import cli

    cli.main()


if __name__ == "__main__":
    main()
