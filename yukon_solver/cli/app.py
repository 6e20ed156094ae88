"""The program's entry, and how each way of ending becomes an exit status.

Nearly all imports wait until `run`, where Ctrl-C is caught.
"""

import os
import sys

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_PIPE_CLOSED = 141


def run(arguments: list[str] | tuple[str, ...]) -> int:
    """Run one command line and return its exit status."""
    try:
        return _run(list(arguments))
    except BrokenPipeError:
        return EXIT_PIPE_CLOSED
    except BaseException as error:
        if not _was_interrupted(error):
            raise
    print("Interrupted.", file=sys.stderr)
    return EXIT_INTERRUPTED


def main() -> None:
    # NumPy would start a thread a core for linear algebra, which nothing here does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")  # For a terminal that lacks a character.
    status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            # Python flushes again as it exits, and would complain of the same pipe or full disk.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            status = status or EXIT_PIPE_CLOSED
    import gc

    gc.freeze()  # Spares the exit a last sweep of every loaded module, which Ctrl-C would wait for.
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    import errno

    from yukon_solver.cli import output
    from yukon_solver.cli.commands import invoke
    from yukon_solver.errors import InputError

    try:
        output.use_utf8_for_data()
        return invoke(arguments)
    except InputError as error:
        output.error(str(error))
    except MemoryError:
        output.error("the machine is out of memory: lower --jobs or --max-memory-mb")
    except OSError as error:
        # On Windows, writing to a closed pipe is an invalid argument.
        is_pipe = error.errno == errno.EINVAL and not (error.filename or sys.stdout.isatty())
        if is_pipe or isinstance(error, BrokenPipeError):
            return EXIT_PIPE_CLOSED
        cause = error.strerror or str(error)
        output.error(f"{error.filename}: {cause}" if error.filename else cause)
    return EXIT_BAD_INPUT


def _was_interrupted(error: BaseException | None) -> bool:
    """Ctrl-C inside an import or a class's creation can surface as another error."""
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__cause__ or error.__context__
    return error is not None
