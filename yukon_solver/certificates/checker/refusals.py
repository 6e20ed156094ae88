"""The ways in which a file is turned down."""


class Refusal(Exception):
    """The file does not prove its board lost. The message says why."""


class NotACertificate(Refusal):
    """The file is too large, is not JSON, or is of another format or version."""


class TooLong(Refusal):
    """Following the proof would take more work than the checker allows any file."""


def quoted(value: object) -> str:
    """Something from the file, made short and harmless for a message."""
    if isinstance(value, str):
        return ascii(value[:40] + "..." * (len(value) > 40))
    return f"a value of type {type(value).__name__}"
