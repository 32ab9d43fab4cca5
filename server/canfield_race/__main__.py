"""The entry point of the ``canfield-race`` command."""


def main() -> None:
    # Every search process imports the program's script again. Importing the command line only
    # here saves each of them half a second and 30 MB.
    from canfield_race import cli

    cli.main()


if __name__ == "__main__":
    main()
