"""The most that is read of a file, a page or a service's reply."""

SIZE_LIMIT = 10 * 1024 * 1024


class TooLarge(ValueError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is over the limit of {SIZE_LIMIT >> 20} MB.")
