def main() -> None:
    from gatescope.surfaces.cli import main

    main()


if __name__ == "__main__":
    main()
