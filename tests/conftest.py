import signal

from support.clusters import dask_client, session_client

__all__ = ["dask_client", "session_client"]

# A shell's background job ignores Ctrl-C, and its children would too. Tests of Ctrl-C would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)
