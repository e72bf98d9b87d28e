"""The outcome of a roll that can only succeed or fail."""

from genre_desktop.base.messages import Choice, msg


class Verdict(Choice):
    FAILURE = "failure", msg("Failure")
    SUCCESS = "success", msg("Success")

    @classmethod
    def of(cls, succeeded: bool) -> "Verdict":
        return cls.SUCCESS if succeeded else cls.FAILURE
