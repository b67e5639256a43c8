"""The errors that reach a user. Each has a message fit to print and the exit code it stands for."""


class SleuthError(Exception):
    """Bad input or usage; nothing was written."""

    exit_code = 2


class AbsenceError(SleuthError):
    """What was sought does not exist."""

    exit_code = 1


class LimitError(SleuthError):
    """Work stopped at a limit."""

    exit_code = 3


class PlannerError(SleuthError):
    """Fast Downward is missing, crashed or ran out of time. This never means "no plan"."""

    exit_code = 3
